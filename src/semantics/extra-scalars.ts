import * as ir from "../ir/mod.ts";
import { type Expression, type Scalar, type ScalarType, Trait, type Type, type Value } from "../ir/mod.ts";
import { roundToF16 } from "./constants/float16.ts";
import { withScalar } from "./conversions.ts";
import type { OverloadSet } from "./overloads.ts";

// The 16-bit integers and the 64-bit numbers, which HLSL has and WGSL does not. No table lists them: an operation takes
// them wherever it takes the 32-bit type of their family.

export function isExtra(type: Type): boolean {
  return (type.traits & Trait.SpirvOnly) !== 0 && type.scalar !== undefined;
}

/** The type of a call or an operation whose operands fit. */
export function resultOf(overloads: OverloadSet, args: readonly Expression[]): Type {
  const extra = args.find(({ type }) => isExtra(type))?.type.scalar;
  if (extra === undefined) return overloads.resolve(args, false)!.result;
  const standIn = extra.family === "float" ? ir.F32 : extra.family === "sint" ? ir.I32 : ir.U32;
  const standIns = args.map(({ type }) => ({ type: type.scalar === extra ? withScalar(type, standIn) : type }));
  const { result } = overloads.resolve(standIns, false)!;
  return result.scalar === standIn ? withScalar(result, extra) : result;
}

/** Converts as C does, between any two scalar types: integers wrap, and floats saturate or overflow to infinity. */
export function castValue(value: Value, from: ScalarType, to: ScalarType): Value {
  return typeof value === "object" ? value.map((part) => castValue(part, from, to)) : castScalar(value, from, to);
}

function castScalar(x: Scalar, from: ScalarType, to: ScalarType): Scalar {
  const isAbstract = (to.traits & Trait.Abstract) !== 0;
  if (to.family === "bool") return Number(x !== 0);
  if (to.family === "float") {
    return isAbstract || to.size === 8 ? Number(x) : (to.size === 4 ? Math.fround : roundToF16)(Number(x));
  }
  const bits = isAbstract ? 64 : to.size * 8;
  const [low, high] = to.family === "sint" ? [-(2 ** (bits - 1)), 2 ** (bits - 1)] : [0, 2 ** bits];
  if (from.family === "float") x = x >= high ? BigInt(high) - 1n : Math.max(Math.trunc(Number(x)) || 0, low);
  if (typeof x === "number" && x >= low && x < high && Number.isSafeInteger(x)) return x;
  const wrapped = (to.family === "sint" ? BigInt.asIntN : BigInt.asUintN)(bits, BigInt(x));
  return Number.isSafeInteger(Number(wrapped)) ? Number(wrapped) : wrapped;
}
