import { type Access, F32, I32, type ScalarType, Trait, TypeNode, U32 } from "./types.ts";

export type Dimension = "1d" | "2d" | "3d" | "cube";

export interface TextureShape {
  readonly family: "sampled" | "depth" | "storage" | "external";
  readonly dimension: Dimension;
  readonly arrayed: boolean;
  readonly multisampled: boolean;
  /** What only SPIR-V has: a buffer of texels, which is `1d`, or an attachment of the pass, which is `2d`. */
  readonly use?: "buffer" | "subpass";
}

export interface TextureType extends TypeNode<"texture">, TextureShape {
  readonly family: TextureShape["family"];
  /** The scalar that a read gives. */
  readonly element: ScalarType;
  readonly access: Access;
  /** Of a storage texture. Only SPIR-V can leave it open. */
  readonly format: TexelFormat | undefined;
}

export interface SamplerType extends TypeNode<"sampler"> {
  readonly family: "plain" | "comparison";
}

function samplerType(name: string, family: SamplerType["family"]): SamplerType {
  return Object.assign(new TypeNode("sampler", name, 0, true), { family });
}

export const SAMPLER: SamplerType = samplerType("sampler", "plain");
export const COMPARISON_SAMPLER: SamplerType = samplerType("sampler_comparison", "comparison");

// deno-fmt-ignore
export const CORE_TEXEL_FORMATS = [
  "rgba8unorm", "rgba8snorm", "rgba8uint", "rgba8sint", "rgba16uint", "rgba16sint", "rgba16float",
  "r32uint", "r32sint", "r32float", "rg32uint", "rg32sint", "rg32float", "rgba32uint", "rgba32sint", "rgba32float",
  "bgra8unorm",
] as const;

// deno-fmt-ignore
export const TIER1_TEXEL_FORMATS = [
  "rgba16unorm", "rgba16snorm", "rg8unorm", "rg8snorm", "rg8uint", "rg8sint",
  "rg16unorm", "rg16snorm", "rg16uint", "rg16sint", "rg16float", "r8unorm", "r8snorm", "r8uint", "r8sint",
  "r16unorm", "r16snorm", "r16uint", "r16sint", "r16float", "rgb10a2unorm", "rgb10a2uint", "rg11b10ufloat",
] as const;

export type TexelFormat = typeof CORE_TEXEL_FORMATS[number] | typeof TIER1_TEXEL_FORMATS[number];

/** The name of a texture type in WGSL, without its template list. */
export function textureName(shape: TextureShape): string {
  if (shape.family === "external") return "texture_external";
  const family = shape.family === "sampled" ? "" : `_${shape.family}`;
  return `texture${family}${shape.multisampled ? "_multisampled" : ""}_${shape.use ?? shape.dimension}${
    shape.arrayed ? "_array" : ""
  }`;
}

const textures = new Map<string, TextureType>();

/** A sampled, depth or external texture. The last two give `f32`. */
export function textureOf(shape: TextureShape, element: ScalarType = F32): TextureType {
  return internTexture(shape, shape.family === "sampled" ? `<${element.name}>` : "", element, "read", undefined);
}

export function storageTextureOf(shape: TextureShape, format: TexelFormat, access: Access): TextureType {
  const element = format.endsWith("uint") ? U32 : format.endsWith("sint") ? I32 : F32;
  return internTexture(shape, `<${format}, ${access}>`, element, access, format);
}

export function formatlessTextureOf(shape: TextureShape, element: ScalarType, access: Access): TextureType {
  return internTexture(shape, `<${element.name}, ${access}>`, element, access, undefined);
}

function internTexture(
  shape: TextureShape,
  parameters: string,
  element: ScalarType,
  access: Access,
  format: TexelFormat | undefined,
): TextureType {
  const name = textureName(shape) + parameters;
  let type = textures.get(name);
  if (type === undefined) {
    const { family, dimension, arrayed, multisampled, use } = shape;
    const fields = { family, element, access, dimension, arrayed, multisampled, use, format };
    const isBeyondWgsl = use !== undefined || arrayed && (multisampled || dimension === "1d") ||
      family === "storage" && (format === undefined || multisampled);
    textures.set(
      name,
      type = Object.assign(new TypeNode("texture", name, isBeyondWgsl ? Trait.SpirvOnly : 0, true), fields),
    );
  }
  return type;
}

/** How many coordinates pick a point of the texture, not counting the layer. */
export function coordinateCount(texture: TextureShape): number {
  return texture.dimension === "1d" ? 1 : texture.dimension === "2d" ? 2 : 3;
}
