import { NOWHERE, type Span } from "../../../text/source.ts";
import type { SymbolId } from "../../../text/symbols.ts";
import { LIMITS } from "../../../text/limits.ts";
import type { Preprocessor } from "./preprocessor.ts";
import { type Lexeme, Token, Word } from "./tokens.ts";

export interface Macro {
  readonly name: Span;
  /** Undefined for a macro that takes no list. A last `...` is `__VA_ARGS__` here. */
  readonly parameters: readonly SymbolId[] | undefined;
  readonly body: readonly Lexeme[];
  readonly isPredefined: boolean;
  isExpanding: boolean;
}

export function predefinedMacro(body: readonly Lexeme[]): Macro {
  return { name: NOWHERE, parameters: undefined, body, isPredefined: true, isExpanding: false };
}

/** The name that a directive such as `#ifdef` starts with. */
export function macroName({ reporter }: Preprocessor, directive: Span, operands: readonly Lexeme[]): Lexeme {
  if (operands[0]?.kind === Token.Name) return operands[0];
  return reporter.fail("directive", operands[0] ?? directive, "expected the name of a macro");
}

/** The same, for a directive that changes the macro. */
export function changedName(preprocessor: Preprocessor, directive: Span, operands: readonly Lexeme[]): Lexeme {
  const name = macroName(preprocessor, directive, operands);
  const text = preprocessor.spell(name);
  const refusal = name.symbol === Word.Defined
    ? "'defined' cannot be the name of a macro"
    : preprocessor.macros[name.symbol]?.isPredefined
    ? `the predefined macro '${text}' cannot be changed`
    : preprocessor.dialect.refuseMacroName?.(text);
  return refusal === undefined ? name : preprocessor.reporter.fail("macro", name, refusal);
}

export function defineMacro(preprocessor: Preprocessor, directive: Span, operands: readonly Lexeme[]): void {
  const { macros, reporter, dialect } = preprocessor;
  const name = changedName(preprocessor, directive, operands);
  const parameters = operands[1]?.kind === Token.LeftParen && !operands[1].followsBlank ? [] : undefined;
  const body = operands.slice(parameters === undefined ? 1 : readParameters(preprocessor, operands, parameters));
  const paste = [body[0], body.at(-1)].find((token) => token?.kind === Token.HashHash);
  if (paste !== undefined && !dialect.isStrict) reporter.fail("macro", paste, "'##' needs a token on each side");

  const macro: Macro = { name, parameters, body, isPredefined: false, isExpanding: false };
  const earlier = macros[name.symbol];
  if (earlier !== undefined && !isSame(preprocessor, earlier, macro)) {
    const message = `the macro '${preprocessor.spell(name)}' is already defined as something else`;
    const notes = [[earlier.name, "it is first defined here"] as const];
    reporter.report(dialect.isStrict ? "error" : "warning", "macro", name, message, { notes });
  }
  // A gap would turn the array into a slow dictionary.
  while (macros.length < name.symbol) macros.push(undefined);
  macros[name.symbol] = macro;
}

/** Gives the index of the token after the list. */
function readParameters(preprocessor: Preprocessor, operands: readonly Lexeme[], parameters: SymbolId[]): number {
  const { reporter, dialect } = preprocessor;
  if (operands[2]?.kind === Token.RightParen) return 3;
  for (let at = 2;; at += 2) {
    const token = operands[at] ?? operands[at - 1];
    const isRest = token.kind === Token.Ellipsis && !dialect.isStrict;
    if (token.kind !== Token.Name && !isRest) reporter.fail("macro", token, "expected the name of a parameter");
    const symbol = isRest ? Word.RestArguments : token.symbol;
    if (parameters.includes(symbol)) {
      reporter.fail("macro", token, `'${preprocessor.spell(token)}' is a parameter twice`);
    }
    if (parameters.push(symbol) > LIMITS.parameters) {
      reporter.fail("limit", token, `a macro can have at most ${LIMITS.parameters} parameters`);
    }
    const next = operands[at + 1] ?? token;
    if (next.kind === Token.RightParen) return at + 2;
    if (next.kind !== Token.Comma || isRest) reporter.fail("macro", next, "expected ')' after the parameters");
  }
}

function isSame(preprocessor: Preprocessor, a: Macro, b: Macro): boolean {
  return a.parameters?.join() === b.parameters?.join() &&
    preprocessor.spellAll(a.body) === preprocessor.spellAll(b.body);
}
