import { forEachNode, type Module, Trait, type Type } from "../../ir/mod.ts";
import { lowerPointerParameters } from "../../lower/pointer-parameters.ts";
import type { Reporter } from "../../text/diagnostics.ts";
import type { Layout } from "./layout.ts";

const UNSIZED = Trait.RuntimeSized | Trait.OverrideSized;

/**
 * A pointer is written as a reference. That cannot carry the length of an array, nor refer to a packed vector, so such
 * pointers are replaced by the paths that they stand for.
 */
export function removeUnspeakablePointers(module: Module, layout: Layout, reporter: Reporter): Module {
  const packed = layout.packs ? pointersToPacked(module, layout) : new Set<Type>();
  if (packed.size === 0 && !module.globals.some(({ type }) => isUnsized(type))) return module;
  const removes = (type: Type): boolean => type.kind === "pointer" && (isUnsized(type) || packed.has(type));
  return lowerPointerParameters(module, reporter, { removes, inlinesLets: true });
}

/** Whether a reference or a pointer leads to something whose size is not part of its type. */
export function isUnsized({ element }: Type): boolean {
  return element !== undefined && (element.traits & UNSIZED) !== 0;
}

function pointersToPacked({ functions }: Module, layout: Layout): Set<Type> {
  const types = new Set<Type>();
  for (const { body } of functions) {
    forEachNode(body, (node) => node.kind === "address" && layout.isPacked(node.operand) && types.add(node.type));
  }
  return types;
}
