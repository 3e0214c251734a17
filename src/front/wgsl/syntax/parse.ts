import { recover } from "../../../text/diagnostics.ts";
import type { SymbolId } from "../../../text/symbols.ts";
import { NONE, parseAttributes, parseWords, refuseAttributes } from "./attributes.ts";
import { parseType } from "./expressions.ts";
import type { Parser } from "./parser.ts";
import { skipDeclaration, skipItem } from "./skipping.ts";
import { parseBody } from "./statements.ts";
import { Token } from "./tokens.ts";
import type {
  Attributes,
  Directive,
  Func,
  Item,
  SkimmedItem,
  Struct,
  TranslationUnit,
  ValueDeclaration,
} from "./tree.ts";
import { parseAssert, parseValueDeclaration } from "./values.ts";

/** Reads a whole module. An item with a syntax error is left out, except that a function keeps its header. */
export function parse(parser: Parser): TranslationUnit<Item> {
  return parseUnit(parser, readItem);
}

/**
 * As `parse`, but it leaves each declaration for the checker to read when its turn comes. Their trees are then
 * garbage while still young, which on a large source saves much time and memory. That must hold for
 * all of them: once V8 has seen some trees last, it makes every later one among its old objects.
 */
export function skim(parser: Parser): TranslationUnit {
  return parseUnit(parser, () => skipDeclaration(parser) ?? readItem(parser));
}

function parseUnit<Listed extends SkimmedItem>(
  parser: Parser,
  list: (parser: Parser) => Listed,
): TranslationUnit<Listed> {
  const { tokens, reporter } = parser;
  const directives: Directive[] = [];
  const items: Listed[] = [];
  const doubtful = new Set<SymbolId>();
  let isPastDirectives = false;
  while (!parser.is(Token.End)) {
    const first = parser.index;
    parser.beginItem();
    try {
      if (parser.is(Token.Enable) || parser.is(Token.Requires) || parser.is(Token.Diagnostic)) {
        if (isPastDirectives) reporter.error("syntax", parser.span, "directives must come before all declarations");
        directives.push(parseDirective(parser));
        continue;
      }
      isPastDirectives = true;
      if (!parser.accept(Token.Semicolon)) items.push(list(parser));
    } catch (thrown) {
      recover(thrown);
      skipItem(parser, first);
      for (let i = first; i < parser.index; i++) if (tokens.kinds[i] === Token.Name) doubtful.add(tokens.symbols[i]);
    }
  }
  return { names: tokens.names, directives, items, doubtful, read: (item) => readSkimmed(parser, item) };
}

function readItem(parser: Parser): Item {
  const declaration = parseItem(parser);
  return { declaration, mentions: parser.mentions.length > 0 ? parser.mentions : NONE };
}

function readSkimmed(parser: Parser, item: SkimmedItem): Item | undefined {
  if (item.declaration.kind !== "unread") return item as Item;
  parser.seek(item.declaration.firstToken);
  parser.beginItem();
  try {
    return readItem(parser);
  } catch (thrown) {
    recover(thrown);
  }
}

function parseDirective(parser: Parser): Directive {
  const { start, token } = parser;
  parser.advance();
  if (token !== Token.Diagnostic) {
    const words = parseWords(parser, Token.Semicolon, "',' or ';'");
    return { kind: token === Token.Enable ? "enable" : "requires", words, start, end: parser.end };
  }
  parser.expect(Token.LeftParen, "'('");
  const words = parseWords(parser, Token.RightParen, "',' or ')'");
  parser.expect(Token.Semicolon, "';'");
  return { kind: "diagnostic", words, start, end: parser.end };
}

function parseItem(parser: Parser): Item["declaration"] {
  const attributes = parseAttributes(parser);
  if (parser.accept(Token.Fn)) return parseFunction(parser, attributes);
  const { token } = parser;
  if (token !== Token.Var && token !== Token.Override) {
    if (token === Token.Let) parser.unexpected("a declaration", { help: "outside a function, write 'const'" });
    if (token !== Token.Struct && token !== Token.Const && token !== Token.Alias && token !== Token.ConstAssert) {
      parser.unexpected("a declaration");
    }
    refuseAttributes(parser, attributes);
  }
  if (parser.accept(Token.Struct)) return parseStruct(parser);
  let item: Item["declaration"];
  if (token === Token.ConstAssert) item = parseAssert(parser);
  else {
    parser.advance();
    const kind = token === Token.Var
      ? "var"
      : token === Token.Const
      ? "const"
      : token === Token.Alias
      ? "alias"
      : "override";
    item = parseValueDeclaration(parser, kind, attributes, false);
  }
  parser.expect(Token.Semicolon, "';'");
  return item;
}

function parseStruct(parser: Parser): Struct {
  const { start, end } = parser.span;
  const symbol = parser.identifier("the name of the struct");
  parser.expect(Token.LeftBrace, "'{'");
  const members: ValueDeclaration[] = [];
  do {
    members.push(parseValueDeclaration(parser, "member", parseAttributes(parser), false));
  } while (parser.accept(Token.Comma) && !parser.is(Token.RightBrace));
  parser.expect(Token.RightBrace, "',' or '}'");
  return { kind: "struct", symbol, attributes: NONE, members, start, end };
}

function parseFunction(parser: Parser, attributes: Attributes): Func {
  const { start, end } = parser.span;
  const symbol = parser.identifier("the name of the function");
  parser.expect(Token.LeftParen, "'('");
  const parameters: ValueDeclaration[] = [];
  while (!parser.is(Token.RightParen)) {
    parameters.push(parseValueDeclaration(parser, "parameter", parseAttributes(parser), true));
    if (!parser.accept(Token.Comma)) break;
  }
  parser.expect(Token.RightParen, "',' or ')'");
  const hasResult = parser.accept(Token.Arrow);
  const resultAttributes = hasResult ? parseAttributes(parser) : NONE;
  const result = hasResult ? parseType(parser) : undefined;
  const bodyAttributes = parseAttributes(parser);
  if (!parser.is(Token.LeftBrace)) parser.unexpected(hasResult ? "'{'" : "'->' or '{'");

  for (const parameter of parameters) parser.declareLocal(parameter);
  const { index, mentions: { length: headerMentions } } = parser;
  let body: Func["body"];
  try {
    const { recoveries } = parser;
    body = parseBody(parser, bodyAttributes);
    if (parser.recoveries > recoveries) body = undefined;
  } catch (thrown) {
    recover(thrown);
    skipItem(parser, index);
  }
  if (body === undefined) parser.mentions.length = headerMentions;
  return { kind: "fn", symbol, attributes, parameters, result, resultAttributes, body, start, end };
}
