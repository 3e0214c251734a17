import { LIMITS } from "../../../text/limits.ts";
import type { Span } from "../../../text/source.ts";
import { readNumber } from "../syntax/numbers.ts";
import { expandCondition } from "./expansion.ts";
import type { Preprocessor } from "./preprocessor.ts";
import { type Lexeme, lexeme, precedenceOf, Token, Word } from "./tokens.ts";

/** Works out the integer expressions of an `#if` or a `#line`. */
export class Calculator {
  readonly #tokens: Lexeme[];
  readonly #width: number;
  #index = 0;
  #depth = 0;

  constructor(readonly preprocessor: Preprocessor, directive: Span, operands: readonly Lexeme[]) {
    const { end } = operands.at(-1) ?? directive;
    this.#tokens = expandCondition(preprocessor, operands);
    this.#tokens.push(lexeme({ start: end, end }, Token.End, 0, false));
    this.#width = preprocessor.dialect.isStrict ? 32 : 64;
  }

  /** The tokens that have not been read. */
  get rest(): Lexeme[] {
    return this.#tokens.slice(this.#index, -1);
  }

  /** Where `isLive` is false the value is not needed, so nothing in it can be wrong but its syntax. */
  expression(isLive = true): bigint {
    const condition = this.#binary(1, isLive);
    if (this.preprocessor.dialect.isStrict || !this.#accept(Token.Question)) return condition;
    const accept = this.#nested(() => this.expression(isLive && condition !== 0n));
    this.#expect(Token.Colon, "':'");
    const reject = this.#nested(() => this.expression(isLive && condition === 0n));
    return condition !== 0n ? accept : reject;
  }

  #binary(least: number, isLive: boolean): bigint {
    let left = this.#unary(isLive);
    for (let operator; precedenceOf((operator = this.#tokens[this.#index]).kind) >= least;) {
      if (operator.kind === Token.XorXor) break;
      this.#index++;
      const isSkipped = operator.kind === (left === 0n ? Token.AndAnd : Token.OrOr);
      const right = this.#nested(() => this.#binary(precedenceOf(operator.kind) + 1, isLive && !isSkipped));
      left = isLive ? BigInt.asIntN(this.#width, BigInt(this.#apply(operator, left, right))) : 0n;
    }
    return left;
  }

  #apply(operator: Lexeme, a: bigint, b: bigint): bigint | boolean {
    const { reporter } = this.preprocessor;
    switch (operator.kind) {
      case Token.Slash:
      case Token.Percent:
        if (b === 0n) reporter.fail("directive", operator, "division by zero");
        return operator.kind === Token.Slash ? a / b : a % b;
      case Token.ShiftLeft:
      case Token.ShiftRight:
        if (b < 0n || b >= this.#width) reporter.fail("directive", operator, `cannot shift by ${b} bits`);
        return operator.kind === Token.ShiftLeft ? a << b : a >> b;
      default:
        return TOTAL_OPERATORS[operator.kind]!(a, b);
    }
  }

  #unary(isLive: boolean): bigint {
    const token = this.#tokens[this.#index];
    if (this.#accept(Token.Name)) return token.symbol === Word.Defined ? this.#defined() : this.#name(token, isLive);
    if (this.#accept(Token.Number)) return this.#number(token);
    if (this.#accept(Token.LeftParen)) {
      const value = this.#nested(() => this.expression(isLive));
      this.#expect(Token.RightParen, "')'");
      return value;
    }
    if (!this.#accept(Token.Bang) && !this.#accept(Token.Tilde) && !this.#accept(Token.Minus)) {
      this.#expect(Token.Plus, "an integer");
    }
    const value = this.#nested(() => this.#unary(isLive));
    if (token.kind === Token.Bang) return BigInt(value === 0n);
    return BigInt.asIntN(
      this.#width,
      token.kind === Token.Tilde ? ~value : token.kind === Token.Minus ? -value : value,
    );
  }

  #defined(): bigint {
    const isEnclosed = this.#accept(Token.LeftParen);
    const { symbol } = this.#tokens[this.#index];
    this.#expect(Token.Name, "the name of a macro");
    if (isEnclosed) this.#expect(Token.RightParen, "')'");
    return BigInt(this.preprocessor.macros[symbol] !== undefined);
  }

  #name(token: Lexeme, isLive: boolean): bigint {
    const { preprocessor } = this;
    if (!preprocessor.dialect.isStrict || !isLive) return BigInt(token.symbol === Word.True);
    const name = preprocessor.spell(token);
    return preprocessor.reporter.fail("directive", token, `'${name}' is not defined`, {
      help: `to test whether it is, write 'defined(${name})'`,
    });
  }

  #number(token: Lexeme): bigint {
    const text = this.preprocessor.spell(token);
    const number = readNumber(text);
    if (number === undefined || number.isFloat || !/^[ul]*$/i.test(number.suffix) || number.value >= 2 ** this.#width) {
      return this.preprocessor.reporter.fail("directive", token, `'${text}' is not an integer of ${this.#width} bits`);
    }
    return BigInt.asIntN(this.#width, BigInt(number.value));
  }

  #nested(read: () => bigint): bigint {
    if (++this.#depth > LIMITS.expressionDepth) {
      const message = `expressions can nest at most ${LIMITS.expressionDepth} deep`;
      this.preprocessor.reporter.halt("limit", this.#tokens[this.#index], message);
    }
    const value = read();
    this.#depth--;
    return value;
  }

  #accept(kind: Token): boolean {
    if (this.#tokens[this.#index].kind !== kind) return false;
    this.#index++;
    return true;
  }

  #expect(kind: Token, what: string): void {
    if (this.#accept(kind)) return;
    const token = this.#tokens[this.#index];
    const found = token.kind === Token.End ? "the end of the line" : `'${this.preprocessor.spell(token)}'`;
    this.preprocessor.reporter.fail("directive", token, `expected ${what}, found ${found}`);
  }
}

const TOTAL_OPERATORS: Partial<Record<Token, (a: bigint, b: bigint) => bigint | boolean>> = {
  [Token.Plus]: (a, b) => a + b,
  [Token.Minus]: (a, b) => a - b,
  [Token.Star]: (a, b) => a * b,
  [Token.And]: (a, b) => a & b,
  [Token.Or]: (a, b) => a | b,
  [Token.Xor]: (a, b) => a ^ b,
  [Token.Less]: (a, b) => a < b,
  [Token.LessEqual]: (a, b) => a <= b,
  [Token.Greater]: (a, b) => a > b,
  [Token.GreaterEqual]: (a, b) => a >= b,
  [Token.EqualEqual]: (a, b) => a === b,
  [Token.BangEqual]: (a, b) => a !== b,
  [Token.AndAnd]: (a, b) => a !== 0n && b !== 0n,
  [Token.OrOr]: (a, b) => a !== 0n || b !== 0n,
};
