import * as ir from "../../ir/mod.ts";
import { type BuiltinValue, type EntryPoint, F32, type StageVariable, type Type, U32 } from "../../ir/mod.ts";
import { withScalar } from "../../semantics/conversions.ts";
import { convert } from "./conversions.ts";
import { applyNotes } from "./inline.ts";
import { BuiltIn, Capability, Decoration, Op, StorageClass } from "./vocabulary.ts";
import { productOf, THREE_WORDS, workgroupSizeOf } from "./workgroups.ts";
import type { Writer } from "./writer.ts";

/** The others are worked out from these. */
type NativeValue = Exclude<BuiltinValue, "global_invocation_index" | "workgroup_index">;

const BUILT_INS: Readonly<Record<NativeValue, readonly [BuiltIn, Capability?]>> = {
  vertex_index: [BuiltIn.VertexIndex],
  instance_index: [BuiltIn.InstanceIndex],
  position: [BuiltIn.Position],
  clip_distances: [BuiltIn.ClipDistance, Capability.ClipDistance],
  front_facing: [BuiltIn.FrontFacing],
  frag_depth: [BuiltIn.FragDepth],
  primitive_index: [BuiltIn.PrimitiveId, Capability.Geometry],
  sample_index: [BuiltIn.SampleId, Capability.SampleRateShading],
  sample_mask: [BuiltIn.SampleMask],
  local_invocation_id: [BuiltIn.LocalInvocationId],
  local_invocation_index: [BuiltIn.LocalInvocationIndex],
  global_invocation_id: [BuiltIn.GlobalInvocationId],
  workgroup_id: [BuiltIn.WorkgroupId],
  num_workgroups: [BuiltIn.NumWorkgroups],
  subgroup_invocation_id: [BuiltIn.SubgroupLocalInvocationId, Capability.GroupNonUniform],
  subgroup_size: [BuiltIn.SubgroupSize, Capability.GroupNonUniform],
  subgroup_id: [BuiltIn.SubgroupId, Capability.GroupNonUniform],
  num_subgroups: [BuiltIn.NumSubgroups, Capability.GroupNonUniform],
  point_size: [BuiltIn.PointSize],
  point_coord: [BuiltIn.PointCoord],
};

const SAMPLE_MASK = ir.arrayOf(U32, 1);

/** Many devices cannot pass 16-bit values between stages, so those cross as 32-bit ones. */
function crossingType(type: Type): Type {
  const { size, family } = type.scalar!;
  return size === 2 ? withScalar(type, family === "float" ? F32 : family === "sint" ? ir.I32 : U32) : type;
}

/** Declares the input and output variables of one entry point, as it reads and writes them. */
export class StageInterface {
  readonly variables: number[] = [];
  /** An entry point may declare each builtin value once. These are read in its first block. */
  readonly #values = new Map<NativeValue, number>();

  constructor(readonly writer: Writer, readonly entryPoint: EntryPoint) {}

  read(input: StageVariable): number {
    const { writer } = this;
    const { type, io: { builtin } } = input;
    if (builtin === "global_invocation_index" || builtin === "workgroup_index") return this.#linearIndex(builtin);
    if (builtin !== undefined) return this.readBuiltin(builtin, type);
    const crossing = crossingType(type);
    const variable = this.#declareLocation(input, StorageClass.Input, crossing);
    return convert(writer, writer.op(Op.Load, crossing, variable), crossing, type);
  }

  readBuiltin(builtin: NativeValue, type: Type): number {
    const { writer } = this;
    let value = this.#values.get(builtin);
    if (value !== undefined) return value;
    const declared = builtin === "sample_mask" ? SAMPLE_MASK : type;
    const variable = this.#declareBuiltin(builtin, StorageClass.Input, declared);
    if (this.entryPoint.stage === "fragment" && ir.isInteger(declared)) {
      writer.builder.decorate(variable, Decoration.Flat);
    }
    value = writer.op(Op.Load, declared, variable);
    if (declared !== type) value = writer.extract(type, value, 0);
    this.#values.set(builtin, value);
    return value;
  }

  write(output: StageVariable, value: number): void {
    const { writer } = this;
    const { type, io } = output;
    if (io.builtin === undefined) {
      const crossing = crossingType(type);
      const variable = this.#declareLocation(output, StorageClass.Output, crossing);
      return writer.store(variable, convert(writer, value, type, crossing));
    }
    const declared = io.builtin === "sample_mask" ? SAMPLE_MASK : type;
    const variable = this.#declareBuiltin(io.builtin as NativeValue, StorageClass.Output, declared);
    if (io.invariant) writer.builder.decorate(variable, Decoration.Invariant);
    writer.store(variable, declared === type ? value : writer.op(Op.CompositeConstruct, declared, value));
  }

  /** WebGPU's points are one pixel, and Vulkan's have no size unless the shader gives one. */
  writeDefaultPointSize(): void {
    if (this.entryPoint.outputs.some(({ io }) => io.builtin === "point_size")) return;
    this.writer.store(this.#declareBuiltin("point_size", StorageClass.Output, F32), this.writer.constants.of(F32, 1));
  }

  #declare(name: string, direction: StorageClass, type: Type, precision?: ir.Precision, id?: number): number {
    const variable = this.writer.globalVariable(direction, this.writer.types.of(type), undefined, id);
    this.writer.builder.describe(variable, { name, precision });
    this.variables.push(variable);
    return variable;
  }

  #declareBuiltin(builtin: NativeValue, direction: StorageClass, type: Type): number {
    const { builder } = this.writer;
    const [builtIn, capability] = BUILT_INS[builtin];
    const variable = this.#declare(builtin, direction, type);
    const isFragCoord = builtin === "position" && direction === StorageClass.Input;
    builder.decorate(variable, Decoration.BuiltIn, isFragCoord ? BuiltIn.FragCoord : builtIn);
    if (capability !== undefined) builder.capabilities.add(capability);
    return variable;
  }

  #declareLocation({ name, io, member, parameter }: StageVariable, direction: StorageClass, type: Type): number {
    const { builder } = this.writer;
    const variable = this.#declare(
      name,
      direction,
      type,
      (member ?? parameter)?.precision,
      this.writer.inputVariables.get(parameter),
    );
    builder.decorate(variable, Decoration.Location, io.location);
    applyNotes(this.writer, io.spirv, variable);
    if (io.blendSource !== undefined) builder.decorate(variable, Decoration.Index, io.blendSource);
    const isInterpolated = (this.entryPoint.stage === "vertex") === (direction === StorageClass.Output);
    if (!isInterpolated) return variable;
    if (io.interpolation === "flat" || type.scalar!.family !== "float") builder.decorate(variable, Decoration.Flat);
    else if (io.interpolation === "linear") builder.decorate(variable, Decoration.NoPerspective);
    if (io.sampling === "centroid") builder.decorate(variable, Decoration.Centroid);
    else if (io.sampling === "sample") {
      builder.decorate(variable, Decoration.Sample);
      builder.capabilities.add(Capability.SampleRateShading);
    }
    return variable;
  }

  /** `x + width * (y + height * z)`, in the grid of workgroups or in that of invocations. */
  #linearIndex(builtin: Exclude<BuiltinValue, NativeValue>): number {
    const { writer } = this;
    const ofWorkgroup = builtin === "workgroup_index";
    const point = this.readBuiltin(ofWorkgroup ? "workgroup_id" : "global_invocation_id", THREE_WORDS);
    const counts = this.readBuiltin("num_workgroups", THREE_WORDS);
    const sizes = workgroupSizeOf(writer, this.entryPoint);
    let index = writer.extract(U32, point, 2);
    for (const axis of [1, 0]) {
      const factors = [index, writer.extract(U32, counts, axis)];
      if (!ofWorkgroup) factors.push(sizes[axis]);
      index = writer.op(Op.IAdd, U32, productOf(writer, factors), writer.extract(U32, point, axis));
    }
    return index;
  }
}
