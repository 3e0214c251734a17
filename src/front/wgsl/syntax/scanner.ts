import type { Reporter } from "../../../text/diagnostics.ts";
import { fillBytes, hashStep, NON_ASCII, SymbolTable } from "../../../text/symbols.ts";
import { KNOWN_NAMES, UNDERSCORE } from "../vocabulary.ts";
import { skipBlockComment, skipLineComment, skipStrayCharacters, UNICODE_BLANK, UNICODE_NAME } from "./characters.ts";
import { Token, type Tokens } from "./tokens.ts";

/** What a byte can be. Each class from `Letter` up can go on a name. */
const enum Class {
  Other,
  Blank,
  /** A token by itself, found in `SINGLES`. */
  Single,
  Letter,
  Digit,
}

const CLASSES = new Uint8Array(256);
const SINGLES = new Uint8Array(128);
for (let byte = 0; byte < 128; byte++) {
  const letter = byte | 0x20;
  if (letter >= 0x61 && letter <= 0x7a || byte === 0x5f) CLASSES[byte] = Class.Letter;
  else if (byte >= 0x30 && byte <= 0x39) CLASSES[byte] = Class.Digit;
  else if (byte >= 0x09 && byte <= 0x0d || byte === 0x20) CLASSES[byte] = Class.Blank;
}
const SINGLE_TOKENS = { ",": Token.Comma, "@": Token.At, "}": Token.RightBrace, "~": Token.Tilde };
for (const [character, token] of Object.entries(SINGLE_TOKENS)) {
  CLASSES[character.charCodeAt(0)] = Class.Single;
  SINGLES[character.charCodeAt(0)] = token;
}

class Buffers {
  readonly bytes: Uint8Array;
  readonly kinds: Uint8Array;
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  readonly symbols: Int32Array;

  constructor(capacity: number) {
    this.bytes = new Uint8Array(capacity);
    this.kinds = new Uint8Array(capacity);
    this.starts = new Int32Array(capacity);
    this.ends = new Int32Array(capacity);
    this.symbols = new Int32Array(capacity);
  }
}

/** Texts below this length share one set of buffers. The system commits only the pages that are touched. */
const SHARED_CAPACITY = 1 << 18;
let sharedBuffers: Buffers | undefined;
let symbolTable: SymbolTable | undefined;

/** Splits a text into tokens, and tells the brackets of template lists from comparisons as it goes. */
export function scan(text: string, reporter: Reporter): Tokens {
  const fits = text.length < SHARED_CAPACITY;
  const buffers = fits ? sharedBuffers ??= new Buffers(SHARED_CAPACITY) : new Buffers(text.length + 1);
  symbolTable ??= new SymbolTable(KNOWN_NAMES);
  symbolTable.reset();
  fillBytes(text, buffers.bytes);
  const hasWesl = fillTokens(text, buffers, symbolTable, reporter);
  const { bytes, kinds, starts, ends, symbols } = buffers;
  return { text, bytes, kinds, starts, ends, symbols, names: symbolTable.names, hasWesl };
}

/** Tells whether it has met a token of WESL. */
function fillTokens(text: string, buffers: Buffers, table: SymbolTable, reporter: Reporter): boolean {
  const { bytes, kinds, starts, ends, symbols } = buffers;
  const classes = CLASSES;
  // Each `<` after a name may open a template list. They are stacked as pairs of token index and bracket depth.
  const open: number[] = [];
  let opened = 0;
  let depth = 0;
  let count = 0;
  let at = 0;
  let kind = Token.Invalid;
  let hasWesl = false;

  while (kind !== Token.End) {
    let byte = bytes[at];
    while (classes[byte] === Class.Blank) byte = bytes[++at];
    const start = at++;
    const next = bytes[at];
    const previous = kind;

    if (classes[byte] === Class.Letter) {
      let hash = hashStep(0, byte);
      for (byte = next; classes[byte] >= Class.Letter; byte = bytes[++at]) hash = hashStep(hash, byte);
      let symbol: number;
      if (byte === NON_ASCII && matchEnd(UNICODE_NAME, text, start) > at) {
        symbol = table.internUnicode(text.slice(start, at = UNICODE_NAME.lastIndex));
      } else {
        symbol = table.intern(text, bytes, start, at, hash);
      }
      symbols[count] = symbol;
      kind = symbol > UNDERSCORE ? Token.Name : symbol === UNDERSCORE ? Token.Underscore : Token.Alias + symbol;
      if (kind === Token.If && previous === Token.At) hasWesl = true;
    } else if (classes[byte] === Class.Single) {
      kind = SINGLES[byte];
    } else if (classes[byte] === Class.Digit || byte === 0x2e && classes[next] === Class.Digit) {
      at = numberEnd(bytes, start);
      kind = Token.Number;
    } else {
      switch (byte) {
        case 0x2e: // .
          kind = Token.Period;
          break;
        case 0x28: // (
        case 0x5b: // [
          kind = byte === 0x28 ? Token.LeftParen : Token.LeftBracket;
          depth++;
          break;
        case 0x29: // )
        case 0x5d: // ]
          kind = byte === 0x29 ? Token.RightParen : Token.RightBracket;
          while (opened > 0 && open[opened - 1] >= depth) opened -= 2;
          if (depth > 0) depth--;
          break;
        case 0x3b: // ;
        case 0x7b: // {
          kind = byte === 0x3b ? Token.Semicolon : Token.LeftBrace;
          opened = depth = 0;
          break;
        case 0x3a: // :
          if (next === byte) at++, kind = Token.ColonColon, hasWesl = true;
          else opened = depth = 0, kind = Token.Colon;
          break;
        case 0x3d: // =
          if (next === 0x3d) at++, kind = Token.EqualEqual;
          else opened = depth = 0, kind = Token.Equal;
          break;
        case 0x21: // !
          if (next === 0x3d) at++, kind = Token.BangEqual;
          else kind = Token.Bang, hasWesl ||= previous === Token.At;
          break;
        case 0x2a: // *
          kind = Token.Star;
          break;
        case 0x25: // %
          kind = Token.Percent;
          break;
        case 0x5e: // ^
          kind = Token.Xor;
          break;
        case 0x2b: // +
          if (next === byte) at++, kind = Token.PlusPlus;
          else kind = Token.Plus;
          break;
        case 0x2d: // -
          if (next === byte || next === 0x3e) at++, kind = next === byte ? Token.MinusMinus : Token.Arrow;
          else kind = Token.Minus;
          break;
        case 0x2f: // /
          if (next === byte || next === 0x2a) {
            at = (next === byte ? skipLineComment : skipBlockComment)(text, bytes, start, reporter);
            continue;
          }
          kind = Token.Slash;
          break;
        case 0x26: // &
        case 0x7c: // |
          if (next !== byte) {
            kind = byte === 0x26 ? Token.And : Token.Or;
            break;
          }
          at++, kind = byte === 0x26 ? Token.AndAnd : Token.OrOr;
          while (opened > 0 && open[opened - 1] >= depth) opened -= 2;
          break;
        case 0x3c: // <
          if (next === byte || next === 0x3d) {
            at++, kind = next === byte ? Token.ShiftLeft : Token.LessEqual;
            break;
          }
          kind = Token.Less;
          if (previous === Token.Name || previous === Token.Var) open[opened++] = count, open[opened++] = depth;
          break;
        case 0x3e: // >
          if (opened > 0 && open[opened - 1] === depth) {
            kinds[open[opened -= 2]] = Token.TemplateStart;
            kind = Token.TemplateEnd;
          } else if (next === byte || next === 0x3d) {
            at++, kind = next === byte ? Token.ShiftRight : Token.GreaterEqual;
          } else {
            kind = Token.Greater;
          }
          break;
        default:
          if (start === text.length) {
            at = start, kind = Token.End;
          } else if (matchEnd(UNICODE_BLANK, text, start) > start) {
            continue;
          } else if (matchEnd(UNICODE_NAME, text, start) > start) {
            symbols[count] = table.internUnicode(text.slice(start, at = UNICODE_NAME.lastIndex));
            kind = Token.Name;
          } else {
            at = skipStrayCharacters(text, start, reporter);
            kind = Token.Invalid;
          }
      }
      if (kind >= Token.Star && kind <= Token.Xor && bytes[at] === 0x3d) {
        at++, kind += Token.StarEqual - Token.Star;
        opened = depth = 0;
      }
    }
    kinds[count] = kind;
    starts[count] = start;
    ends[count++] = at;
  }
  return hasWesl;
}

function matchEnd(sticky: RegExp, text: string, start: number): number {
  sticky.lastIndex = start;
  return sticky.test(text) ? sticky.lastIndex : start;
}

/** Takes all that could belong to a number. No name may follow one, so what is left over is a fault in the number. */
function numberEnd(bytes: Uint8Array, start: number): number {
  const exponent = (bytes[start + 1] | 0x20) === 0x78 ? 0x70 : 0x65; // After 0x it is p, or else e.
  for (let at = start + 1;; at++) {
    const byte = bytes[at];
    if (CLASSES[byte] >= Class.Letter || byte === 0x2e) continue;
    if (byte !== 0x2b && byte !== 0x2d || (bytes[at - 1] | 0x20) !== exponent) return at;
  }
}
