/**
 * The precision of GLSL ES expressions, one function for each kind.
 *
 * It flows up from operands as each node is built. An expression with none of its own, such as a literal, is left
 * undefined until whatever consumes it hands one down with `inherit`. Where the consumer has none to give, the caller
 * passes the scope's default as `otherwise`.
 *
 * @module
 */
import { BOOL, type Expression, forEachOperand, type Precision, type Type } from "../ir/mod.ts";
import type { PrecisionRule } from "./builtins/builtin.ts";

/** The scope at hand. */
export interface Defaults {
  defaultPrecision(type: Type): Precision;
}

/** Booleans, void and structs have none, nor do arrays of them. */
export function hasPrecision(type: Type): boolean {
  if (type.scalar !== undefined) return type.scalar !== BOOL && type.kind !== "struct";
  return type.kind === "texture" || (type.kind === "array" || type.kind === "reference") && hasPrecision(type.element);
}

export function higher(a: Precision, b: Precision): Precision {
  return a === undefined || b === "highp" || a === "lowp" && b !== undefined ? b : a;
}

function highest(operands: readonly Expression[], count = operands.length): Precision {
  let precision: Precision;
  for (let i = 0; i < count; i++) precision = higher(precision, operands[i].precision);
  return precision;
}

/** Gives a consumer's precision to an expression that has none, and so on down to its operands. */
export function inherit(node: Expression, precision: Precision): Expression {
  if (node.precision !== undefined || precision === undefined || !hasPrecision(node.type)) return node;
  node.precision = precision;
  if (node.kind === "constant" || node.kind === "call" || node.kind === "load") return node;
  // Coordinates are not rounded to the precision of the texels.
  if (node.kind === "builtin" && node.callee.precision === "texture") return node;
  forEachOperand(node, (operand) => inherit(operand, precision));
  return node;
}

/** For an expression whose consumer has no precision to give: a statement, an index, the count of a shift. */
export function settle(node: Expression, otherwise: Defaults): Expression {
  return node.precision === undefined && hasPrecision(node.type)
    ? inherit(node, otherwise.defaultPrecision(node.type))
    : node;
}

/** An operator, a constructor or `?:` works at the highest precision of its operands, even if it gives a boolean. */
export function ofOperation(node: Expression, operands: readonly Expression[], otherwise: Defaults): Expression {
  const precision = highest(operands);
  const hasOwn = hasPrecision(node.type);
  if (precision !== undefined) { for (let i = 0; i < operands.length; i++) inherit(operands[i], precision); }
  else if (!hasOwn) { for (let i = 0; i < operands.length; i++) settle(operands[i], otherwise); }
  return inherit(node, precision);
}

/** A shift takes the precision of its left side, an index that of its operand, and a comma that of its right side. */
export function ofOneSide(node: Expression, side: Expression, other: Expression, otherwise: Defaults): Expression {
  settle(other, otherwise);
  return inherit(node, side.precision);
}

/** An assignment takes the precision of its target, and so does a value that has none. */
export function ofAssignment(node: Expression, target: Expression, value: Expression): Expression {
  inherit(value, target.precision);
  return inherit(node, target.precision);
}

/** A variable, a field or a call has what its declaration says. */
export function ofDeclared(node: Expression, declared: Precision): Expression {
  node.precision = declared;
  return node;
}

/** A builtin follows the rule in its row. The arguments that the rule does not look at take their defaults. */
export function ofBuiltin(
  node: Expression,
  rule: PrecisionRule,
  args: readonly Expression[],
  otherwise: Defaults,
): Expression {
  const counted = rule === "operands" ? args.length : rule === "first-two" ? 2 : rule === "first" ? 1 : 0;
  for (let i = counted; i < args.length; i++) {
    if (rule === "highp") inherit(args[i], rule);
    else settle(args[i], otherwise);
  }
  if (counted > 0) return ofOperation(node, counted === args.length ? args : args.slice(0, counted), otherwise);
  if (rule === "texture") return hasPrecision(node.type) ? ofDeclared(node, args[0].precision) : node;
  return rule === "none" ? node : inherit(node, rule as Precision);
}

/** The largest magnitude that every implementation can hold, for floats and then for signed and unsigned integers. */
const GUARANTEED = {
  lowp: { float: [-2, 2], sint: [-256, 255], uint: [0, 511] },
  mediump: { float: [-16384, 16384], sint: [-32768, 32767], uint: [0, 65535] },
} as const;

/** The range that a precision guarantees for a type, or undefined if it is that of 32 bits. */
export function guaranteedRange(type: Type, precision: Precision): readonly [number, number] | undefined {
  const family = type.scalar?.family;
  if (precision === undefined || precision === "highp" || family === undefined || family === "bool") return undefined;
  return GUARANTEED[precision][family];
}
