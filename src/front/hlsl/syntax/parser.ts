import type { Reporter } from "../../../text/diagnostics.ts";
import { Parser } from "../../c/mod.ts";
import { PUNCTUATORS, Token, Word } from "../../c/preprocess/tokens.ts";
import {
  nested,
  parseAssignment,
  parseChoice,
  parseExpression,
  parseList,
  parseUnary,
} from "../../c/syntax/expressions.ts";
import type { Expression, Name } from "../../c/syntax/tree.ts";
import { numericType } from "../types.ts";
import { parseItem, parseParameter, parseTypeName } from "./declarations.ts";
import { isModifier, type Preprocessed } from "./preprocess.ts";
import type { Attribute, Cast, Item, List, Path, Segment, Selection, SizeOf, Sizes } from "./tree.ts";

export const NONE: readonly never[] = [];

const STARTS_DECLARATION = new Set([
  "struct",
  "class",
  "enum",
  "typedef",
  "using",
  "template",
  "static_assert",
  "_Static_assert",
]);
const BUILT_IN_TEMPLATES =
  /^(?:vector|matrix|Load|Store|RawBuffer\w+|Spirv\w*Type|Literal|integral_constant|ext_\w+|\w*(?:Buffer|Texture\w+))$/;
/** How far to look for the `>` that closes a `<`. */
const LONGEST_ARGUMENTS = 1000;

/** A body is parsed after the declarations that follow it, but must not see their names. */
class KnownNames {
  readonly #firstTokens = new Map<string, number>();

  constructor(readonly parser: Parser) {}

  add(name: string): void {
    if (!this.has(name)) this.#firstTokens.set(name, this.parser.index);
  }

  has(name: string): boolean {
    return this.#firstTokens.get(name)! <= this.parser.index;
  }

  delete(name: string): void {
    this.#firstTokens.delete(name);
  }
}

/** HLSL's names and expressions. It tells types from values by what follows them, wherever the grammar allows that. */
export class HlslParser extends Parser {
  override readonly declaresInBranches = true;
  /** For `(name) - x`, which nothing else can decide. */
  readonly typeNames: KnownNames = new KnownNames(this);
  /** For `name < x`. */
  readonly templateNames: KnownNames = new KnownNames(this);
  /** Those before the statement at hand. */
  attributes: readonly Attribute[] = NONE;

  constructor(readonly preprocessed: Preprocessed, reporter: Reporter) {
    super(preprocessed.tokens, reporter);
  }

  /** The name so many tokens past the cursor, or nothing for any other token. */
  word(ahead = 0): string {
    return this.peek(ahead) === Token.Name ? this.tokens.names[this.tokens.symbols[this.index + ahead]] : "";
  }

  acceptText(text: string): boolean {
    return this.word() === text && this.accept(Token.Name);
  }

  isAtModifier(ahead = 0): boolean {
    if (this.peek(ahead) !== Token.Name || !isModifier(this.tokens.symbols[this.index + ahead])) return false;
    return this.peek(ahead + 1) === Token.Name || this.peek(ahead + 1) === Token.ColonColon;
  }

  startsDeclaration(): boolean {
    if (this.isAtModifier() || STARTS_DECLARATION.has(this.word())) return true;
    const end = this.#pathEnd(0);
    return end > 0 && this.peek(end) === Token.Name;
  }

  parseDeclaration(): Item {
    return parseItem(this, this.attributes);
  }

  override parseConditionVariable(): { declaration: Item; name: Name } | undefined {
    if (!this.startsDeclaration()) return undefined;
    const declaration = parseParameter(this);
    const [{ path, initializer }] = declaration.declarators;
    return path && initializer ? { declaration, name: { ...path.segments[0], kind: "name" } } : this.unexpected("'='");
  }

  override parseStatementAttributes(): void {
    this.attributes = this.parseAttributes();
  }

  parseAttributes(): readonly Attribute[] {
    if (!this.is(Token.LeftBracket)) return NONE;
    const attributes: Attribute[] = [];
    while (this.accept(Token.LeftBracket)) {
      const isDouble = this.accept(Token.LeftBracket);
      do {
        const { start } = this;
        let name = this.segment("the name of an attribute").text;
        name = this.accept(Token.ColonColon) ? `${name}::${this.segment("a name").text}` : name.toLowerCase();
        const end = this.endFrom(start);
        attributes.push({
          start,
          end,
          name,
          args: this.accept(Token.LeftParen) ? parseList(this, Token.RightParen, parseJoined) : NONE,
        });
      } while (this.accept(Token.Comma));
      this.expect(Token.RightBracket);
      if (isDouble) this.expect(Token.RightBracket);
    }
    return attributes;
  }

  /** How far ahead the path that starts so far ahead would end, or 0 if none starts there. */
  #pathEnd(from: number): number {
    let ahead = this.peek(from) === Token.ColonColon ? from + 1 : from;
    for (;; ahead++) {
      if (ahead > from && this.word(ahead) === "template") ahead++;
      if (this.peek(ahead) !== Token.Name || this.isKeyword(this.tokens.symbols[this.index + ahead])) return 0;
      if (this.peek(++ahead) === Token.Less && (ahead = this.#argumentsEnd(ahead)) === 0) return 0;
      if (this.peek(ahead) !== Token.ColonColon) return ahead;
    }
  }

  #argumentsEnd(from: number): number {
    for (let [ahead, angles, parentheses] = [from, 0, 0]; ahead < from + LONGEST_ARGUMENTS; ahead++) {
      const token = this.peek(ahead);
      if (token === Token.End || token === Token.Semicolon || token === Token.LeftBrace) return 0;
      parentheses += token === Token.LeftParen ? 1 : token === Token.RightParen ? -1 : 0;
      if (parentheses < 0) return 0;
      if (parentheses > 0) continue;
      angles += token === Token.Less ? 1 : token === Token.Greater ? -1 : token === Token.ShiftRight ? -2 : 0;
      if (angles <= 0) return ahead + 1;
    }
    return 0;
  }

  #isAtTemplate(ahead: number): boolean {
    if (this.peek(ahead + 1) !== Token.Less) return false;
    const word = this.word(ahead);
    const isOwn = this.templateNames.has(word);
    const end = isOwn || BUILT_IN_TEMPLATES.test(word) ? this.#argumentsEnd(ahead + 1) : 0;
    return end > 0 && (isOwn || this.peek(end) !== Token.Name && this.peek(end) !== Token.Number);
  }

  segment(what: string, takesArguments = false): Segment {
    const { start, end, symbol } = this.identifier(what);
    let text = this.tokens.names[symbol];
    if (text === "operator") text += this.#operatorSign();
    const args = takesArguments && this.is(Token.Less) ? this.parseAngled(parseTemplateArgument) : undefined;
    return { start, end, symbol, text, args };
  }

  #operatorSign(): string {
    const { token } = this;
    if (token >= Token.Name) this.unexpected("an operator");
    this.advance();
    if (token !== Token.LeftParen && token !== Token.LeftBracket) return PUNCTUATORS[token];
    this.expect(token + 1);
    return PUNCTUATORS[token] + PUNCTUATORS[token + 1];
  }

  /** In a type, every `<` opens arguments. Elsewhere only that after the name of a template does. */
  parsePath(what: string, isType = false): Path {
    const { start } = this;
    const isAbsolute = this.accept(Token.ColonColon);
    const segments = [this.#pathSegment(what, isType)];
    while (this.accept(Token.ColonColon)) segments.push(this.#pathSegment(what, isType));
    return { kind: "special", form: "path", start, end: this.endFrom(start), isAbsolute, segments };
  }

  #pathSegment(what: string, isType: boolean): Segment {
    return this.segment(what, this.acceptText("template") || isType || this.#isAtTemplate(0));
  }

  /** A list between `<` and `>`. */
  parseAngled<Of>(parseOne: (parser: HlslParser) => Of): Of[] {
    const items: Of[] = [];
    this.expect(Token.Less);
    if (!this.is(Token.Greater) && !this.is(Token.ShiftRight)) {
      do items.push(nested(this, parseOne)); while (this.accept(Token.Comma));
    }
    // Half of a `>>` is left for the list around this one.
    if (this.is(Token.ShiftRight)) this.token = Token.Greater;
    else this.expect(Token.Greater);
    return items;
  }

  parseSizes(): Sizes {
    if (!this.is(Token.LeftBracket) || this.peek() === Token.LeftBracket) return NONE;
    const sizes: (Expression | undefined)[] = [];
    while (this.accept(Token.LeftBracket)) {
      sizes.push(this.is(Token.RightBracket) ? undefined : nested(this, parseChoice));
      this.expect(Token.RightBracket);
    }
    return sizes;
  }

  override parseOwnUnary(): Cast | SizeOf | undefined {
    const { start } = this;
    if (this.token === Token.LeftParen && this.#isAtCast()) {
      this.advance();
      const type = parseTypeName(this);
      const sizes = this.parseSizes();
      this.expect(Token.RightParen);
      const operand = nested(this, parseUnary);
      return { kind: "special", form: "cast", start, end: this.endFrom(start), type, sizes, operand };
    }
    if (!this.acceptText("sizeof")) return undefined;
    const isEnclosed = this.accept(Token.LeftParen);
    const subject = nested(this, !isEnclosed ? parseUnary : this.isAtModifier() ? parseTypeName : parseExpression);
    if (isEnclosed) this.expect(Token.RightParen);
    return { kind: "special", form: "sizeof", start, end: this.endFrom(start), subject };
  }

  #isAtCast(): boolean {
    if (this.isAtModifier(1) || this.word(1) === "struct") return true;
    const pathEnd = this.#pathEnd(1);
    if (pathEnd === 0) return false;
    let end = pathEnd;
    while (this.peek(end) === Token.LeftBracket && this.peek(end + 2) === Token.RightBracket) end += 3;
    if (this.peek(end) !== Token.RightParen) return false;
    const next = this.peek(end + 1);
    if (next >= Token.PlusPlus && next <= Token.Minus) {
      const last = this.word(pathEnd - 1);
      return last === "" || this.typeNames.has(last) || numericType(last) !== undefined;
    }
    return next === Token.Name || next === Token.Number || next === Token.LeftParen || next === Token.Bang ||
      next === Token.Tilde ||
      next === Token.ColonColon;
  }

  override parseOwnPrimary(): Path | List | undefined {
    const { token, start } = this;
    if (token === Token.Name) {
      const isPath = this.peek() === Token.ColonColon || this.#isAtTemplate(0) || this.word() === "operator";
      return this.peek() === Token.Name && this.acceptText("typename") || isPath && this.symbol > Word.While
        ? this.parsePath("a name")
        : undefined;
    }
    if (token === Token.ColonColon) return this.parsePath("a name");
    if (!this.accept(Token.LeftBrace)) return undefined;
    const items: Expression[] = [];
    while (!this.accept(Token.RightBrace)) {
      items.push(nested(this, parseAssignment));
      if (!this.is(Token.RightBrace)) this.expect(Token.Comma);
    }
    return { kind: "special", form: "list", start, end: this.endFrom(start), items };
  }

  override parseOwnPostfix(operand: Expression): Selection | undefined {
    if (this.token !== Token.Period) return undefined;
    const word = this.word(1);
    if (this.peek(2) !== Token.ColonColon && word !== "template" && word !== "operator" && !this.#isAtTemplate(1)) {
      return undefined;
    }
    this.advance();
    const path = this.parsePath("the name of a member");
    return {
      kind: "special",
      form: "selection",
      start: operand.start,
      end: this.endFrom(operand.start),
      operand,
      path,
    };
  }
}

/** Strings in a row count as the first, as only a root signature has them. */
function parseJoined(parser: HlslParser): Expression {
  const value = parseAssignment(parser);
  while (value.kind === "string" && parser.accept(Token.String));
  return value;
}

/** It stops before a `>` or a `>>` that is not in parentheses. */
export function parseTemplateArgument(parser: HlslParser): Expression {
  if (parser.isAtModifier()) return parseTypeName(parser);
  const outer = parser.isInAngles;
  parser.isInAngles = true;
  try {
    return parseChoice(parser);
  } finally {
    parser.isInAngles = outer;
  }
}
