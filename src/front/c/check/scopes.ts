import type { SymbolId } from "../../../text/symbols.ts";

/** What each name means, in nested scopes. Looking one up is indexing an array. */
export class Scopes<Meaning> {
  /** 0 is the scope of the whole file. */
  depth = 0;
  readonly #meanings: (Meaning | undefined)[];
  readonly #depths: Uint16Array;
  /** Each declaration in scope, innermost last, with what it hides. */
  readonly #declared: { symbol: SymbolId; hidden: Meaning | undefined; hiddenDepth: number }[] = [];

  constructor(symbolCount: number) {
    this.#meanings = new Array(symbolCount);
    this.#depths = new Uint16Array(symbolCount);
  }

  lookUp(symbol: SymbolId): Meaning | undefined {
    return this.#meanings[symbol];
  }

  /** Only what the innermost scope itself declares. */
  lookUpHere(symbol: SymbolId): Meaning | undefined {
    return this.#depths[symbol] === this.depth ? this.#meanings[symbol] : undefined;
  }

  declare(symbol: SymbolId, meaning: Meaning): void {
    this.#declared.push({ symbol, hidden: this.#meanings[symbol], hiddenDepth: this.#depths[symbol] });
    this.#meanings[symbol] = meaning;
    this.#depths[symbol] = this.depth;
  }

  /** Runs `check` in a new scope. */
  within<Result>(check: () => Result): Result {
    const mark = this.#declared.length;
    this.depth++;
    try {
      return check();
    } finally {
      this.depth--;
      while (this.#declared.length > mark) {
        const { symbol, hidden, hiddenDepth } = this.#declared.pop()!;
        this.#meanings[symbol] = hidden;
        this.#depths[symbol] = hiddenDepth;
      }
    }
  }

  /** The symbols in scope, to suggest one for a misspelled name. */
  get symbols(): SymbolId[] {
    return this.#declared.map(({ symbol }) => symbol);
  }
}
