import { type BuiltinCall, F32, type StructType } from "../../ir/mod.ts";
import type { Spelling, Spellings } from "../text/c-printer.ts";
import { Section } from "../text/document.ts";
import { Precedence } from "../text/precedence.ts";
import type { CodePrinter } from "./code.ts";
import * as textures from "./textures.ts";

type Spelled = Spelling<CodePrinter>;

/** The arguments between two texts. */
function within(before: string, after: string): Spelled {
  return (printer, { args }) => before + printer.list(args) + after;
}

function atomic(operation: string): Spelled {
  return (printer, { args: [pointer, ...values] }) => {
    const rest = values.map((value) => `${printer.expression(value)}, `).join("");
    const address = `&${printer.expression(pointer, Precedence.Unary)}`;
    return `atomic_${operation}_explicit(${address}, ${rest}memory_order_relaxed)`;
  };
}

function barrier(memory: string): Spelled {
  return () => `threadgroup_barrier(mem_flags::mem_${memory})`;
}

/** Calls a helper that fills in the struct which a builtin returns. `lines` is given the names of its two members. */
function fillingResult(
  printer: CodePrinter,
  { callee, args, type }: BuiltinCall,
  parameters: readonly string[],
  lines: (first: string, second: string) => readonly string[],
): string {
  const { out } = printer;
  const struct = printer.typeName(type);
  const define = (name: string): void => {
    const [first, second] = (type as StructType).members.map((member) => `result.${printer.memberName(type, member)}`);
    out.open(
      `static ${struct} ${name}(${args.map((arg, i) => printer.declarator(arg.type, parameters[i])).join(", ")})`,
    );
    for (const line of [`${struct} result = {};`, ...lines(first, second), "return result;"]) out.line(line);
    out.close();
  };
  const wanted = type.name.replace(/^__|_result/g, "");
  return `${printer.helper(wanted, define, Section.Helpers, callee.name + args[0].type.name)}(${printer.list(args)})`;
}

function splitting(name: string): Spelled {
  return (printer, call) =>
    fillingResult(printer, call, ["value"], (fraction, rest) => [`${fraction} = ${name}(value, ${rest});`]);
}

const compareExchange: Spelled = (printer, call) =>
  fillingResult(printer, call, ["object", "expected", "value"], (old, exchanged) => [
    `${old} = expected;`,
    `${exchanged} = atomic_compare_exchange_weak_explicit(`,
    `    &object, &${old}, value, memory_order_relaxed, memory_order_relaxed);`,
  ]);

/** A builtin without a spelling is replaced by the dialect or by a polyfill. */
// deno-fmt-ignore
export const SPELLINGS: Spellings<CodePrinter> = {
  all: "all", any: "any", select: "select",

  abs: "abs", acos: "acos", acosh: "acosh", asin: "asin", asinh: "asinh", atan: "atan", atan2: "atan2", atanh: "atanh",
  ceil: "ceil", clamp: "clamp", cos: "cos", cosh: "cosh", cross: "cross", degrees: undefined,
  determinant: "determinant", distance: "distance", dot: "dot", exp: "exp", exp2: "exp2", faceForward: "faceforward",
  floor: "floor", fma: "fma", fract: "fract", frexp: splitting("frexp"), inverseSqrt: "rsqrt", ldexp: "ldexp",
  length: "length", log: "log", log2: "log2", max: "max", min: "min", mix: "mix", modf: splitting("modf"),
  normalize: "normalize", pow: "powr", quantizeToF16: undefined, radians: undefined, reflect: "reflect",
  refract: "refract", round: "rint", saturate: "saturate", sign: "sign", sin: "sin", sinh: "sinh",
  smoothstep: "smoothstep", sqrt: "sqrt", step: "step", tan: "tan", transpose: "transpose", trunc: "trunc",
  // The fast one overflows on large arguments.
  tanh: (printer, { args, type }) => `${type.scalar === F32 ? "metal::precise::" : ""}tanh(${printer.list(args)})`,

  countLeadingZeros: "clz", countOneBits: "popcount", countTrailingZeros: "ctz", extractBits: "extract_bits",
  firstLeadingBit: undefined, firstTrailingBit: undefined, insertBits: "insert_bits", reverseBits: "reverse_bits",

  dot4I8Packed: undefined, dot4U8Packed: undefined,
  pack2x16float: within("as_type<uint>(half2(", "))"), unpack2x16float: within("float2(as_type<half2>(", "))"),
  pack2x16snorm: "pack_float_to_snorm2x16", unpack2x16snorm: "unpack_snorm2x16_to_float",
  pack2x16unorm: "pack_float_to_unorm2x16", unpack2x16unorm: "unpack_unorm2x16_to_float",
  pack4x8snorm: "pack_float_to_snorm4x8", unpack4x8snorm: "unpack_snorm4x8_to_float",
  pack4x8unorm: "pack_float_to_unorm4x8", unpack4x8unorm: "unpack_unorm4x8_to_float",
  pack4xI8: undefined, pack4xI8Clamp: undefined, unpack4xI8: undefined,
  pack4xU8: undefined, pack4xU8Clamp: undefined, unpack4xU8: undefined,

  arrayLength: undefined, bufferArrayView: undefined, bufferLength: undefined, bufferView: undefined,

  dpdx: "dfdx", dpdxCoarse: "dfdx", dpdxFine: "dfdx", dpdy: "dfdy", dpdyCoarse: "dfdy", dpdyFine: "dfdy",
  fwidth: "fwidth", fwidthCoarse: "fwidth", fwidthFine: "fwidth",

  textureDimensions: textures.dimensions,
  textureNumLayers: textures.query("get_array_size"),
  textureNumLevels: textures.query("get_num_mip_levels"),
  textureNumSamples: textures.query("get_num_samples"),
  textureGather: textures.sampling("gather"),
  textureGatherCompare: textures.sampling("gather_compare"),
  textureLoad: textures.access("read"),
  textureSample: textures.sampling("sample"),
  textureSampleBaseClampToEdge: undefined,
  textureSampleBias: textures.sampling("sample"),
  textureSampleCompare: textures.sampling("sample_compare"),
  textureSampleCompareLevel: textures.sampling("sample_compare"),
  textureSampleGrad: textures.sampling("sample"),
  textureSampleLevel: textures.sampling("sample"),
  textureStore: textures.access("write"),

  atomicAdd: atomic("fetch_add"), atomicAnd: atomic("fetch_and"), atomicCompareExchangeWeak: compareExchange,
  atomicExchange: atomic("exchange"), atomicLoad: atomic("load"), atomicMax: atomic("fetch_max"),
  atomicMin: atomic("fetch_min"), atomicOr: atomic("fetch_or"), atomicStore: atomic("store"),
  atomicSub: atomic("fetch_sub"), atomicXor: atomic("fetch_xor"),

  storageBarrier: barrier("device"), textureBarrier: barrier("texture"), workgroupBarrier: barrier("threadgroup"),
  workgroupUniformLoad: undefined,

  subgroupAdd: "simd_sum", subgroupAll: "simd_all", subgroupAnd: "simd_and", subgroupAny: "simd_any",
  subgroupBallot: within("uint4(as_type<uint2>(simd_vote::vote_t(simd_ballot(", "))), 0u, 0u)"),
  subgroupBroadcast: "simd_broadcast", subgroupBroadcastFirst: "simd_broadcast_first", subgroupElect: "simd_is_first",
  subgroupExclusiveAdd: "simd_prefix_exclusive_sum", subgroupExclusiveMul: "simd_prefix_exclusive_product",
  subgroupInclusiveAdd: "simd_prefix_inclusive_sum", subgroupInclusiveMul: "simd_prefix_inclusive_product",
  subgroupMax: "simd_max", subgroupMin: "simd_min", subgroupMul: "simd_product", subgroupOr: "simd_or",
  subgroupShuffle: "simd_shuffle", subgroupShuffleDown: "simd_shuffle_down", subgroupShuffleUp: "simd_shuffle_up",
  subgroupShuffleXor: "simd_shuffle_xor", subgroupXor: "simd_xor",

  quadBroadcast: "quad_broadcast", quadSwapX: within("quad_shuffle_xor(", ", 1)"),
  quadSwapY: within("quad_shuffle_xor(", ", 2)"), quadSwapDiagonal: within("quad_shuffle_xor(", ", 3)"),
};
