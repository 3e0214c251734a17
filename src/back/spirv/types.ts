import type { AddressSpace, ScalarType, SpirvType, StructType, TextureType, Type } from "../../ir/mod.ts";
import { Trait, U32 } from "../../ir/mod.ts";
import { type Builder, isRelaxed } from "./builder.ts";
import { DIMENSIONS, IMAGE_FORMATS } from "./image-formats.ts";
import { applyNotes, operandWords } from "./inline.ts";
import { requireSpecConstant } from "./overrides.ts";
import { Capability, Decoration, Op, StorageClass } from "./vocabulary.ts";
import type { Writer } from "./writer.ts";

export const STORAGE_CLASSES: Readonly<Record<AddressSpace, StorageClass>> = {
  function: StorageClass.Function,
  private: StorageClass.Private,
  workgroup: StorageClass.Workgroup,
  uniform: StorageClass.Uniform,
  storage: StorageClass.StorageBuffer,
  immediate: StorageClass.PushConstant,
  handle: StorageClass.UniformConstant,
  input: StorageClass.Input,
  output: StorageClass.Output,
};

const FLOAT_CAPABILITIES: Partial<Record<number, Capability>> = { 2: Capability.Float16, 8: Capability.Float64 };
const INTEGER_CAPABILITIES: Partial<Record<number, Capability>> = { 2: Capability.Int16, 8: Capability.Int64 };

/** Whether the host sees memory of this kind, so that its types must state their offsets and strides. */
export function isLaidOut(space: AddressSpace | undefined): boolean {
  return space === "uniform" || space === "storage" || space === "immediate";
}

export function isAggregate(type: Type): boolean {
  return type.kind === "struct" || type.kind === "array";
}

/**
 * Declares each type when it is first used. A struct or an array has two forms: one with a layout, for buffers, and a
 * plain one for values and all other memory, where Vulkan forbids a layout.
 */
export class Types {
  readonly #builtIn: (number | undefined)[] = new Array(256);
  readonly #plain = new Map<Type, number>();
  readonly #laidOut = new Map<Type, number>();

  readonly builder: Builder;

  constructor(readonly writer: Writer) {
    this.builder = writer.builder;
  }

  of(type: Type): number {
    if (type.id >= 0) return this.#builtIn[type.id] ??= this.#declare(type, false);
    let id = this.#plain.get(type);
    if (id === undefined) this.#plain.set(type, id = this.#declare(type, false));
    return id;
  }

  inForm(type: Type, hasLayout: boolean): number {
    if (!hasLayout || !isAggregate(type)) return this.of(type);
    let id = this.#laidOut.get(type);
    if (id === undefined) this.#laidOut.set(type, id = this.#declare(type, true));
    return id;
  }

  pointer(storageClass: StorageClass, pointee: number): number {
    return this.builder.sharedType(Op.TypePointer, storageClass, pointee);
  }

  /** A struct around the contents of a buffer, since a buffer must be a struct that is nested in no other. */
  block(contents: Type, name: string): number {
    const id = this.builder.newType(Op.TypeStruct, [this.inForm(contents, true)]);
    this.builder.decorate(id, Decoration.Block);
    this.builder.name(id, `${name}_block`);
    this.builder.nameMember(id, 0, name);
    this.#placeMember(id, 0, contents, 0);
    return id;
  }

  #declare(type: Type, hasLayout: boolean): number {
    const { builder } = this;
    switch (type.kind) {
      case "void":
        return builder.sharedType(Op.TypeVoid);
      case "scalar":
        return this.#scalar(type);
      case "vector":
      case "matrix":
        return builder.sharedType(
          type.kind === "vector" ? Op.TypeVector : Op.TypeMatrix,
          this.of(type.element),
          type.count,
        );
      case "atomic":
        return this.of(type.element);
      case "array": {
        const id = this.#array(type, this.inForm(type.element, hasLayout));
        if (hasLayout) builder.decorate(id, Decoration.ArrayStride, type.stride);
        return id;
      }
      case "struct":
        return this.#struct(type, hasLayout);
      case "pointer":
      case "reference":
        return this.pointer(STORAGE_CLASSES[type.space], this.inForm(type.element, isLaidOut(type.space)));
      case "texture":
        return this.#image(type);
      case "sampler":
        return builder.sharedType(Op.TypeSampler);
      case "spirv":
        return this.#inline(type);
      case "buffer":
        throw new Error("a buffer is lowered before it is written");
    }
  }

  /** It shares its id with any equal type, be that inline or not. */
  #inline({ opcode, operands }: SpirvType): number {
    const isVariablePointer = opcode === Op.TypePointer &&
      (operands[0] === StorageClass.Workgroup || operands[0] === StorageClass.StorageBuffer);
    if (isVariablePointer) this.builder.capabilities.add(Capability.VariablePointers);
    return this.builder.sharedType(opcode, ...operandWords(this.writer, operands));
  }

  #scalar({ family, size }: ScalarType): number {
    if (family === "bool") return this.builder.sharedType(Op.TypeBool);
    const capability = (family === "float" ? FLOAT_CAPABILITIES : INTEGER_CAPABILITIES)[size];
    if (capability !== undefined) this.builder.capabilities.add(capability);
    return family === "float"
      ? this.builder.sharedType(Op.TypeFloat, size * 8)
      : this.builder.sharedType(Op.TypeInt, size * 8, Number(family === "sint"));
  }

  #array({ count, overrideCount }: Type, element: number): number {
    const { builder } = this;
    if (overrideCount !== undefined) {
      return builder.newType(Op.TypeArray, [element, requireSpecConstant(this.writer, overrideCount)]);
    }
    if (count === 0) return builder.newType(Op.TypeRuntimeArray, [element]);
    return builder.newType(Op.TypeArray, [element, builder.sharedConstant(Op.Constant, this.of(U32), count)]);
  }

  #struct({ name, members, traits }: StructType, hasLayout: boolean): number {
    const { builder } = this;
    const id = builder.newType(Op.TypeStruct, members.map(({ type }) => this.inForm(type, hasLayout)));
    builder.name(id, name);
    if (traits & Trait.RuntimeSized) builder.decorate(id, Decoration.Block);
    for (const { name, index, type, offset, precision, spirv } of members) {
      applyNotes(this.writer, spirv, id, index);
      builder.nameMember(id, index, name);
      if (hasLayout) this.#placeMember(id, index, type, offset);
      if (isRelaxed(precision)) builder.decorateMember(id, index, Decoration.RelaxedPrecision);
    }
    return id;
  }

  #placeMember(struct: number, index: number, type: Type, offset: number): void {
    this.builder.decorateMember(struct, index, Decoration.Offset, offset);
    while (type.kind === "array") type = type.element;
    if (type.kind !== "matrix") return;
    this.builder.decorateMember(struct, index, Decoration.ColMajor);
    this.builder.decorateMember(struct, index, Decoration.MatrixStride, type.stride);
  }

  #image({ family, element, dimension, arrayed, multisampled, format, use }: TextureType): number {
    const { capabilities } = this.builder;
    const isStorage = family === "storage";
    const [imageFormat, capability] = format === undefined ? [0] : IMAGE_FORMATS[format];
    if (capability !== undefined) capabilities.add(capability);
    if (use === "buffer") capabilities.add(isStorage ? Capability.ImageBuffer : Capability.SampledBuffer);
    else if (use === "subpass") capabilities.add(Capability.InputAttachment);
    else if (dimension === "1d") capabilities.add(isStorage ? Capability.Image1D : Capability.Sampled1D);
    if (isStorage && multisampled) capabilities.add(Capability.StorageImageMultisample);
    if (isStorage && multisampled && arrayed) capabilities.add(Capability.ImageMSArray);
    if (dimension === "cube" && arrayed) capabilities.add(Capability.SampledCubeArray);
    const flags = [family === "depth", arrayed, multisampled].map(Number);
    const sampling = isStorage || use === "subpass" ? 2 : 1;
    return this.builder.sharedType(
      Op.TypeImage,
      this.of(element),
      DIMENSIONS[use ?? dimension],
      ...flags,
      sampling,
      imageFormat,
    );
  }
}
