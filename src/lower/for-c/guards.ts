import * as ir from "../../ir/mod.ts";
import { type Binary, type BuiltinCall, type Expression, U32 } from "../../ir/mod.ts";
import { apply, convert, number, op, splat } from "../../semantics/build.ts";
import { builtin } from "../../semantics/builtins/table.ts";
import { I32_MIN } from "../../semantics/constants/arithmetic.ts";
import { saturationRange } from "../../semantics/constants/convert.ts";
import type { ExpressionLowering } from "./expressions.ts";
import { guardTexture } from "./texel-guards.ts";
import { wrapSigned } from "./wrapping.ts";

/** Spells out what WGSL defines and C leaves open. The operands of the node are lowered already. */
export function guard(node: Expression, lowering: ExpressionLowering): Expression {
  const guarded = guardOperands(node, lowering);
  return node.type.scalar === ir.I32 && lowering.dialect.assumesNoOverflow ? wrapSigned(guarded, lowering) : guarded;
}

function guardOperands(node: Expression, lowering: ExpressionLowering): Expression {
  switch (node.kind) {
    case "index":
      return guardIndex(node, lowering);
    case "binary":
      if (node.operator === "<<" || node.operator === ">>") return guardShift(node, lowering);
      return (node.operator === "/" || node.operator === "%") && ir.isInteger(node.type.scalar!)
        ? guardDivision(node, lowering)
        : node;
    case "convert":
      return node.operand.type.scalar!.family === "float" && ir.isInteger(node.type.scalar!)
        ? guardTruncation(node)
        : node;
    case "builtin":
      return guardBuiltin(node, lowering);
    default:
      return node;
  }
}

function guardIndex(node: ir.Index, lowering: ExpressionLowering): Expression {
  const { operand, selector } = node;
  const { count } = ir.valueType(operand.type);
  // Every array has a first element.
  if (selector.kind === "constant" && (count > 0 || selector.value === 0)) return node;
  if (count > 0 && upperBound(selector, lowering) < count) return node;
  const last = count > 0 ? number(U32, count - 1) : op(openLength(operand), "-", 1);
  return ir.index(node, operand, ir.builtinCall(selector, U32, builtin("min"), [convert(U32, selector), last]));
}

/** Of an array whose type has no count. */
function openLength(array: Expression): Expression {
  const { overrideCount } = ir.valueType(array.type);
  if (overrideCount !== undefined) return convert(U32, overrideCount);
  return ir.builtinCall(array, U32, builtin("arrayLength"), [ir.address(array, array)]);
}

/** The most that an integer can be, where it is plain to see and cannot be negative. */
function upperBound(node: Expression, { counterBounds }: ExpressionLowering): number {
  if (node.kind === "load" && node.operand.kind === "name") {
    return counterBounds.get(node.operand.declaration) ?? Infinity;
  }
  if (node.kind !== "binary" || node.right.kind !== "constant" || Number(node.right.value) < 0) return Infinity;
  if (node.operator === "&") return Number(node.right.value);
  return node.operator === "%" && node.type === U32 ? Number(node.right.value) - 1 : Infinity;
}

function guardShift(node: Binary, lowering: ExpressionLowering): Expression {
  const mask = node.type.scalar!.size * 8 - 1;
  return node.right.kind === "constant" || upperBound(node.right, lowering) <= mask
    ? node
    : op(node.left, node.operator, op(node.right, "&", mask));
}

function guardDivision(node: Binary, lowering: ExpressionLowering): Expression {
  const { left, operator, right, type } = node;
  const isSigned = type.scalar!.family === "sint";
  const isSafe = right.kind === "constant" && !ir.componentsOf(right.value).includes(-1);
  // The sign of a remainder is open in GLSL and HLSL, so it is worked out from the quotient.
  if (isSafe && (operator === "/" || !isSigned)) return node;
  const args = { a: splat(left, type.count), b: splat(right, type.count) };
  return lowering.callHelper(node, operator === "/" ? "divide" : "remainder", args, (block, a, b) => {
    const byZero = op(b, "==", 0);
    const fails = isSigned ? op(byZero, "|", op(op(a, "==", I32_MIN), "&", op(b, "==", -1))) : byZero;
    const divisor = block.let("divisor", apply("select", b, 1, fails));
    return operator === "%" && isSigned ? op(a, "-", op(op(a, "/", divisor), "*", divisor)) : op(a, operator, divisor);
  });
}

function guardTruncation({ operand, type }: ir.Operation): Expression {
  const [low, high] = saturationRange(operand.type.scalar!, type.scalar!);
  return convert(type.scalar!, apply("clamp", operand, low, high));
}

function guardBuiltin(call: BuiltinCall, lowering: ExpressionLowering): Expression {
  const { callee, args } = call;
  if (callee.family === "texture" || callee.family === "image-query") return guardTexture(call, lowering);
  switch (callee.name) {
    case "clamp": {
      // Bounds in the wrong order are refused if they are constants, and defined if they are not.
      const [value, low, high] = args;
      return low.kind === "constant" && high.kind === "constant" ? call : apply("min", apply("max", value, low), high);
    }
    case "extractBits":
    case "insertBits": {
      const [offset, count] = args.slice(-2);
      if (offset.kind === "constant" && count.kind === "constant") return call;
      const named = { value: args[0], ...(args.length > 3 && { bits: args[1] }), offset, count };
      return lowering.callHelper(call, `clamped_${callee.name}`, named, (block, ...parameters) => {
        const [offset, count] = parameters.splice(-2);
        const first = block.let("first", apply("min", offset, 32));
        return apply(callee.name, ...parameters, first, apply("min", count, op(number(U32, 32), "-", first)));
      });
    }
    default:
      return call;
  }
}
