import * as ir from "../../../ir/mod.ts";
import type { Expression, ScalarType } from "../../../ir/mod.ts";
import { apply } from "../../../semantics/build.ts";
import type { BuiltinName } from "../../../semantics/builtins/table.ts";
import { valueOf } from "../../c/lower/access.ts";
import { fold } from "../../c/lower/fold.ts";
import { inline, placed } from "../../c/lower/formulas.ts";
import { commonScalar, concrete } from "../check/conversions.ts";
import { elementwise } from "../check/operators.ts";
import { dimensionsOf, typeName } from "../types.ts";
import { type Call, expectCount, type Intrinsic } from "./call.ts";

/** The scalar type in which an intrinsic works, given the one in which its arguments meet. */
export type Domain = (scalar: ScalarType) => ScalarType;

export const ANY: Domain = concrete;
export const NUMBERS: Domain = (scalar) => scalar === ir.BOOL ? ir.I32 : concrete(scalar);
export const FLOATS: Domain = (scalar) => scalar === ir.F16 ? scalar : ir.F32;
export const WIDE_FLOATS: Domain = (scalar) => scalar === ir.F64 ? scalar : FLOATS(scalar);
export const INTEGERS: Domain = (scalar) => scalar.family === "float" ? ir.U32 : NUMBERS(scalar);
export const only = (scalar: ScalarType): Domain => () => scalar;

/** The first arguments, which must be made of booleans or numbers. */
export function numericArguments({ checker, name, args }: Call, count = args.length): Expression[] {
  return args.slice(0, count).map((argument) => {
    const value = valueOf(argument);
    return dimensionsOf(value.type)
      ? value
      : checker.reporter.fail("no-overload", value, `'${name}' cannot be applied to ${typeName(value.type)}`);
  });
}

export function numeric(count: number, build: (call: Call, ...args: Expression[]) => Expression): Intrinsic {
  return { writes: false, build: (call) => (expectCount(call, count), build(call, ...numericArguments(call))) };
}

/** Brings the arguments to one type. `each` gets them, or a row of each matrix. */
export function unified(
  call: Call,
  domain: Domain,
  args: readonly Expression[],
  each: (...values: Expression[]) => Expression,
): Expression {
  const scalar = domain(commonScalar(args));
  return elementwise(call.checker, call.at, args, () => scalar, each);
}

/** A builtin of the IR that works component by component. */
export function same(name: BuiltinName, domain: Domain, count = 1): Intrinsic {
  return numeric(
    count,
    (call, ...args) => unified(call, domain, args, (...values) => fold(placed(call.at, apply(name, ...values)))),
  );
}

/** A formula that works component by component, and may use an argument more than once. */
export function formula(domain: Domain, write: (...values: Expression[]) => Expression): Intrinsic {
  return numeric(
    write.length,
    (call, ...args) => unified(call, domain, args, (...values) => inline(call.at, values, write)),
  );
}
