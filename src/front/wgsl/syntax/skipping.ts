import { abandon } from "../../../text/diagnostics.ts";
import type { Parser } from "./parser.ts";
import { Token } from "./tokens.ts";
import type { Unread } from "./tree.ts";

// Finding the end of a construct without reading it: to come back to it later, or to go on after a syntax error.

/** No statement holds one of these, so a missing brace before one is noticed there. */
function onlyStartsItem(token: Token): boolean {
  return token === Token.End || token === Token.Fn || token === Token.Struct || token === Token.Alias ||
    token === Token.Override;
}

/** What each token adds to the count of open braces. One that only starts an item closes them all. */
const BRACE_STEPS = Int32Array.from(
  { length: Token.While + 1 },
  (_, token) =>
    token === Token.LeftBrace ? 1 : token === Token.RightBrace ? -1 : onlyStartsItem(token) ? -(2 ** 29) : 0,
);

/** Moves past a declaration at module scope whose name and end are plain to see, and otherwise stays. */
export function skipDeclaration(parser: Parser): { declaration: Unread } | undefined {
  const { kinds, symbols, starts, ends } = parser.tokens;
  const firstToken = parser.index;
  let name = firstToken;
  if (kinds[name] === Token.At) name = plainRunEnd(kinds, name);
  const keyword: Token = kinds[name++];
  if (keyword === Token.Var && kinds[name] === Token.TemplateStart) { while (kinds[name++] !== Token.TemplateEnd); }
  if (kinds[name] !== Token.Name) return undefined;
  const isValue = keyword === Token.Var || keyword === Token.Const || keyword === Token.Override;
  const last = isValue
    ? semicolonAfter(kinds, name)
    : keyword === Token.Fn || keyword === Token.Struct
    ? closingBraceAfter(kinds, name)
    : -1;
  if (last < 0) return undefined;
  parser.seek(last + 1);
  return { declaration: { kind: "unread", symbol: symbols[name], firstToken, start: starts[name], end: ends[name] } };
}

/** The next keyword that is no literal, or the next semicolon, or the end. */
function plainRunEnd(kinds: Uint8Array, start: number): number {
  for (let index = start;; index++) {
    const token: Token = kinds[index];
    if (token === Token.End || token === Token.Semicolon) return index;
    if (token >= Token.Alias && token !== Token.True && token !== Token.False) return index;
  }
}

function semicolonAfter(kinds: Uint8Array, start: number): number {
  const end = plainRunEnd(kinds, start);
  return kinds[end] === Token.Semicolon ? end : -1;
}

function closingBraceAfter(kinds: Uint8Array, start: number): number {
  let index = start;
  while (BRACE_STEPS[kinds[index]] === 0 && kinds[index] !== Token.Semicolon) index++;
  if (kinds[index] !== Token.LeftBrace) return -1;
  for (let braces = 1; braces > 0;) braces += BRACE_STEPS[kinds[++index]];
  return kinds[index] === Token.RightBrace ? index : -1;
}

/** Moves past the statement that starts at token `first`, or abandons the function if it has no end. */
export function skipStatement(parser: Parser, first: number): void {
  const { kinds } = parser.tokens;
  const failedAt = parser.index;
  let braces = 0;
  let inHeader = false;
  for (let index = first;; index++) {
    const token: Token = kinds[index];
    if (onlyStartsItem(token) && (index >= failedAt)) {
      parser.seek(index);
      abandon();
    }
    if (token === Token.For) inHeader = true;
    else if (token === Token.LeftBrace) braces++, inHeader = false;
    else if (token === Token.RightBrace && --braces < 0) return parser.seek(index);
    const closes = token === Token.RightBrace
      ? kinds[index + 1] !== Token.Else
      : token === Token.Semicolon && !inHeader;
    if (closes && braces === 0 && index >= failedAt) return parser.seek(index + 1);
  }
}

/** Moves to the item after the one that starts at token `first`. */
export function skipItem(parser: Parser, first: number): void {
  const { kinds } = parser.tokens;
  const failedAt = parser.index;
  let braces = 0;
  for (let index = first;; index++) {
    const token: Token = kinds[index];
    const startsItem = onlyStartsItem(token) ||
      braces <= 0 && (token === Token.Var || token === Token.Const) && kinds[index - 1] !== Token.At;
    if (startsItem && index >= failedAt && (index > first || token === Token.End)) {
      return parser.seek(attributesStart(kinds, index, Math.max(failedAt, first + 1)));
    }
    if (token === Token.LeftBrace) braces++;
    else if (token === Token.RightBrace) braces--;
  }
}

/** Where the attributes before the keyword at `index` begin, looking back no further than `earliest`. */
function attributesStart(kinds: Uint8Array, index: number, earliest: number): number {
  let start = index;
  for (let at = index - 1; at >= earliest && kinds[at] !== Token.Semicolon && kinds[at] !== Token.RightBrace; at--) {
    if (kinds[at] === Token.At) start = at;
  }
  return start;
}
