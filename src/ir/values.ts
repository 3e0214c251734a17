import { partType, type Type } from "./types.ts";

/** A boolean is 0 or 1. An integer is a `bigint` only outside the safe range, so equal values are `===`. */
export type Scalar = number | bigint;

/**
 * A constant, to be read with its type. A vector lists its components and a matrix its columns. An array or a struct
 * lists its parts, or is the empty list when it is all zeros, so that a huge zero value is never expanded.
 */
export type Value = Scalar | readonly Value[];

const ALL_ZEROS: Value = [];

export function zeroValue(type: Type): Value {
  if (type.kind === "scalar") return 0;
  if (type.kind !== "vector" && type.kind !== "matrix") return ALL_ZEROS;
  return new Array<Value>(type.count).fill(zeroValue(type.element));
}

export function partOf(value: Value, type: Type, index: number): Value {
  const parts = value as readonly Value[];
  return parts.length === 0 ? zeroValue(partType(type, index)) : parts[index];
}

/** The components of a vector, or a scalar as a list of one. */
export function componentsOf(value: Value): readonly Scalar[] {
  return typeof value === "object" ? value as readonly Scalar[] : [value];
}

/** Whether all the scalars of a value are positive zeros. */
export function isZero(value: Value): boolean {
  return typeof value === "object" ? value.every(isZero) : Object.is(value, 0);
}
