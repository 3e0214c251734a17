import type { Details, Reporter } from "../../../text/diagnostics.ts";
import type { SymbolId } from "../../../text/symbols.ts";
import { Parser } from "../../c/mod.ts";
import { Token, type Tokens, Word } from "../../c/preprocess/tokens.ts";
import { nested, parseAssignment, parseChoice, parseList } from "../../c/syntax/expressions.ts";
import { parseBody } from "../../c/syntax/statements.ts";
import type { Expression, Name } from "../../c/syntax/tree.ts";
import type { Profile } from "../directives.ts";
import { vocabulary, WordKind } from "../vocabulary.ts";
import type { Declarator, Item, Qualifier, Setting, Sizes, TypeName, Variables } from "./tree.ts";

/**
 * Hands over each declaration as soon as it is read, so that no tree outlives its check. After a syntax error it only
 * looks for more of those.
 */
export function parse(tokens: Tokens, profile: Profile, reporter: Reporter, take: (item: Item) => void): void {
  let errorsOfChecks = 0;
  new GlslParser(tokens, profile, reporter).parseItems(Token.End, (parser) => {
    const item = parser.parseDeclaration();
    if (reporter.errorCount > errorsOfChecks) return;
    take(item);
    errorsOfChecks = reporter.errorCount;
  });
}

const NONE: readonly never[] = [];

class GlslParser extends Parser {
  readonly #kinds: Uint8Array;
  readonly #precision = vocabulary().symbolOf("precision");

  constructor(tokens: Tokens, { version, extensions }: Profile, reporter: Reporter) {
    super(tokens, reporter);
    const words = vocabulary();
    this.#kinds = words.kindsIn(version).slice();
    if (extensions.has("GL_NV_shader_noperspective_interpolation")) {
      this.#kinds[words.symbolOf("noperspective")] = WordKind.Qualifier;
    }
    if (extensions.has("GL_OES_shader_multisample_interpolation")) {
      this.#kinds[words.symbolOf("sample")] = WordKind.Qualifier;
    }
  }

  #kindOf(symbol: SymbolId): WordKind {
    return symbol < this.#kinds.length ? this.#kinds[symbol] : WordKind.Name;
  }

  #isAt(kind: WordKind): boolean {
    return this.token === Token.Name && this.#kindOf(this.symbol) === kind;
  }

  override isKeyword(symbol: SymbolId): boolean {
    return this.#kindOf(symbol) !== WordKind.Name;
  }

  override unexpected(what: string, details?: Details): never {
    if (!this.#isAt(WordKind.Reserved)) return super.unexpected(what, details);
    return this.reporter.fail("invalid-name", this.span, `'${this.tokens.names[this.symbol]}' is a reserved word`);
  }

  /** The name of a type can start a constructor. */
  override parseOwnPrimary(): Expression | undefined {
    return this.#isAt(WordKind.Type) ? this.name() : undefined;
  }

  /** A type is followed by a name, where an expression would go on with an operator or a list. */
  startsDeclaration(): boolean {
    if (this.token !== Token.Name) return false;
    if (this.#isAt(WordKind.Qualifier) || this.symbol === Word.Struct || this.symbol === this.#precision) return true;
    let ahead = 1;
    for (let depth = 0; depth > 0 || this.peek(ahead) === Token.LeftBracket; ahead++) {
      const token = this.peek(ahead);
      if (token === Token.End || token === Token.Semicolon) return false;
      depth += token === Token.LeftBracket ? 1 : token === Token.RightBracket ? -1 : 0;
    }
    return this.peek(ahead) === Token.Name || this.#isAt(WordKind.Type) && this.peek(ahead) !== Token.LeftParen;
  }

  override parseConditionVariable(): { declaration: Variables; name: Name } | undefined {
    if (!this.startsDeclaration()) return undefined;
    const { start } = this;
    const qualifiers = this.#qualifiers();
    const type = this.#type();
    const name = this.identifier("a name");
    this.expect(Token.Equal);
    const declarator = { name, sizes: NONE, initializer: parseAssignment(this) };
    return { declaration: this.#variables(start, qualifiers, type, [declarator]), name };
  }

  parseDeclaration(): Item {
    const { start, end } = this.span;
    const kind = "declaration";
    const isPrecision = this.acceptWord(this.#precision);
    const qualifiers = this.#qualifiers();
    if (isPrecision) return this.#ended({ kind, form: "precision", start, end, qualifiers, type: this.#type() });

    const isAtName = qualifiers.length > 0 && this.#isAt(WordKind.Name);
    if (isAtName && this.peek() === Token.LeftBrace) {
      const name = this.name();
      const members = this.#members();
      const instance = this.is(Token.Semicolon) ? undefined : this.#declarator(false);
      return this.#ended({ kind, form: "block", start, end, qualifiers, name, members, instance });
    }
    if (qualifiers.length > 0 && (isAtName ? this.peek() : this.token) === Token.Semicolon) {
      return this.#ended({
        kind,
        form: "qualifiers",
        start,
        end,
        qualifiers,
        name: isAtName ? this.name() : undefined,
      });
    }

    const type = this.#type();
    if (!this.is(Token.Name) || this.peek() !== Token.LeftParen) {
      // The first name may be left out, as in `float, x;`.
      const declarators = this.is(Token.Semicolon) || this.is(Token.Comma) ? [] : [this.#declarator(true)];
      while (this.accept(Token.Comma)) declarators.push(this.#declarator(true));
      return this.#ended(this.#variables(start, qualifiers, type, declarators));
    }
    const name = this.identifier("the name of a function");
    if (this.statementDepth > 0) this.reporter.fail("syntax", name, "a function cannot be declared inside another");
    this.advance();
    const parameters = parseList(this, Token.RightParen, (parser) => parser.#parameter());
    const body = this.accept(Token.Semicolon) ? undefined : parseBody(this);
    return { kind, form: "function", start, end, qualifiers, type, name, parameters, body };
  }

  #ended(item: Item): Item {
    this.expect(Token.Semicolon);
    return item;
  }

  #variables(start: number, qualifiers: readonly Qualifier[], type: TypeName, declarators: Declarator[]): Variables {
    return { kind: "declaration", form: "variables", start, end: this.endFrom(start), qualifiers, type, declarators };
  }

  #qualifiers(): readonly Qualifier[] {
    if (!this.#isAt(WordKind.Qualifier)) return NONE;
    const qualifiers: Qualifier[] = [];
    while (this.#isAt(WordKind.Qualifier)) {
      const { start, end, symbol } = this.name();
      const word = this.tokens.names[symbol];
      qualifiers.push({ start, end, word, settings: word === "layout" ? this.#settings() : undefined });
    }
    return qualifiers;
  }

  #settings(): Setting[] {
    const settings: Setting[] = [];
    this.expect(Token.LeftParen);
    do {
      if (!this.is(Token.Name)) this.unexpected("the name of a layout qualifier");
      const { start, end, symbol } = this.name();
      const value = this.accept(Token.Equal) ? parseChoice(this) : undefined;
      settings.push({ start, end, name: this.tokens.names[symbol], value });
    } while (this.accept(Token.Comma));
    this.expect(Token.RightParen);
    return settings;
  }

  #type(): TypeName {
    const { start, end } = this.span;
    if (!this.acceptWord(Word.Struct)) {
      const name = this.#isAt(WordKind.Type) ? this.name() : this.identifier("a type");
      return { start, end, name, members: undefined, sizes: this.#sizes() };
    }
    const name = this.is(Token.LeftBrace) ? undefined : this.identifier("the name of a struct");
    return { start, end, name, members: nested(this, (parser) => parser.#members()), sizes: this.#sizes() };
  }

  #members(): Variables[] {
    const members: Variables[] = [];
    this.expect(Token.LeftBrace);
    do {
      const { start } = this;
      const qualifiers = this.#qualifiers();
      const type = this.#type();
      const declarators: Declarator[] = [];
      do declarators.push(this.#declarator(false)); while (this.accept(Token.Comma));
      members.push(this.#variables(start, qualifiers, type, declarators));
      this.expect(Token.Semicolon);
    } while (!this.accept(Token.RightBrace));
    return members;
  }

  #parameter(): Variables {
    const { start } = this;
    const qualifiers = this.#qualifiers();
    const type = this.#type();
    return this.#variables(start, qualifiers, type, this.is(Token.Name) ? [this.#declarator(false)] : []);
  }

  #declarator(mayInitialize: boolean): Declarator {
    const name = this.identifier("a name");
    const sizes = this.#sizes();
    return { name, sizes, initializer: mayInitialize && this.accept(Token.Equal) ? parseAssignment(this) : undefined };
  }

  #sizes(): Sizes {
    if (!this.is(Token.LeftBracket)) return NONE;
    const sizes: (Expression | undefined)[] = [];
    while (this.accept(Token.LeftBracket)) {
      sizes.push(this.is(Token.RightBracket) ? undefined : parseChoice(this));
      this.expect(Token.RightBracket);
    }
    return sizes;
  }
}
