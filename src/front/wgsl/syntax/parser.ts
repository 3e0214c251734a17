import { abandon, type Details, type Reporter } from "../../../text/diagnostics.ts";
import type { Span } from "../../../text/source.ts";
import type { SymbolId } from "../../../text/symbols.ts";
import { FIRST_PREDECLARED, PAST_PREDECLARED } from "../vocabulary.ts";
import { reusedNotes } from "./symbol-notes.ts";
import { Token, type Tokens } from "./tokens.ts";
import { type Call, type Name, NOT_LOCAL, type ValueDeclaration, type Word } from "./tree.ts";

const freshSlots = reusedNotes();
const freshMentions = reusedNotes();

/**
 * A cursor over the tokens, and the local names in scope at it. The grammar is in the files beside this one. Only the
 * latest parser knows its locals and mentions.
 */
export class Parser {
  index = 0;
  /** The token at `index`. */
  token = Token.End;
  expressionDepth = 0;
  statementDepth = 0;
  /** How many statements have been skipped for a syntax error. */
  recoveries = 0;
  /** The first mention of each name that is not local, in the item being read. */
  mentions: (Name | Call)[] = [];

  /** For each symbol, the slot of the local that it names now. */
  readonly #slots: Int32Array;
  /** For each symbol, the number of the last item that mentioned it. */
  readonly #mentionedIn: Int32Array;
  #item = 0;
  /** The locals in scope, innermost last, and the entry of `#slots` that each hides. */
  readonly #inScope: ValueDeclaration[] = [];
  readonly #hidden: number[] = [];
  #scopeStart = 0;
  #slotCount = 0;

  constructor(readonly tokens: Tokens, readonly reporter: Reporter) {
    this.token = tokens.kinds[0];
    this.#slots = freshSlots(tokens.names.length);
    this.#mentionedIn = freshMentions(tokens.names.length);
  }

  get start(): number {
    return this.tokens.starts[this.index];
  }

  /** The end of the token before the cursor. */
  get end(): number {
    return this.tokens.ends[this.index - 1];
  }

  get span(): Span {
    return { start: this.start, end: this.tokens.ends[this.index] };
  }

  advance(): void {
    this.token = this.tokens.kinds[++this.index];
  }

  seek(index: number): void {
    this.token = this.tokens.kinds[this.index = index];
  }

  is(token: Token): boolean {
    return this.token === token;
  }

  accept(token: Token): boolean {
    if (this.token !== token) return false;
    this.token = this.tokens.kinds[++this.index];
    return true;
  }

  /** `what` completes the sentence "expected …". */
  expect(token: Token, what: string): void {
    if (!this.accept(token)) this.unexpected(what);
  }

  unexpected(what: string, details?: Details): never {
    if (this.token === Token.Invalid) abandon();
    const { start, end } = this.span;
    const found = this.token === Token.End ? "the end of the file" : `'${this.tokens.text.slice(start, end)}'`;
    // Whatever is missing at the end of a line is shown there, not on the line where its absence is noticed.
    const isMissing = what.startsWith("'") && this.index > 0 && this.tokens.text.slice(this.end, start).includes("\n");
    const at = isMissing ? { start: this.end, end: this.end } : { start, end };
    return this.reporter.fail("syntax", at, `expected ${what}, found ${found}`, details);
  }

  /** Takes the first character off a token such as `--`, where the grammar wants two tokens. */
  split(rest: Token): void {
    this.tokens.starts[this.index]++;
    this.token = rest;
  }

  /** Reads a name that a declaration can have. */
  identifier(what: string): SymbolId {
    if (this.token !== Token.Name) {
      this.unexpected(what, this.token >= Token.Alias ? { help: "a keyword cannot be used as a name" } : undefined);
    }
    const symbol = this.tokens.symbols[this.index];
    const { bytes } = this.tokens;
    if (symbol < FIRST_PREDECLARED) {
      this.reporter.fail("invalid-name", this.span, `'${this.tokens.names[symbol]}' is a reserved word`);
    } else if (symbol >= PAST_PREDECLARED && bytes[this.start] === 0x5f && bytes[this.start + 1] === 0x5f) {
      this.reporter.fail("invalid-name", this.span, "a name cannot start with two underscores");
    }
    this.advance();
    return symbol;
  }

  word(what: string): Word {
    const { start } = this;
    return { text: this.tokens.names[this.identifier(what)], start, end: this.end };
  }

  slotOf(symbol: SymbolId): number {
    return this.#slots[symbol];
  }

  mention(name: Name | Call): void {
    if (name.slot !== NOT_LOCAL || this.#mentionedIn[name.symbol] === this.#item) return;
    this.#mentionedIn[name.symbol] = this.#item;
    this.mentions.push(name);
  }

  /** Forgets whatever the last item left open, as it does after a syntax error. */
  beginItem(): void {
    this.#scopeStart = 0;
    this.closeScope(0);
    this.#slotCount = this.expressionDepth = this.statementDepth = 0;
    this.#item++;
    if (this.mentions.length > 0) this.mentions = [];
  }

  /** Gives the mark to close the scope with. */
  openScope(): number {
    const outer = this.#scopeStart;
    this.#scopeStart = this.#inScope.length;
    return outer;
  }

  closeScope(outer: number): void {
    while (this.#inScope.length > this.#scopeStart) this.#slots[this.#inScope.pop()!.symbol] = this.#hidden.pop()!;
    this.#scopeStart = outer;
  }

  nextSlot(): number {
    return this.#slotCount++;
  }

  declareLocal(local: ValueDeclaration): void {
    const hidden = this.slotOf(local.symbol);
    // Slots rise through the function, so those of this scope are the ones from its first local on.
    if (this.#inScope.length > this.#scopeStart && hidden >= this.#inScope[this.#scopeStart].slot) {
      const first = this.#inScope.findLast(({ symbol }) => symbol === local.symbol)!;
      reportRedeclaration(this.reporter, this.tokens.names[local.symbol], local, first);
    }
    this.#inScope.push(local);
    this.#hidden.push(hidden);
    this.#slots[local.symbol] = local.slot;
  }
}

export function reportRedeclaration(reporter: Reporter, name: string, at: Span, first: Span): void {
  reporter.error("redeclaration", at, `'${name}' is declared twice`, { notes: [[first, "it is first declared here"]] });
}
