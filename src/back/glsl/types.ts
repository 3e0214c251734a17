import { F16, type ScalarType, type TexelFormat, type TextureType, type Type } from "../../ir/mod.ts";

const SCALARS = { bool: "bool", sint: "int", uint: "uint", float: "float" };
const PREFIXES = { bool: "b", sint: "i", uint: "u", float: "" };

function prefixOf(scalar: ScalarType): string {
  return scalar === F16 ? "f16" : PREFIXES[scalar.family];
}

/** Of a scalar, a vector or a matrix. */
export function basicTypeName(type: Type): string {
  if (type.kind === "scalar") return type === F16 ? "float16_t" : SCALARS[type.family];
  if (type.kind === "vector") return `${prefixOf(type.scalar)}vec${type.count}`;
  const rows = type.element!.count;
  return `${prefixOf(type.scalar!)}mat${type.count}${rows === type.count ? "" : `x${rows}`}`;
}

/** GLSL ES has no textures of one dimension, so those are one texel high. */
const DIMENSIONS = { "1d": "2D", "2d": "2D", "3d": "3D", cube: "Cube" };

export function textureTypeName(texture: TextureType, compares: boolean): string {
  const { element, family, dimension, multisampled, arrayed } = texture;
  const kind = family === "storage" ? "image" : "sampler";
  const variant = (multisampled ? "MS" : "") + (arrayed ? "Array" : "") + (compares ? "Shadow" : "");
  return prefixOf(element) + kind + DIMENSIONS[dimension] + variant;
}

/** All that GLSL ES has. Red and blue change places on the way to and from `bgra8unorm`. */
export const IMAGE_FORMATS: Partial<Record<TexelFormat, string>> = {
  rgba8unorm: "rgba8",
  bgra8unorm: "rgba8",
  rgba8snorm: "rgba8_snorm",
  rgba8uint: "rgba8ui",
  rgba8sint: "rgba8i",
  rgba16uint: "rgba16ui",
  rgba16sint: "rgba16i",
  rgba16float: "rgba16f",
  r32uint: "r32ui",
  r32sint: "r32i",
  r32float: "r32f",
  rgba32uint: "rgba32ui",
  rgba32sint: "rgba32i",
  rgba32float: "rgba32f",
};
