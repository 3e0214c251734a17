import * as ir from "../../ir/mod.ts";
import type { BuiltinCall } from "../../ir/mod.ts";
import { convert } from "../../semantics/build.ts";
import type { Spelling, Spellings } from "../text/c-printer.ts";
import { Precedence } from "../text/precedence.ts";
import type { HlslCode } from "./code.ts";
import { loadTexel, query, sampling, storeTexel } from "./textures.ts";

/** A polyfill or an earlier lowering has taken its place. */
const LOWERED = undefined;

/** A call whose literal arguments must not be left for DXC to find a type for. */
function exact(name: string): Spelling<HlslCode> {
  return (code, { args }) => `${name}(${args.map((argument) => code.typedExactly(argument)).join(", ")})`;
}

/** Leaves out a call that changes nothing for some types, which are those that glslang gets wrong. */
function unless(name: string, isIdentity: (type: ir.Type) => boolean): Spelling<HlslCode> {
  return (code, { args: [value] }, place) =>
    isIdentity(value.type) ? code.expression(value, place) : `${name}(${code.expression(value)})`;
}

/** An intrinsic that gives `gives` whatever it takes, and that may take only `takes`. */
function converting(name: string, gives: ir.ScalarType, takes?: ir.ScalarType): Spelling<HlslCode> {
  return (code, { args: [value], type }) => {
    const text = `${name}(${code.expression(takes === undefined ? value : convert(takes, value))})`;
    return type.scalar === gives ? text : `${code.typeName(type)}(${text})`;
  };
}

/** A function of one argument, for a formula that names it more than once. */
function formula(result: (x: string) => string): Spelling<HlslCode> {
  return (code, { callee, args, type }) => {
    const write = (x: string): void => code.out.line(`return ${result(x)};`);
    const helper = code.helperFunction(
      `${callee.name}_${code.typeName(args[0].type)}`,
      type,
      { x: args[0].type },
      write,
    );
    return `${helper}(${code.list(args)})`;
  };
}

function shuffle(operator: string): Spelling<HlslCode> {
  return (code, { args: [value, lanes] }) =>
    `WaveReadLaneAt(${code.typedExactly(value)}, WaveGetLaneIndex() ${operator} ${
      code.expression(lanes, Precedence.Unary)
    })`;
}

/** The dialect has added a last argument for the old value, if that is wanted. */
function interlocked(operation: string): Spelling<HlslCode> {
  return (code: HlslCode, { args: [pointer, ...rest] }: BuiltinCall) => {
    const values = rest.map((value) => code.typedExactly(value)).join(", ");
    if (pointer.type.space !== "storage") return `Interlocked${operation}(${code.expression(pointer)}, ${values})`;
    const buffer = code.bufferOf(pointer);
    return `${buffer.name}.Interlocked${operation}(${buffer.offsetOf(pointer)}, ${values})`;
  };
}

// deno-fmt-ignore
export const SPELLINGS: Spellings<HlslCode> = {
  all: unless("all", (type) => type === ir.BOOL), any: unless("any", (type) => type === ir.BOOL),
  select: (code, { args: [no, yes, condition], type }, place) => {
    const isUntyped = type === ir.I32 && no.kind === "constant" && yes.kind === "constant";
    return isUntyped ? `int(${code.conditional(condition, yes, no, Precedence.Any)})` : code.conditional(condition, yes, no, place);
  },

  abs: unless("abs", (type) => type.scalar === ir.U32),
  acos: "acos", asin: "asin", atan: "atan", atan2: "atan2", ceil: "ceil", clamp: "clamp", cos: "cos",
  cosh: "cosh", cross: "cross", degrees: "degrees", determinant: "determinant", distance: "distance", dot: "dot",
  exp: "exp", exp2: "exp2", faceForward: "faceforward", floor: "floor", fma: "mad", fract: "frac",
  inverseSqrt: "rsqrt", length: "length", log: "log", log2: "log2", max: "max", min: "min", mix: "lerp",
  normalize: "normalize", pow: "pow", radians: "radians", reflect: "reflect", refract: "refract", round: "round",
  saturate: "saturate", sin: "sin", sinh: "sinh", smoothstep: "smoothstep", sqrt: "sqrt", step: "step", tan: "tan",
  tanh: "tanh", transpose: "transpose", trunc: "trunc",
  sign: converting("sign", ir.I32),
  quantizeToF16: (code, { args }) => `f16tof32(f32tof16(${code.list(args)}))`,
  acosh: LOWERED, asinh: LOWERED, atanh: LOWERED, frexp: LOWERED, ldexp: LOWERED, modf: LOWERED,

  countOneBits: converting("countbits", ir.U32, ir.U32),
  firstLeadingBit: converting("firstbithigh", ir.U32),
  firstTrailingBit: converting("firstbitlow", ir.U32, ir.U32),
  reverseBits: converting("reversebits", ir.U32, ir.U32),
  countLeadingZeros: LOWERED, countTrailingZeros: LOWERED, extractBits: LOWERED, insertBits: LOWERED,

  pack2x16float: formula((x) => `f32tof16(${x}.x) | (f32tof16(${x}.y) << 16u)`),
  unpack2x16float: formula((x) => `f16tof32(uint2(${x} & 0xffffu, ${x} >> 16u))`),
  dot4I8Packed: LOWERED, dot4U8Packed: LOWERED, pack2x16snorm: LOWERED, pack2x16unorm: LOWERED, pack4x8snorm: LOWERED,
  pack4x8unorm: LOWERED, pack4xI8: LOWERED, pack4xI8Clamp: LOWERED, pack4xU8: LOWERED, pack4xU8Clamp: LOWERED,
  unpack2x16snorm: LOWERED, unpack2x16unorm: LOWERED, unpack4x8snorm: LOWERED, unpack4x8unorm: LOWERED,
  unpack4xI8: LOWERED, unpack4xU8: LOWERED,

  arrayLength: (code, { args: [pointer] }) => code.bufferOf(pointer).arrayLength(),
  bufferArrayView: LOWERED, bufferLength: LOWERED, bufferView: LOWERED,

  dpdx: "ddx", dpdxCoarse: "ddx_coarse", dpdxFine: "ddx_fine", dpdy: "ddy", dpdyCoarse: "ddy_coarse",
  dpdyFine: "ddy_fine", fwidth: "fwidth", fwidthCoarse: "fwidth",
  fwidthFine: formula((x) => `abs(ddx_fine(${x})) + abs(ddy_fine(${x}))`),

  textureDimensions: query("dimensions"), textureNumLayers: query("layers"), textureNumLevels: query("levels"),
  textureNumSamples: query("samples"), textureLoad: loadTexel, textureStore: storeTexel,
  textureGather: sampling("Gather"), textureGatherCompare: sampling("GatherCmp"), textureSample: sampling("Sample"),
  textureSampleBias: sampling("SampleBias"), textureSampleCompare: sampling("SampleCmp"),
  textureSampleCompareLevel: sampling("SampleCmpLevelZero"), textureSampleGrad: sampling("SampleGrad"),
  textureSampleLevel: sampling("SampleLevel"), textureSampleBaseClampToEdge: LOWERED,

  atomicAdd: interlocked("Add"), atomicAnd: interlocked("And"), atomicExchange: interlocked("Exchange"),
  atomicCompareExchangeWeak: interlocked("CompareExchange"), atomicMax: interlocked("Max"),
  atomicMin: interlocked("Min"), atomicOr: interlocked("Or"), atomicXor: interlocked("Xor"),
  atomicLoad: LOWERED, atomicStore: LOWERED, atomicSub: LOWERED,

  storageBarrier: "DeviceMemoryBarrierWithGroupSync", textureBarrier: "DeviceMemoryBarrierWithGroupSync",
  workgroupBarrier: "GroupMemoryBarrierWithGroupSync", workgroupUniformLoad: LOWERED,

  subgroupAdd: exact("WaveActiveSum"), subgroupMul: exact("WaveActiveProduct"),
  subgroupMax: exact("WaveActiveMax"), subgroupMin: exact("WaveActiveMin"),
  subgroupAll: "WaveActiveAllTrue", subgroupAny: "WaveActiveAnyTrue",
  subgroupBallot: "WaveActiveBallot", subgroupElect: "WaveIsFirstLane",
  subgroupAnd: converting("WaveActiveBitAnd", ir.U32, ir.U32),
  subgroupOr: converting("WaveActiveBitOr", ir.U32, ir.U32),
  subgroupXor: converting("WaveActiveBitXor", ir.U32, ir.U32),
  subgroupBroadcast: exact("WaveReadLaneAt"), subgroupBroadcastFirst: exact("WaveReadLaneFirst"),
  subgroupExclusiveAdd: exact("WavePrefixSum"), subgroupExclusiveMul: exact("WavePrefixProduct"),
  subgroupInclusiveAdd: formula((x) => `WavePrefixSum(${x}) + ${x}`),
  subgroupInclusiveMul: formula((x) => `WavePrefixProduct(${x}) * ${x}`),
  subgroupShuffle: exact("WaveReadLaneAt"),
  subgroupShuffleDown: shuffle("+"), subgroupShuffleUp: shuffle("-"), subgroupShuffleXor: shuffle("^"),

  quadBroadcast: exact("QuadReadLaneAt"), quadSwapDiagonal: exact("QuadReadAcrossDiagonal"),
  quadSwapX: exact("QuadReadAcrossX"), quadSwapY: exact("QuadReadAcrossY"),
};
