import { recover } from "../../../text/diagnostics.ts";
import { LIMITS } from "../../../text/limits.ts";
import type { Span } from "../../../text/source.ts";
import { NONE, parseAttributes, refuseAttributes } from "./attributes.ts";
import { operatorOf, parseExpression, parseUnary } from "./expressions.ts";
import type { Parser } from "./parser.ts";
import { skipStatement } from "./skipping.ts";
import { Token } from "./tokens.ts";
import type { Attributes, Block, Case, Expression, If, Loop, Statement, Switch } from "./tree.ts";
import { parseAssert, parseValueDeclaration } from "./values.ts";

/** Reads a block into the scope that the caller has opened. */
export function parseBody(parser: Parser, attributes: Attributes): Block {
  return closeBlock(parser, parseUnclosedBlock(parser, attributes));
}

function parseBlock(parser: Parser, attributes: Attributes = parseAttributes(parser)): Block {
  const outer = parser.openScope();
  const block = parseBody(parser, attributes);
  parser.closeScope(outer);
  return block;
}

/** Stops at the closing brace, or at the `continuing` or `break if` that may come before one. */
function parseUnclosedBlock(parser: Parser, attributes: Attributes): Block {
  const { start } = parser;
  parser.expect(Token.LeftBrace, "'{'");
  deepen(parser);
  const statements: Statement[] = [];
  while (!atBlockEnd(parser)) {
    const { index, statementDepth } = parser;
    try {
      if (!parser.accept(Token.Semicolon)) statements.push(parseStatement(parser));
    } catch (thrown) {
      recover(thrown);
      skipStatement(parser, index);
      parser.recoveries++;
      parser.expressionDepth = 0;
      parser.statementDepth = statementDepth;
    }
  }
  return { kind: "block", attributes, statements, start, end: parser.tokens.ends[parser.index] };
}

function atBlockEnd({ token, tokens, index }: Parser): boolean {
  if (token === Token.Break) return tokens.kinds[index + 1] === Token.If;
  return token === Token.RightBrace || token === Token.Continuing || token === Token.End;
}

function closeBlock(parser: Parser, block: Block): Block {
  if (parser.is(Token.Break)) {
    parser.reporter.fail("syntax", parser.span, "'break if' must be the last statement of a continuing block");
  }
  parser.expect(Token.RightBrace, "'}'");
  parser.statementDepth--;
  return block;
}

function deepen(parser: Parser): void {
  if (++parser.statementDepth <= LIMITS.statementDepth) return;
  const message = `blocks and 'else if' chains can nest at most ${LIMITS.statementDepth} deep`;
  parser.reporter.halt("limit", parser.span, message);
}

function parseStatement(parser: Parser): Statement {
  const attributes = parseAttributes(parser);
  switch (parser.token) {
    case Token.If:
      return parseIf(parser, attributes);
    case Token.For:
    case Token.While:
    case Token.Loop:
      return parseLoop(parser, attributes);
    case Token.Switch:
      return parseSwitch(parser, attributes);
    case Token.LeftBrace:
      return parseBlock(parser, attributes);
  }
  refuseAttributes(parser, attributes);
  const statement = parseTerminatedStatement(parser);
  parser.expect(Token.Semicolon, "';'");
  return statement;
}

function parseTerminatedStatement(parser: Parser): Statement {
  const { start, token } = parser;
  if (parser.accept(Token.Return)) {
    const value = parser.is(Token.Semicolon) ? undefined : parseExpression(parser);
    return { kind: "return", value, start, end: parser.end };
  }
  if (token === Token.Break || token === Token.Continue || token === Token.Discard) {
    parser.advance();
    return {
      kind: token === Token.Break ? "break" : token === Token.Continue ? "continue" : "discard",
      start,
      end: parser.end,
    };
  }
  return token === Token.ConstAssert ? parseAssert(parser) : parseDeclarationOrUpdate(parser);
}

function parseDeclarationOrUpdate(parser: Parser): Statement {
  if (parser.accept(Token.Let)) return parseValueDeclaration(parser, "let", NONE, true);
  if (parser.accept(Token.Var)) return parseValueDeclaration(parser, "var", NONE, true);
  if (parser.accept(Token.Const)) return parseValueDeclaration(parser, "const", NONE, true);
  return parseUpdate(parser);
}

/** An assignment, an increment, a decrement or a call. */
function parseUpdate(parser: Parser): Statement {
  const { start, token: first } = parser;
  if (parser.accept(Token.Underscore)) {
    parser.expect(Token.Equal, "'='");
    return { kind: "phony", expression: parseExpression(parser), start, end: parser.end };
  }
  if (first !== Token.Name && first !== Token.LeftParen && first !== Token.Star && first !== Token.And) {
    parser.unexpected("a statement");
  }
  const target = parseUnary(parser);
  const { token } = parser;
  if (token === Token.PlusPlus || token === Token.MinusMinus) {
    parser.advance();
    const operator = operatorOf(token === Token.PlusPlus ? Token.Plus : Token.Minus);
    return { kind: "assign", target, operator, value: undefined, start, end: parser.end };
  }
  if (token === Token.Equal || token >= Token.StarEqual && token <= Token.XorEqual) {
    parser.advance();
    const operator = token === Token.Equal ? undefined : operatorOf(token - Token.StarEqual + Token.Star);
    return { kind: "assign", target, operator, value: parseExpression(parser), start, end: parser.end };
  }
  if (target.kind === "call" && first === Token.Name) {
    return { kind: "call", expression: target, start, end: parser.end };
  }
  const looksLikeC = target.kind === "name" && token === Token.Name;
  return parser.unexpected("'=' or '('", looksLikeC ? { help: "declare a variable as 'var name: type'" } : undefined);
}

function parseIf(parser: Parser, attributes: Attributes): If {
  const { start, end } = parser.span;
  parser.advance();
  const condition = parseExpression(parser);
  const accept = parseBlock(parser);
  let reject: If["reject"];
  if (parser.accept(Token.Else)) {
    if (parser.is(Token.If)) {
      deepen(parser);
      reject = parseIf(parser, NONE);
      parser.statementDepth--;
    } else reject = parseBlock(parser);
  }
  return { kind: "if", attributes, condition, accept, reject, start, end };
}

function parseSwitch(parser: Parser, attributes: Attributes): Switch {
  const { start, end } = parser.span;
  parser.advance();
  const selector = parseExpression(parser);
  const bodyAttributes = parseAttributes(parser);
  parser.expect(Token.LeftBrace, "'{'");
  const cases: Case[] = [];
  while (!parser.accept(Token.RightBrace)) cases.push(parseCase(parser));
  return { kind: "switch", attributes, selector, bodyAttributes, cases, start, end };
}

function parseCase(parser: Parser): Case {
  const values: Expression[] = [];
  const defaults: Span[] = [];
  const isList = parser.accept(Token.Case);
  if (!isList && !parser.is(Token.Default)) parser.unexpected("'case', 'default' or '}'");
  do {
    const { span } = parser;
    if (parser.accept(Token.Default)) defaults.push(span);
    else values.push(parseExpression(parser));
  } while (isList && parser.accept(Token.Comma) && !atCaseBody(parser));
  parser.accept(Token.Colon);
  return { values, defaults, body: parseBlock(parser) };
}

function atCaseBody({ token }: Parser): boolean {
  return token === Token.Colon || token === Token.LeftBrace || token === Token.At;
}

function parseLoop(parser: Parser, attributes: Attributes): Loop {
  const { token, span: { start, end } } = parser;
  parser.advance();
  let initializer, condition, update, body, continuing, breakIf;
  const outer = parser.openScope();
  if (token === Token.For) {
    parser.expect(Token.LeftParen, "'('");
    if (!parser.is(Token.Semicolon)) initializer = parseDeclarationOrUpdate(parser);
    parser.expect(Token.Semicolon, "';'");
    if (!parser.is(Token.Semicolon)) condition = parseExpression(parser);
    parser.expect(Token.Semicolon, "';'");
    if (!parser.is(Token.RightParen)) update = parseUpdate(parser);
    parser.expect(Token.RightParen, "')'");
    body = parseBlock(parser);
  } else if (token === Token.While) {
    condition = parseExpression(parser);
    body = parseBlock(parser);
  } else {
    body = parseUnclosedBlock(parser, parseAttributes(parser));
    if (parser.accept(Token.Continuing)) [continuing, breakIf] = parseContinuing(parser);
    closeBlock(parser, body);
  }
  parser.closeScope(outer);
  return { kind: "loop", attributes, initializer, condition, update, body, continuing, breakIf, start, end };
}

function parseContinuing(parser: Parser): [Block, Expression | undefined] {
  const outer = parser.openScope();
  const block = parseUnclosedBlock(parser, parseAttributes(parser));
  let breakIf: Expression | undefined;
  if (parser.accept(Token.Break)) {
    parser.advance();
    breakIf = parseExpression(parser);
    parser.expect(Token.Semicolon, "';'");
    while (parser.is(Token.Semicolon)) parser.advance();
  }
  closeBlock(parser, block);
  parser.closeScope(outer);
  return [block, breakIf];
}
