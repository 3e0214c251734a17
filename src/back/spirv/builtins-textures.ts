import { BOOL, type BuiltinCall, coordinateCount, F32, shapedLike, U32, vectorOf } from "../../ir/mod.ts";
import type { ScalarType, TextureType, Type } from "../../ir/mod.ts";
import { byRole, type Role, textureOfCall } from "../../semantics/builtins/textures.ts";
import type { BuiltinWriter } from "./builtins.ts";
import { convert } from "./conversions.ts";
import { IMAGE_FORMATS, UNKNOWN_FORMAT } from "./image-formats.ts";
import { Capability, Glsl, ImageOperand, Op } from "./vocabulary.ts";
import type { Writer } from "./writer.ts";

/** The bias that WGSL allows. */
const LOWEST_BIAS = -16;
const HIGHEST_BIAS = 15.99;

/** The evaluated arguments of a call, by their roles. */
class TextureCall {
  readonly texture: TextureType;
  readonly ids: Partial<Record<Role, number>>;
  readonly hasLevels: boolean;

  constructor(readonly writer: Writer, readonly call: BuiltinCall, readonly args: readonly number[]) {
    this.texture = textureOfCall(call.args);
    this.ids = byRole(call, args);
    this.hasLevels = this.texture.family !== "storage" && !this.texture.multisampled;
  }

  /** An argument, converted to another scalar type. */
  as(scalar: ScalarType, id: number): number {
    const { type } = this.call.args[this.args.indexOf(id)];
    return convert(this.writer, id, type, shapedLike(scalar, type.count));
  }

  /** Of the coordinates, with the layer as their last component. */
  pointType(scalar: ScalarType): Type {
    return shapedLike(scalar, coordinateCount(this.texture) + Number(this.texture.arrayed));
  }

  point(scalar: ScalarType): number {
    const { coords, layer } = this.ids;
    const point = this.as(scalar, coords!);
    if (layer === undefined) return point;
    return this.writer.op(Op.CompositeConstruct, this.pointType(scalar), point, this.as(scalar, layer));
  }

  /** A level or a sample, kept below the count that `query` gives. */
  below(query: Op, id: number): number {
    const { writer } = this;
    const node = this.call.args[this.args.indexOf(id)];
    if (!writer.guarded || node.kind === "constant" && node.value === 0) return id;
    return this.clamp(U32, id, this.#query(query, U32));
  }

  clamp(type: Type, value: number, count: number): number {
    const { writer } = this;
    return writer.glsl(Glsl.UMin, type, value, writer.op(Op.ISub, type, count, writer.constants.filled(type, 1)));
  }

  /** The level to read, for a texture that has levels. */
  level(): number | undefined {
    if (!this.hasLevels) return undefined;
    const { level } = this.ids;
    return level === undefined ? this.writer.constants.u32(0) : this.below(Op.ImageQueryLevels, level);
  }

  /** With the number of layers as its last component. A cube has the size of one face. */
  sizeType(): Type {
    const { texture } = this;
    return shapedLike(U32, (texture.dimension === "cube" ? 2 : coordinateCount(texture)) + Number(texture.arrayed));
  }

  size(level: number | undefined): number {
    return this.#query(level === undefined ? Op.ImageQuerySize : Op.ImageQuerySizeLod, this.sizeType(), level);
  }

  #query(op: Op, type: Type, level?: number): number {
    this.writer.builder.capabilities.add(Capability.ImageQuery);
    return this.writer.op(op, type, this.ids.texture, level);
  }

  sampledImage(): number {
    const { writer, ids } = this;
    const type = writer.builder.sharedType(Op.TypeSampledImage, writer.types.of(this.texture));
    const id = writer.typedOp(Op.SampledImage, type, ids.texture, ids.sampler);
    return writer.divergent === undefined ? id : writer.inheritDivergence(id, [ids.texture!, ids.sampler!]);
  }

  /** Reads four components, of which a depth texture has just the first. */
  read(op: Op, operands: readonly number[]): number {
    const { writer, call } = this;
    const texel = writer.listOp(op, vectorOf(this.texture.element, 4), operands);
    return call.type.kind === "scalar" ? writer.extract(call.type, texel, 0) : texel;
  }

  requireIfFormatless(capability: Capability): void {
    if (IMAGE_FORMATS[this.texture.format!][0] === UNKNOWN_FORMAT) this.writer.builder.capabilities.add(capability);
  }
}

export function dimensions(writer: Writer, call: BuiltinCall, args: readonly number[]): number {
  const access = new TextureCall(writer, call, args);
  const size = access.size(access.level());
  return access.texture.arrayed ? writer.op(Op.VectorShuffle, call.type, size, size, 0, 1) : size;
}

export function layerCount(writer: Writer, call: BuiltinCall, args: readonly number[]): number {
  const access = new TextureCall(writer, call, args);
  return writer.extract(U32, access.size(access.level()), access.sizeType().count - 1);
}

export function load(writer: Writer, call: BuiltinCall, args: readonly number[]): number {
  const access = new TextureCall(writer, call, args);
  const { texture, sample } = access.ids;
  const level = access.level();
  let point = access.point(U32);
  if (writer.guarded) point = access.clamp(access.sizeType(), point, access.size(level));
  if (level !== undefined) return access.read(Op.ImageFetch, [texture!, point, ImageOperand.Lod, level]);
  if (sample !== undefined) {
    return access.read(Op.ImageFetch, [
      texture!,
      point,
      ImageOperand.Sample,
      access.below(Op.ImageQuerySamples, sample),
    ]);
  }
  access.requireIfFormatless(Capability.StorageImageReadWithoutFormat);
  return access.read(Op.ImageRead, [texture!, point]);
}

/** A store outside the texture is dropped. */
export function store(writer: Writer, call: BuiltinCall, args: readonly number[]): number {
  const access = new TextureCall(writer, call, args);
  const point = access.point(U32);
  const merge = writer.guarded ? writer.newId() : undefined;
  if (merge !== undefined) {
    const flags = access.pointType(BOOL);
    const isInside = writer.op(Op.ULessThan, flags, point, access.size(undefined));
    writer.beginIf(flags === BOOL ? isInside : writer.op(Op.All, BOOL, isInside), merge);
  }
  access.requireIfFormatless(Capability.StorageImageWriteWithoutFormat);
  writer.code.add(Op.ImageWrite, access.ids.texture, point, access.ids.value);
  if (merge !== undefined) writer.flowInto(merge);
  return 0;
}

/** Samples, compares or gathers. */
export function sample(op: Op): BuiltinWriter {
  return (writer, call, args) => {
    const access = new TextureCall(writer, call, args);
    const { component, depth } = access.ids;
    const operands = [access.sampledImage(), access.point(F32)];
    if (depth !== undefined) operands.push(depth);
    else if (op === Op.ImageGather) operands.push(component ?? writer.constants.u32(0));
    addImageOperands(access, op, operands);
    return depth === undefined ? access.read(op, operands) : writer.listOp(op, call.type, operands);
  };
}

/** They follow a mask that says which are there, in the order of its bits. */
function addImageOperands(access: TextureCall, op: Op, operands: number[]): void {
  const { writer, writer: { constants }, ids: { bias, level, ddx, ddy, offset } } = access;
  const maskAt = operands.length;
  if (bias !== undefined) {
    const allowed = writer.guarded
      ? writer.glsl(Glsl.FClamp, F32, bias, constants.of(F32, LOWEST_BIAS), constants.of(F32, HIGHEST_BIAS))
      : bias;
    operands.push(ImageOperand.Bias, allowed);
  } else if (level !== undefined) operands.push(ImageOperand.Lod, access.as(F32, level));
  else if (ddx !== undefined) operands.push(ImageOperand.Grad, ddx, ddy!);
  else if (op === Op.ImageSampleDrefExplicitLod) operands.push(ImageOperand.Lod, constants.of(F32, 0));
  if (offset === undefined) return;
  operands[maskAt] = (operands[maskAt] ?? 0) | ImageOperand.ConstOffset;
  operands.push(offset);
}

/** Stays half a texel from each edge, so that filtering never wraps. */
export function sampleWithinEdges(writer: Writer, call: BuiltinCall, args: readonly number[]): number {
  const access = new TextureCall(writer, call, args);
  const { constants } = writer;
  const type = access.pointType(F32);
  const size = convert(writer, access.size(access.level()), access.sizeType(), type);
  const low = writer.op(Op.FDiv, type, constants.filled(type, 0.5), size);
  const high = writer.op(Op.FSub, type, constants.filled(type, 1), low);
  const point = writer.glsl(Glsl.FClamp, type, access.point(F32), low, high);
  return access.read(Op.ImageSampleExplicitLod, [access.sampledImage(), point, ImageOperand.Lod, constants.of(F32, 0)]);
}
