import type { Parser } from "../syntax/parser.ts";
import { Token } from "../syntax/tokens.ts";

const BRACKETS = new Map([
  [Token.LeftParen, { closer: Token.RightParen, what: "')'" }],
  [Token.LeftBracket, { closer: Token.RightBracket, what: "']'" }],
  [Token.LeftBrace, { closer: Token.RightBrace, what: "'}'" }],
  [Token.TemplateStart, { closer: Token.TemplateEnd, what: "'>'" }],
]);
const CLOSERS = [Token.RightParen, Token.RightBracket, Token.RightBrace, Token.TemplateEnd, Token.End];

/** What begins a node that ends with a block, where any other ends with a semicolon. */
// deno-fmt-ignore
const BEFORE_BLOCK = [
  Token.Fn, Token.Struct, Token.LeftBrace, Token.If, Token.Switch, Token.Case, Token.Default, Token.For, Token.While,
  Token.Loop, Token.Continuing,
];

const OUTERMOST = -1;

/** Finds where declarations and statements begin and end, from brackets alone. */
export class Nesting {
  readonly #kinds: Uint8Array;
  /** For each token, the bracket that is open at it. That of a closing bracket is its partner. */
  readonly #openers: number[] = [];
  /** For each token, the next one that is not inside it. */
  readonly #nexts: number[] = [];

  /** Fails unless the brackets of the file are balanced. */
  constructor(parser: Parser) {
    const kinds = this.#kinds = parser.tokens.kinds;
    let opener = OUTERMOST;
    for (let index = 0; kinds[index] !== Token.End || opener !== OUTERMOST; index++) {
      this.#openers.push(opener);
      this.#nexts.push(index + 1);
      if (BRACKETS.has(kinds[index])) opener = index;
      else if (CLOSERS.includes(kinds[index])) {
        const bracket = BRACKETS.get(kinds[opener]);
        parser.seek(index);
        if (bracket?.closer !== parser.token) parser.unexpected(bracket?.what ?? "a declaration");
        this.#nexts[opener] = index + 1;
        opener = this.#openers[opener];
      }
    }
  }

  pastAttribute(at: number): number {
    if (this.#kinds[at + 1] === Token.End) return at + 1;
    return this.#kinds[at + 2] === Token.LeftParen ? this.#nexts[at + 2] : at + 2;
  }

  /** The start of the run of attributes that holds the one at `at`. */
  firstAttribute(at: number): number {
    for (let first = at;;) {
      const earlier = (this.#kinds[first - 1] === Token.RightParen ? this.#openers[first - 1] : first) - 2;
      if (this.#kinds[earlier] !== Token.At) return first;
      first = earlier;
    }
  }

  /**
   * The index past the node whose attributes begin at `first` and which itself begins at `head`. It is undefined unless
   * that is one of a list of siblings, which could be left out.
   */
  pastNode(first: number, head: number): number | undefined {
    const kinds = this.#kinds;
    const opener = this.#openers[first];
    const before: Token = first - 1 === opener ? Token.LeftBrace : kinds[first - 1];
    if (CLOSERS.includes(kinds[head]) || kinds[head] === Token.Else) return undefined;
    if (kinds[opener - 2] === Token.Struct || kinds[opener - 2] === Token.Fn) {
      return before === Token.LeftBrace || before === Token.Comma ? this.#past(head, Token.Comma) : undefined;
    }
    if (opener !== OUTERMOST && kinds[opener] !== Token.LeftBrace) return undefined;
    if (before !== Token.LeftBrace && before !== Token.RightBrace && before !== Token.Semicolon) return undefined;
    if (!BEFORE_BLOCK.includes(kinds[head])) return this.#past(head, Token.Semicolon);
    let past = this.#past(head, Token.LeftBrace);
    while (kinds[past] === Token.Else) past = this.#past(past, Token.LeftBrace);
    return kinds[past] === Token.Semicolon ? past + 1 : past;
  }

  /** Past the next `last` on this level. Without one, it stops at the first token that the node cannot hold. */
  #past(index: number, last: Token): number {
    const foreign = last === Token.Semicolon ? Token.At : Token.Semicolon;
    for (;; index = this.#nexts[index]) {
      const token: Token = this.#kinds[index];
      if (token === last) return this.#nexts[index];
      if (token === foreign || CLOSERS.includes(token)) return index;
    }
  }
}
