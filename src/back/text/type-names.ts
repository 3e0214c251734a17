import type { ScalarType, Type } from "../../ir/mod.ts";

function scalarName({ family, size }: ScalarType): string {
  if (family === "float") return size === 2 ? "half" : "float";
  return family === "sint" ? "int" : family;
}

/**
 * Names the types that no shader declares. HLSL and MSL spell scalars, vectors and matrices alike, and `spellOther`
 * has the rest.
 */
export function builtInTypeNames(spellOther: (type: Type) => string): (type: Type) => string {
  const byId: (string | undefined)[] = [];
  const spell = (type: Type): string => {
    if (type.kind === "scalar") return scalarName(type);
    if (type.kind === "vector") return scalarName(type.scalar) + type.count;
    return type.kind === "matrix" ? `${scalarName(type.scalar)}${type.count}x${type.element.count}` : spellOther(type);
  };
  return (type) => byId[type.id] ??= spell(type);
}
