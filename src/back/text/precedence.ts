import type { BinaryOperator } from "../../ir/mod.ts";

/**
 * How tightly an expression binds. These are WGSL's rules, which ask for more parentheses than C's. They serve every
 * target, since those are the parentheses that a reader wants anyway.
 */
export const enum Precedence {
  Any,
  /** `&&`, `||`, `&`, `|` and `^`, each of which chains only with itself. */
  Chain,
  /** Comparisons and shifts. */
  Comparison,
  Sum,
  Product,
  Unary,
  Postfix,
}

export interface Binding {
  /** The operator between its spaces. */
  readonly text: string;
  readonly own: Precedence;
  /** What it asks of its operands. */
  readonly left: Precedence;
  readonly right: Precedence;
}

function level(operators: BinaryOperator[], own: Precedence, left: Precedence, right = left): [string, Binding][] {
  return operators.map((operator) => [operator, { text: ` ${operator} `, own, left, right }]);
}

export const BINDINGS = Object.fromEntries([
  ...level(["*", "/", "%"], Precedence.Product, Precedence.Product, Precedence.Unary),
  ...level(["+", "-"], Precedence.Sum, Precedence.Sum, Precedence.Product),
  ...level(["<<", ">>"], Precedence.Comparison, Precedence.Unary),
  ...level(["==", "!=", "<", "<=", ">", ">="], Precedence.Comparison, Precedence.Sum),
  ...level(["&", "|", "^"], Precedence.Chain, Precedence.Unary),
  ...level(["&&", "||"], Precedence.Chain, Precedence.Comparison),
]) as Readonly<Record<BinaryOperator, Binding>>;

/** Puts text that binds as `own` in parentheses, if its place asks for more. */
export function group(text: string, own: Precedence, place: Precedence): string {
  return own < place ? `(${text})` : text;
}

/** A literal binds as a negation does if it is negative. */
export function groupLiteral(text: string, place: Precedence): string {
  return place === Precedence.Postfix && text.startsWith("-") ? `(${text})` : text;
}
