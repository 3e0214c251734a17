import type { Span } from "../../../text/source.ts";
import { Token, type Tokens } from "../syntax/tokens.ts";

export type Visibility = "public" | "package" | "private";

/** The tokens of a file, from which what WESL adds is struck out until the WGSL parser can read them. */
export class Draft {
  /** The text of the tokens that were cut. These may overlap. */
  readonly cuts: Span[] = [];
  /** For the first token of each range that is to go, the index past that range. */
  readonly #skips = new Map<number, number>();

  constructor(readonly tokens: Tokens) {}

  /** Takes the tokens from `first` up to `past` out of the file. */
  cut(first: number, past: number): void {
    this.cuts.push({ start: this.tokens.starts[first], end: this.tokens.ends[past - 1] });
    this.#skips.set(first, Math.max(past, this.#skips.get(first) ?? 0));
  }

  /** Makes one token of those from `first` up to `past`. */
  join(first: number, past: number, symbol: number): void {
    this.tokens.symbols[first] = symbol;
    this.tokens.ends[first] = this.tokens.ends[past - 1];
    this.#skips.set(first + 1, past);
  }

  /** Closes the gaps that cuts and joins have left, which changes the index of each later token. */
  settle(): void {
    if (this.#skips.size === 0) return;
    const { kinds, starts, ends, symbols } = this.tokens;
    for (let from = 0, to = 0;; from++, to++) {
      while (this.#skips.has(from)) from = this.#skips.get(from)!;
      kinds[to] = kinds[from];
      starts[to] = starts[from];
      ends[to] = ends[from];
      symbols[to] = symbols[from];
      if (kinds[to] === Token.End) break;
    }
    this.#skips.clear();
  }
}

export function copyOf(tokens: Tokens): Tokens {
  const count = tokens.kinds.indexOf(Token.End) + 1;
  const [starts, ends, symbols] = [tokens.starts, tokens.ends, tokens.symbols].map((items) => items.slice(0, count));
  return { ...tokens, kinds: tokens.kinds.slice(0, count), starts, ends, symbols };
}

/** The keywords of WESL are names to the scanner. */
export function isWord({ kinds, symbols, names }: Tokens, index: number, word: string): boolean {
  return kinds[index] === Token.Name && names[symbols[index]] === word;
}

const DECLARATIONS = [Token.Alias, Token.Const, Token.Fn, Token.Override, Token.Struct, Token.Var];

/** The visibility that the token at `index` gives to a declaration after it. */
export function visibilityAt(tokens: Tokens, index: number): Visibility | undefined {
  const word = isWord(tokens, index, "public") ? "public" : isWord(tokens, index, "private") ? "private" : undefined;
  return word !== undefined && DECLARATIONS.includes(tokens.kinds[index + 1]) ? word : undefined;
}
