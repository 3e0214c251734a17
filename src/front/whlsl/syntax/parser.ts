import { type Io, STAGES } from "../../../ir/mod.ts";
import type { Options } from "../../../options.ts";
import type { Reporter } from "../../../text/diagnostics.ts";
import type { Span } from "../../../text/source.ts";
import { type SymbolId, SymbolTable } from "../../../text/symbols.ts";
import { Parser, Preprocessor } from "../../c/mod.ts";
import { COMMON_WORDS, PUNCTUATORS, Token, Word } from "../../c/preprocess/tokens.ts";
import { nested, parseAssignment, parseUnary } from "../../c/syntax/expressions.ts";
import { parseBody } from "../../c/syntax/statements.ts";
import type { Expression } from "../../c/syntax/tree.ts";
import { type Space, SPACES } from "../types.ts";
import type * as tree from "./tree.ts";

export const KEYWORDS: readonly string[] = [...SPACES, "typedef", "enum", "operator", "null"];
const symbols = new SymbolTable([...COMMON_WORDS, ...KEYWORDS]);

const OVERLOADABLE = new Set("+ - * / % ^ & | < > <= >= == ++ -- ~ << >>".split(" "));

const QUALIFIERS = new Map<string, Partial<Io>>([
  ["nointerpolation", { interpolation: "flat" }],
  ["noperspective", { interpolation: "linear" }],
  ["centroid", { sampling: "centroid" }],
  ["sample", { sampling: "sample" }],
]);

export interface Parsed {
  readonly items: readonly tree.Item[];
  readonly names: readonly string[];
  readonly hasTrap: boolean;
}

export function parse(source: string, options: Options, reporter: Reporter): Parsed {
  const dialect = { symbols, isStrict: false, swizzlesNumbers: false };
  const parser = new WhlslParser(new Preprocessor(source, dialect, options, reporter).run(), reporter);
  const items = parser.parseItems(Token.End, () => parser.item()).filter((item) => item !== undefined);
  return { items, names: parser.tokens.names, hasTrap: parser.hasTrap };
}

class WhlslParser extends Parser {
  hasTrap = false;

  override isKeyword(symbol: SymbolId): boolean {
    if (symbol < COMMON_WORDS.length) return symbol <= Word.While && symbol !== Word.Discard;
    return symbol < COMMON_WORDS.length + KEYWORDS.length;
  }

  /** The name so many tokens past the cursor, or nothing if another kind of token is there. */
  #word(ahead = 0): string {
    return this.peek(ahead) === Token.Name ? this.tokens.names[this.tokens.symbols[this.index + ahead]] : "";
  }

  #take(word: string): boolean {
    return this.#word() === word && this.accept(Token.Name);
  }

  #isSpace(ahead = 0): boolean {
    return SPACES.includes(this.#word(ahead) as Space);
  }

  #since(start: number): Span {
    return { start, end: this.endFrom(start) };
  }

  // Expressions and statements

  override parseOwnPrimary(): tree.Null | undefined {
    const { start } = this;
    return this.#take("null") ? { kind: "special", operator: "null", ...this.#since(start) } : undefined;
  }

  override parseOwnUnary(): tree.Indirection | undefined {
    const { token, start } = this;
    if (token !== Token.Star && token !== Token.And && token !== Token.At) return undefined;
    this.advance();
    const operand = nested(this, parseUnary);
    if (token !== Token.Star) this.targets.push(operand);
    const operator = PUNCTUATORS[token] as tree.Indirection["operator"];
    return { kind: "special", start, end: this.endFrom(start), operator, operand };
  }

  /** `->`, and a call, whose last argument may be followed by a comma. */
  override parseOwnPostfix(before: Expression): Expression | undefined {
    const { start, end } = before;
    if (this.accept(Token.LeftParen)) {
      const args = this.#list(Token.RightParen, () => nested(this, parseAssignment));
      this.calls.push({ kind: "call", start, end: this.endFrom(start), callee: before, args });
      return this.calls.at(-1);
    }
    if (!this.accept(Token.Arrow)) return undefined;
    const operand: tree.Indirection = { kind: "special", start, end, operator: "*", operand: before };
    const { symbol } = this.identifier("the name of a member");
    return { kind: "member", start, end: this.endFrom(start), operand, symbol };
  }

  /** A type goes on with what no expression can: a name, an address space, or angle brackets. */
  startsDeclaration(): boolean {
    if (this.token !== Token.Name) return false;
    if (this.#isSpace() || this.#word() === "trap" && this.peek() === Token.Semicolon) return true;
    if (this.peek() === Token.Less) return /^(vector|matrix|(RW)?Texture\w+)$/.test(this.#word());
    let ahead = 1;
    while (this.peek(ahead) === Token.LeftBracket && this.peek(ahead + 1) === Token.Number) {
      if (this.peek(ahead + 2) !== Token.RightBracket) return false;
      ahead += 3;
    }
    const next = this.peek(ahead);
    if (next === Token.LeftBracket) return this.peek(ahead + 1) === Token.RightBracket;
    return next === Token.Star ? this.#isSpace(ahead + 1) : next === Token.Name;
  }

  parseDeclaration(): tree.Variables | tree.Trap {
    const { start, end } = this.span;
    if (this.peek() === Token.Semicolon && this.#take("trap")) {
      this.advance();
      this.hasTrap = true;
      return { kind: "declaration", form: "trap", start, end };
    }
    const type = this.#type();
    const declarators: tree.Declarator[] = [];
    do declarators.push(this.#declarator()); while (this.accept(Token.Comma));
    this.expect(Token.Semicolon);
    return { kind: "declaration", form: "variables", start, end, type, declarators };
  }

  #declarator(): tree.Declarator {
    const name = this.identifier("a name");
    return { name, initializer: this.accept(Token.Equal) ? parseAssignment(this) : undefined };
  }

  // Types and semantics

  #type(): tree.TypeName {
    const { start } = this;
    const prefix = this.#isSpace() ? this.#space() : undefined;
    const name = this.identifier("a type");
    const args = this.accept(Token.Less)
      ? this.#list(Token.Greater, () => this.is(Token.Number) ? this.#count() : nested(this, () => this.#type()))
      : [];
    const suffixes: tree.Suffix[] = [];
    for (;;) {
      if (this.accept(Token.Star)) suffixes.push({ kind: "pointer", space: prefix ?? this.#space() });
      else if (!this.accept(Token.LeftBracket)) break;
      else if (this.accept(Token.RightBracket)) suffixes.push({ kind: "slice", space: prefix ?? this.#space() });
      else {
        suffixes.push({ kind: "array", count: this.#count() });
        this.expect(Token.RightBracket);
      }
    }
    if (prefix !== undefined && suffixes.length === 0) this.unexpected("'*' or '[]'");
    return { start, end: this.endFrom(start), name, args, suffixes };
  }

  #space(): Space {
    if (!this.#isSpace()) this.unexpected("an address space", { help: "write it as in 'thread int*'" });
    return this.tokens.names[this.name().symbol] as Space;
  }

  /** Items up to and with a `closing` token. A comma may follow the last. */
  #list<Item>(closing: Token, parseItem: () => Item): Item[] {
    const items: Item[] = [];
    const isAtEnd = (): boolean => this.is(closing) || closing === Token.Greater && this.is(Token.ShiftRight);
    while (!isAtEnd() && items.push(parseItem()) && this.accept(Token.Comma));
    // The second half of `>>` is left for the list around this one.
    if (isAtEnd() && !this.is(closing)) this.token = Token.Greater;
    else this.expect(closing);
    return items;
  }

  /** A decimal number, which ends a name if it has a `prefix`. */
  #count(prefix = "", what = "a whole number"): number {
    const text = this.is(prefix === "" ? Token.Number : Token.Name) ? this.tokens.names[this.symbol] : "";
    const digits = text.slice(prefix.length);
    if (!text.startsWith(prefix) || String(Number(digits) >>> 0) !== digits) this.unexpected(what);
    this.advance();
    return Number(digits);
  }

  #semantic(): tree.Semantic | undefined {
    if (!this.accept(Token.Colon)) return undefined;
    const { start } = this;
    let [name, text, letter, index, space] = [this.#word(), this.#word(), "", 0, 0];
    if (name.startsWith("SV_Target")) index = this.#count(name = "SV_Target", "a target such as 'SV_Target0'");
    else this.identifier("a semantic");
    if (name === "attribute" || name === "register") {
      this.expect(Token.LeftParen);
      if (name === "register") letter = /^[btus]/.exec(this.#word())?.[0] ?? "b";
      index = letter === "" ? this.#count() : this.#count(letter, "a register such as 'b0', 't0', 'u0' or 's0'");
      if (letter !== "" && this.accept(Token.Comma)) space = this.#count("space", "a space such as 'space0'");
      this.expect(Token.RightParen);
      text = `${name}(${letter}${index}${space === 0 ? "" : `, space${space}`})`;
    }
    return { ...this.#since(start), name, text, index, letter, space };
  }

  #typed(needsName: boolean): tree.Typed {
    const qualifiers: Partial<Io> = {};
    // These words are not reserved, so one is a qualifier only where a type and more follow it.
    while (QUALIFIERS.has(this.#word()) && this.#word(1) !== "" && !ENDS_TYPED.includes(this.peek(2))) {
      const qualifier = QUALIFIERS.get(this.#word())!;
      if (Object.keys(qualifier)[0] in qualifiers) this.unexpected("a type", { help: "these qualifiers conflict" });
      Object.assign(qualifiers, qualifier);
      this.advance();
    }
    const type = this.#type();
    const name = needsName || this.is(Token.Name) ? this.identifier("a name") : undefined;
    const { start, end } = name ?? type;
    return { start, end, type, name, semantic: this.#semantic(), qualifiers };
  }

  // The top level

  item(): tree.Item | undefined {
    if (this.accept(Token.Semicolon)) return undefined;
    const form = this.#word();
    if (form !== "typedef" && form !== "struct" && form !== "enum") return this.#function();
    this.advance();
    const name = this.identifier("the name of a type");
    if (form === "typedef") {
      this.expect(Token.Equal);
      const type = this.#type();
      this.expect(Token.Semicolon);
      return { form, name, type };
    }
    const base = form === "enum" && this.accept(Token.Colon) ? this.#type() : undefined;
    this.expect(Token.LeftBrace);
    if (form === "enum") return { form, name, base, members: this.#list(Token.RightBrace, () => this.#declarator()) };
    const fields: tree.Typed[] = [];
    for (; !this.accept(Token.RightBrace); this.expect(Token.Semicolon)) fields.push(this.#typed(true));
    return { form, name, fields };
  }

  #function(): tree.Func {
    const threads = this.is(Token.LeftBracket) ? this.#threads() : undefined;
    const word = this.#word();
    if (threads !== undefined && word !== "compute") this.unexpected("'compute'");
    if (threads === undefined && word === "compute") this.unexpected("the attribute '[numthreads(x, y, z)]'");
    const stage = [...STAGES, "test" as const].find((stage) => this.#take(stage));
    let { start } = this;
    const isCast = stage === undefined && this.#take("operator");
    const result = this.#type();
    if (!isCast) start = this.start;
    const name = isCast ? undefined : stage === undefined ? this.#functionName() : this.#plainName();
    const at = this.#since(start);
    this.expect(Token.LeftParen);
    const parameters = this.#list(Token.RightParen, () => this.#typed(false));
    const semantic = this.#semantic();
    return { form: "function", ...at, name, stage, threads, result, semantic, parameters, body: parseBody(this) };
  }

  #threads(): number[] {
    this.advance();
    if (!this.#take("numthreads")) this.unexpected("'numthreads'");
    const sizes = [Token.LeftParen, Token.Comma, Token.Comma].map((before) => (this.expect(before), this.#count()));
    this.expect(Token.RightParen);
    this.expect(Token.RightBracket);
    return sizes;
  }

  #plainName(): string {
    return this.tokens.names[this.identifier("a name").symbol];
  }

  #functionName(): string {
    if (!this.#take("operator")) return this.#plainName();
    const isAnder = this.peek() !== Token.LeftParen && this.accept(Token.And);
    let selector = "[]";
    if (this.accept(Token.Period)) selector = `.${this.#plainName()}`;
    else if (this.accept(Token.LeftBracket)) this.expect(Token.RightBracket);
    else {
      selector = PUNCTUATORS[this.token];
      if (isAnder || !OVERLOADABLE.has(selector)) {
        const help = this.is(Token.BangEqual) ? "'a != b' always means '!(a == b)'" : undefined;
        this.unexpected("an operator that can be overloaded", { help });
      }
      this.advance();
      return `operator${selector}`;
    }
    return isAnder ? `operator&${selector}` : `operator${selector}${this.accept(Token.Equal) ? "=" : ""}`;
  }
}

const ENDS_TYPED = [Token.Semicolon, Token.Colon, Token.Comma, Token.RightParen];
