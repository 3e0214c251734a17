import * as ir from "../../../ir/mod.ts";
import type { Expression, ScalarType, Type, Value } from "../../../ir/mod.ts";
import { bitcast, helperFunction, number } from "../../../semantics/build.ts";
import { byComponent } from "../../../semantics/constants/algebra.ts";
import { type Arithmetic, arithmeticOf, FoldFailure } from "../../../semantics/constants/arithmetic.ts";
import { roundToF16 } from "../../../semantics/constants/float16.ts";
import { foldValue } from "../../../semantics/constants/fold.ts";
import { foldBinary } from "../../../semantics/constants/operators.ts";
import { withScalar } from "../../../semantics/conversions.ts";
import { castValue, isExtra } from "../../../semantics/extra-scalars.ts";
import type { Span } from "../../../text/source.ts";
import type { Builder } from "./builder.ts";
import { defer, DEFERRED, isDeferred } from "./deferred.ts";

// In C a constant may be infinite or undefined without being an error, and in the IR it may not.

/** The node itself, or the constant that it comes to. It never fails. */
export function fold(node: Expression): Expression {
  if (node.kind === "constant" || isDeferred(node)) return node;
  if (hasExtraScalars(node)) return foldExtra(node);
  let folded: Expression;
  try {
    const value = foldValue(node);
    if (value === undefined) return node;
    folded = node.effects & DEFERRED ? anyConstant(node, node.type, value) : ir.constant(node, node.type, value);
  } catch (thrown) {
    if (!(thrown instanceof FoldFailure)) throw thrown;
    if (node.effects & ir.Effect.Runtime) return ir.mapOperands(node, hide);
    folded = anyConstant(node, node.type, lenientValue(node));
  }
  folded.precision = node.precision;
  return folded;
}

function hasExtraScalars(node: Expression): boolean {
  switch (node.kind) {
    case "binary":
      return isExtra(node.left.type);
    case "builtin":
      return node.args.some(({ type }) => isExtra(type));
    case "unary":
    case "convert":
    case "bitcast":
      return isExtra(node.type) || isExtra(node.operand.type);
    default:
      return false;
  }
}

/** Operators go through the abstract types, which are as wide. The rest stays unfolded, which SPIR-V does not mind. */
function foldExtra(node: Expression): Expression {
  if (node.effects & ir.Effect.Runtime || node.kind !== "binary" && node.kind !== "unary") return node;
  const widen = (type: Type): Type =>
    !isExtra(type) ? type : withScalar(type, type.scalar!.family === "float" ? ir.ABSTRACT_FLOAT : ir.ABSTRACT_INT);
  const wide = ir.mapOperands(node, (operand) => ({ ...operand, type: widen(operand.type) }));
  try {
    const type = widen(node.type);
    const value = foldValue({ ...wide, type });
    return value === undefined ? node : anyConstant(node, node.type, castValue(value, type.scalar!, node.type.scalar!));
  } catch (thrown) {
    if (thrown instanceof FoldFailure) return node;
    throw thrown;
  }
}

/** Folds a small tree from its leaves up. */
export function foldTree(node: Expression): Expression {
  const isLeaf = node.kind === "constant" || node.kind === "name" || node.kind === "load" || isDeferred(node);
  return isLeaf ? node : fold(ir.mapOperands(node, foldTree));
}

/** A constant that may hold an infinity or a NaN. */
export function anyConstant(at: Span, type: Type, value: Value): ir.Constant {
  return ir.constant(at, type, value, isFinite(value) ? 0 : DEFERRED);
}

function isFinite(value: Value): boolean {
  return typeof value === "object" ? value.every(isFinite) : Number.isFinite(Number(value));
}

/** Keeps WGSL from seeing that an operand is constant, as it would refuse the likes of `x / 0`. */
function hide(operand: Expression): Expression {
  if (operand.kind !== "constant" || operand.effects & DEFERRED) return operand;
  return defer(operand, operand.type, 0, [operand], (builder) => builder.block.let("operand", operand));
}

/** What IEEE 754 and wrapping give, or zero where even they give nothing. */
function lenientValue(node: Expression): Value {
  const args: ir.Constant[] = [];
  ir.forEachOperand(node, (operand) => args.push(operand as ir.Constant));
  const [first, second] = args;
  const values = args.map(({ value }) => value);
  try {
    const math = lenientArithmetic(first.type.scalar!);
    if (node.kind === "builtin") return node.callee.fold!(values, math);
    if (node.kind === "convert") return byComponent(values, (x) => lenientArithmetic(node.type.scalar!).fit(Number(x)));
    if (node.kind === "bitcast" && node.type.scalar === ir.F32 && first.type.scalar!.size === 4) {
      return byComponent(values, (bits) => new Float32Array(Uint32Array.of(Number(bits)).buffer)[0]);
    }
    if (node.kind !== "binary") return ir.zeroValue(node.type);
    if (node.operator === "<<") return byComponent(values, (a, b) => b < 32 ? math.fit(Number(a) << Number(b)) : 0);
    return foldBinary(node.operator, first.type, first.value, second.type, second.value, math);
  } catch (thrown) {
    if (!(thrown instanceof FoldFailure)) throw thrown;
    return ir.zeroValue(node.type);
  }
}

function lenientArithmetic(type: ScalarType): Arithmetic<number> {
  const strict = arithmeticOf(type) as Arithmetic<number>;
  const fit = type.family !== "float" ? strict.fit : type === ir.F16 ? roundToF16 : Math.fround;
  return {
    ...strict,
    fit,
    add: (a, b) => fit(a + b),
    subtract: (a, b) => fit(a - b),
    multiply: (a, b) => fit(a * b),
    divide: (a, b) => fit(a / b),
    remainder: (a, b) => fit(a % b),
  };
}

/** Builds at run time a constant that is not finite. */
export function spellOut(builder: Builder, at: Span, type: Type, value: Value): Expression {
  if (isFinite(value)) return ir.constant(at, type, value);
  if (typeof value === "object") {
    return ir.construct(at, type, value.map((part, i) => spellOut(builder, at, ir.partType(type, i), part)));
  }
  const fromBits = builder.helper(
    ir.F32,
    "bits",
    () => helperFunction(builder, "float_from_bits", { bits: ir.U32 }, (_, bits) => bitcast(ir.F32, bits)),
  );
  const bits = value === Infinity ? 0x7f80_0000 : value === -Infinity ? 0xff80_0000 : 0x7fc0_0000;
  const float = ir.call(at, fromBits, [number(ir.U32, bits)]);
  return type === ir.F32 ? float : ir.operation("convert", at, type, float);
}
