import type { AddressSpace, ScalarType, TextureType, Type } from "../../ir/mod.ts";

const SPACES: Readonly<Record<AddressSpace, string>> = {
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
  return space === "storage" && access === "read" ? "const device" : SPACES[space!];
}

/** By the id of the type. */
const names: (string | undefined)[] = [];

/** Of any type but an array, a struct or a pointer. */
export function builtInTypeName(type: Type): string {
  return names[type.id] ??= spell(type);
}

function spell(type: Type): string {
  switch (type.kind) {
    case "scalar":
      return scalarName(type);
    case "vector":
      return scalarName(type.scalar) + type.count;
    case "matrix":
      return `${scalarName(type.scalar)}${type.count}x${type.element.count}`;
    case "atomic":
      return `atomic_${scalarName(type.element)}`;
    case "texture":
      return textureName(type);
    default:
      return type.kind;
  }
}

function scalarName({ family, size }: ScalarType): string {
  if (family === "float") return size === 2 ? "half" : "float";
  return family === "sint" ? "int" : family;
}

function textureName({ family, dimension, multisampled, arrayed, element, access }: TextureType): string {
  const name = `${family === "depth" ? "depth" : "texture"}${dimension}${multisampled ? "_ms" : ""}`;
  return `${name}${arrayed ? "_array" : ""}<${scalarName(element)}${
    family === "storage" ? `, access::${access}` : ""
  }>`;
}
