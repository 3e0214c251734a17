import {
  ABSTRACT_FLOAT,
  ABSTRACT_INT,
  componentsOf,
  F32,
  partType,
  type Scalar,
  type ScalarType,
  type Type,
  type Value,
} from "../../ir/mod.ts";
import { arithmeticOf, F32_MAX, I32_MIN, unrepresentable } from "./arithmetic.ts";
import { f16FromBits, f16ToBits } from "./float16.ts";

/** The range that a float saturates to: the extremes of the integer type that the float type can hold. */
export function saturationRange(from: ScalarType, to: ScalarType): readonly [number, number] {
  const spacing = from === ABSTRACT_FLOAT ? 1 : to.family === "sint" ? 128 : 256;
  const [low, high] = to.family === "sint" ? [I32_MIN, 2 ** 31 - spacing] : [0, 2 ** 32 - spacing];
  return from.size === 2 ? [Math.max(low, -65504), 65504] : [low, high];
}

export function convertScalar(x: Scalar, from: ScalarType, to: ScalarType): Scalar {
  if (to.family === "bool") return x === 0 ? 0 : 1;
  if (to.family === "float") {
    if (to !== F32) return arithmeticOf(to).fit(Number(x));
    return Math.abs(Number(x)) > F32_MAX ? unrepresentable(x, to) : Math.fround(Number(x));
  }
  if (to === ABSTRACT_INT) return x;
  if (from.family === "float") {
    const [low, high] = saturationRange(from, to);
    x = Math.min(Math.max(x as number, low), high);
  }
  const wrapped = to.family === "sint" ? Number(x) | 0 : Number(x) >>> 0;
  return from === ABSTRACT_INT && wrapped !== x ? unrepresentable(x, to) : wrapped;
}

/** Converts each scalar in a value. The two types differ in their scalars alone. */
export function convertValue(value: Value, from: Type, to: Type, converted?: Map<Value, Value>): Value {
  if (typeof value !== "object") return convertScalar(value, from as ScalarType, to as ScalarType);
  // Nested arrays can share their parts, and converting each use would take exponential time.
  if (from.kind === "array") converted ??= new Map();
  const result = converted?.get(value) ??
    value.map((part, i) => convertValue(part, partType(from, i), partType(to, i), converted));
  converted?.set(value, result);
  return result;
}

const bytes = new DataView(new ArrayBuffer(16));

/** Reads the bits of a scalar or a vector as another of the same size. */
export function bitcastValue(value: Value, from: Type, to: Type): Value {
  const [source, target] = [from.scalar!, to.scalar!];
  componentsOf(value).forEach((x, i) => {
    if (source.size === 2) bytes.setUint16(i * 2, f16ToBits(x as number), true);
    else if (source.family === "float") bytes.setFloat32(i * 4, x as number, true);
    else bytes.setUint32(i * 4, x as number, true);
  });
  const read = (i: number): Scalar => {
    if (target.size === 2) return f16FromBits(bytes.getUint16(i * 2, true));
    return target.family === "float" ? bytes.getFloat32(i * 4, true) : bytes.getUint32(i * 4, true);
  };
  const { fit } = arithmeticOf(target);
  return to.kind === "scalar" ? fit(read(0)) : Array.from({ length: to.count }, (_, i) => fit(read(i)));
}
