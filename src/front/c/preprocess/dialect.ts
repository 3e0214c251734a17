import type { SymbolTable } from "../../../text/symbols.ts";
import type { Preprocessor } from "./preprocessor.ts";
import type { Lexeme } from "./tokens.ts";

/** What differs between the preprocessors of the C-like languages. */
export interface Dialect {
  /** It starts with `COMMON_WORDS`, and is reset for each compilation. */
  readonly symbols: SymbolTable;
  /**
   * GLSL ES's rules: a condition has 32 bits and may not use an undefined name; `#`, `##`, `?:` and `...` mean nothing;
   * and it is an error, not a warning, to redefine a macro or to leave tokens at the end of a directive.
   */
  readonly isStrict: boolean;
  /** Whether `1.xxx` is a number and a swizzle. */
  readonly swizzlesNumbers: boolean;
  /** Why no `#define` or `#undef` may name this, if that is so. */
  refuseMacroName?(name: string): string | undefined;
  /**
   * Takes a directive that the preprocessor does not know, such as `#version`, or a `#pragma` other than `once`.
   * It returns whether it knows the directive. The `operands` are not expanded.
   */
  directive?(preprocessor: Preprocessor, name: Lexeme, operands: Lexeme[]): boolean;
}
