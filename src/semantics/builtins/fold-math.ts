import { componentsOf, F16, type Scalar, type Value } from "../../ir/mod.ts";
import * as algebra from "../constants/algebra.ts";
import { byComponent, type Matrix, type Vector } from "../constants/algebra.ts";
import { type Arithmetic, refuse, unrepresentable } from "../constants/arithmetic.ts";
import { binaryExponent, F16_MAX, roundToF16 } from "../constants/float16.ts";
import type { Folder } from "./builtin.ts";

/** A folder from a function of scalars, whose result it rounds to the type. */
export function each(apply: (...scalars: number[]) => number): Folder {
  return (args, math) => byComponent(args, (...scalars) => math.fit(apply(...scalars as number[])));
}

/** A folder from a formula that takes its own steps in the type's arithmetic. */
function stepwise(apply: (math: Arithmetic<number>, ...scalars: number[]) => number): Folder {
  return (args, math) => byComponent(args, (...scalars) => apply(math, ...scalars as number[]));
}

function ofVectors(apply: (math: Arithmetic<number>, ...vectors: Vector[]) => Value): Folder {
  return (args, math) => apply(math, ...args as Vector[]);
}

// These three compare rather than call `Math`, so that they hold for abstract integers beyond 53 bits.
export const min = <N extends Scalar>(a: N, b: N): N => b < a ? b : a;
export const max = <N extends Scalar>(a: N, b: N): N => a < b ? b : a;
export const clamp = <N extends Scalar>(x: N, low: N, high: N): N => min(max(x, low), high);

export const abs: Folder = stepwise((math, x) => x < 0 || Object.is(x, -0) ? math.negate(x) : x);
export const fma: Folder = stepwise((math, a, b, c) => math.add(math.multiply(a, b), c));

export const mix: Folder = stepwise(({ add, multiply, subtract }, a, b, t) =>
  add(multiply(a, subtract(1, t)), multiply(b, t))
);

export const smoothstep: Folder = stepwise(({ divide, multiply, subtract }, low, high, x) => {
  const t = clamp(divide(subtract(x, low), subtract(high, low)), 0, 1);
  return multiply(multiply(t, t), subtract(3, multiply(2, t)));
});

export function pow(x: number, y: number): number {
  return x < 0 || x === 0 && y <= 0 ? refuse(`pow(${x}, ${y}) is not defined`) : x ** y;
}

/** Scales in two steps, as a power of two can be out of range when the result is not. */
export function ldexp(x: number, exponent: Scalar): number {
  const bounded = clamp(Number(exponent), -2200, 2200);
  return x * 2 ** Math.ceil(bounded / 2) * 2 ** Math.floor(bounded / 2);
}

export function quantizeToF16(x: number): number {
  return Math.abs(x) > F16_MAX ? unrepresentable(x, F16) : roundToF16(x);
}

const exponentOf = (x: number): number => x === 0 ? 0 : binaryExponent(x) + 1;

export const frexp: Folder = (args, math) => [
  each((x) => ldexp(x, -exponentOf(x)))(args, math),
  byComponent(args, (x) => exponentOf(x as number)),
];

export const modf: Folder = (args, math) => [each((x) => x - Math.trunc(x))(args, math), each(Math.trunc)(args, math)];

export const select: Folder = (args) => byComponent(args, (no, yes, condition) => condition ? yes : no);
export const all: Folder = ([value]) => Number(!componentsOf(value).includes(0));
export const any: Folder = ([value]) => Number(componentsOf(value).includes(1));

export const dot: Folder = ofVectors(algebra.dot);
export const length: Folder = ofVectors(algebra.length);
export const transpose: Folder = ([matrix]) => algebra.transpose(matrix as Matrix);
export const determinant: Folder = ([matrix], math) => algebra.determinant(math, matrix as Matrix);
export const distance: Folder = (args, math) => length([stepwise((_, a, b) => math.subtract(a, b))(args, math)], math);

export const normalize: Folder = ofVectors((math, vector) => {
  const size = algebra.length(math, vector);
  return size === 0 ? refuse("a vector of zero length cannot be normalized") : vector.map((x) => math.divide(x, size));
});

export const cross: Folder = ofVectors(({ multiply, subtract }, a, b) =>
  [[1, 2], [2, 0], [0, 1]].map(([i, j]) => subtract(multiply(a[i], b[j]), multiply(a[j], b[i])))
);

export const faceForward: Folder = ofVectors((math, normal, incident, reference) =>
  algebra.dot(math, incident, reference) < 0 ? normal : normal.map(math.negate)
);

export const reflect: Folder = ofVectors((math, incident, normal) => {
  const scale = math.multiply(2, algebra.dot(math, normal, incident));
  return incident.map((x, i) => math.subtract(x, math.multiply(scale, normal[i])));
});

export const refract: Folder = (args, math) => {
  const [incident, normal, ratio] = args as [Vector, Vector, number];
  const { add, multiply, subtract } = math;
  const cosine = algebra.dot(math, normal, incident);
  const k = subtract(1, multiply(multiply(ratio, ratio), subtract(1, multiply(cosine, cosine))));
  if (k < 0) return incident.map(() => 0);
  const scale = add(multiply(ratio, cosine), math.fit(Math.sqrt(k)));
  return incident.map((x, i) => subtract(multiply(ratio, x), multiply(scale, normal[i])));
};
