import { LIMITS } from "../../../text/limits.ts";
import type { Span } from "../../../text/source.ts";
import { Token, Word } from "../preprocess/tokens.ts";
import { parseEnclosed, parseExpression } from "./expressions.ts";
import type { Parser } from "./parser.ts";
import type { Block, Body, Declaration, Evaluate, Expression, Loop, Statement } from "./tree.ts";

export function parseBody(parser: Parser): Body {
  const { targets: outerTargets, calls: outerCalls } = parser;
  const targets = parser.targets = [];
  const calls = parser.calls = [];
  const block = parseBlock(parser);
  parser.targets = outerTargets;
  parser.calls = outerCalls;
  return { ...block, targets, calls };
}

/**
 * Moves past a body, and gives a way to parse it when it is checked. Its tree need then not be kept. A body with a
 * syntax error comes out empty, so that nothing else is reported of it.
 */
export function postponeBody(parser: Parser): () => Body {
  const { index: first, reporter, tokens: { kinds } } = parser;
  let last = first;
  for (let depth = Number(parser.is(Token.LeftBrace)); depth > 0 && kinds[last] !== Token.End;) {
    const token = kinds[++last];
    depth += token === Token.LeftBrace ? 1 : token === Token.RightBrace ? -1 : 0;
  }
  // Without its braces, the body has an error that only parsing can place.
  if (last === first || kinds[last] === Token.End) parseBody(parser);
  else parser.seek(last + 1);
  return () => {
    const { errorCount } = reporter;
    parser.seek(first);
    const body = parseBody(parser);
    return reporter.errorCount === errorCount ? body : { ...body, statements: [] };
  };
}

function parseBlock(parser: Parser): Block {
  const { start } = parser;
  parser.expect(Token.LeftBrace);
  const statements = parser.parseItems(Token.RightBrace, parseNested);
  parser.expect(Token.RightBrace);
  return { kind: "block", start, end: parser.endFrom(start), statements };
}

function parseNested(parser: Parser): Statement {
  if (++parser.statementDepth > LIMITS.statementDepth) {
    parser.reporter.halt("limit", parser.span, `statements can nest at most ${LIMITS.statementDepth} deep`);
  }
  const statement = parseStatement(parser);
  parser.statementDepth--;
  return statement;
}

/** The body of an `if` or a loop is one level deeper, with or without its braces. */
function parseBranch(parser: Parser): Statement {
  return parser.is(Token.LeftBrace) ? parseBlock(parser) : parseNested(parser);
}

function parseStatement(parser: Parser): Statement {
  parser.parseStatementAttributes();
  const { token, symbol, span } = parser;
  const { start, end } = span;
  if (token === Token.LeftBrace) return parseBlock(parser);
  if (parser.accept(Token.Semicolon)) return { kind: "block", start, end, statements: [] };
  if (token !== Token.Name || symbol > Word.While || !parser.isKeyword(symbol)) return parseSimple(parser);

  if (parser.acceptWord(Word.If)) {
    const [declaration, condition] = parseHead(parser);
    const accept = parseBranch(parser);
    const reject = parser.acceptWord(Word.Else) ? parseBranch(parser) : undefined;
    return after(declaration, { kind: "if", start, end, condition, accept, reject });
  }
  if (parser.acceptWord(Word.Return)) {
    return { kind: "return", start, end, value: parseUpTo(parser, Token.Semicolon) };
  }
  if (parser.acceptWord(Word.For)) return parseLoop(parser, "for", span);
  if (parser.acceptWord(Word.While)) return parseLoop(parser, "while", span);
  if (parser.acceptWord(Word.Do)) return parseDo(parser, span);
  if (parser.acceptWord(Word.Switch)) {
    const [declaration, selector] = parseHead(parser);
    return after(declaration, { kind: "switch", start, end, selector, body: parseBlock(parser) });
  }
  if (parser.acceptWord(Word.Case) || parser.acceptWord(Word.Default)) {
    const value = symbol === Word.Case ? parseExpression(parser) : undefined;
    parser.expect(Token.Colon);
    return { kind: "label", start, end, value };
  }
  if (parser.acceptWord(Word.Break) || parser.acceptWord(Word.Continue) || parser.acceptWord(Word.Discard)) {
    parser.expect(Token.Semicolon);
    return { kind: symbol === Word.Break ? "break" : symbol === Word.Continue ? "continue" : "discard", start, end };
  }
  return parseSimple(parser);
}

/** What stands in parentheses after `if` or `switch`. */
function parseHead(parser: Parser): [Declaration | undefined, Expression] {
  parser.expect(Token.LeftParen);
  const variable = parser.declaresInBranches ? parser.parseConditionVariable() : undefined;
  const value = variable?.name ?? parseExpression(parser);
  parser.expect(Token.RightParen);
  return [variable?.declaration, value];
}

function after(declaration: Declaration | undefined, statement: Statement): Statement {
  return declaration === undefined
    ? statement
    : { kind: "block", start: statement.start, end: statement.end, statements: [declaration, statement] };
}

function parseSimple(parser: Parser): Declaration | Evaluate {
  if (parser.startsDeclaration()) return parser.parseDeclaration();
  const expression = parseExpression(parser);
  parser.expect(Token.Semicolon);
  return { kind: "evaluate", start: expression.start, end: expression.end, expression };
}

/** Reads an expression that may be left out, and the token after it. */
function parseUpTo(parser: Parser, closing: Token): Expression | undefined {
  const expression = parser.is(closing) ? undefined : parseExpression(parser);
  parser.expect(closing);
  return expression;
}

function parseLoop(parser: Parser, kind: "for" | "while", { start, end }: Span): Loop {
  parser.expect(Token.LeftParen);
  const initializer = kind === "while" || parser.accept(Token.Semicolon) ? undefined : parseSimple(parser);
  const variable = parser.parseConditionVariable();
  const condition = variable?.name ??
    (kind === "for" && parser.is(Token.Semicolon) ? undefined : parseExpression(parser));
  parser.expect(kind === "for" ? Token.Semicolon : Token.RightParen);
  const step = kind === "for" ? parseUpTo(parser, Token.RightParen) : undefined;
  return { kind, start, end, initializer, variable: variable?.declaration, condition, step, body: parseBranch(parser) };
}

function parseDo(parser: Parser, { start, end }: Span): Loop {
  const body = parseBranch(parser);
  if (!parser.acceptWord(Word.While)) parser.unexpected("'while'");
  const condition = parseEnclosed(parser);
  parser.expect(Token.Semicolon);
  return { kind: "do", start, end, initializer: undefined, variable: undefined, condition, step: undefined, body };
}
