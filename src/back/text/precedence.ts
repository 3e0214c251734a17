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

/** An operator's own precedence, and what it asks of its left and right operands. */
export type Binding = readonly [own: Precedence, left: Precedence, right: Precedence];

const PRODUCT: Binding = [Precedence.Product, Precedence.Product, Precedence.Unary];
const SUM: Binding = [Precedence.Sum, Precedence.Sum, Precedence.Product];
const SHIFT: Binding = [Precedence.Comparison, Precedence.Unary, Precedence.Unary];
const COMPARISON: Binding = [Precedence.Comparison, Precedence.Sum, Precedence.Sum];
const BITWISE: Binding = [Precedence.Chain, Precedence.Unary, Precedence.Unary];
const LOGICAL: Binding = [Precedence.Chain, Precedence.Comparison, Precedence.Comparison];

// deno-fmt-ignore
export const BINDINGS: Readonly<Record<BinaryOperator, Binding>> = {
  "*": PRODUCT, "/": PRODUCT, "%": PRODUCT, "+": SUM, "-": SUM, "<<": SHIFT, ">>": SHIFT,
  "==": COMPARISON, "!=": COMPARISON, "<": COMPARISON, "<=": COMPARISON, ">": COMPARISON, ">=": COMPARISON,
  "&": BITWISE, "|": BITWISE, "^": BITWISE, "&&": LOGICAL, "||": LOGICAL,
};

/** Puts text that binds as `own` in parentheses, if its place asks for more. */
export function group(text: string, own: Precedence, place: Precedence): string {
  return own < place ? `(${text})` : text;
}

/** A literal binds as a negation does if it is negative. */
export function groupLiteral(text: string, place: Precedence): string {
  return place === Precedence.Postfix && text.startsWith("-") ? `(${text})` : text;
}
