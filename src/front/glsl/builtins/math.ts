import * as ir from "../../../ir/mod.ts";
import { BOOL, type Expression, F32, I32, type ScalarType, U32 } from "../../../ir/mod.ts";
import { apply, bitcast, convert, op, splat } from "../../../semantics/build.ts";
import { generic } from "../../../semantics/builtins/signatures.ts";
import { builtin, type BuiltinName } from "../../../semantics/builtins/table.ts";
import { partAt } from "../../c/lower/access.ts";
import { fold, foldTree } from "../../c/lower/fold.ts";
import { type Formula, inline, outline, placed, withOutputs } from "../../c/lower/formulas.ts";
import {
  byColumn,
  INVERSE,
  isInfinite,
  isNan,
  MOD,
  MULTIPLY_HIGH,
  OUTER_PRODUCT,
  SCALAR_GEOMETRY,
} from "../../c/lower/math.ts";
import type { Build, Form, Forms } from "./form.ts";

const FLOAT = [F32];
const INTEGERS = [I32, U32];
const IN_300 = { since: 300 } as const;
const IN_310 = { since: 310 } as const;

function form(scalars: readonly ScalarType[], patterns: string, build: Build, more?: Partial<Form>): Form {
  return { overloads: generic(scalars, ...patterns.split("; ")).overloads, precision: "operands", build, ...more };
}

/** A builtin that the IR has, with the precision of its row. With `splats`, a scalar stands for a vector of itself. */
function same(
  name: BuiltinName,
  scalars: readonly ScalarType[],
  patterns: string,
  more?: Partial<Form>,
  splats = false,
): Form {
  const callee = builtin(name);
  const build: Build = (args, result, at) =>
    fold(ir.builtinCall(at, result, callee, splats ? args.map((argument) => splat(argument, result.count)) : args));
  return form(scalars, patterns, build, { precision: callee.precision, ...more });
}

/** A tree that uses each argument once, and in order. */
function tree(write: (...args: Expression[]) => Expression): Build {
  return (args, _, at) => {
    const node = write(...args);
    return placed(at, args.every(({ kind }) => kind === "constant") ? foldTree(node) : fold(node));
  };
}

function helper(formula: Formula): Build {
  return (args, _, at, checker) => outline(checker, at, formula, args);
}

/** `write` gives the result, and then the value of each `out` argument. */
function writing(outputs: number, write: Parameters<typeof withOutputs>[3]): Pick<Form, "build" | "outputs"> {
  return { outputs, build: (args, result, at) => withOutputs(at, result, args, write) };
}

function splitting(name: "modf" | "frexp", pattern: string, more: Partial<Form>): Form[] {
  const { build, outputs } = writing(1, (builder, x) => {
    const parts = builder.block.let("parts", apply(name, x));
    return [partAt(parts, 0), partAt(parts, 1)];
  });
  return [form(FLOAT, pattern, build, { outputs, ...more })];
}

function carrying(operator: "+" | "-"): Form[] {
  const { build, outputs } = writing(1, (builder, x, y) => {
    const first = builder.block.let("first", x);
    const result = builder.block.let("result", op(first, operator, y));
    return [result, convert(U32, op(result, operator === "+" ? "<" : ">", first))];
  });
  return [form([U32], "T, T, T -> T", build, { outputs, precision: "highp", since: 310 })];
}

function extendedProduct(scalar: ScalarType): Form[] {
  const { build, outputs } = writing(2, (builder, x, y) => {
    const high = builder.block.let("high", outline(builder, x, MULTIPLY_HIGH, [x, y]));
    return [undefined, high, builder.block.let("low", inline(x, [x, y], (x, y) => op(x, "*", y)))];
  });
  return [form([scalar], "T, T, T, T -> void", build, { outputs, precision: "highp", since: 310 })];
}

function comparison(operator: ir.BinaryOperator, ...more: ScalarType[]): () => Form[] {
  return () => [form([F32, I32, U32, ...more], "vecN, vecN -> vecN<bool>", tree((x, y) => op(x, operator, y)))];
}

function reinterpretation(from: ScalarType, to: ScalarType): () => Form[] {
  return () => [form([from], `T -> T<${to.name}>`, tree((x) => bitcast(to, x)), { since: 300, precision: "highp" })];
}

function bitPosition(name: BuiltinName): () => Form[] {
  const build = tree((x) => bitcast(I32, apply(name, x)));
  return () => [form(INTEGERS, "T -> T<i32>", build, { since: 310, precision: builtin(name).precision })];
}

function bitField(name: BuiltinName, pattern: string): () => Form[] {
  const build = tree((...args) => apply(name, ...args.map((x, i) => i < args.length - 2 ? x : fold(convert(U32, x)))));
  return () => [form(INTEGERS, pattern, build, { since: 310, precision: builtin(name).precision })];
}

function ordering(name: BuiltinName, patterns: string): () => Form[] {
  return () => [same(name, FLOAT, patterns, {}, true), same(name, INTEGERS, patterns, IN_300, true)];
}

function derivative(name: BuiltinName): () => Form[] {
  return () => {
    const plain = same(name, FLOAT, "T -> T", { stage: "fragment" });
    const build: Build = (args, result, at, checker) => {
      const slope = plain.build(args, result, at, checker);
      // GL's window has Y up.
      return name === "dpdy" && !checker.settings.isOffscreen ? ir.unary(at, "-", slope) : slope;
    };
    return [{ ...plain, build, until: 100, extension: "GL_OES_standard_derivatives" }, { ...plain, build, since: 300 }];
  };
}

function interpolation(rest: string): () => Form[] {
  const build: Build = ([interpolant], _, at, checker) => {
    checker.lacks(at, "no target can interpolate an input at a chosen place");
    return placed(at, interpolant);
  };
  const where = { stage: "fragment", extension: "GL_OES_shader_multisample_interpolation" } as const;
  return () => [form(FLOAT, `T${rest} -> T`, build, { precision: "first", ...where })];
}

function floats(name: BuiltinName, patterns = "T -> T", more?: Partial<Form>): () => Form[] {
  return () => [same(name, FLOAT, patterns, more)];
}

function packing(name: BuiltinName, pattern: string, more: Partial<Form>): () => Form[] {
  return () => [same(name, [], pattern, more)];
}

/** The IR has these for vectors only. */
function geometric(name: BuiltinName, pattern: string, ofScalars: (...args: Expression[]) => Expression): () => Form[] {
  const build: Build = (args, _, at) => inline(at, args, ofScalars);
  return () => [same(name, FLOAT, pattern), form(FLOAT, pattern.replaceAll("vecN", "S"), build)];
}

export const MATH_FORMS: Forms = {
  ...Object.fromEntries(
    ([
      "radians",
      "degrees",
      "sin",
      "cos",
      "tan",
      "asin",
      "acos",
      "exp",
      "log",
      "exp2",
      "log2",
      "sqrt",
      "floor",
      "ceil",
      "fract",
    ] as const)
      .map((name) => [name, floats(name)]),
  ),
  ...Object.fromEntries(
    (["sinh", "cosh", "tanh", "asinh", "acosh", "atanh", "trunc", "round"] as const)
      .map((name) => [name, floats(name, "T -> T", IN_300)]),
  ),
  atan: () => [same("atan", FLOAT, "T -> T"), same("atan2", FLOAT, "T, T -> T")],
  pow: floats("pow", "T, T -> T"),
  inversesqrt: floats("inverseSqrt"),
  abs: () => [same("abs", FLOAT, "T -> T"), same("abs", [I32], "T -> T", IN_300)],
  sign: () => [same("sign", FLOAT, "T -> T"), same("sign", [I32], "T -> T", IN_300)],
  roundEven: floats("round", "T -> T", IN_300),
  mod: () => [form(FLOAT, "T, T -> T; vecN, S -> vecN", helper(MOD))],
  modf: () => splitting("modf", "T, T -> T", { since: 300, precision: "first" }),
  frexp: () => splitting("frexp", "T, T<i32> -> T", { since: 310, precision: "highp" }),
  ldexp: floats("ldexp", "T, T<i32> -> T", IN_310),
  min: ordering("min", "T, T -> T; vecN, S -> vecN"),
  max: ordering("max", "T, T -> T; vecN, S -> vecN"),
  clamp: ordering("clamp", "T, T, T -> T; vecN, S, S -> vecN"),
  mix: () => [
    same("mix", FLOAT, "T, T, T -> T; vecN, vecN, S -> vecN"),
    same("select", FLOAT, "T, T, T<bool> -> T", IN_300),
    same("select", [I32, U32, BOOL], "T, T, T<bool> -> T", IN_310),
  ],
  step: () => [same("step", FLOAT, "T, T -> T; S, vecN -> vecN", {}, true)],
  smoothstep: () => [same("smoothstep", FLOAT, "T, T, T -> T; S, S, vecN -> vecN", {}, true)],
  isnan: () => [form(FLOAT, "T -> T<bool>", tree(isNan), { since: 300, precision: "highp" })],
  isinf: () => [form(FLOAT, "T -> T<bool>", tree(isInfinite), { since: 300, precision: "highp" })],
  floatBitsToInt: reinterpretation(F32, I32),
  floatBitsToUint: reinterpretation(F32, U32),
  intBitsToFloat: reinterpretation(I32, F32),
  uintBitsToFloat: reinterpretation(U32, F32),

  packSnorm2x16: packing("pack2x16snorm", "vec2<f32> -> u32", IN_300),
  packUnorm2x16: packing("pack2x16unorm", "vec2<f32> -> u32", IN_300),
  packHalf2x16: packing("pack2x16float", "vec2<f32> -> u32", IN_300),
  packSnorm4x8: packing("pack4x8snorm", "vec4<f32> -> u32", IN_310),
  packUnorm4x8: packing("pack4x8unorm", "vec4<f32> -> u32", IN_310),
  unpackSnorm2x16: packing("unpack2x16snorm", "u32 -> vec2<f32>", IN_300),
  unpackUnorm2x16: packing("unpack2x16unorm", "u32 -> vec2<f32>", IN_300),
  unpackHalf2x16: packing("unpack2x16float", "u32 -> vec2<f32>", IN_300),
  unpackSnorm4x8: packing("unpack4x8snorm", "u32 -> vec4<f32>", IN_310),
  unpackUnorm4x8: packing("unpack4x8unorm", "u32 -> vec4<f32>", IN_310),

  length: floats("length", "T -> S"),
  distance: floats("distance", "T, T -> S"),
  cross: floats("cross", "vec3, vec3 -> vec3"),
  dot: geometric("dot", "vecN, vecN -> S", SCALAR_GEOMETRY.dot),
  normalize: geometric("normalize", "vecN -> vecN", SCALAR_GEOMETRY.normalize),
  faceforward: geometric("faceForward", "vecN, vecN, vecN -> vecN", SCALAR_GEOMETRY.faceForward),
  reflect: geometric("reflect", "vecN, vecN -> vecN", SCALAR_GEOMETRY.reflect),
  refract: geometric("refract", "vecN, vecN, S -> vecN", SCALAR_GEOMETRY.refract),

  matrixCompMult: () => {
    const build: Build = (args, _, at) => inline(at, args, (...both) => byColumn((x, y) => op(x, "*", y), ...both));
    return [form(FLOAT, "matCxR, matCxR -> matCxR", build)];
  },
  outerProduct: () => [form(FLOAT, "vecR, vecC -> matCxR", helper(OUTER_PRODUCT), IN_300)],
  transpose: floats("transpose", "matCxR -> matRxC", IN_300),
  determinant: floats("determinant", "matCxC -> S", IN_300),
  inverse: () => [form(FLOAT, "matCxC -> matCxC", helper(INVERSE), IN_300)],

  lessThan: comparison("<"),
  lessThanEqual: comparison("<="),
  greaterThan: comparison(">"),
  greaterThanEqual: comparison(">="),
  equal: comparison("==", BOOL),
  notEqual: comparison("!=", BOOL),
  any: () => [same("any", [BOOL], "vecN -> bool")],
  all: () => [same("all", [BOOL], "vecN -> bool")],
  not: () => [form([BOOL], "vecN -> vecN", tree((x) => ir.unary(x, "!", x)))],

  uaddCarry: () => carrying("+"),
  usubBorrow: () => carrying("-"),
  umulExtended: () => extendedProduct(U32),
  imulExtended: () => extendedProduct(I32),
  bitfieldExtract: bitField("extractBits", "T, i32, i32 -> T"),
  bitfieldInsert: bitField("insertBits", "T, T, i32, i32 -> T"),
  bitfieldReverse: () => [same("reverseBits", INTEGERS, "T -> T", IN_310)],
  bitCount: bitPosition("countOneBits"),
  findLSB: bitPosition("firstTrailingBit"),
  findMSB: bitPosition("firstLeadingBit"),

  dFdx: derivative("dpdx"),
  dFdy: derivative("dpdy"),
  fwidth: derivative("fwidth"),
  interpolateAtCentroid: interpolation(""),
  interpolateAtSample: interpolation(", i32"),
  interpolateAtOffset: interpolation(", vec2"),
};
