import * as ir from "../../ir/mod.ts";
import { type BuiltinCall, F16, F32, I32, type Type, U32 } from "../../ir/mod.ts";
import { number, op, typeTag } from "../../semantics/build.ts";
import type { Spellings } from "../text/c-printer.ts";
import { Precedence } from "../text/precedence.ts";
import type { GlslPrinter } from "./printer.ts";
import * as textures from "./textures.ts";

type Writer = (printer: GlslPrinter, call: BuiltinCall, place: Precedence) => string;

/** The same bits as another type. */
export function bitcast(printer: GlslPrinter, to: Type, from: Type, text: string): string {
  const [source, target] = [from.scalar!, to.scalar!];
  if (source === target) return text;
  if (source === F16 || target === F16) {
    const words = ir.shapedLike(U32, to.size / 4);
    if (target === F16) return unpackHalves(printer, words, bitcast(printer, words, from, text));
    return bitcast(printer, to, words, packHalves(printer, words, text));
  }
  if (source === F32) return `floatBitsTo${target === U32 ? "Uint" : "Int"}(${text})`;
  return `${target === F32 ? `${source === U32 ? "uint" : "int"}BitsToFloat` : printer.typeName(to)}(${text})`;
}

function packHalves(printer: GlslPrinter, words: Type, text: string): string {
  if (words === U32) return `packFloat2x16(${text})`;
  const body = "return uvec2(packFloat2x16(halves.xy), packFloat2x16(halves.zw));";
  return `${printer.textHelper("pack_halves", "uvec2", "f16vec4 halves", body)}(${text})`;
}

function unpackHalves(printer: GlslPrinter, words: Type, text: string): string {
  const result = printer.typeName(ir.vectorOf(F16, words.size / 2));
  if (words === U32) return `unpackFloat2x16(${text})`;
  const body = "return f16vec4(unpackFloat2x16(words.x), unpackFloat2x16(words.y));";
  return `${printer.textHelper("unpack_halves", result, "uvec2 words", body)}(${text})`;
}

/** Calls a helper that takes the one argument of the call as `x`, and returns its type. */
function viaHelper(printer: GlslPrinter, { callee, type, args }: BuiltinCall, ...body: string[]): string {
  const parameter = printer.declarator(args[0].type, "x");
  const name = `${callee.name}_${typeTag(args[0].type)}`;
  return `${printer.textHelper(name, printer.typeName(type), parameter, ...body)}(${printer.expression(args[0])})`;
}

/** For a function whose result is less than `highp`, which would drag down the arithmetic around it. */
function widened(name: string): Writer {
  return (printer, call) => {
    const result = (argument: string): string =>
      call.type.scalar === U32 ? `${printer.typeName(call.type)}(${name}(${argument}))` : `${name}(${argument})`;
    const isMeant = call.precision !== undefined;
    return isMeant ? result(printer.expression(call.args[0])) : viaHelper(printer, call, `return ${result("x")};`);
  };
}

const quantizeToF16: Writer = (printer, call) => {
  const rounded = (x: string): string => `unpackHalf2x16(packHalf2x16(vec2(${x}))).x`;
  const { type } = call;
  const components = [..."xyzw".slice(0, type.count)].map((component) => rounded(`x.${component}`));
  const value = type === F32 ? rounded("x") : `${printer.typeName(type)}(${components.join(", ")})`;
  return viaHelper(printer, call, `return ${value};`);
};

/** `frexp` and `modf` give their second result through an argument. */
const withOutArgument: Writer = (printer, call) => {
  const { type, callee } = call;
  const [first, second] = type.members!.map((member) => `result.${printer.memberName(type, member)}`);
  const declaration = `${printer.declarator(type, "result")};`;
  return viaHelper(printer, call, declaration, `${first} = ${callee.name}(x, ${second});`, "return result;");
};

const select: Writer = (printer, { args }, place) =>
  args[2].type === ir.BOOL ? printer.conditional(args[2], args[1], args[0], place) : `mix(${printer.list(args)})`;

/** For a function that GLSL lacks for the types on which it does nothing. */
function unless(isIdentity: (type: Type) => boolean): Writer {
  return (printer, { callee, args }, place) =>
    isIdentity(args[0].type) ? printer.expression(args[0], place) : `${callee.name}(${printer.list(args)})`;
}

/** The offset and the count of a bit field are signed. */
function bitField(name: string): Writer {
  return (printer, { args }) => {
    const [offset, count] = args.slice(-2).map((argument) => printer.converted(I32, argument));
    return `${name}(${printer.list(args.slice(0, -2))}, ${offset}, ${count})`;
  };
}

const compareExchange: Writer = (printer, { type, args }) => {
  const [result, scalar] = [printer.typeName(type), printer.typeName(args[1].type)];
  const parameters = `${scalar} old, ${scalar} expected`;
  const helper = printer.textHelper("exchange_result", result, parameters, `return ${result}(old, old == expected);`);
  return `${helper}(atomicCompSwap(${printer.list(args)}), ${printer.expression(args[1])})`;
};

/** `barrier` orders only workgroup memory. */
function barrierAfter(printer: GlslPrinter, { callee }: BuiltinCall, memoryBarrier: string): string {
  return `${printer.textHelper(callee.name, "void", "", `${memoryBarrier}();`, "barrier();")}()`;
}

/** `group` ends the name of the function's extension. A lane is always unsigned. */
function subgroup(group: string, name?: string): Writer {
  return (printer, call) => {
    const { callee, args: [value, lane] } = call;
    printer.profile.require310(call, `'${callee.name}'`);
    printer.profile.enable(`KHR_shader_subgroup_${group}`);
    if (call.type.scalar === F16) printer.profile.enable("EXT_shader_subgroup_extended_types_float16");
    const rest = lane === undefined ? "" : `, ${printer.converted(U32, lane)}`;
    return `${name ?? callee.name}(${value === undefined ? "" : printer.expression(value)}${rest})`;
  };
}

const ARITHMETIC = subgroup("arithmetic");

/** Those without a spelling have been replaced by `lowerForC`. */
export const SPELLINGS: Spellings<GlslPrinter> = {
  all: unless((type) => type === ir.BOOL),
  any: unless((type) => type === ir.BOOL),
  select,

  abs: unless((type) => type.scalar === U32),
  acos: "acos",
  acosh: "acosh",
  asin: "asin",
  asinh: "asinh",
  atan: "atan",
  atan2: "atan",
  atanh: "atanh",
  ceil: "ceil",
  clamp: "clamp",
  cos: "cos",
  cosh: "cosh",
  cross: "cross",
  degrees: "degrees",
  determinant: "determinant",
  distance: "distance",
  dot: "dot",
  exp: "exp",
  exp2: "exp2",
  faceForward: "faceforward",
  floor: "floor",
  fma: (printer, { args: [a, b, c] }, place) => printer.expression(op(op(a, "*", b), "+", c), place),
  fract: "fract",
  frexp: withOutArgument,
  inverseSqrt: "inversesqrt",
  ldexp: "ldexp",
  length: "length",
  log: "log",
  log2: "log2",
  max: "max",
  min: "min",
  mix: "mix",
  modf: withOutArgument,
  normalize: "normalize",
  pow: "pow",
  quantizeToF16,
  radians: "radians",
  reflect: "reflect",
  refract: "refract",
  round: "roundEven",
  saturate: (printer, { type, args }) =>
    `clamp(${printer.list([args[0], number(type.scalar!, 0), number(type.scalar!, 1)])})`,
  sign: "sign",
  sin: "sin",
  sinh: "sinh",
  smoothstep: "smoothstep",
  sqrt: "sqrt",
  step: "step",
  tan: "tan",
  tanh: "tanh",
  transpose: "transpose",
  trunc: "trunc",

  countLeadingZeros: undefined,
  countOneBits: widened("bitCount"),
  countTrailingZeros: undefined,
  extractBits: bitField("bitfieldExtract"),
  firstLeadingBit: widened("findMSB"),
  firstTrailingBit: widened("findLSB"),
  insertBits: bitField("bitfieldInsert"),
  reverseBits: "bitfieldReverse",

  dot4I8Packed: undefined,
  dot4U8Packed: undefined,

  pack2x16float: "packHalf2x16",
  pack2x16snorm: "packSnorm2x16",
  pack2x16unorm: "packUnorm2x16",
  pack4x8snorm: "packSnorm4x8",
  pack4x8unorm: "packUnorm4x8",
  pack4xI8: undefined,
  pack4xI8Clamp: undefined,
  pack4xU8: undefined,
  pack4xU8Clamp: undefined,
  unpack2x16float: widened("unpackHalf2x16"),
  unpack2x16snorm: "unpackSnorm2x16",
  unpack2x16unorm: "unpackUnorm2x16",
  unpack4x8snorm: "unpackSnorm4x8",
  unpack4x8unorm: "unpackUnorm4x8",
  unpack4xI8: undefined,
  unpack4xU8: undefined,

  arrayLength: (printer, { args }) => `uint(${printer.expression(args[0], Precedence.Postfix)}.length())`,
  bufferArrayView: undefined,
  bufferLength: undefined,
  bufferView: undefined,

  dpdx: "dFdx",
  dpdxCoarse: "dFdx",
  dpdxFine: "dFdx",
  dpdy: "dFdy",
  dpdyCoarse: "dFdy",
  dpdyFine: "dFdy",
  fwidth: "fwidth",
  fwidthCoarse: "fwidth",
  fwidthFine: "fwidth",

  textureDimensions: textures.size,
  textureNumLayers: textures.size,
  textureNumLevels: textures.count("levels"),
  textureNumSamples: textures.count("samples"),

  textureGather: textures.gather,
  textureGatherCompare: textures.gather,
  textureLoad: textures.load,
  textureSample: textures.sample,
  textureSampleBaseClampToEdge: undefined,
  textureSampleBias: textures.sample,
  textureSampleCompare: textures.sampleCompare,
  textureSampleCompareLevel: textures.sampleCompare,
  textureSampleGrad: textures.sample,
  textureSampleLevel: textures.sample,
  textureStore: textures.store,

  atomicAdd: "atomicAdd",
  atomicAnd: "atomicAnd",
  atomicCompareExchangeWeak: compareExchange,
  atomicExchange: "atomicExchange",
  atomicLoad: (printer, { type, args }) => `atomicOr(${printer.list(args)}, ${type === U32 ? "0u" : "0"})`,
  atomicMax: "atomicMax",
  atomicMin: "atomicMin",
  atomicOr: "atomicOr",
  atomicStore: "atomicExchange",
  atomicSub: (printer, { args }) =>
    `atomicAdd(${printer.expression(args[0])}, ${printer.prefix("-", args[1], Precedence.Any)})`,
  atomicXor: "atomicXor",

  storageBarrier: (printer, call) => {
    printer.sharesBuffers = true;
    return barrierAfter(printer, call, "memoryBarrierBuffer");
  },
  textureBarrier: (printer, call) => {
    printer.samplers.areCoherent = true;
    return barrierAfter(printer, call, "memoryBarrierImage");
  },
  workgroupBarrier: "barrier",
  workgroupUniformLoad: undefined,

  subgroupAdd: ARITHMETIC,
  subgroupAll: subgroup("vote"),
  subgroupAnd: ARITHMETIC,
  subgroupAny: subgroup("vote"),
  subgroupBallot: subgroup("ballot"),
  subgroupBroadcast: subgroup("ballot"),
  subgroupBroadcastFirst: subgroup("ballot"),
  subgroupElect: subgroup("basic"),
  subgroupExclusiveAdd: ARITHMETIC,
  subgroupExclusiveMul: ARITHMETIC,
  subgroupInclusiveAdd: ARITHMETIC,
  subgroupInclusiveMul: ARITHMETIC,
  subgroupMax: ARITHMETIC,
  subgroupMin: ARITHMETIC,
  subgroupMul: ARITHMETIC,
  subgroupOr: ARITHMETIC,
  subgroupShuffle: subgroup("shuffle"),
  subgroupShuffleDown: subgroup("shuffle_relative"),
  subgroupShuffleUp: subgroup("shuffle_relative"),
  subgroupShuffleXor: subgroup("shuffle"),
  subgroupXor: ARITHMETIC,

  quadBroadcast: subgroup("quad", "subgroupQuadBroadcast"),
  quadSwapDiagonal: subgroup("quad", "subgroupQuadSwapDiagonal"),
  quadSwapX: subgroup("quad", "subgroupQuadSwapHorizontal"),
  quadSwapY: subgroup("quad", "subgroupQuadSwapVertical"),
};
