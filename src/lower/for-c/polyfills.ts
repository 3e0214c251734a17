import * as ir from "../../ir/mod.ts";
import { type BuiltinCall, type Expression, F32, I32, type ScalarType, U32 } from "../../ir/mod.ts";
import {
  apply,
  assign,
  bitcast,
  type BlockBuilder,
  byComponent,
  convert,
  number,
  op,
  part,
  splat,
} from "../../semantics/build.ts";
import { resultStruct } from "../../semantics/builtins/results.ts";
import { builtin, type BuiltinName } from "../../semantics/builtins/table.ts";
import { type Arithmetic, arithmeticOf } from "../../semantics/constants/arithmetic.ts";
import { NOWHERE } from "../../text/source.ts";
import type { ExpressionLowering } from "./expressions.ts";
import { loadUniformly, sampleClampedToEdge } from "./inline-polyfills.ts";

// Builtins in terms of simpler ones, for targets that lack them. One polyfill may rest on another, but never in a
// cycle.

type Body = (block: BlockBuilder, ...parameters: Expression[]) => Expression;
/** The names of the parameters, and the body. */
type Polyfill = readonly [string, Body];

const like = (value: Expression, x: number): Expression => number(value.type, x);
const unsigned = (value: Expression): Expression => convert(U32, value);
const complement = (value: Expression): Expression => ir.unary(value, "~", value);
const sum = (value: Expression, operator: "+" | "|"): Expression =>
  Array.from({ length: value.type.count }, (_, i) => part(value, i)).reduce((a, b) => op(a, operator, b));

/** Gives the result of unsigned work on the bits the type of the operand. */
function onBits(work: (block: BlockBuilder, bits: ir.Name) => Expression): Polyfill {
  return ["value", (block, value) => convert(value.type.scalar!, work(block, block.var("bits", unsigned(value))))];
}

const HALVES = [[1, 0x55555555], [2, 0x33333333], [4, 0x0f0f0f0f], [8, 0x00ff00ff], [16, 0x0000ffff]];

/** Combines neighbouring fields of 1, 2, 4, 8 and then 16 bits. */
function byHalves(combine: (low: Expression, high: Expression, width: number) => Expression): Polyfill {
  return onBits((block, bits) => {
    const value = ir.load(bits);
    for (const [width, mask] of HALVES) {
      block.add(assign(bits, combine(op(value, "&", mask), op(op(value, ">>", width), "&", mask), width)));
    }
    return value;
  });
}

/** A word with its lowest `count` bits set, for a count up to 32. */
function lowBits(count: Expression): Expression {
  return apply("select", op(op(number(U32, 1), "<<", op(count, "&", 31)), "-", 1), 0xffff_ffff, op(count, "==", 32));
}

function fieldShifts(count: number, shift: (lowest: number) => number): Expression {
  return ir.constant(NOWHERE, ir.vectorOf(U32, count), Array.from({ length: count }, (_, i) => shift(i * 32 / count)));
}

function packFields(block: BlockBuilder, fields: Expression): Expression {
  const { count } = fields.type;
  return sum(
    block.let("fields", op(op(unsigned(fields), "&", 2 ** (32 / count) - 1), "<<", fieldShifts(count, (bit) => bit))),
    "|",
  );
}

function unpackFields(word: Expression, count: number, scalar: ScalarType): Expression {
  const width = 32 / count;
  return op(
    convert(scalar, op(splat(word, count), "<<", fieldShifts(count, (bit) => 32 - width - bit))),
    ">>",
    32 - width,
  );
}

function packNormalized(low: number, scale: number): Polyfill {
  return [
    "value",
    (block, value) =>
      packFields(block, convert(I32, apply("floor", op(op(apply("clamp", value, low, 1), "*", scale), "+", 0.5)))),
  ];
}

function unpackNormalized(count: number, scalar: ScalarType, scale: number): Polyfill {
  return ["word", (_, word) => apply("max", op(convert(F32, unpackFields(word, count, scalar)), "/", scale), -1)];
}

const POLYFILLS: Partial<Record<BuiltinName, Polyfill>> = {
  select: ["no yes condition", (_, no, yes, condition) => {
    return byComponent(no, (component, i) => apply("select", component, part(yes, i), part(condition, i)));
  }],

  acosh: ["x", (_, x) => apply("log", op(x, "+", apply("sqrt", op(op(x, "*", x), "-", 1))))],
  asinh: [
    "x",
    (_, x) =>
      op(apply("sign", x), "*", apply("log", op(apply("abs", x), "+", apply("sqrt", op(op(x, "*", x), "+", 1))))),
  ],
  atanh: ["x", (_, x) => op(apply("log", op(op(like(x, 1), "+", x), "/", op(like(x, 1), "-", x))), "*", 0.5)],
  degrees: ["x", (_, x) => op(x, "*", builtinConstant("degrees", x))],
  radians: ["x", (_, x) => op(x, "*", builtinConstant("radians", x))],
  dot: ["a b", (block, a, b) => sum(block.let("products", op(a, "*", b)), "+")],
  fma: ["a b c", (_, a, b, c) => op(op(a, "*", b), "+", c)],
  frexp: ["x", (block, x) => {
    // A subnormal number counts as zero, which WGSL allows.
    const bits = block.let("bits", bitcast(U32, convert(F32, x)));
    const biased = block.let("biased", convert(I32, op(op(bits, ">>", 23), "&", 0xff)));
    const isZero = op(biased, "==", 0);
    const fraction = apply("select", bitcast(F32, op(op(bits, "&", 0x807f_ffff), "|", 0x3f00_0000)), 0, isZero);
    const parts = [convert(x.type.scalar!, fraction), apply("select", op(biased, "-", 126), 0, isZero)];
    return ir.construct(x, resultStruct("frexp", x.type), parts);
  }],
  modf: ["x", (block, x) => {
    const whole = block.let("whole", apply("trunc", x));
    return ir.construct(x, resultStruct("modf", x.type), [op(x, "-", whole), whole]);
  }],
  saturate: ["x", (_, x) => apply("clamp", x, 0, 1)],
  sign: ["x", (_, x) => op(convert(x.type.scalar!, op(x, ">", 0)), "-", convert(x.type.scalar!, op(x, "<", 0)))],
  smoothstep: ["low high x", (block, low, high, x) => {
    const t = block.let("t", apply("clamp", op(op(x, "-", low), "/", op(high, "-", low)), 0, 1));
    return op(op(t, "*", t), "*", op(like(x, 3), "-", op(like(x, 2), "*", t)));
  }],
  ldexp: ["x exponent", (block, x, exponent) => {
    // A power of two may be out of range when the result is not, so it is applied in two halves.
    const bounded = block.let("bounded", apply("clamp", exponent, -252, 254));
    const half = block.let("first", op(bounded, ">>", 1));
    const power = (n: Expression): Expression => bitcast(F32, op(op(n, "+", 127), "<<", 23));
    return convert(x.type.scalar!, op(op(convert(F32, x), "*", power(half)), "*", power(op(bounded, "-", half))));
  }],

  countLeadingZeros: onBits((_, bits) => op(like(ir.load(bits), 31), "-", apply("firstLeadingBit", ir.load(bits)))),
  countTrailingZeros: onBits((_, bits) =>
    apply("countOneBits", op(complement(ir.load(bits)), "&", op(ir.load(bits), "-", 1)))
  ),
  countOneBits: byHalves((low, high) => op(low, "+", high)),
  reverseBits: byHalves((low, high, width) => op(op(low, "<<", width), "|", high)),
  firstTrailingBit: [
    "value",
    (_, value) => apply("select", apply("countTrailingZeros", value), complement(like(value, 0)), op(value, "==", 0)),
  ],
  firstLeadingBit: ["value", (block, value) => {
    const bits = block.var("bits", unsigned(value.type.scalar === I32 ? op(value, "^", op(value, ">>", 31)) : value));
    for (const [width] of HALVES) block.add(assign(bits, op(ir.load(bits), ">>", width), "|"));
    return convert(value.type.scalar!, op(apply("countOneBits", ir.load(bits)), "-", 1));
  }],
  extractBits: ["value offset count", (block, value, offset, count) => {
    const shift = (by: Expression): Expression => splat(op(by, "&", 31), value.type.count);
    const unused = block.let("unused", op(like(count, 32), "-", count));
    const top = convert(value.type.scalar!, op(unsigned(value), "<<", shift(op(unused, "-", offset))));
    return apply("select", op(top, ">>", shift(unused)), 0, op(count, "==", 0));
  }],
  insertBits: ["value bits offset count", (block, value, bits, offset, count) => {
    const shift = block.let("shift", op(offset, "&", 31));
    const mask = block.let("mask", splat(op(lowBits(count), "<<", shift), value.type.count));
    const moved = op(unsigned(bits), "<<", splat(shift, value.type.count));
    return convert(value.type.scalar!, op(op(unsigned(value), "&", complement(mask)), "|", op(moved, "&", mask)));
  }],

  dot4I8Packed: ["a b", (_, a, b) => apply("dot", apply("unpack4xI8", a), apply("unpack4xI8", b))],
  dot4U8Packed: ["a b", (_, a, b) => apply("dot", apply("unpack4xU8", a), apply("unpack4xU8", b))],
  pack2x16snorm: packNormalized(-1, 0x7fff),
  pack2x16unorm: packNormalized(0, 0xffff),
  pack4x8snorm: packNormalized(-1, 0x7f),
  pack4x8unorm: packNormalized(0, 0xff),
  pack4xI8: ["value", packFields],
  pack4xU8: ["value", packFields],
  pack4xI8Clamp: ["value", (block, value) => packFields(block, apply("clamp", value, -128, 127))],
  pack4xU8Clamp: ["value", (block, value) => packFields(block, apply("min", value, 255))],
  unpack2x16snorm: unpackNormalized(2, I32, 0x7fff),
  unpack2x16unorm: unpackNormalized(2, U32, 0xffff),
  unpack4x8snorm: unpackNormalized(4, I32, 0x7f),
  unpack4x8unorm: unpackNormalized(4, U32, 0xff),
  unpack4xI8: ["word", (_, word) => unpackFields(word, 4, I32)],
  unpack4xU8: ["word", (_, word) => unpackFields(word, 4, U32)],
};

/** What a linear builtin gives for 1, in the type of `x`. */
function builtinConstant(name: BuiltinName, x: Expression): number {
  return builtin(name).fold!([1], arithmeticOf(x.type.scalar!) as Arithmetic<number>) as number;
}

/** `%` of floats, for a target whose own does not truncate. */
export function truncatedRemainder(node: ir.Binary, lowering: ExpressionLowering): Expression {
  const args = { a: splat(node.left, node.type.count), b: splat(node.right, node.type.count) };
  return lowering.callHelper(
    node,
    "remainder",
    args,
    (_, a, b) => op(a, "-", op(b, "*", apply("trunc", op(a, "/", b)))),
  );
}

/** Whether the edges of a `smoothstep` are known to be in order. GLSL and Metal leave the result open otherwise. */
export function areAscending(low: Expression, high: Expression): boolean {
  if (low.kind !== "constant" || high.kind !== "constant") return false;
  const highs = ir.componentsOf(high.value);
  return ir.componentsOf(low.value).every((edge, i) => edge < highs[i]);
}

export function polyfill(call: BuiltinCall, lowering: ExpressionLowering): Expression | undefined {
  const { name } = call.callee;
  if (name === "workgroupUniformLoad") return loadUniformly(call, lowering);
  if (name === "textureSampleBaseClampToEdge") return sampleClampedToEdge(call, lowering);
  const found = POLYFILLS[name];
  if (found === undefined) return undefined;
  const [parameters, body] = found;
  const args = Object.fromEntries(parameters.split(" ").map((parameter, i) => [parameter, call.args[i]]));
  return lowering.callHelper(call, name, args, body);
}
