import { ABSTRACT_FLOAT, ABSTRACT_INT, BOOL, F16, F32, I32, type Scalar, type ScalarType, U32 } from "../../ir/mod.ts";
import { F16_MAX, roundToF16 } from "./float16.ts";

/** Thrown when a constant has no value. It is no `Error`, as capturing a stack trace is slow. */
export class FoldFailure {
  constructor(readonly message: string) {}
}

export function refuse(message: string): never {
  throw new FoldFailure(message);
}

/** The operations of one scalar type. Each gives a value of that type or throws a `FoldFailure`. */
export interface Arithmetic<N extends Scalar = Scalar> {
  readonly type: ScalarType;
  /** The value of the type for an exact result: rounded for a float, wrapped for a 32-bit integer. */
  fit(x: N): N;
  add(a: N, b: N): N;
  subtract(a: N, b: N): N;
  multiply(a: N, b: N): N;
  divide(a: N, b: N): N;
  remainder(a: N, b: N): N;
  negate(a: N): N;
}

export const F32_MAX = 3.4028234663852886e38;
export const I32_MIN = -0x8000_0000;
const I64_MIN = -(2n ** 63n);

export function unrepresentable(x: Scalar, type: ScalarType): never {
  return refuse(Number.isFinite(Number(x)) ? `${x} cannot be represented as ${type.name}` : notFinite(x, type));
}

function notFinite(x: Scalar, type: ScalarType): string {
  return Number.isNaN(x) ? "the result is not a number" : `the result is infinite, or too large for ${type.name}`;
}

function floats(type: ScalarType, round: (x: number) => number): Arithmetic<number> {
  const fit = (x: number): number => {
    const rounded = round(x);
    return Number.isFinite(rounded) ? rounded : unrepresentable(x, type);
  };
  return {
    type,
    fit,
    add: (a, b) => fit(a + b),
    subtract: (a, b) => fit(a - b),
    multiply: (a, b) => fit(a * b),
    divide: (a, b) => fit(a / nonZero(b)),
    remainder: (a, b) => fit(a % nonZero(b)),
    negate: (a) => -a,
  };
}

function nonZero<N extends Scalar>(divisor: N): N {
  return divisor === 0 ? refuse("division by zero") : divisor;
}

function divisor<N extends Scalar>(a: N, b: N, smallest: Scalar, type: ScalarType): N {
  return a === smallest && b === -1 ? refuse(`${a} divided by -1 overflows ${type.name}`) : nonZero(b);
}

function integers(type: ScalarType, fit: (x: number) => number): Arithmetic<number> {
  return {
    type,
    fit,
    add: (a, b) => fit(a + b),
    subtract: (a, b) => fit(a - b),
    multiply: (a, b) => fit(Math.imul(a, b)),
    divide: (a, b) => fit(a / divisor(a, b, I32_MIN, type)),
    remainder: (a, b) => fit(a % divisor(a, b, I32_MIN, type)),
    negate: (a) => fit(-a),
  };
}

/** Brings a 64-bit integer to its one representation. */
export function fitAbstractInt(x: Scalar): Scalar {
  if (typeof x === "number") return x + 0; // Turns -0 into 0.
  if (BigInt.asIntN(64, x) !== x) unrepresentable(x, ABSTRACT_INT);
  return Number.isSafeInteger(Number(x)) ? Number(x) : x;
}

/** Tries plain numbers first: a result in the safe range is exact. */
function abstractOperation(
  quick: (a: number, b: number) => number,
  exact: (a: bigint, b: bigint) => bigint,
): (a: Scalar, b: Scalar) => Scalar {
  return (a, b) => {
    const result = typeof a === "number" && typeof b === "number" ? quick(a, b) : NaN;
    return fitAbstractInt(Number.isSafeInteger(result) ? result : exact(BigInt(a), BigInt(b)));
  };
}

const abstractSubtract = abstractOperation((a, b) => a - b, (a, b) => a - b);
const abstractDivide = abstractOperation((a, b) => (a - a % b) / b, (a, b) => a / b);
const abstractRemainder = abstractOperation((a, b) => a % b, (a, b) => a % b);

const ARITHMETIC = new Map<ScalarType, Arithmetic>([
  floats(ABSTRACT_FLOAT, (x) => x),
  floats(F32, Math.fround),
  // Rounding may go either way just past the largest value. Chrome overflows there.
  floats(F16, (x) => Math.abs(x) > F16_MAX ? Infinity : roundToF16(x)),
  integers(I32, (x) => x | 0),
  integers(U32, (x) => x >>> 0),
  integers(BOOL, (x) => x & 1),
  {
    type: ABSTRACT_INT,
    fit: fitAbstractInt,
    add: abstractOperation((a, b) => a + b, (a, b) => a + b),
    subtract: abstractSubtract,
    multiply: abstractOperation((a, b) => a * b, (a, b) => a * b),
    divide: (a, b) => abstractDivide(a, divisor(a, b, I64_MIN, ABSTRACT_INT)),
    remainder: (a, b) => abstractRemainder(a, divisor(a, b, I64_MIN, ABSTRACT_INT)),
    negate: (a) => a === I64_MIN ? a : abstractSubtract(0, a),
  } satisfies Arithmetic,
].map((arithmetic) => [arithmetic.type, arithmetic]));

export function arithmeticOf(type: ScalarType): Arithmetic {
  return ARITHMETIC.get(type)!;
}
