// deno-fmt-ignore
export const enum Token {
  End,
  /** Text that is no token. The scanner has reported it. */
  Invalid,
  Name, Number, Underscore,
  LeftParen, RightParen, LeftBracket, RightBracket, LeftBrace, RightBrace, TemplateStart, TemplateEnd,
  At, Comma, Colon, ColonColon, Semicolon, Period, Arrow, Bang, Tilde, PlusPlus, MinusMinus, Equal,
  // Binary operators, in the order of `OPERATOR_SPELLINGS`.
  Star, Slash, Percent, Plus, Minus, ShiftLeft, ShiftRight, And, Or, Xor,
  Less, LessEqual, Greater, GreaterEqual, EqualEqual, BangEqual, AndAnd, OrOr,
  // Compound assignments, in the order of their operators.
  StarEqual, SlashEqual, PercentEqual, PlusEqual, MinusEqual, ShiftLeftEqual, ShiftRightEqual,
  AndEqual, OrEqual, XorEqual,
  // Keywords, in the order of `WGSL_KEYWORDS`.
  Alias, Break, Case, Const, ConstAssert, Continue, Continuing, Default, Diagnostic, Discard, Else, Enable, False, Fn,
  For, If, Let, Loop, Override, Requires, Return, Struct, Switch, True, Var, While,
}

// deno-fmt-ignore
export const OPERATOR_SPELLINGS = [
  "*", "/", "%", "+", "-", "<<", ">>", "&", "|", "^", "<", "<=", ">", ">=", "==", "!=", "&&", "||",
] as const;

/** The tokens of one text, as parallel arrays. The next scan overwrites them. */
export interface Tokens {
  readonly text: string;
  readonly bytes: Uint8Array;
  readonly kinds: Uint8Array;
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  /** Of a name or a keyword. */
  readonly symbols: Int32Array;
  /** The spelling of each symbol. */
  readonly names: readonly string[];
  /** Whether there is a `::`, an `@if` or an `@!`, which only WESL has. */
  readonly hasWesl: boolean;
}
