import { ABSTRACT_FLOAT, BOOL, Effect, F32 } from "../../ir/mod.ts";
import { roundToEven } from "../constants/float16.ts";
import { type Builtin, builtinFrom, type Folder, type PrecisionRule, type Row } from "./builtin.ts";
import * as checks from "./checks.ts";
import * as bits from "./fold-bits.ts";
import * as fold from "./fold-math.ts";
import { each } from "./fold-math.ts";
import {
  ARRAY_LENGTH,
  atomic,
  BUFFER_LENGTH,
  bufferView,
  CONCRETE_INTEGERS,
  CONCRETE_NUMBERS,
  either,
  fixed,
  FLOATS,
  generic,
  NUMBERS,
  SCALARS,
  type Signatures,
  SIGNED,
  UNIFORM_LOAD,
} from "./signatures.ts";
import { TEXTURE_SIGNATURES as ON } from "./textures.ts";

const floats = (...patterns: string[]): Signatures => generic(FLOATS, ...patterns);
const integers = (pattern: string): Signatures => generic(CONCRETE_INTEGERS, pattern);
const concrete = (pattern: string): Signatures => generic(CONCRETE_NUMBERS, pattern);

const FLOAT_1 = floats("T -> T");
const FLOAT_2 = floats("T, T -> T");
const FLOAT_3 = floats("T, T, T -> T");
const INTEGER_1 = integers("T -> T");
const CONCRETE_1 = concrete("T -> T");
const F32_1 = generic([F32], "T -> T");

function math(signatures: Signatures, fold: Folder, more?: Partial<Row>): Row {
  return { family: "math", signatures, fold, ...more };
}

function logical(signatures: Signatures, fold: Folder, precision: PrecisionRule): Row {
  return { family: "logical", signatures, fold, precision };
}

function bitwise(signatures: Signatures, fold: Folder, precision: PrecisionRule, check?: Row["check"]): Row {
  return { family: "bits", signatures, fold, precision, check };
}

function packing(pattern: string, fold: Folder, precision: PrecisionRule = "highp"): Row {
  return { family: "packing", signatures: fixed(pattern), fold, precision };
}

function packedBytes(pattern: string, fold: Folder, family: Row["family"] = "packing"): Row {
  return { ...packing(pattern, fold), family, languageFeature: "packed_4x8_integer_dot_product" };
}

function buffer(signatures: Signatures): Row {
  return { family: "buffer", signatures, precision: "highp", languageFeature: "buffer_view" };
}

const NEEDS_DERIVATIVES = {
  stages: ["fragment"],
  effects: Effect.Collective,
  uniformity: { control: "derivative_uniformity", result: "varies" },
} as const;

const DERIVATIVE: Row = { family: "derivative", signatures: F32_1, precision: "first", ...NEEDS_DERIVATIVES };

function texture(signatures: Signatures, more?: Partial<Row>): Row {
  return { family: "texture", signatures, precision: "texture", check: checks.constantTextureArguments, ...more };
}

function imageQuery(signatures: Signatures): Row {
  return { family: "image-query", signatures, precision: "highp" };
}

function atomicOperation(signatures: Signatures, effects = Effect.Reads | Effect.Writes): Row {
  const stages = ["fragment", "compute"] as const;
  const uniformity = { result: "varies" } as const;
  return { family: "atomic", signatures, stages, effects, mustUse: false, precision: "highp", uniformity };
}

const READ_MODIFY_WRITE = atomicOperation(atomic(1, "S"));

const BARRIER: Row = {
  family: "barrier",
  signatures: fixed("-> void"),
  stages: ["compute"],
  effects: Effect.Reads | Effect.Writes | Effect.Collective,
  mustUse: false,
  precision: "none",
  uniformity: { control: "barrier" },
};

function subgroup(signatures: Signatures, result: "varies" | "varies-by-subgroup", more?: Partial<Row>): Row {
  return {
    family: "subgroup",
    signatures,
    stages: ["fragment", "compute"],
    effects: Effect.Collective,
    extension: "subgroups",
    precision: "first",
    uniformity: { control: "subgroup_uniformity", result },
    ...more,
  };
}

const REDUCTION = subgroup(CONCRETE_1, "varies-by-subgroup");
const BITWISE_REDUCTION = subgroup(INTEGER_1, "varies-by-subgroup");
const VOTE = subgroup(fixed("bool -> bool"), "varies-by-subgroup");
const SCAN = subgroup(CONCRETE_1, "varies");
const QUAD_SWAP = subgroup(CONCRETE_1, "varies", { family: "quad" });
const RELATIVE_SHUFFLE = subgroup(concrete("T, u32 -> T"), "varies", {
  check: checks.laneInSubgroup,
  uniformity: { control: "subgroup_uniformity", argument: 1, result: "varies" },
});

const ROWS = {
  all: logical(generic([BOOL], "T -> bool"), fold.all, "none"),
  any: logical(generic([BOOL], "T -> bool"), fold.any, "none"),
  select: logical(generic(SCALARS, "T, T, bool -> T", "vecN, vecN, vecN<bool> -> vecN"), fold.select, "first-two"),

  abs: math(generic(NUMBERS, "T -> T"), fold.abs),
  acos: math(FLOAT_1, each(Math.acos)),
  acosh: math(FLOAT_1, each(Math.acosh)),
  asin: math(FLOAT_1, each(Math.asin)),
  asinh: math(FLOAT_1, each(Math.asinh)),
  atan: math(FLOAT_1, each(Math.atan)),
  atan2: math(FLOAT_2, each(Math.atan2)),
  atanh: math(FLOAT_1, each(Math.atanh)),
  ceil: math(FLOAT_1, each(Math.ceil)),
  clamp: math(generic(NUMBERS, "T, T, T -> T"), each(fold.clamp), { check: checks.boundsInOrder }),
  cos: math(FLOAT_1, each(Math.cos)),
  cosh: math(FLOAT_1, each(Math.cosh)),
  cross: math(floats("vec3, vec3 -> vec3"), fold.cross),
  degrees: math(FLOAT_1, each((x) => x * (180 / Math.PI))),
  determinant: math(floats("matCxC -> S"), fold.determinant),
  distance: math(floats("T, T -> S"), fold.distance),
  dot: math(generic(NUMBERS, "vecN, vecN -> S"), fold.dot),
  exp: math(FLOAT_1, each(Math.exp)),
  exp2: math(FLOAT_1, each((x) => 2 ** x)),
  faceForward: math(floats("vecN, vecN, vecN -> vecN"), fold.faceForward),
  floor: math(FLOAT_1, each(Math.floor)),
  fma: math(FLOAT_3, fold.fma),
  fract: math(FLOAT_1, each((x) => x - Math.floor(x))),
  frexp: math(floats("T -> frexp<T>"), fold.frexp, { precision: "highp" }),
  inverseSqrt: math(FLOAT_1, each((x) => 1 / Math.sqrt(x))),
  // Chrome keeps a literal abstract beside an i32 exponent, where the specification would commit it.
  ldexp: math(
    either(floats("T, T<i32> -> T"), generic([ABSTRACT_FLOAT], "T, T<abstract-int> -> T")),
    each(fold.ldexp),
    { precision: "highp", check: checks.exponentInRange },
  ),
  length: math(floats("T -> S"), fold.length),
  log: math(FLOAT_1, each(Math.log)),
  log2: math(FLOAT_1, each(Math.log2)),
  max: math(generic(NUMBERS, "T, T -> T"), each(fold.max)),
  min: math(generic(NUMBERS, "T, T -> T"), each(fold.min)),
  mix: math(floats("T, T, T -> T", "vecN, vecN, S -> vecN"), fold.mix),
  modf: math(floats("T -> modf<T>"), fold.modf),
  normalize: math(floats("vecN -> vecN"), fold.normalize),
  pow: math(FLOAT_2, each(fold.pow)),
  quantizeToF16: math(F32_1, each(fold.quantizeToF16)),
  radians: math(FLOAT_1, each((x) => x * (Math.PI / 180))),
  reflect: math(floats("vecN, vecN -> vecN"), fold.reflect),
  refract: math(floats("vecN, vecN, S -> vecN"), fold.refract),
  round: math(FLOAT_1, each(roundToEven)),
  saturate: math(FLOAT_1, each((x) => fold.clamp(x, 0, 1))),
  sign: math(generic(SIGNED, "T -> T"), each((x) => x < 0 ? -1 : Number(x > 0))),
  sin: math(FLOAT_1, each(Math.sin)),
  sinh: math(FLOAT_1, each(Math.sinh)),
  smoothstep: math(FLOAT_3, fold.smoothstep, { check: checks.distinctEdges }),
  sqrt: math(FLOAT_1, each(Math.sqrt)),
  step: math(FLOAT_2, each((edge, x) => Number(edge <= x))),
  tan: math(FLOAT_1, each(Math.tan)),
  tanh: math(FLOAT_1, each(Math.tanh)),
  transpose: math(floats("matCxR -> matRxC"), fold.transpose),
  trunc: math(FLOAT_1, each(Math.trunc)),

  countLeadingZeros: bitwise(INTEGER_1, bits.countLeadingZeros, "lowp"),
  countOneBits: bitwise(INTEGER_1, bits.countOneBits, "lowp"),
  countTrailingZeros: bitwise(INTEGER_1, bits.countTrailingZeros, "lowp"),
  extractBits: bitwise(integers("T, u32, u32 -> T"), bits.extractBits, "first", checks.bitsWithinWord),
  firstLeadingBit: bitwise(INTEGER_1, bits.firstLeadingBit, "lowp"),
  firstTrailingBit: bitwise(INTEGER_1, bits.firstTrailingBit, "lowp"),
  insertBits: bitwise(integers("T, T, u32, u32 -> T"), bits.insertBits, "first-two", checks.bitsWithinWord),
  reverseBits: bitwise(INTEGER_1, bits.reverseBits, "highp"),

  dot4I8Packed: packedBytes("u32, u32 -> i32", bits.dotPacked(true), "packed-dot"),
  dot4U8Packed: packedBytes("u32, u32 -> u32", bits.dotPacked(false), "packed-dot"),

  pack2x16float: packing("vec2<f32> -> u32", bits.packHalves),
  pack2x16snorm: packing("vec2<f32> -> u32", bits.packNormalized(-1, 0x7fff)),
  pack2x16unorm: packing("vec2<f32> -> u32", bits.packNormalized(0, 0xffff)),
  pack4x8snorm: packing("vec4<f32> -> u32", bits.packNormalized(-1, 0x7f)),
  pack4x8unorm: packing("vec4<f32> -> u32", bits.packNormalized(0, 0xff)),
  pack4xI8: packedBytes("vec4<i32> -> u32", bits.pack((x) => x)),
  pack4xI8Clamp: packedBytes("vec4<i32> -> u32", bits.pack((x) => fold.clamp(x, -128, 127))),
  pack4xU8: packedBytes("vec4<u32> -> u32", bits.pack((x) => x)),
  pack4xU8Clamp: packedBytes("vec4<u32> -> u32", bits.pack((x) => fold.min(x, 255))),
  unpack2x16float: packing("u32 -> vec2<f32>", bits.unpackHalves, "mediump"),
  unpack2x16snorm: packing("u32 -> vec2<f32>", bits.unpackNormalized(2, true)),
  unpack2x16unorm: packing("u32 -> vec2<f32>", bits.unpackNormalized(2, false)),
  unpack4x8snorm: packing("u32 -> vec4<f32>", bits.unpackNormalized(4, true), "mediump"),
  unpack4x8unorm: packing("u32 -> vec4<f32>", bits.unpackNormalized(4, false), "mediump"),
  unpack4xI8: packedBytes("u32 -> vec4<i32>", bits.unpackIntegers(true)),
  unpack4xU8: packedBytes("u32 -> vec4<u32>", bits.unpackIntegers(false)),

  arrayLength: { family: "array", signatures: ARRAY_LENGTH, precision: "highp" },
  bufferArrayView: buffer(bufferView("offset", "size")),
  bufferLength: buffer(BUFFER_LENGTH),
  bufferView: buffer(bufferView("offset")),

  dpdx: DERIVATIVE,
  dpdxCoarse: DERIVATIVE,
  dpdxFine: DERIVATIVE,
  dpdy: DERIVATIVE,
  dpdyCoarse: DERIVATIVE,
  dpdyFine: DERIVATIVE,
  fwidth: DERIVATIVE,
  fwidthCoarse: DERIVATIVE,
  fwidthFine: DERIVATIVE,

  textureDimensions: imageQuery(ON.dimensions),
  textureNumLayers: imageQuery(ON.layers),
  textureNumLevels: imageQuery(ON.levels),
  textureNumSamples: imageQuery(ON.samples),

  textureGather: texture(ON.gather),
  textureGatherCompare: texture(ON.gatherCompare),
  textureLoad: texture(ON.load, { effects: Effect.Reads }),
  textureSample: texture(ON.sample, NEEDS_DERIVATIVES),
  textureSampleBaseClampToEdge: texture(ON.clampToEdge),
  textureSampleBias: texture(ON.bias, NEEDS_DERIVATIVES),
  textureSampleCompare: texture(ON.compare, NEEDS_DERIVATIVES),
  textureSampleCompareLevel: texture(ON.compare),
  textureSampleGrad: texture(ON.gradient),
  textureSampleLevel: texture(ON.level),
  textureStore: texture(ON.store, { effects: Effect.Writes, mustUse: false }),

  atomicAdd: READ_MODIFY_WRITE,
  atomicAnd: READ_MODIFY_WRITE,
  atomicCompareExchangeWeak: atomicOperation(atomic(2, "exchange result")),
  atomicExchange: READ_MODIFY_WRITE,
  atomicLoad: atomicOperation(atomic(0, "S"), Effect.Reads),
  atomicMax: READ_MODIFY_WRITE,
  atomicMin: READ_MODIFY_WRITE,
  atomicOr: READ_MODIFY_WRITE,
  atomicStore: atomicOperation(atomic(1, "void"), Effect.Writes),
  atomicSub: READ_MODIFY_WRITE,
  atomicXor: READ_MODIFY_WRITE,

  storageBarrier: BARRIER,
  textureBarrier: { ...BARRIER, languageFeature: "readonly_and_readwrite_storage_textures" },
  workgroupBarrier: BARRIER,
  workgroupUniformLoad: {
    ...BARRIER,
    signatures: UNIFORM_LOAD,
    mustUse: true,
    precision: "first",
    uniformity: { control: "barrier", argument: 0 },
  },

  subgroupAdd: REDUCTION,
  subgroupAll: VOTE,
  subgroupAnd: BITWISE_REDUCTION,
  subgroupAny: VOTE,
  subgroupBallot: subgroup(fixed("bool -> vec4<u32>"), "varies-by-subgroup", { precision: "highp" }),
  subgroupBroadcast: subgroup(concrete("T, I -> T"), "varies-by-subgroup", { check: checks.constantLane(128) }),
  subgroupBroadcastFirst: REDUCTION,
  subgroupElect: subgroup(fixed("-> bool"), "varies", { precision: "none" }),
  subgroupExclusiveAdd: SCAN,
  subgroupExclusiveMul: SCAN,
  subgroupInclusiveAdd: SCAN,
  subgroupInclusiveMul: SCAN,
  subgroupMax: REDUCTION,
  subgroupMin: REDUCTION,
  subgroupMul: REDUCTION,
  subgroupOr: BITWISE_REDUCTION,
  subgroupShuffle: subgroup(concrete("T, I -> T"), "varies", { check: checks.laneInSubgroup }),
  subgroupShuffleDown: RELATIVE_SHUFFLE,
  subgroupShuffleUp: RELATIVE_SHUFFLE,
  subgroupShuffleXor: RELATIVE_SHUFFLE,
  subgroupXor: BITWISE_REDUCTION,

  quadBroadcast: subgroup(concrete("T, I -> T"), "varies", { family: "quad", check: checks.constantLane(4) }),
  quadSwapDiagonal: QUAD_SWAP,
  quadSwapX: QUAD_SWAP,
  quadSwapY: QUAD_SWAP,
} satisfies Record<string, Row>;

export type BuiltinName = keyof typeof ROWS;

export const BUILTIN_NAMES = Object.keys(ROWS) as readonly BuiltinName[];

const built: Partial<Record<BuiltinName, Builtin>> = {};

/** There is one object for each builtin, made when it is first asked for. */
export function builtin(name: BuiltinName): Builtin {
  return built[name] ??= builtinFrom(name, ROWS[name]);
}
