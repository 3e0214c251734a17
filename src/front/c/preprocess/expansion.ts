import { LIMITS } from "../../../text/limits.ts";
import type { Span } from "../../../text/source.ts";
import { plural } from "../../../text/wording.ts";
import type { Macro } from "./macros.ts";
import type { Preprocessor } from "./preprocessor.ts";
import { type Lexeme, lexeme, Token, Word } from "./tokens.ts";

/** Replaces the macros in `tokens`. A call to a macro may go on into what `more` reads. */
export function expand(preprocessor: Preprocessor, tokens: readonly Lexeme[], more?: () => Lexeme): Lexeme[] {
  return new Expansion(preprocessor, tokens, more, 0).run(false);
}

/** The same, but the name after `defined` is left as it is. */
export function expandCondition(preprocessor: Preprocessor, tokens: readonly Lexeme[]): Lexeme[] {
  return new Expansion(preprocessor, tokens, undefined, 0).run(true);
}

/** A token from the body of a macro is placed at the macro's use, and one from an argument stays where it is. */
class Expansion {
  /** What is still to be read, last first. */
  readonly #pending: Lexeme[];
  /** The macros that are being replaced, innermost last. Each has an `EndOfMacro` in `#pending`. */
  readonly #open: Macro[] = [];

  constructor(
    readonly preprocessor: Preprocessor,
    tokens: readonly Lexeme[],
    readonly more: (() => Lexeme) | undefined,
    readonly depth: number,
  ) {
    this.#pending = tokens.toReversed();
  }

  run(isCondition: boolean): Lexeme[] {
    const output: Lexeme[] = [];
    for (let token; (token = this.#take()) !== undefined;) {
      const macro = token.kind === Token.Name && !token.isFinal ? this.preprocessor.macros[token.symbol] : undefined;
      if (macro === undefined || isCondition && followsDefined(output) || !this.#replace(token, macro)) {
        output.push(token);
      }
    }
    return output;
  }

  #take(): Lexeme | undefined {
    let token = this.#pending.pop();
    for (; token?.kind === Token.EndOfMacro; token = this.#pending.pop()) this.#open.pop()!.isExpanding = false;
    if (token?.kind !== Token.Name || !this.preprocessor.macros[token.symbol]?.isExpanding) return token;
    return lexeme(token, token.kind, token.symbol, token.followsBlank, true);
  }

  #takeOrRead(): Lexeme | undefined {
    const token = this.#take() ?? this.more?.();
    return token?.kind === Token.End ? undefined : token;
  }

  /** Returns false for the name of a macro that needs a list and has none. */
  #replace(name: Lexeme, macro: Macro): boolean {
    const args: Lexeme[][] = [];
    let use: Span = name;
    if (macro.parameters !== undefined) {
      const next = this.#takeOrRead();
      if (next?.kind !== Token.LeftParen) {
        if (next !== undefined) this.#pending.push(next);
        return false;
      }
      use = this.#readArguments(name, macro, args);
    }
    const tokens = name.symbol === Word.CurrentLine || name.symbol === Word.CurrentFile
      ? this.#currentPlace(name)
      : this.#substitute(use, macro, args);
    this.preprocessor.charge(use, tokens.length + macro.body.length + 1);
    if (tokens.length > 0) {
      tokens[0] = lexeme(tokens[0], tokens[0].kind, tokens[0].symbol, name.followsBlank, tokens[0].isFinal);
    }
    macro.isExpanding = true;
    this.#open.push(macro);
    this.#pending.push(lexeme(use, Token.EndOfMacro, 0, false));
    for (let i = tokens.length - 1; i >= 0; i--) this.#pending.push(tokens[i]);
    return true;
  }

  #currentPlace(name: Lexeme): Lexeme[] {
    const { preprocessor } = this;
    const { fileName, lineShift, path } = preprocessor.frame;
    if (name.symbol === Word.CurrentLine) {
      return preprocessor.scan(String(preprocessor.sources.locate(name.end).line + lineShift), name);
    }
    const file = fileName ? preprocessor.spell(fileName) : preprocessor.dialect.isStrict ? "0" : JSON.stringify(path);
    return preprocessor.scan(file, name);
  }

  /** Reads up to the closing parenthesis, and gives the span of the whole call. */
  #readArguments(name: Lexeme, { parameters }: Macro, args: Lexeme[][]): Span {
    const { preprocessor } = this;
    const { reporter } = preprocessor;
    const { length } = parameters!;
    const isVariadic = parameters!.at(-1) === Word.RestArguments;
    let argument: Lexeme[] = [];
    let token: Lexeme | undefined;
    for (let depth = 0; (token = this.#takeOrRead())?.kind !== Token.RightParen || depth > 0;) {
      if (token === undefined) return reporter.halt("macro", name, "this call to a macro has no ')'");
      depth += token.kind === Token.LeftParen ? 1 : token.kind === Token.RightParen ? -1 : 0;
      if (token.kind !== Token.Comma || depth > 0 || isVariadic && args.length === length - 1) argument.push(token);
      else args.push(argument), argument = [];
    }
    if (length > 0 || args.length > 0 || argument.length > 0) args.push(argument);
    if (isVariadic && args.length === length - 1) args.push([]);
    const use = { start: name.start, end: Math.max(name.end, token!.end) };
    if (args.length !== length) {
      const takes = `the macro '${preprocessor.spell(name)}' takes ${plural(length, "argument")}`;
      reporter.halt("macro", use, `${takes}, but it is given ${args.length}`);
    }
    return use;
  }

  #substitute(use: Span, { parameters, body }: Macro, args: readonly Lexeme[][]): Lexeme[] {
    const { preprocessor } = this;
    const hasOperators = !preprocessor.dialect.isStrict;
    const parameterAt = (i: number): number =>
      parameters !== undefined && body[i]?.kind === Token.Name ? parameters.indexOf(body[i].symbol) : -1;
    const isPaste = (i: number): boolean => hasOperators && body[i]?.kind === Token.HashHash;
    const expanded: Lexeme[][] = [];
    const result: Lexeme[] = [];
    /** Whether there is a token for a `##` to paste to. An empty argument leaves none. */
    let hasLeft = false;
    for (let i = 0; i < body.length; i++) {
      if (isPaste(i)) continue;
      const isPasted = isPaste(i - 1);
      const parameter = parameterAt(i);
      let part: readonly Lexeme[];
      if (hasOperators && body[i].kind === Token.Hash && parameterAt(i + 1) >= 0) {
        const text = preprocessor.spellAll(args[parameterAt(++i)]);
        preprocessor.charge(use, text.length);
        part = preprocessor.scan(JSON.stringify(text), use);
      } else if (parameter < 0) part = [lexeme(use, body[i].kind, body[i].symbol, body[i].followsBlank)];
      else if (isPasted || isPaste(i + 1)) part = args[parameter];
      else part = expanded[parameter] ??= this.#expandArgument(use, args[parameter]);

      if (isPasted && hasLeft && result.at(-1)!.kind === Token.Comma && body[i].symbol === Word.RestArguments) {
        // As in GNU C, `, ## __VA_ARGS__` drops the comma before an empty list.
        if (part.length === 0) result.pop();
      } else if (isPasted && hasLeft && part.length > 0) {
        part = [...this.#paste(use, result.pop()!, part[0]), ...part.slice(1)];
      }
      hasLeft = (part.length > 0 || isPasted && hasLeft) && part.length + result.length > 0;
      if (parameter >= 0) preprocessor.charge(use, part.length);
      for (const token of part) result.push(token);
    }
    return result;
  }

  #expandArgument(use: Span, argument: Lexeme[]): Lexeme[] {
    const { preprocessor, depth } = this;
    if (depth >= LIMITS.macroDepth) {
      preprocessor.reporter.halt("limit", use, `calls to macros can nest at most ${LIMITS.macroDepth} deep`);
    }
    preprocessor.charge(use, argument.length);
    return new Expansion(preprocessor, argument, undefined, depth + 1).run(false);
  }

  #paste(use: Span, left: Lexeme, right: Lexeme): Lexeme[] {
    const { preprocessor } = this;
    const text = preprocessor.spell(left) + preprocessor.spell(right);
    preprocessor.charge(use, text.length);
    return /^\/[/*]/.test(text) ? [left, right] : preprocessor.scan(left.followsBlank ? ` ${text}` : text, use);
  }
}

function followsDefined(tokens: readonly Lexeme[]): boolean {
  const last = tokens.at(tokens.at(-1)?.kind === Token.LeftParen ? -2 : -1);
  return last?.kind === Token.Name && last.symbol === Word.Defined;
}
