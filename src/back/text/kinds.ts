import type { Declaration, Type } from "../../ir/mod.ts";

export function isAggregate({ kind }: Type): boolean {
  return kind === "array" || kind === "struct";
}

export function isUniformBuffer({ type }: Declaration): boolean {
  return type.space === "uniform" || type.space === "immediate";
}

/** `inout` works on a copy, which will do only for memory that no other invocation sees. */
export function canBeCopied({ space }: Type): boolean {
  return space === "function" || space === "private";
}

/** Whether any of these types is a matrix or holds one, at any depth. */
export function holdMatrix(outermost: readonly Type[]): boolean {
  const types = new Set(outermost);
  for (const type of types) {
    if (type.kind === "matrix") return true;
    if (type.kind === "array") types.add(type.element);
    if (type.kind === "struct") { for (const member of type.members) types.add(member.type); }
  }
  return false;
}
