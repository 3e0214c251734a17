import type { BuiltinCall } from "../../ir/mod.ts";
import type { BuiltinName } from "../../semantics/builtins/table.ts";
import * as bits from "./builtins-bits.ts";
import * as math from "./builtins-math.ts";
import * as sharing from "./builtins-sharing.ts";
import { atomic, group, reduce, Scan } from "./builtins-sharing.ts";
import * as textures from "./builtins-textures.ts";
import { writeExpression } from "./expressions.ts";
import { writeInstruction } from "./inline.ts";
import { lengthOf } from "./memory.ts";
import { byFamily, forType } from "./operators.ts";
import { Capability, Glsl, Op } from "./vocabulary.ts";
import type { Writer } from "./writer.ts";

/** Writes a call whose arguments have been evaluated, and gives its result, or 0 if it has none. */
export type BuiltinWriter = (writer: Writer, call: BuiltinCall, args: readonly number[]) => number;

export function writeBuiltinCall(writer: Writer, call: BuiltinCall): number {
  if (call.callee.instruction !== undefined) return writeInstruction(writer, call, call.callee.instruction);
  const args: number[] = [];
  for (let i = 0; i < call.args.length; i++) args.push(writeExpression(writer, call.args[i]));
  return (writers ??= makeWriters())[call.callee.name](writer, call, args);
}

function glsl(float: Glsl, sint = float, uint = sint): BuiltinWriter {
  const instructions = byFamily(float, sint, uint);
  return (writer, call, args) =>
    writer.glsl(forType(instructions, call.args[0].type), call.type, args[0], args[1], args[2]);
}

function core(op: Op, capability?: Capability): BuiltinWriter {
  return (writer, { type }, args) => {
    if (capability !== undefined) writer.builder.capabilities.add(capability);
    return writer.listOp(op, type, args);
  };
}

function lowered(): never {
  throw new Error("a buffer is lowered before it is written");
}

let writers: Readonly<Record<BuiltinName, BuiltinWriter>> | undefined;

function makeWriters(): Readonly<Record<BuiltinName, BuiltinWriter>> {
  return {
    all: math.vote(Op.All),
    any: math.vote(Op.Any),
    select: math.select,

    abs: math.abs,
    acos: glsl(Glsl.Acos),
    acosh: glsl(Glsl.Acosh),
    asin: glsl(Glsl.Asin),
    asinh: glsl(Glsl.Asinh),
    atan: glsl(Glsl.Atan),
    atan2: glsl(Glsl.Atan2),
    atanh: glsl(Glsl.Atanh),
    ceil: glsl(Glsl.Ceil),
    clamp: math.clamp,
    cos: glsl(Glsl.Cos),
    cosh: glsl(Glsl.Cosh),
    cross: glsl(Glsl.Cross),
    degrees: glsl(Glsl.Degrees),
    determinant: glsl(Glsl.Determinant),
    distance: glsl(Glsl.Distance),
    dot: (writer, call, args) => math.dot(writer, call.args[0].type, args[0], args[1]),
    exp: glsl(Glsl.Exp),
    exp2: glsl(Glsl.Exp2),
    faceForward: glsl(Glsl.FaceForward),
    floor: glsl(Glsl.Floor),
    fma: glsl(Glsl.Fma),
    fract: glsl(Glsl.Fract),
    frexp: glsl(Glsl.FrexpStruct),
    inverseSqrt: glsl(Glsl.InverseSqrt),
    ldexp: glsl(Glsl.Ldexp),
    length: glsl(Glsl.Length),
    log: glsl(Glsl.Log),
    log2: glsl(Glsl.Log2),
    max: glsl(Glsl.FMax, Glsl.SMax, Glsl.UMax),
    min: glsl(Glsl.FMin, Glsl.SMin, Glsl.UMin),
    mix: math.mix,
    modf: glsl(Glsl.ModfStruct),
    normalize: glsl(Glsl.Normalize),
    pow: glsl(Glsl.Pow),
    quantizeToF16: core(Op.QuantizeToF16),
    radians: glsl(Glsl.Radians),
    reflect: glsl(Glsl.Reflect),
    refract: glsl(Glsl.Refract),
    round: glsl(Glsl.RoundEven),
    saturate: (writer, { type }, args) => math.saturate(writer, type, args[0]),
    sign: glsl(Glsl.FSign, Glsl.SSign),
    sin: glsl(Glsl.Sin),
    sinh: glsl(Glsl.Sinh),
    smoothstep: math.smoothstep,
    sqrt: glsl(Glsl.Sqrt),
    step: glsl(Glsl.Step),
    tan: glsl(Glsl.Tan),
    tanh: glsl(Glsl.Tanh),
    transpose: core(Op.Transpose),
    trunc: glsl(Glsl.Trunc),

    countLeadingZeros: bits.countLeadingZeros,
    countOneBits: core(Op.BitCount),
    countTrailingZeros: bits.countTrailingZeros,
    extractBits: bits.bitField(Op.BitFieldSExtract, Op.BitFieldUExtract),
    firstLeadingBit: glsl(Glsl.FindSMsb, Glsl.FindSMsb, Glsl.FindUMsb),
    firstTrailingBit: glsl(Glsl.FindILsb),
    insertBits: bits.bitField(Op.BitFieldInsert, Op.BitFieldInsert),
    reverseBits: core(Op.BitReverse),

    dot4I8Packed: bits.dotPacked,
    dot4U8Packed: bits.dotPacked,

    pack2x16float: glsl(Glsl.PackHalf2x16),
    pack2x16snorm: glsl(Glsl.PackSnorm2x16),
    pack2x16unorm: glsl(Glsl.PackUnorm2x16),
    pack4x8snorm: glsl(Glsl.PackSnorm4x8),
    pack4x8unorm: glsl(Glsl.PackUnorm4x8),
    pack4xI8: bits.packBytes(),
    pack4xI8Clamp: bits.packBytes([Glsl.SClamp, -128, 127]),
    pack4xU8: bits.packBytes(),
    pack4xU8Clamp: bits.packBytes([Glsl.UClamp, 0, 255]),
    unpack2x16float: glsl(Glsl.UnpackHalf2x16),
    unpack2x16snorm: glsl(Glsl.UnpackSnorm2x16),
    unpack2x16unorm: glsl(Glsl.UnpackUnorm2x16),
    unpack4x8snorm: glsl(Glsl.UnpackSnorm4x8),
    unpack4x8unorm: glsl(Glsl.UnpackUnorm4x8),
    unpack4xI8: bits.unpackBytes,
    unpack4xU8: bits.unpackBytes,

    arrayLength: (writer, call) => lengthOf(writer, call.args[0]),
    bufferArrayView: lowered,
    bufferLength: lowered,
    bufferView: lowered,

    dpdx: core(Op.DPdx),
    dpdxCoarse: core(Op.DPdxCoarse, Capability.DerivativeControl),
    dpdxFine: core(Op.DPdxFine, Capability.DerivativeControl),
    dpdy: core(Op.DPdy),
    dpdyCoarse: core(Op.DPdyCoarse, Capability.DerivativeControl),
    dpdyFine: core(Op.DPdyFine, Capability.DerivativeControl),
    fwidth: core(Op.Fwidth),
    fwidthCoarse: core(Op.FwidthCoarse, Capability.DerivativeControl),
    fwidthFine: core(Op.FwidthFine, Capability.DerivativeControl),

    textureDimensions: textures.dimensions,
    textureNumLayers: textures.layerCount,
    textureNumLevels: core(Op.ImageQueryLevels, Capability.ImageQuery),
    textureNumSamples: core(Op.ImageQuerySamples, Capability.ImageQuery),

    textureGather: textures.sample(Op.ImageGather),
    textureGatherCompare: textures.sample(Op.ImageDrefGather),
    textureLoad: textures.load,
    textureSample: textures.sample(Op.ImageSampleImplicitLod),
    textureSampleBaseClampToEdge: textures.sampleWithinEdges,
    textureSampleBias: textures.sample(Op.ImageSampleImplicitLod),
    textureSampleCompare: textures.sample(Op.ImageSampleDrefImplicitLod),
    textureSampleCompareLevel: textures.sample(Op.ImageSampleDrefExplicitLod),
    textureSampleGrad: textures.sample(Op.ImageSampleExplicitLod),
    textureSampleLevel: textures.sample(Op.ImageSampleExplicitLod),
    textureStore: textures.store,

    atomicAdd: atomic(Op.AtomicIAdd),
    atomicAnd: atomic(Op.AtomicAnd),
    atomicCompareExchangeWeak: sharing.compareExchange,
    atomicExchange: atomic(Op.AtomicExchange),
    atomicLoad: atomic(Op.AtomicLoad),
    atomicMax: atomic(Op.AtomicSMax, Op.AtomicUMax),
    atomicMin: atomic(Op.AtomicSMin, Op.AtomicUMin),
    atomicOr: atomic(Op.AtomicOr),
    atomicStore: sharing.atomicStore,
    atomicSub: atomic(Op.AtomicISub),
    atomicXor: atomic(Op.AtomicXor),

    storageBarrier: (writer) => sharing.barrier(writer, "storage"),
    textureBarrier: (writer) => sharing.barrier(writer, "handle"),
    workgroupBarrier: (writer) => sharing.barrier(writer, "workgroup"),
    workgroupUniformLoad: sharing.uniformLoad,

    subgroupAdd: reduce(Scan.Whole, Op.GroupNonUniformFAdd, Op.GroupNonUniformIAdd),
    subgroupAll: group(Op.GroupNonUniformAll, Capability.GroupNonUniformVote),
    subgroupAnd: reduce(Scan.Whole, Op.GroupNonUniformBitwiseAnd),
    subgroupAny: group(Op.GroupNonUniformAny, Capability.GroupNonUniformVote),
    subgroupBallot: group(Op.GroupNonUniformBallot, Capability.GroupNonUniformBallot),
    subgroupBroadcast: group(Op.GroupNonUniformBroadcast, Capability.GroupNonUniformBallot),
    subgroupBroadcastFirst: group(Op.GroupNonUniformBroadcastFirst, Capability.GroupNonUniformBallot),
    subgroupElect: group(Op.GroupNonUniformElect, Capability.GroupNonUniform),
    subgroupExclusiveAdd: reduce(Scan.Exclusive, Op.GroupNonUniformFAdd, Op.GroupNonUniformIAdd),
    subgroupExclusiveMul: reduce(Scan.Exclusive, Op.GroupNonUniformFMul, Op.GroupNonUniformIMul),
    subgroupInclusiveAdd: reduce(Scan.Inclusive, Op.GroupNonUniformFAdd, Op.GroupNonUniformIAdd),
    subgroupInclusiveMul: reduce(Scan.Inclusive, Op.GroupNonUniformFMul, Op.GroupNonUniformIMul),
    subgroupMax: reduce(Scan.Whole, Op.GroupNonUniformFMax, Op.GroupNonUniformSMax, Op.GroupNonUniformUMax),
    subgroupMin: reduce(Scan.Whole, Op.GroupNonUniformFMin, Op.GroupNonUniformSMin, Op.GroupNonUniformUMin),
    subgroupMul: reduce(Scan.Whole, Op.GroupNonUniformFMul, Op.GroupNonUniformIMul),
    subgroupOr: reduce(Scan.Whole, Op.GroupNonUniformBitwiseOr),
    subgroupShuffle: group(Op.GroupNonUniformShuffle, Capability.GroupNonUniformShuffle),
    subgroupShuffleDown: group(Op.GroupNonUniformShuffleDown, Capability.GroupNonUniformShuffleRelative),
    subgroupShuffleUp: group(Op.GroupNonUniformShuffleUp, Capability.GroupNonUniformShuffleRelative),
    subgroupShuffleXor: group(Op.GroupNonUniformShuffleXor, Capability.GroupNonUniformShuffle),
    subgroupXor: reduce(Scan.Whole, Op.GroupNonUniformBitwiseXor),

    quadBroadcast: group(Op.GroupNonUniformQuadBroadcast, Capability.GroupNonUniformQuad),
    quadSwapDiagonal: sharing.quadSwap(2),
    quadSwapX: sharing.quadSwap(0),
    quadSwapY: sharing.quadSwap(1),
  };
}
