import type { AddressSpace, TextureType, Type } from "../../ir/mod.ts";
import { builtInTypeNames } from "../text/type-names.ts";

const SPACES: Readonly<Partial<Record<AddressSpace, string>>> = {
  function: "thread",
  private: "thread",
  workgroup: "threadgroup",
  uniform: "constant",
  immediate: "constant",
  storage: "device",
  handle: "",
};

/** The qualifiers of a reference or a pointer. */
export function spaceOf({ space, access }: Type): string {
  return space === "storage" && access === "read" ? "const device" : SPACES[space!]!;
}

/** Of any type but an array, a struct or a pointer. */
export const builtInTypeName: (type: Type) => string = builtInTypeNames((type) => {
  if (type.kind === "atomic") return `atomic_${builtInTypeName(type.element)}`;
  return type.kind === "texture" ? textureName(type) : type.kind;
});

function textureName({ family, dimension, multisampled, arrayed, element, access }: TextureType): string {
  const shape = dimension + (multisampled ? "_ms" : "") + (arrayed ? "_array" : "");
  const parameters = builtInTypeName(element) + (family === "storage" ? `, access::${access}` : "");
  return `${family === "depth" ? "depth" : "texture"}${shape}<${parameters}>`;
}
