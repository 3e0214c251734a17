import type { Scalar, Value } from "../../ir/mod.ts";
import type { Arithmetic } from "./arithmetic.ts";

// Every step is rounded and checked in the operands' own type, so an overflow on the way is an error too.

export type Vector = readonly number[];
/** A list of columns. */
export type Matrix = readonly Vector[];

/** Applies a scalar function to each component. A scalar argument goes with every component of the others. */
export function byComponent(args: readonly Value[], apply: (...scalars: Scalar[]) => Value): Value {
  const composite = args.find((value) => typeof value === "object") as readonly Value[] | undefined;
  if (composite === undefined) return apply(...args as Scalar[]);
  return composite.map((_, i) => byComponent(args.map((value) => typeof value === "object" ? value[i] : value), apply));
}

export function dot(math: Arithmetic<number>, a: Vector, b: Vector): number {
  return a.map((x, i) => math.multiply(x, b[i])).reduce(math.add);
}

export function length(math: Arithmetic<number>, a: Vector | number): number {
  return typeof a === "number" ? Math.abs(a) : math.fit(Math.sqrt(dot(math, a, a)));
}

export function transpose(matrix: Matrix): Matrix {
  return matrix[0].map((_, row) => matrix.map((column) => column[row]));
}

export function transform(math: Arithmetic<number>, matrix: Matrix, vector: Vector): Vector {
  return transpose(matrix).map((row) => dot(math, row, vector));
}

export function determinant(math: Arithmetic<number>, [first, ...rest]: Matrix): number {
  if (rest.length === 0) return first[0];
  const minor = (row: number): number => determinant(math, rest.map((column) => column.filter((_, i) => i !== row)));
  return first
    .map((x, row) => math.multiply(x, minor(row)))
    .reduce((sum, term, row) => row % 2 === 0 ? math.add(sum, term) : math.subtract(sum, term));
}
