import type { BinaryOperator } from "../../../ir/mod.ts";
import { LIMITS } from "../../../text/limits.ts";
import { precedenceOf, PUNCTUATORS, Token, Word } from "../preprocess/tokens.ts";
import type { Parser } from "./parser.ts";
import type { Binary, Call, Expression, Literal, Unary } from "./tree.ts";

/** With commas. */
export function parseExpression(parser: Parser): Expression {
  let left = parseAssignment(parser);
  while (parser.accept(Token.Comma)) {
    const { start } = left;
    const right = parseAssignment(parser);
    left = { kind: "binary", start, end: parser.endFrom(start), operator: ",", left, right };
  }
  return left;
}

/** Without commas: an argument or an initializer. */
export function parseAssignment(parser: Parser): Expression {
  const left = parseChoice(parser);
  const { token } = parser;
  if (token < Token.Equal || token > Token.ShiftRightEqual) return left;
  parser.advance();
  parser.targets.push(left);
  const { start } = left;
  const operator = token === Token.Equal
    ? undefined
    : PUNCTUATORS[token - Token.PlusEqual + Token.Plus] as BinaryOperator;
  const right = nested(parser, parseAssignment);
  return { kind: "assign", start, end: parser.endFrom(start), operator, left, right };
}

/** Without assignments either: the size of an array. */
export function parseChoice(parser: Parser): Expression {
  const condition = parseBinary(parser, 1);
  if (!parser.accept(Token.Question)) return condition;
  const { start } = condition;
  const accept = nested(parser, parseExpression);
  parser.expect(Token.Colon);
  const reject = nested(parser, parseAssignment);
  return { kind: "choice", start, end: parser.endFrom(start), condition, accept, reject };
}

/** With only the operators whose precedence is at least `least`. */
function parseBinary(parser: Parser, least: number): Expression {
  const { start } = parser;
  let left = parseUnary(parser);
  for (let precedence; (precedence = precedenceOf(parser.token)) >= least;) {
    if (parser.isInAngles && (parser.is(Token.Greater) || parser.is(Token.ShiftRight))) break;
    const operator = PUNCTUATORS[parser.token] as Binary["operator"];
    parser.advance();
    descend(parser);
    const right = parseBinary(parser, precedence + 1);
    parser.expressionDepth--;
    left = { kind: "binary", start, end: parser.endFrom(start), operator, left, right };
  }
  return left;
}

function descend(parser: Parser): void {
  if (++parser.expressionDepth <= LIMITS.expressionDepth) return;
  parser.reporter.halt("limit", parser.span, `expressions can nest at most ${LIMITS.expressionDepth} deep`);
}

/** Every recursion of the grammar goes through here, those of a language's own forms too. */
export function nested<Of extends Parser, Node>(parser: Of, parse: (parser: Of) => Node): Node {
  descend(parser);
  const node = parse(parser);
  parser.expressionDepth--;
  return node;
}

export function parseUnary(parser: Parser): Expression {
  const { token, start } = parser;
  if (token < Token.Bang || token > Token.Minus) return parser.parseOwnUnary() ?? parsePostfix(parser);
  parser.advance();
  const operand = nested(parser, parseUnary);
  const end = parser.endFrom(start);
  if (token !== Token.PlusPlus && token !== Token.MinusMinus) {
    return { kind: "unary", start, end, operator: PUNCTUATORS[token] as Unary["operator"], operand };
  }
  parser.targets.push(operand);
  return { kind: "prefix", start, end, operator: token === Token.PlusPlus ? "+" : "-", operand };
}

function parsePostfix(parser: Parser): Expression {
  const { start } = parser;
  let operand = parser.parseOwnPrimary() ?? parsePrimary(parser);
  for (;;) {
    const own = parser.parseOwnPostfix(operand);
    const { token } = parser;
    if (own !== undefined) operand = own;
    else if (parser.accept(Token.Period)) {
      const { symbol } = parser.identifier("the name of a member");
      operand = { kind: "member", start, end: parser.endFrom(start), operand, symbol };
    } else if (parser.accept(Token.LeftParen)) {
      const args = parseList(parser, Token.RightParen, parseAssignment);
      const call: Call = { kind: "call", start, end: parser.endFrom(start), callee: operand, args };
      parser.calls.push(operand = call);
    } else if (parser.accept(Token.LeftBracket)) {
      const index = parser.is(Token.RightBracket) ? undefined : nested(parser, parseExpression);
      parser.expect(Token.RightBracket);
      operand = { kind: "index", start, end: parser.endFrom(start), operand, index };
    } else if (parser.accept(Token.PlusPlus) || parser.accept(Token.MinusMinus)) {
      parser.targets.push(operand);
      const operator = token === Token.PlusPlus ? "+" : "-";
      operand = { kind: "postfix", start, end: parser.endFrom(start), operator, operand };
    } else return operand;
  }
}

/** Reads items with commas between them, and the `closing` token. */
export function parseList<Of extends Parser, Item>(
  parser: Of,
  closing: Token,
  parseItem: (parser: Of) => Item,
): Item[] {
  if (parser.accept(closing)) return [];
  // A first `push` would make room for 17.
  const items = [nested(parser, parseItem)];
  while (parser.accept(Token.Comma)) items.push(nested(parser, parseItem));
  parser.expect(closing);
  return items;
}

function parsePrimary(parser: Parser): Expression {
  switch (parser.token) {
    case Token.Name:
      if (parser.symbol === Word.True || parser.symbol === Word.False) return parseLiteral(parser, "boolean");
      return parser.identifier("an expression");
    case Token.Number:
      return parseLiteral(parser, "number");
    case Token.String:
      return parseLiteral(parser, "string");
    case Token.LeftParen:
      return parseEnclosed(parser);
    default:
      return parser.unexpected("an expression");
  }
}

function parseLiteral(parser: Parser, kind: Literal["kind"]): Literal {
  const { start, symbol } = parser;
  parser.advance();
  return { kind, start, end: parser.endFrom(start), symbol };
}

export function parseEnclosed(parser: Parser): Expression {
  const { isInAngles } = parser;
  parser.expect(Token.LeftParen);
  parser.isInAngles = false;
  const expression = nested(parser, parseExpression);
  parser.isInAngles = isInAngles;
  parser.expect(Token.RightParen);
  return expression;
}
