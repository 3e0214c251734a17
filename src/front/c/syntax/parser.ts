import { type Details, recover, type Reporter } from "../../../text/diagnostics.ts";
import type { Span } from "../../../text/source.ts";
import type { SymbolId } from "../../../text/symbols.ts";
import { spell, Token, type Tokens, Word } from "../preprocess/tokens.ts";
import type { Call, Declaration, Expression, Name } from "./tree.ts";

/** A cursor over the tokens. The shared grammar is in the files beside this one, and asks these hooks for the rest. */
export abstract class Parser {
  index = 0;
  /** The token at `index`. */
  token: Token;
  expressionDepth = 0;
  statementDepth = 0;
  /** While this is set, `>` and `>>` are no operators. Parentheses clear it. */
  isInAngles = false;
  /** Whether `if` and `switch` can declare a variable, as a loop can. */
  readonly declaresInBranches: boolean = false;
  /** Those of the body that is being read. */
  targets: Expression[] = [];
  calls: Call[] = [];

  constructor(readonly tokens: Tokens, readonly reporter: Reporter) {
    this.token = tokens.kinds[0];
  }

  /** Whether a declaration starts at the cursor. */
  abstract startsDeclaration(): boolean;

  /** Reads a declaration inside a function, with its semicolon. */
  abstract parseDeclaration(): Declaration;

  /** Reads the `bool more = …` in the condition of a loop, if the language has that and it is there. */
  parseConditionVariable(): { declaration: Declaration; name: Name } | undefined {
    return undefined;
  }

  /** Reads an operand with a prefix that only this language has, such as a cast, if one is there. */
  parseOwnUnary(): Expression | undefined {
    return undefined;
  }

  /** Reads a name or a literal that only this language has, such as `a::b<c>`, if one is there. */
  parseOwnPrimary(): Expression | undefined {
    return undefined;
  }

  /** Reads a suffix that only this language has, such as `->name`, if one is there. */
  parseOwnPostfix(_operand: Expression): Expression | undefined {
    return undefined;
  }

  /** Reads what may stand before any statement, such as `[unroll]`. */
  parseStatementAttributes(): void {}

  /** Whether no declaration can have this name. */
  isKeyword(symbol: SymbolId): boolean {
    return symbol <= Word.While;
  }

  /** The symbol of the token at the cursor, if it has one. */
  get symbol(): SymbolId {
    return this.tokens.symbols[this.index];
  }

  get start(): number {
    return this.tokens.starts[this.index];
  }

  get span(): Span {
    return { start: this.start, end: this.tokens.ends[this.index] };
  }

  /** The end of what has been read since `start`. A macro can put its arguments in any order, hence the bound. */
  endFrom(start: number): number {
    return Math.max(this.tokens.ends[this.index - 1], start);
  }

  /** The token so many past the cursor. It is stale past `Token.End`. */
  peek(ahead = 1): Token {
    return this.tokens.kinds[this.index + ahead];
  }

  advance(): void {
    if (this.token !== Token.End) this.token = this.tokens.kinds[++this.index];
  }

  seek(index: number): void {
    this.token = this.tokens.kinds[this.index = index];
  }

  is(token: Token): boolean {
    return this.token === token;
  }

  isWord(symbol: SymbolId): boolean {
    return this.token === Token.Name && this.symbol === symbol;
  }

  accept(token: Token): boolean {
    if (this.token !== token) return false;
    this.advance();
    return true;
  }

  acceptWord(symbol: SymbolId): boolean {
    return this.isWord(symbol) && this.accept(Token.Name);
  }

  expect(token: Token): void {
    if (!this.accept(token)) this.unexpected(`'${spell([], token, 0)}'`);
  }

  /** `what` completes the sentence "expected …". */
  unexpected(what: string, details?: Details): never {
    const { names, ends } = this.tokens;
    const found = this.is(Token.End) ? "the end of the file" : `'${spell(names, this.token, this.symbol)}'`;
    const end = ends[this.index - 1] ?? this.start;
    const { locator } = this.reporter;
    // Whatever is missing at the end of a line is shown there, not on the line where its absence is noticed.
    const isMissing = what.startsWith("'") && locator.locate(end).line < locator.locate(this.start).line;
    return this.reporter.fail(
      "syntax",
      isMissing ? { start: end, end } : this.span,
      `expected ${what}, found ${found}`,
      details,
    );
  }

  /** Reads a name that a declaration can have. */
  identifier(what: string): Name {
    if (!this.is(Token.Name)) this.unexpected(what);
    if (this.isKeyword(this.symbol)) this.unexpected(what, { help: "a keyword cannot be used as a name" });
    return this.name();
  }

  /** Reads the name at the cursor, be it a keyword or not. */
  name(): Name {
    const { symbols, starts, ends } = this.tokens;
    const { index } = this;
    this.advance();
    return { kind: "name", start: starts[index], end: ends[index], symbol: symbols[index] };
  }

  /** Reads items up to a `closing` token, which it leaves. After a syntax error it goes on with the next item. */
  parseItems<Item>(closing: Token, parseItem: (parser: this) => Item): Item[] {
    const items: Item[] = [];
    const { statementDepth } = this;
    while (this.token !== closing && this.token !== Token.End) {
      const first = this.index;
      try {
        items.push(parseItem(this));
      } catch (thrown) {
        recover(thrown);
        if (this.is(Token.End)) throw thrown;
        this.statementDepth = statementDepth;
        this.expressionDepth = 0;
        this.#skipItem(first);
      }
    }
    return items;
  }

  /** Moves past the `;` or the `}` that ends the item that starts at token `first`, and at least past the error. */
  #skipItem(first: number): void {
    const failed = this.index;
    let [braces, parentheses] = [0, 0];
    for (this.seek(first); !this.is(Token.End); this.advance()) {
      const { token } = this;
      if (token === Token.RightBrace && braces === 0 && this.index > first) return;
      braces += token === Token.LeftBrace ? 1 : token === Token.RightBrace ? -1 : 0;
      parentheses += token === Token.LeftParen ? 1 : token === Token.RightParen ? -1 : 0;
      const isInFor = parentheses > 0 && this.tokens.symbols[first] === Word.For;
      const isLast = token === Token.Semicolon
        ? !isInFor
        : token === Token.RightBrace && this.peek() !== Token.Semicolon;
      if (!isLast || braces > 0 || this.index < failed) continue;
      this.advance();
      if (!this.isWord(Word.Else)) return;
    }
  }
}
