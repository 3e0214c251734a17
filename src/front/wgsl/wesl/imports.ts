import { LIMITS } from "../../../text/limits.ts";
import type { Span } from "../../../text/source.ts";
import { parseAttributes, refuseAttributes } from "../syntax/attributes.ts";
import type { Parser } from "../syntax/parser.ts";
import { Token } from "../syntax/tokens.ts";
import { isWord } from "./draft.ts";

/** One name or wildcard of an import statement. Its span is that of the name or the star. */
export interface Import extends Span {
  /** What it binds, or undefined for a wildcard. */
  readonly name: string | undefined;
  readonly path: readonly string[];
  readonly isPublic: boolean;
  /** The rules that `@diagnostic` relaxes on it. */
  readonly relaxed: readonly string[];
}

const KEYWORDS = ["as", "import", "package", "public", "self", "super"];

/** Reads the import statements at the cursor, and leaves it at whatever follows them. */
export function parseImports(parser: Parser): Import[] {
  const imports: Import[] = [];
  while (isAtImport(parser)) {
    const attributes = parseAttributes(parser);
    const isPublic = acceptWord(parser, "public");
    if (!acceptWord(parser, "import")) parser.unexpected("'import'");
    refuseAttributes(parser, attributes.filter(({ name }) => name !== "diagnostic"));
    const relaxed = attributes.flatMap(({ words }) =>
      words.length === 2 && words[0].text !== "error" ? words[1].text : []
    );
    parseTree(parser, parseAnchor(parser), true, (name, path, { start, end }) => {
      imports.push({ name, path, isPublic, relaxed, start, end });
    });
    parser.expect(Token.Semicolon, "';'");
  }
  return imports;
}

/** Looks past attributes without reading them, as those of a declaration may hold paths. */
function isAtImport({ tokens, index }: Parser): boolean {
  while (!isWord(tokens, index, "import")) {
    const token: Token = tokens.kinds[index++];
    if (token === Token.End || token === Token.Semicolon || token === Token.LeftBrace) return false;
  }
  return true;
}

/** Reads a path in code, such as `super::lights::count`. */
export function parsePath(parser: Parser): string[] {
  const path = parseAnchor(parser);
  do addSegment(parser, path); while (parser.accept(Token.ColonColon));
  return path;
}

function parseAnchor(parser: Parser): string[] {
  const path: string[] = [];
  if (acceptWord(parser, "package")) {
    parser.expect(Token.ColonColon, "'::'");
    return ["package"];
  }
  while (acceptWord(parser, "super")) {
    parser.expect(Token.ColonColon, "'::'");
    extend(parser, path, "super");
  }
  return path;
}

type Bind = (name: string | undefined, path: readonly string[], at: Span) => void;

/** Reads what follows `path`: more segments, and then a name, a star or a list in braces. */
function parseTree(parser: Parser, path: string[], mayOpen: boolean, bind: Bind): void {
  for (;; mayOpen = true) {
    let { span } = parser;
    if (path.length > 0 && parser.accept(Token.Star)) return bind(undefined, path, span);
    if (mayOpen && parser.accept(Token.LeftBrace)) {
      do parseTree(parser, [...path], false, bind); while (parser.accept(Token.Comma) && !parser.is(Token.RightBrace));
      return parser.expect(Token.RightBrace, "',' or '}'");
    }
    addSegment(parser, path);
    if (parser.accept(Token.ColonColon)) continue;
    if (!acceptWord(parser, "as")) return bind(path.at(-1), path, span);
    span = parser.span;
    return bind(parser.word("a name").text, path, span);
  }
}

/** A word that WGSL only reserves can name a file. */
function addSegment(parser: Parser, path: string[]): void {
  const name = parser.tokens.names[parser.tokens.symbols[parser.index]];
  if (!parser.is(Token.Name) || KEYWORDS.includes(name)) parser.unexpected("the name of a module or a declaration");
  extend(parser, path, name);
  parser.advance();
}

function extend(parser: Parser, path: string[], segment: string): void {
  if (path.push(segment) <= LIMITS.importPath) return;
  parser.reporter.halt("limit", parser.span, `a path can have at most ${LIMITS.importPath} parts`);
}

function acceptWord(parser: Parser, word: string): boolean {
  return isWord(parser.tokens, parser.index, word) && parser.accept(Token.Name);
}
