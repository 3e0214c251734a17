import {
  ABSTRACT_INT,
  type BinaryOperator,
  type Scalar,
  type Type,
  type UnaryOperator,
  type Value,
} from "../../ir/mod.ts";
import { byComponent, dot, type Matrix, transform, type Vector } from "./algebra.ts";
import { type Arithmetic, arithmeticOf, refuse } from "./arithmetic.ts";

export function foldUnary(operator: UnaryOperator, type: Type, value: Value): Value {
  if (typeof value === "object") return value.map((part) => foldUnary(operator, type, part));
  const math = arithmeticOf(type.scalar!);
  if (operator === "-") return math.negate(value);
  return operator === "!" ? 1 - Number(value) : math.subtract(math.fit(-1), value);
}

export function foldBinary(
  operator: BinaryOperator,
  leftType: Type,
  left: Value,
  rightType: Type,
  right: Value,
  math: Arithmetic = arithmeticOf(leftType.scalar!),
): Value {
  if (typeof left !== "object" && typeof right !== "object") return foldScalars(operator, math, left, right);
  if (operator === "*" && leftType.depth + rightType.depth > 2) {
    const floats = math as Arithmetic<number>;
    if (rightType.kind === "vector") return transform(floats, left as Matrix, right as Vector);
    return (right as Matrix).map((column) =>
      leftType.kind === "vector" ? dot(floats, left as Vector, column) : transform(floats, left as Matrix, column)
    );
  }
  return byComponent([left, right], (a, b) => foldScalars(operator, math, a, b));
}

function foldScalars(operator: BinaryOperator, math: Arithmetic, a: Scalar, b: Scalar): Scalar {
  switch (operator) {
    case "+":
      return math.add(a, b);
    case "-":
      return math.subtract(a, b);
    case "*":
      return math.multiply(a, b);
    case "/":
      return math.divide(a, b);
    case "%":
      return math.remainder(a, b);
    case "==":
      return Number(a === b);
    case "!=":
      return Number(a !== b);
    case "<":
      return Number(a < b);
    case "<=":
      return Number(a <= b);
    case ">":
      return Number(a > b);
    case ">=":
      return Number(a >= b);
    default: {
      const bits = foldBits(operator, math, BigInt(a), BigInt(b));
      return math.fit(math.type === ABSTRACT_INT ? bits : Number(bits));
    }
  }
}

function foldBits(operator: BinaryOperator, math: Arithmetic, a: bigint, b: bigint): bigint {
  if (operator === "&" || operator === "&&") return a & b;
  if (operator === "|" || operator === "||") return a | b;
  if (operator === "^") return a ^ b;
  const count = b > 64n ? 64n : b;
  if (operator === ">>") return a >> count;
  const shifted = a << count;
  const width = math.type === ABSTRACT_INT ? 64 : math.type.size * 8;
  const kept = math.type.family === "sint" ? BigInt.asIntN(width, shifted) : BigInt.asUintN(width, shifted);
  return kept === shifted ? shifted : refuse(`${a} << ${b} overflows ${math.type.name}`);
}
