import type { Span } from "../../../text/source.ts";
import type { SymbolId } from "../../../text/symbols.ts";

/** The punctuators are in the order of `PUNCTUATORS`. Keywords are names, told apart by their symbols. */
// deno-fmt-ignore
export const enum Token {
  LeftParen, RightParen, LeftBracket, RightBracket, LeftBrace, RightBrace,
  Period, Comma, Semicolon, Colon, ColonColon, Question, Arrow, At, Hash, HashHash, Ellipsis,
  Bang, Tilde, PlusPlus, MinusMinus,
  Plus, Minus, Star, Slash, Percent, And, Or, Xor, ShiftLeft, ShiftRight,
  Less, LessEqual, Greater, GreaterEqual, EqualEqual, BangEqual, AndAnd, OrOr, XorXor,
  Equal, PlusEqual, MinusEqual, StarEqual, SlashEqual, PercentEqual,
  AndEqual, OrEqual, XorEqual, ShiftLeftEqual, ShiftRightEqual,
  /** These four have a symbol, which spells them. */
  Name, Number, String, Invalid,
  /** Of the text, or of the line within a directive. */
  End,
  /** Marks where the tokens that replace a macro stop. It never leaves the preprocessor. */
  EndOfMacro,
}

// deno-fmt-ignore
export const PUNCTUATORS: readonly string[] = [
  "(", ")", "[", "]", "{", "}",
  ".", ",", ";", ":", "::", "?", "->", "@", "#", "##", "...",
  "!", "~", "++", "--",
  "+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>",
  "<", "<=", ">", ">=", "==", "!=", "&&", "||", "^^",
  "=", "+=", "-=", "*=", "/=", "%=",
  "&=", "|=", "^=", "<<=", ">>=",
];

/** How tightly each binary operator binds, from `+` to `^^`. */
const PRECEDENCES = [10, 10, 11, 11, 11, 6, 4, 5, 9, 9, 8, 8, 8, 8, 7, 7, 3, 1, 2];

/** It is 0 for a token that is no binary operator. */
export function precedenceOf(token: Token): number {
  return token >= Token.Plus && token <= Token.XorXor ? PRECEDENCES[token - Token.Plus] : 0;
}

/** The symbols of `COMMON_WORDS`. Those up to `While` are keywords wherever the language does not say otherwise. */
// deno-fmt-ignore
export const enum Word {
  Break, Case, Continue, Default, Discard, Do, Else, False, For, If, Return, Struct, Switch, True, While,
  Define, Defined, Elif, Endif, Error, Ifdef, Ifndef, Include, Line, Once, Pragma, Undef, Warning,
  CurrentFile, CurrentLine, RestArguments,
}

/** Each language's symbol table starts with these. */
// deno-fmt-ignore
export const COMMON_WORDS: readonly string[] = [
  "break", "case", "continue", "default", "discard", "do", "else", "false", "for", "if", "return", "struct", "switch",
  "true", "while",
  "define", "defined", "elif", "endif", "error", "ifdef", "ifndef", "include", "line", "once", "pragma", "undef",
  "warning",
  "__FILE__", "__LINE__", "__VA_ARGS__",
];

/** A token as an object, which only directives and macros need. */
export interface Lexeme extends Span {
  readonly kind: Token;
  readonly symbol: SymbolId;
  readonly followsBlank: boolean;
  /** The name of a macro that came up within its own expansion, and so is never expanded. */
  readonly isFinal: boolean;
}

export function lexeme(at: Span, kind: Token, symbol: SymbolId, followsBlank: boolean, isFinal = false): Lexeme {
  return { kind, symbol, start: at.start, end: at.end, followsBlank, isFinal };
}

/** What the preprocessor hands to the parser. The arrays are reused by the next compilation. */
export interface Tokens {
  readonly kinds: Uint8Array;
  readonly symbols: Int32Array;
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  readonly names: readonly string[];
}

export function spell(names: readonly string[], kind: Token, symbol: SymbolId): string {
  return kind < Token.Name ? PUNCTUATORS[kind] : kind < Token.End ? names[symbol] : "";
}
