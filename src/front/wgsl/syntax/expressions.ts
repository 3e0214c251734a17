import { type BinaryOperator, BOOL } from "../../../ir/mod.ts";
import { BINARY_OPERATORS, type Operator, UNARY_OPERATORS } from "../../../semantics/builtins/operators.ts";
import { LIMITS } from "../../../text/limits.ts";
import { literal, parseNumber } from "./numbers.ts";
import type { Parser } from "./parser.ts";
import { OPERATOR_SPELLINGS, Token } from "./tokens.ts";
import type { Binary, Call, Expression, Index, Indirection, Member, Name, Unary } from "./tree.ts";

// With literals, the three functions below make the only four shapes of node, which keeps property access fast.

function named(
  start: number,
  end: number,
  symbol: number,
  slot: number,
  templateArgs: readonly Expression[] | undefined,
  args: readonly Expression[] | undefined,
): Name | Call {
  return { kind: args === undefined ? "name" : "call", start, end, symbol, slot, templateArgs, args } as Name | Call;
}

function oneOperand(
  kind: (Unary | Indirection | Member)["kind"],
  start: number,
  end: number,
  operand: Expression,
  operator: Unary["operator"] | undefined,
  symbol: number,
): Expression {
  return { kind, start, end, operand, operator, symbol } as Expression;
}

function twoOperands(
  start: number,
  end: number,
  left: Expression,
  right: Expression,
  operator: Binary["operator"] | undefined,
): Expression {
  return { kind: operator === undefined ? "index" : "binary", start, end, left, right, operator } as Binary | Index;
}

const OPERATORS = OPERATOR_SPELLINGS.map((spelling) => BINARY_OPERATORS[spelling]);

export function operatorOf(token: Token): Operator<BinaryOperator> {
  return OPERATORS[token - Token.Star];
}

/** WGSL ranks only some of its operators. The others must be mixed with parentheses. */
export function parseExpression(parser: Parser): Expression {
  const { start } = parser;
  let result = parseUnary(parser);
  let { token } = parser;
  if (token < Token.MinusMinus || token > Token.OrOr || token === Token.Equal) return result;

  const isBitwise = token >= Token.And && token <= Token.Xor;
  if (!isBitwise) {
    result = parseComparison(parser, start, result);
    token = parser.token;
  }
  if (isBitwise || token === Token.AndAnd || token === Token.OrOr) {
    while (parser.accept(token)) {
      const right = isBitwise ? parseUnary(parser) : parseComparison(parser, parser.start, parseUnary(parser));
      result = twoOperands(start, parser.end, result, right, operatorOf(token));
    }
  }
  if (parser.token >= Token.Star && parser.token <= Token.OrOr) {
    const [first, second] = [(result as Binary).operator.spelling, operatorOf(parser.token).spelling];
    parser.reporter.fail("mixed-operators", parser.span, `'${second}' cannot follow '${first}' without parentheses`);
  }
  return result;
}

function parseComparison(parser: Parser, start: number, first: Expression): Expression {
  const left = parseShift(parser, start, first);
  const { token } = parser;
  if (token < Token.Less || token > Token.BangEqual) return left;
  parser.advance();
  const right = parseShift(parser, parser.start, parseUnary(parser));
  return twoOperands(start, parser.end, left, right, operatorOf(token));
}

function parseShift(parser: Parser, start: number, first: Expression): Expression {
  const { token } = parser;
  if (token !== Token.ShiftLeft && token !== Token.ShiftRight) return parseSum(parser, start, first);
  parser.advance();
  const right = parseUnary(parser);
  return twoOperands(start, parser.end, first, right, operatorOf(token));
}

function parseSum(parser: Parser, start: number, first: Expression): Expression {
  for (let left = parseProduct(parser, start, first);;) {
    let { token } = parser;
    if (token === Token.MinusMinus) parser.split(token = Token.Minus);
    else if (token === Token.Plus || token === Token.Minus) parser.advance();
    else return left;
    const right = parseProduct(parser, parser.start, parseUnary(parser));
    left = twoOperands(start, parser.end, left, right, operatorOf(token));
  }
}

function parseProduct(parser: Parser, start: number, first: Expression): Expression {
  for (let left = first;;) {
    const { token } = parser;
    if (token < Token.Star || token > Token.Percent) return left;
    parser.advance();
    const right = parseUnary(parser);
    left = twoOperands(start, parser.end, left, right, operatorOf(token));
  }
}

export function parseUnary(parser: Parser): Expression {
  if (++parser.expressionDepth > LIMITS.expressionDepth) refuseDepth(parser);
  const { start, token } = parser;
  let result: Expression;
  if (token === Token.Name) result = parseName(parser, "a name", true);
  else if (token === Token.Number) result = parseNumber(parser);
  else if (parser.accept(Token.LeftParen)) {
    result = parseExpression(parser);
    parser.expect(Token.RightParen, "')'");
  } else if (token === Token.True || token === Token.False) {
    parser.advance();
    result = literal(start, parser.end, BOOL, Number(token === Token.True));
  } else result = parsePrefixed(parser);

  for (;;) {
    if (parser.accept(Token.Period)) {
      const symbol = parser.identifier("the name of a member");
      result = oneOperand("member", start, parser.end, result, undefined, symbol);
    } else if (parser.accept(Token.LeftBracket)) {
      const index = parseExpression(parser);
      parser.expect(Token.RightBracket, "']'");
      result = twoOperands(start, parser.end, result, index, undefined);
    } else break;
  }
  parser.expressionDepth--;
  return result;
}

function refuseDepth(parser: Parser): never {
  return parser.reporter.halt("limit", parser.span, `expressions can nest at most ${LIMITS.expressionDepth} deep`);
}

function parsePrefixed(parser: Parser): Expression {
  const { start } = parser;
  let { token } = parser;
  if (token === Token.MinusMinus) parser.split(token = Token.Minus);
  else if (token === Token.AndAnd) parser.split(token = Token.And);
  else if (token === Token.Minus || token === Token.Bang || token === Token.Tilde) parser.advance();
  else if (token === Token.Star || token === Token.And) parser.advance();
  else parser.unexpected("an expression");
  const operand = parseUnary(parser);
  if (token === Token.Star || token === Token.And) {
    return oneOperand(token === Token.Star ? "dereference" : "address", start, parser.end, operand, undefined, 0);
  }
  const operator = UNARY_OPERATORS[token === Token.Minus ? "-" : token === Token.Bang ? "!" : "~"];
  return oneOperand("unary", start, parser.end, operand, operator, 0);
}

function parseName(parser: Parser, what: string, mayBeCall: boolean): Name | Call {
  const { start } = parser;
  const symbol = parser.identifier(what);
  const templateArgs = parseTemplateList(parser);
  const args = mayBeCall && parser.accept(Token.LeftParen) ? parseArguments(parser) : undefined;
  const name = named(start, parser.end, symbol, parser.slotOf(symbol), templateArgs, args);
  parser.mention(name);
  return name;
}

export function parseType(parser: Parser): Name {
  return parseName(parser, "a type", false) as Name;
}

export function parseTemplateList(parser: Parser): Expression[] | undefined {
  return parser.accept(Token.TemplateStart) ? parseList(parser, Token.TemplateEnd, "',' or '>'") : undefined;
}

const NO_ARGUMENTS: readonly Expression[] = [];

/** Reads what follows an opening parenthesis. */
export function parseArguments(parser: Parser): readonly Expression[] {
  return parser.accept(Token.RightParen) ? NO_ARGUMENTS : parseList(parser, Token.RightParen, "',' or ')'");
}

function parseList(parser: Parser, closer: Token, what: string): Expression[] {
  const list = [parseExpression(parser)];
  while (parser.accept(Token.Comma) && !parser.is(closer)) list.push(parseExpression(parser));
  parser.expect(closer, what);
  return list;
}
