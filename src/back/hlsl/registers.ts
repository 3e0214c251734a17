import type { Declaration, Module } from "../../ir/mod.ts";
import type { Slot } from "../../reflect/types.ts";

/** WebGPU's four groups come before it, so that it is the same for all the shaders of most programs. */
const FIRST_ADDED_SPACE = 4;

/** The space of the constant buffers that have no binding in the source. */
export function addedSpace({ globals }: Module): number {
  return globals.reduce((space, { binding }) => Math.max(space, (binding?.group ?? 0) + 1), FIRST_ADDED_SPACE);
}

/** The register of a resource or of immediate data. */
export function slotOf({ type, binding }: Declaration, name: string, space: number): Slot {
  if (binding === undefined) return { name, kind: "b", index: 0, space, holds: "immediate" };
  const stored = type.element!;
  const isWritable = (stored.kind === "texture" ? stored : type).access !== "read";
  const kind = type.space === "uniform" ? "b" : stored.kind === "sampler" ? "s" : isWritable ? "u" : "t";
  return { name, kind, index: binding.binding, space: binding.group, holds: "resource", resource: binding };
}

export function register({ kind, index, space }: Slot): string {
  return `register(${kind}${index}, space${space})`;
}
