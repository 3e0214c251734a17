import * as ir from "../../../ir/mod.ts";
import type { Expression } from "../../../ir/mod.ts";
import { op } from "../../../semantics/build.ts";
import { fold } from "../../c/lower/fold.ts";
import { inline } from "../../c/lower/formulas.ts";
import { byColumn } from "../../c/lower/math.ts";
import type { Overload } from "../check/calls.ts";
import type { Operand } from "../check/operands.ts";
import { isFloat, referenceTo, type Type } from "../types.ts";

/**
 * The library has some twenty thousand overloads, so they are made as calls need them. A form gives the overload for a
 * type `t` that a call suggests, if it has one.
 */
export type Form = (t: Type, args: readonly Operand[]) => Overload | false;

export type Formula = (...args: Expression[]) => Expression;

export const isNumeric = (t: Type): boolean => t.scalar?.isNumber === true;
export const isFlat = (t: Type): boolean => t.kind === "scalar" || t.kind === "vector";
export const isInteger = (t: Type): boolean => (t.scalar?.bits ?? 0) > 0;
export const isSigned = (t: Type): boolean => isNumeric(t) && t.scalar!.ir !== ir.U32;
export const isFloatVector = (t: Type): boolean => isFloat(t) && isFlat(t);

/** Brings an 8-bit or a 16-bit integer, which the IR holds in 32 bits, back into its range. */
export function narrow({ scalar }: Type, code: Expression): Expression {
  const spare = scalar === undefined || scalar.bits === 0 ? 0 : 32 - scalar.bits;
  if (spare === 0) return code;
  // This names the operand first, so that a chain of operators gets no deeper than it was in the source.
  return inline(
    code,
    [code],
    (x) => scalar!.ir === ir.U32 ? op(x, "&", 2 ** scalar!.bits - 1) : op(op(x, "<<", spare), ">>", spare),
  );
}

/** The formula uses each argument once, in order. */
export function direct(parameters: readonly Type[], result: Type, formula: Formula): Overload {
  return { parameters, result, build: (args) => narrow(result, fold(formula(...args))) };
}

/** The formula uses its arguments as it likes. */
export function derived(parameters: readonly Type[], result: Type, formula: Formula): Overload {
  return { parameters, result, build: (args, _, at) => narrow(result, inline(at, args, formula)) };
}

/** The formula works on scalars and vectors, and is applied to each row of a matrix. */
export function byRow(parameters: readonly Type[], result: Type, formula: Formula, make = direct): Overload {
  if (result.kind !== "matrix") return make(parameters, result, formula);
  return derived(parameters, result, (...args) => byColumn(formula, ...args));
}

/** The parameter for a result that is written through a pointer, which may be into any space that can be written. */
export function output(element: Type, argument: Operand | undefined): Type {
  const space = argument?.type.space ?? "thread";
  return referenceTo("pointer", element, space === "constant" ? "thread" : space);
}
