import type { Reporter } from "../../../text/diagnostics.ts";
import { fillBytes, hashStep, NON_ASCII, type SymbolId } from "../../../text/symbols.ts";
import type { Dialect } from "./dialect.ts";
import { type Lexeme, lexeme, PUNCTUATORS, Token } from "./tokens.ts";

/** What a byte can be. Each class from `Letter` up can go on a name. */
const enum Class {
  Other,
  Blank,
  LineBreak,
  Letter,
  Digit,
}

// deno-fmt-ignore
const enum Byte {
  LineFeed = 0x0a, Return = 0x0d, Quote = 0x22, Hash = 0x23, Star = 0x2a, Plus = 0x2b, Minus = 0x2d, Period = 0x2e,
  Slash = 0x2f, Backslash = 0x5c, Underscore = 0x5f, LowerCase = 0x20, A = 0x61, E = 0x65, R = 0x72, X = 0x78, Z = 0x7a,
}

const CLASSES = new Uint8Array(256);
/** The bytes that cannot start a comment, or end a line or the text. */
const PLAIN = new Uint8Array(256).fill(1, 0x20).fill(0, Byte.Slash, Byte.Slash + 1);
/** At `(token + 1) * 256 + byte`, the punctuator that is one byte longer, plus 1. Row 0 has those of one byte. */
let longer: Uint8Array | undefined;

function buildTables(): Uint8Array {
  for (let byte = 0; byte < NON_ASCII; byte++) {
    const letter = byte | Byte.LowerCase;
    if (letter >= Byte.A && letter <= Byte.Z || byte === Byte.Underscore) CLASSES[byte] = Class.Letter;
    else if (byte >= 0x30 && byte <= 0x39) CLASSES[byte] = Class.Digit;
    else if (byte === Byte.LineFeed || byte === Byte.Return) CLASSES[byte] = Class.LineBreak;
    else if (byte >= 0x09 && byte <= 0x0c || byte === 0x20) CLASSES[byte] = Class.Blank;
  }
  const table = new Uint8Array((PUNCTUATORS.length + 1) * 256);
  PUNCTUATORS.forEach((text, token) => {
    const row = PUNCTUATORS.indexOf(text.slice(0, -1)) + 1;
    if (token !== Token.Ellipsis) table[row * 256 + text.charCodeAt(text.length - 1)] = token + 1;
  });
  return table;
}

/** Reads one text a token at a time, so that the lines that a conditional leaves out are never split into tokens. */
export class Scanner {
  kind = Token.End;
  symbol: SymbolId = 0;
  start = 0;
  end = 0;
  followsBlank = false;
  startsLine = false;
  /** While this is set, the end of the line reads as `Token.End`. */
  isInDirective = false;

  #at = 0;
  #isAtLineStart = true;
  readonly #longer = longer ??= buildTables();

  /** Offsets count from `base`. The `bytes` are room for the text and one more. */
  constructor(
    readonly text: string,
    readonly base: number,
    readonly dialect: Dialect,
    readonly reporter: Reporter,
    readonly bytes: Uint8Array = new Uint8Array(text.length + 1),
  ) {
    fillBytes(text, bytes);
    if (text.startsWith("\uFEFF")) this.#at = 1;
  }

  get lexeme(): Lexeme {
    return lexeme(this, this.kind, this.symbol, this.followsBlank);
  }

  next(): Token {
    const { bytes } = this;
    const start = this.#skipBlanks(this.#at);
    this.followsBlank = start > this.#at;
    this.startsLine = this.#isAtLineStart;
    this.#isAtLineStart = false;

    let byte = bytes[start];
    let at = start;
    let kind: Token;
    if (CLASSES[byte] === Class.Letter) {
      let hash = 0;
      for (; CLASSES[byte] >= Class.Letter; byte = bytes[++at]) hash = hashStep(hash, byte);
      this.symbol = this.dialect.symbols.intern(this.text, bytes, start, at, hash);
      kind = Token.Name;
    } else if (CLASSES[byte] === Class.Digit || byte === Byte.Period && CLASSES[bytes[at + 1]] === Class.Digit) {
      at = this.#number(start);
      kind = Token.Number;
    } else if (this.#longer[byte] !== 0) {
      let row = 0;
      for (let next; (next = this.#longer[row * 256 + bytes[at]]) !== 0; at++) row = next;
      kind = row - 1;
      if (kind === Token.Period && bytes[at] === byte && bytes[at + 1] === byte) kind = Token.Ellipsis, at += 2;
    } else if (CLASSES[byte] === Class.LineBreak || start >= this.text.length) {
      kind = Token.End;
    } else {
      at = this.#stringEnd(start);
      kind = at > start + 1 ? Token.String : Token.Invalid;
      while (kind === Token.Invalid && byte === NON_ASCII && bytes[at] === NON_ASCII) at++;
      this.symbol = this.dialect.symbols.internUnicode(this.text.slice(start, at));
    }
    this.start = this.base + start;
    this.end = this.base + (this.#at = at);
    return this.kind = kind;
  }

  /** Passes over whole lines, so that the next token is the `#` of a directive or the end of the text. */
  skipToDirective(): void {
    const { bytes, text: { length } } = this;
    let at = this.#at;
    do {
      for (let byte; CLASSES[byte = bytes[at]] !== Class.LineBreak && at < length;) {
        at = byte === Byte.Slash ? Math.max(this.#commentEnd(at), at + 1) : at + 1;
        while (PLAIN[bytes[at]]) at++;
      }
      at = this.#skipBlanks(at);
    } while (at < length && bytes[at] !== Byte.Hash);
    this.#at = at;
  }

  #skipBlanks(from: number): number {
    const { bytes } = this;
    for (let at = from;;) {
      const byte = bytes[at];
      if (CLASSES[byte] === Class.Blank) at++;
      else if (CLASSES[byte] === Class.LineBreak && !this.isInDirective) at++, this.#isAtLineStart = true;
      else if (byte !== Byte.Slash || at === (at = this.#commentEnd(at))) return at;
    }
  }

  /** The offset past the comment that starts at a slash, or that of the slash if none does. */
  #commentEnd(start: number): number {
    const { bytes, text } = this;
    if (bytes[start + 1] === Byte.Slash) {
      let at = start;
      while (PLAIN[bytes[at]] || CLASSES[bytes[at]] !== Class.LineBreak && at < text.length) at++;
      return at;
    }
    if (bytes[start + 1] !== Byte.Star) return start;
    const close = text.indexOf("*/", start + 2);
    if (close >= 0) return close + 2;
    const opening = { start: this.base + start, end: this.base + start + 2 };
    return this.reporter.halt("unterminated-comment", opening, "this comment is never closed");
  }

  /** Takes all that could belong to a number. Whether it is one is decided where it is used. */
  #number(start: number): number {
    const { bytes } = this;
    const isHex = (bytes[start + 1] | Byte.LowerCase) === Byte.X;
    let hash = 0;
    let at = start;
    for (let byte = bytes[at];; byte = bytes[++at]) {
      if (byte === Byte.Period) {
        if (this.dialect.swizzlesNumbers && (bytes[at + 1] === Byte.X || bytes[at + 1] === Byte.R)) break;
      } else if (byte === Byte.Plus || byte === Byte.Minus) {
        if (isHex || (bytes[at - 1] | Byte.LowerCase) !== Byte.E) break;
      } else if (CLASSES[byte] < Class.Letter) break;
      hash = hashStep(hash, byte);
    }
    this.symbol = this.dialect.symbols.intern(this.text, bytes, start, at, hash);
    return at;
  }

  /** The offset past the string that starts here, or past one character if none does. */
  #stringEnd(start: number): number {
    const { bytes, text: { length } } = this;
    if (bytes[start] !== Byte.Quote) return start + 1;
    for (let at = start + 1; at < length && CLASSES[bytes[at]] !== Class.LineBreak; at++) {
      if (bytes[at] === Byte.Quote && bytes[at - 1] !== Byte.Backslash) return at + 1;
    }
    return start + 1;
  }
}
