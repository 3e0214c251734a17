import type { Reporter } from "../../../text/diagnostics.ts";
import { Parser } from "../syntax/parser.ts";
import { Token } from "../syntax/tokens.ts";
import { type Draft, isWord, type Visibility, visibilityAt } from "./draft.ts";
import { type Import, parseImports, parsePath } from "./imports.ts";

/** What a file says in the syntax that WESL adds, apart from conditions. */
export interface Extras {
  readonly imports: readonly Import[];
  /** The spelling of each symbol. Each path in code has become a symbol of its own. */
  readonly names: string[];
  /** The end of each of those paths, by its start. */
  readonly paths: Map<number, number>;
  /** By the offset of the keyword of a declaration. */
  readonly visibilities: Map<number, Visibility>;
  /** The rules of WESL that its diagnostic filters relax. */
  readonly relaxed: string[];
  isWildcardable: boolean;
}

const RULES = ["unsupported_wildcard", "cross_package_wildcard", "wildcard_shadow", "builtin_shadow"];

/** Reads the extras, and leaves the tokens of plain WGSL. */
export function strikeExtras(draft: Draft, reporter: Reporter): Extras {
  const { tokens } = draft;
  const parser = new Parser(tokens, reporter);
  const extras: Extras = {
    imports: parseImports(parser),
    names: [...tokens.names],
    paths: new Map(),
    visibilities: new Map(),
    relaxed: [],
    isWildcardable: false,
  };
  if (parser.index > 0) draft.cut(0, parser.index);
  for (let braces = 0; !parser.is(Token.End);) {
    const { index, token } = parser;
    const next: Token = tokens.kinds[index + 1];
    if (token === Token.Name && next === Token.ColonColon) joinPath(parser, draft, extras);
    else if (token === Token.At && next === Token.Bang && braces === 0) strikeModuleAttribute(parser, draft, extras);
    else {
      if (token === Token.LeftBrace) braces++;
      else if (token === Token.RightBrace) braces--;
      else if (token === Token.Diagnostic) strikeFilter(parser, draft, extras);
      else if (token === Token.Name && braces === 0) strikeKeyword(parser, draft, extras);
      parser.advance();
    }
  }
  draft.settle();
  return extras;
}

function joinPath(parser: Parser, draft: Draft, { names, paths }: Extras): void {
  const { index, start } = parser;
  names.push(parsePath(parser).join("::"));
  paths.set(start, parser.end);
  draft.join(index, parser.index, names.length - 1);
}

function strikeModuleAttribute(parser: Parser, draft: Draft, extras: Extras): void {
  const first = parser.index;
  parser.seek(first + 2);
  if (!isWord(parser.tokens, parser.index, "wildcardable")) parser.unexpected("'wildcardable'");
  parser.advance();
  parser.expect(Token.Semicolon, "';'");
  draft.cut(first, parser.index);
  extras.isWildcardable = true;
}

/** WGSL would warn of a filter for one of the rules of WESL. The cursor is at `diagnostic`. */
function strikeFilter({ tokens, index }: Parser, draft: Draft, { relaxed }: Extras): void {
  const shape = [Token.LeftParen, Token.Name, Token.Comma, Token.Name, Token.RightParen];
  const rule = RULES.find((rule) => isWord(tokens, index + 4, rule));
  if (rule === undefined || shape.some((token, i) => tokens.kinds[index + 1 + i] !== token)) return;
  const past = index + 1 + shape.length;
  if (tokens.kinds[index - 1] === Token.At) draft.cut(index - 1, past);
  else if (tokens.kinds[past] === Token.Semicolon) {
    draft.cut(index, past + 1);
    if (!isWord(tokens, index + 2, "error")) relaxed.push(rule);
  }
}

function strikeKeyword(parser: Parser, draft: Draft, { visibilities }: Extras): void {
  const { tokens, index } = parser;
  if (isWord(tokens, index, "import")) {
    parser.reporter.fail("syntax", parser.span, "imports must come before all directives and declarations");
  }
  const visibility = visibilityAt(tokens, index);
  if (visibility === undefined) return;
  visibilities.set(tokens.starts[index + 1], visibility);
  draft.cut(index, index + 1);
}
