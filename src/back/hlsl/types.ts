import * as ir from "../../ir/mod.ts";
import type { Type } from "../../ir/mod.ts";
import { builtInTypeNames } from "../text/type-names.ts";

const DIMENSIONS = { "1d": "1D", "2d": "2D", "3d": "3D", cube: "Cube" } as const;

/**
 * The name of a type that no shader declares. A WGSL column is an HLSL row, so `m[i]` and constructors keep their
 * meaning, and products take their operands in the other order.
 */
export const builtInTypeName: (type: Type) => string = builtInTypeNames(spell);

function spell(type: Type): string {
  switch (type.kind) {
    case "atomic":
      return builtInTypeName(type.element);
    case "sampler":
      return type.family === "comparison" ? "SamplerComparisonState" : "SamplerState";
    case "texture": {
      const norm = type.access === "read" ? undefined : type.format!.match(/[su]norm$/)?.[0];
      const texel = builtInTypeName(type.family === "depth" ? ir.F32 : ir.vectorOf(type.element, 4));
      return `${textureClass(type)}<${norm === undefined ? texel : `${norm} ${texel}`}>`;
    }
    default:
      return type.name;
  }
}

export function textureClass({ access, dimension, multisampled, arrayed }: ir.TextureType): string {
  const shape = DIMENSIONS[dimension] + (multisampled ? "MS" : "") + (arrayed ? "Array" : "");
  return `${access === "read" ? "" : "RW"}Texture${shape}`;
}

/** The same 32 bits in each component, as another type. glslang folds `asuint` and `asint` wrongly on integers. */
export function reinterpret(value: string, from: ir.ScalarType, to: Type): string {
  if (from === to.scalar) return value;
  const isConversion = ir.isInteger(from) && ir.isInteger(to.scalar!);
  return `${isConversion ? builtInTypeName(to) : `as${builtInTypeName(to.scalar!)}`}(${value})`;
}
