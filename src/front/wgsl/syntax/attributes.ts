import { parseArguments } from "./expressions.ts";
import type { Parser } from "./parser.ts";
import { Token } from "./tokens.ts";
import type { Attribute, Attributes, Word } from "./tree.ts";

export const NONE: readonly never[] = [];

export function parseAttributes(parser: Parser): Attributes {
  if (!parser.is(Token.At)) return NONE;
  const attributes = [parseAttribute(parser)];
  while (parser.is(Token.At)) attributes.push(parseAttribute(parser));
  return attributes;
}

function parseAttribute(parser: Parser): Attribute {
  const { start, tokens } = parser;
  parser.advance();
  if (!parser.is(Token.Name) && (parser.token < Token.Alias || parser.is(Token.If))) {
    parser.unexpected("the name of an attribute");
  }
  const name = tokens.names[tokens.symbols[parser.index]];
  parser.advance();
  let args: Attribute["args"] = NONE;
  let words: Attribute["words"] = NONE;
  if (parser.accept(Token.LeftParen)) {
    if (parser.is(Token.RightParen)) parser.unexpected("an argument", { help: "leave out empty parentheses" });
    if (name === "builtin" || name === "interpolate" || name === "diagnostic") {
      words = parseWords(parser, Token.RightParen, "',' or ')'");
    } else args = parseArguments(parser);
  }
  return { name, args, words, start, end: parser.end };
}

/** Reads words between commas, and the token that closes the list. */
export function parseWords(parser: Parser, closer: Token, what: string): Word[] {
  const words = [parseWord(parser)];
  while (parser.accept(Token.Comma) && !parser.is(closer)) words.push(parseWord(parser));
  parser.expect(closer, what);
  return words;
}

function parseWord(parser: Parser): Word {
  const first = parser.word("a name");
  if (!parser.accept(Token.Period)) return first;
  const second = parser.word("a name");
  return { text: `${first.text}.${second.text}`, start: first.start, end: second.end };
}

/** For the places where the grammar has no attributes. */
export function refuseAttributes(parser: Parser, attributes: Attributes): void {
  if (attributes.length === 0) return;
  parser.reporter.error("misplaced-attribute", attributes[0], `'@${attributes[0].name}' cannot be used here`);
}
