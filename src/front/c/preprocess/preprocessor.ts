import type { Options } from "../../../options.ts";
import type { Reporter } from "../../../text/diagnostics.ts";
import { LIMITS } from "../../../text/limits.ts";
import { NOWHERE, type Span } from "../../../text/source.ts";
import { grown, type SymbolId } from "../../../text/symbols.ts";
import type { Dialect } from "./dialect.ts";
import { runDirective } from "./directives.ts";
import { expand } from "./expansion.ts";
import { type Macro, predefinedMacro } from "./macros.ts";
import { Scanner } from "./scanner.ts";
import { Sources } from "./sources.ts";
import { type Lexeme, lexeme, spell, Token, type Tokens, Word } from "./tokens.ts";

/** An `#if` whose `#endif` is still to come. */
export interface Conditional {
  readonly opening: Span;
  /** Whether none of its later groups can be taken. */
  isDecided: boolean;
  hasElse: boolean;
}

/** A file that is being read. */
export interface Frame {
  readonly scanner: Scanner;
  readonly path: string;
  readonly conditionals: Conditional[];
  directiveCount: number;
  /** What `#line` has added to `__LINE__`, and has made `__FILE__`. Diagnostics keep the true place. */
  lineShift: number;
  fileName: Lexeme | undefined;
}

const FIRST_CAPACITY = 1 << 16;
const LARGEST_KEPT = 1 << 18;
let sharedBytes: Uint8Array | undefined;
let sharedOutput: Omit<Tokens, "names"> | undefined;

/** Turns a source and its includes into tokens. From its making on, the reporter can place offsets in any of them. */
export class Preprocessor {
  /** By the symbol of the name. */
  readonly macros: (Macro | undefined)[];
  readonly frames: Frame[] = [];
  frame!: Frame;
  /** The files that have said `#pragma once`. */
  readonly onceOnly = new Set<string>();
  includeCount = 0;
  expandedCount = 0;
  /** How many tokens have been put out. */
  count = 0;
  #output = sharedOutput ??= {
    kinds: new Uint8Array(FIRST_CAPACITY),
    symbols: new Int32Array(FIRST_CAPACITY),
    starts: new Int32Array(FIRST_CAPACITY),
    ends: new Int32Array(FIRST_CAPACITY),
  };

  constructor(
    source: string,
    readonly dialect: Dialect,
    readonly options: Options,
    readonly reporter: Reporter,
    readonly sources: Sources = new Sources(),
  ) {
    dialect.symbols.reset();
    reporter.locator = this.sources;
    this.macros = new Array(dialect.symbols.names.length + 1024);
    this.macros[Word.CurrentLine] = this.macros[Word.CurrentFile] = predefinedMacro([]);
    const bytes = source.length < LARGEST_KEPT ? sharedBytes ??= new Uint8Array(LARGEST_KEPT) : undefined;
    this.enter(source, options.path ?? "<input>", bytes);
  }

  /** Defines a macro that no directive may change, or without a value takes it back. */
  predefine(name: string, value: number | undefined): void {
    const { symbols } = this.dialect;
    this.macros[symbols.internText(name)] = value === undefined
      ? undefined
      : predefinedMacro([lexeme(NOWHERE, Token.Number, symbols.internText(String(value)), false)]);
  }

  run(): Tokens {
    const defines = Object.entries(this.options.defines ?? {}).filter(([, value]) => value !== false);
    const lines = defines.map(([name, value]) => `#define ${name} ${value === true ? 1 : value}`);
    if (lines.length > 0) this.enter(lines.map((line) => line.replace(/[\r\n]/g, " ")).join(" \n"), "<defines>");

    const more = (): Lexeme => (this.#next(), this.frame.scanner.lexeme);
    for (let kind = Token.Invalid; kind !== Token.End;) {
      kind = this.#next();
      const { scanner } = this.frame;
      if (kind !== Token.Name || this.macros[scanner.symbol] === undefined) this.#put(kind, scanner.symbol, scanner);
      else for (const token of expand(this, [scanner.lexeme], more)) this.#put(token.kind, token.symbol, token);
    }
    return { ...this.#output, names: this.dialect.symbols.names };
  }

  /** Goes on in another text, and comes back at its end. */
  enter(text: string, path: string, bytes?: Uint8Array): void {
    const source = this.sources.add(text, path);
    const scanner = new Scanner(source.text, source.base, this.dialect, this.reporter, bytes);
    this.frames.push(
      this.frame = { scanner, path, conditionals: [], directiveCount: 0, lineShift: 0, fileName: undefined },
    );
  }

  /** The tokens of a text that is in no file, all placed `at` one span. */
  scan(text: string, at: Span): Lexeme[] {
    const scanner = new Scanner(text, at.start, this.dialect, this.reporter);
    const tokens: Lexeme[] = [];
    while (scanner.next() !== Token.End) tokens.push({ ...scanner.lexeme, start: at.start, end: at.end });
    return tokens;
  }

  spell({ kind, symbol }: Lexeme): string {
    return spell(this.dialect.symbols.names, kind, symbol);
  }

  spellAll(tokens: readonly Lexeme[]): string {
    return tokens.map((token, i) => (i > 0 && token.followsBlank ? " " : "") + this.spell(token)).join("");
  }

  /** Counts work that the source did not spell out, which could otherwise grow exponentially. */
  charge(at: Span, tokens: number): void {
    if ((this.expandedCount += tokens) <= LIMITS.expandedTokens) return;
    this.reporter.halt("limit", at, `macros can expand to at most ${LIMITS.expandedTokens} tokens in all`);
  }

  /** Moves to the next token that is not part of a directive. */
  #next(): Token {
    for (;;) {
      const { scanner } = this.frame;
      const kind = scanner.next();
      if (kind === Token.Hash && scanner.startsLine) runDirective(this);
      else if (kind !== Token.End) return kind;
      else {
        for (const { opening } of this.frame.conditionals.splice(0)) {
          this.reporter.error("directive", opening, "this conditional has no '#endif'");
        }
        if (this.frames.length === 1) return kind;
        this.frames.pop();
        this.frame = this.frames.at(-1)!;
      }
    }
  }

  #put(kind: Token, symbol: SymbolId, at: Span): void {
    if (kind === Token.Invalid) return this.#refuseCharacter(symbol, at);
    // The parser may look a few tokens past the end.
    if (this.count + 4 >= this.#output.kinds.length) this.#grow();
    const { kinds, symbols, starts, ends } = this.#output;
    const index = this.count++;
    kinds[index] = kind;
    symbols[index] = symbol;
    starts[index] = at.start;
    ends[index] = at.end;
  }

  #refuseCharacter(symbol: SymbolId, at: Span): void {
    const code = this.dialect.symbols.names[symbol].codePointAt(0)!;
    const isVisible = code > 0x20 && code < 0x7f;
    const shown = isVisible
      ? `'${String.fromCharCode(code)}'`
      : `U+${code.toString(16).toUpperCase().padStart(4, "0")}`;
    this.reporter.error("invalid-character", at, `the character ${shown} can only be in a comment`);
  }

  #grow(): void {
    const { kinds, symbols, starts, ends } = this.#output;
    const length = kinds.length * 2;
    this.#output = {
      kinds: grown(kinds, length),
      symbols: grown(symbols, length),
      starts: grown(starts, length),
      ends: grown(ends, length),
    };
  }
}
