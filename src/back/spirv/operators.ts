import { type Binary, type BinaryOperator, BOOL, componentsOf, shapedLike } from "../../ir/mod.ts";
import type { Expression, ScalarFamily, Type, Unary } from "../../ir/mod.ts";
import { byColumn } from "./conversions.ts";
import { writeExpression } from "./expressions.ts";
import { Decoration, Op } from "./vocabulary.ts";
import type { Writer } from "./writer.ts";

/** An instruction for each family of scalar. */
type ByFamily<Code = Op> = Readonly<Record<ScalarFamily, Code>>;

export function byFamily<Code extends number>(float: Code, sint: Code, uint = sint, bool = uint): ByFamily<Code> {
  return { float, sint, uint, bool };
}

export function forType<Code>(codes: ByFamily<Code>, type: Type): Code {
  const { family } = type.scalar!;
  return family === "float"
    ? codes.float
    : family === "uint"
    ? codes.uint
    : family === "sint"
    ? codes.sint
    : codes.bool;
}

const INSTRUCTIONS = new Map<BinaryOperator, ByFamily>([
  ["+", byFamily(Op.FAdd, Op.IAdd)],
  ["-", byFamily(Op.FSub, Op.ISub)],
  ["*", byFamily(Op.FMul, Op.IMul)],
  ["/", byFamily(Op.FDiv, Op.SDiv, Op.UDiv)],
  ["%", byFamily(Op.FRem, Op.SRem, Op.UMod)],
  ["&", byFamily(Op.Nop, Op.BitwiseAnd, Op.BitwiseAnd, Op.LogicalAnd)],
  ["|", byFamily(Op.Nop, Op.BitwiseOr, Op.BitwiseOr, Op.LogicalOr)],
  ["^", byFamily(Op.Nop, Op.BitwiseXor, Op.BitwiseXor, Op.LogicalNotEqual)],
  ["<<", byFamily(Op.Nop, Op.ShiftLeftLogical)],
  [">>", byFamily(Op.Nop, Op.ShiftRightArithmetic, Op.ShiftRightLogical)],
  ["==", byFamily(Op.FOrdEqual, Op.IEqual, Op.IEqual, Op.LogicalEqual)],
  ["!=", byFamily(Op.FUnordNotEqual, Op.INotEqual, Op.INotEqual, Op.LogicalNotEqual)],
  ["<", byFamily(Op.FOrdLessThan, Op.SLessThan, Op.ULessThan)],
  ["<=", byFamily(Op.FOrdLessThanEqual, Op.SLessThanEqual, Op.ULessThanEqual)],
  [">", byFamily(Op.FOrdGreaterThan, Op.SGreaterThan, Op.UGreaterThan)],
  [">=", byFamily(Op.FOrdGreaterThanEqual, Op.SGreaterThanEqual, Op.UGreaterThanEqual)],
]);

export function writeUnary(writer: Writer, { operator, type, operand }: Unary): number {
  const negate = type.scalar!.family === "float" ? Op.FNegate : Op.SNegate;
  const op = operator === "-" ? negate : operator === "!" ? Op.LogicalNot : Op.Not;
  return writer.op(op, type, writeExpression(writer, operand));
}

/** Evaluates the right operand, and applies an operator to it and to a left one that has been evaluated. */
export function applyBinary(
  writer: Writer,
  operator: BinaryOperator,
  type: Type,
  leftType: Type,
  left: number,
  rightNode: Expression,
): number {
  const id = applyOperator(writer, operator, type, leftType, left, rightNode);
  if (writer.module.isPrecise && type.scalar!.family === "float" && type.kind !== "matrix") {
    writer.builder.decorate(id, Decoration.NoContraction);
  }
  return id;
}

function applyOperator(
  writer: Writer,
  operator: BinaryOperator,
  type: Type,
  leftType: Type,
  left: number,
  rightNode: Expression,
): number {
  const op = forType(INSTRUCTIONS.get(operator)!, leftType);
  const rightType = rightNode.type;
  let right = writeExpression(writer, rightNode);
  if (op === Op.FMul) return multiply(writer, type, leftType, left, rightType, right);
  if (type.kind === "matrix") return applyToColumns(writer, op, type, left, right);
  if (leftType.kind !== rightType.kind) {
    if (leftType.kind === "scalar") left = writer.splat(rightType, left);
    else right = writer.splat(leftType, right);
  }
  if (writer.guarded) {
    switch (op) {
      case Op.SDiv:
      case Op.UDiv:
      case Op.SRem:
      case Op.UMod:
        return divide(
          writer,
          op,
          type,
          left,
          isSafeDivisor(rightNode) ? right : safeDivisor(writer, type, left, right),
        );
      case Op.ShiftLeftLogical:
      case Op.ShiftRightLogical:
      case Op.ShiftRightArithmetic:
        if (rightNode.kind === "constant") break;
        right = writer.op(
          Op.BitwiseAnd,
          rightType,
          right,
          writer.constants.filled(rightType, type.scalar!.size * 8 - 1),
        );
    }
  }
  return writer.op(op, type, left, right);
}

function applyToColumns(writer: Writer, op: Op, matrix: Type, left: number, right: number): number {
  const column = matrix.element!;
  const apply = (i: number): number =>
    writer.op(op, column, writer.extract(column, left, i), writer.extract(column, right, i));
  return byColumn(writer, matrix, apply);
}

function multiply(writer: Writer, type: Type, leftType: Type, left: number, rightType: Type, right: number): number {
  const { kind } = leftType;
  if (kind === rightType.kind) return writer.op(kind === "matrix" ? Op.MatrixTimesMatrix : Op.FMul, type, left, right);
  const scale = type.kind === "matrix" ? Op.MatrixTimesScalar : Op.VectorTimesScalar;
  if (kind === "scalar") return writer.op(scale, type, right, left);
  if (rightType.kind === "scalar") return writer.op(scale, type, left, right);
  return writer.op(kind === "matrix" ? Op.MatrixTimesVector : Op.VectorTimesMatrix, type, left, right);
}

function isSafeDivisor(divisor: Expression): boolean {
  return divisor.kind === "constant" && componentsOf(divisor.value).every((value) => value !== 0 && value !== -1);
}

/** Dividing by 1 gives what WGSL defines for a divisor of 0, and for the lowest integer over -1. */
function safeDivisor(writer: Writer, type: Type, dividend: number, divisor: number): number {
  const { constants } = writer;
  const flags = shapedLike(BOOL, type.count);
  let isUnsafe = writer.op(Op.IEqual, flags, divisor, constants.filled(type, 0));
  if (type.scalar!.family === "sint") {
    const isLowest = writer.op(Op.IEqual, flags, dividend, constants.filled(type, -(2 ** (type.scalar!.size * 8 - 1))));
    const isMinusOne = writer.op(Op.IEqual, flags, divisor, constants.filled(type, -1));
    isUnsafe = writer.op(Op.LogicalOr, flags, isUnsafe, writer.op(Op.LogicalAnd, flags, isLowest, isMinusOne));
  }
  return writer.op(Op.Select, type, isUnsafe, constants.filled(type, 1), divisor);
}

function divide(writer: Writer, op: Op, type: Type, dividend: number, divisor: number): number {
  if (op !== Op.SRem) return writer.op(op, type, dividend, divisor);
  // Vulkan leaves OpSRem undefined for negative operands.
  const multiple = writer.op(Op.IMul, type, writer.op(Op.SDiv, type, dividend, divisor), divisor);
  return writer.op(Op.ISub, type, dividend, multiple);
}

export function writeShortCircuit(writer: Writer, { operator, left, right }: Binary): number {
  const first = writeExpression(writer, left);
  if (isHarmless(right, 3)) {
    return writer.op(operator === "&&" ? Op.LogicalAnd : Op.LogicalOr, BOOL, first, writeExpression(writer, right));
  }
  const firstBlock = writer.block;
  const merge = writer.newId();
  writer.beginIf(operator === "&&" ? first : writer.op(Op.LogicalNot, BOOL, first), merge);
  const second = writeExpression(writer, right);
  const secondBlock = writer.block;
  writer.flowInto(merge);
  return writer.op(Op.Phi, BOOL, first, firstBlock, second, secondBlock);
}

/** Whether an expression is small and safe enough to evaluate even where the source would skip it. */
function isHarmless(node: Expression, depth: number): boolean {
  if (node.kind === "constant" || node.kind === "name") return true;
  if (depth === 0) return false;
  switch (node.kind) {
    case "load":
      return node.operand.type.space === "function" && isHarmless(node.operand, depth);
    case "unary":
    case "member":
    case "swizzle":
      return isHarmless(node.operand, depth - 1);
    case "binary":
      return node.operator !== "/" && node.operator !== "%" && isHarmless(node.left, depth - 1) &&
        isHarmless(node.right, depth - 1);
    default:
      return false;
  }
}
