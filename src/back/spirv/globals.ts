import { type AddressSpace, type Declaration, type EntryPoint, Trait, type Type } from "../../ir/mod.ts";
import { findLayoutFault } from "../../semantics/layout.ts";
import { LIMITS } from "../../text/limits.ts";
import { writeExpression } from "./expressions.ts";
import { isWrapped } from "./memory.ts";
import { declareOverride, type SpecIds } from "./overrides.ts";
import { isLaidOut, STORAGE_CLASSES } from "./types.ts";
import { Capability, Decoration } from "./vocabulary.ts";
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
}

function declareVariable(writer: Writer, { type, initializer, binding, name }: Declaration): number {
  const { builder, types, constants } = writer;
  const [contents, space] = [type.element!, type.space!];
  let first: number | undefined;
  if (initializer?.kind === "constant") first = constants.of(contents, initializer.value);
  else if (space === "private" && initializer === undefined && writer.guarded) first = constants.zero(contents);

  const stored = isWrapped(type) ? types.block(contents, name) : types.inForm(contents, isLaidOut(space));
  const id = writer.globalVariable(STORAGE_CLASSES[space], stored, first);
  if (contents.traits & Trait.HasF16 && isLaidOut(space)) builder.capabilities.add(HALF_CAPABILITIES[space]!);
  if (binding !== undefined) {
    builder.decorate(id, Decoration.DescriptorSet, binding.group);
    builder.decorate(id, Decoration.Binding, binding.binding);
  }
  const access = accessOfResource(type);
  if (access === "read") builder.decorate(id, Decoration.NonWritable);
  else if (access === "write") builder.decorate(id, Decoration.NonReadable);
  return id;
}

/** Of a storage buffer or a storage texture. */
function accessOfResource({ space, access, element }: Type): Type["access"] {
  return space === "storage" ? access : element!.family === "storage" ? element!.access : undefined;
}

/** Vulkan lets a barrier publish only the writes to coherent memory. Call this once all functions are written. */
export function markCoherent(writer: Writer): void {
  for (const { id, kind, type } of writer.module.globals) {
    if (kind !== "var" || accessOfResource(type) !== "read_write") continue;
    if (writer.barriers[type.space as "storage" | "handle"]) {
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

/** Gives a test for the uniforms that break Vulkan's basic layout rules, where arrays and matrices fill 16-byte rows. */
export function isTightUniform(): (variable: Declaration) => boolean {
  const sound = new Set<Type>();
  const wide = new Set<Type>();
  return ({ type }) =>
    type.space === "uniform" &&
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
