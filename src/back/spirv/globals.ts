import {
  type AddressSpace,
  type Declaration,
  type EntryPoint,
  isInteger,
  type ReferenceType,
  Trait,
  type Type,
} from "../../ir/mod.ts";
import { findLayoutFault } from "../../semantics/layout.ts";
import { LIMITS } from "../../text/limits.ts";
import { writeExpression } from "./expressions.ts";
import { applyNotes } from "./inline.ts";
import { isWrapped } from "./memory.ts";
import { declareOverride, type SpecIds } from "./overrides.ts";
import { isLaidOut, STORAGE_CLASSES } from "./types.ts";
import { Capability, Decoration, Op } from "./vocabulary.ts";
import type { Writer } from "./writer.ts";

const HALF_CAPABILITIES: Partial<Record<AddressSpace, Capability>> = {
  storage: Capability.StorageBuffer16BitAccess,
  uniform: Capability.UniformAndStorageBuffer16BitAccess,
  immediate: Capability.StoragePushConstant16,
};

export function declareGlobal(writer: Writer, global: Declaration, specIds: SpecIds): void {
  if (global.kind === "const") return;
  if (isWrapped(global.type) && global.type.element!.depth >= LIMITS.compositeDepth) {
    writer.reporter.fail("limit", global, `inside its block, the type of '${global.name}' nests too deeply for SPIR-V`);
  }
  const id = global.kind === "override" ? declareOverride(writer, global, specIds) : declareVariable(writer, global);
  writer.builder.describe(writer.ids[global.id] = id, global);
  applyNotes(writer, global.spirv, id);
}

function declareVariable(writer: Writer, variable: Declaration): number {
  const { builder, types, constants } = writer;
  const { type, initializer, binding, name } = variable;
  const [contents, space] = [type.element!, type.space!];
  let first: number | undefined;
  if (initializer?.kind === "constant") first = constants.of(contents, initializer.value);
  else if (space === "private" && initializer === undefined && writer.guarded) first = constants.zero(contents);

  const stored = binding?.array
    ? resourceArray(writer, variable)
    : isWrapped(type)
    ? types.block(contents, name)
    : types.inForm(contents, isLaidOut(space));
  const id = writer.globalVariable(STORAGE_CLASSES[space], stored, first);
  if (contents.traits & Trait.HasF16 && isLaidOut(space)) builder.capabilities.add(HALF_CAPABILITIES[space]!);
  if (binding !== undefined) {
    builder.decorate(id, Decoration.DescriptorSet, binding.group);
    builder.decorate(id, Decoration.Binding, binding.binding);
  }
  const isFragmentInput = space === "input" && writer.module.entryPoints.every(({ stage }) => stage === "fragment");
  if (isFragmentInput && contents.scalar !== undefined && isInteger(contents.scalar)) {
    builder.decorate(id, Decoration.Flat);
  }
  const access = accessOfResource(type);
  if (access === "read") builder.decorate(id, Decoration.NonWritable);
  else if (access === "write") builder.decorate(id, Decoration.NonReadable);
  return id;
}

function resourceArray(writer: Writer, variable: Declaration): number {
  const { builder, builder: { capabilities }, types, constants } = writer;
  const { space, element: { element, count } } = variable.type as ReferenceType;
  const one = space === "handle" ? types.of(element!) : types.block(element!, variable.name);
  writer.blocks.set(variable, one);
  const { isNonUniform } = variable.binding!.array!;
  if (count === 0 || isNonUniform) builder.extensions.add("SPV_EXT_descriptor_indexing");
  if (count === 0) capabilities.add(Capability.RuntimeDescriptorArray);
  if (isNonUniform) {
    writer.divergent ??= new Set();
    const ofHandles = element!.family === "storage"
      ? Capability.StorageImageArrayNonUniformIndexing
      : Capability.SampledImageArrayNonUniformIndexing;
    const ofBuffers = space === "uniform"
      ? Capability.UniformBufferArrayNonUniformIndexing
      : Capability.StorageBufferArrayNonUniformIndexing;
    capabilities.add(Capability.ShaderNonUniform).add(space === "handle" ? ofHandles : ofBuffers);
  }
  return count === 0
    ? builder.newType(Op.TypeRuntimeArray, [one])
    : builder.newType(Op.TypeArray, [one, constants.u32(count)]);
}

/** Of a storage buffer or a storage texture. */
function accessOfResource({ space, access, element }: Type): Type["access"] {
  const one = element!.kind === "array" ? element!.element : element!;
  return space === "storage" ? access : one.family === "storage" ? one.access : undefined;
}

/** Vulkan lets a barrier publish only the writes to coherent memory. Call this once all functions are written. */
export function markCoherent(writer: Writer): void {
  // That memory model has no such decoration.
  if (writer.builder.capabilities.has(Capability.VulkanMemoryModel)) return;
  for (const { id, kind, type, isCoherent } of writer.module.globals) {
    if (kind !== "var" || accessOfResource(type) !== "read_write" && !isCoherent) continue;
    if (isCoherent || writer.barriers[type.space as "storage" | "handle"]) {
      writer.builder.decorate(writer.ids[id], Decoration.Coherent);
    }
  }
}

/** Works out the private variables and the overrides that depend on specialization constants. */
export function initializeGlobals(writer: Writer, { globals }: EntryPoint): void {
  for (const global of globals) {
    const { kind, initializer } = global;
    if (initializer === undefined || initializer.kind === "constant") continue;
    if (kind === "var" || writer.computedOverrides.has(global)) {
      writer.store(writer.ids[global.id], writeExpression(writer, initializer));
    }
  }
}

/**
 * Gives a test for the uniforms that break Vulkan's basic layout rules, where arrays and matrices fill 16-byte rows.
 */
export function isTightUniform(): (variable: Declaration) => boolean {
  const sound = new Set<Type>();
  const wide = new Set<Type>();
  return ({ type, binding }) =>
    type.space === "uniform" && binding!.array === undefined &&
    (findLayoutFault(type.element!, sound) !== undefined || hasNarrowMatrix(type.element!, wide));
}

/** Structs in `wide` are skipped, and those found to have no such matrix are added to it. */
function hasNarrowMatrix(type: Type, wide: Set<Type>): boolean {
  if (type.kind === "matrix") return type.stride % 16 !== 0;
  if (type.kind === "array") return hasNarrowMatrix(type.element, wide);
  if (type.kind !== "struct" || wide.has(type)) return false;
  if (type.members.some((member) => hasNarrowMatrix(member.type, wide))) return true;
  wide.add(type);
  return false;
}
