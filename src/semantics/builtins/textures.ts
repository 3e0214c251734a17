import {
  type BuiltinCall,
  COMPARISON_SAMPLER,
  coordinateCount,
  type Expression,
  F32,
  I32,
  SAMPLER,
  shapedLike,
  storageTextureOf,
  textureName,
  textureOf,
  type TextureShape,
  type TextureType,
  type Type,
  U32,
  vectorOf,
  VOID,
} from "../../ir/mod.ts";
import type { Overload } from "../overloads.ts";
import type { Builtin } from "./builtin.ts";
import type { Signatures } from "./signatures.ts";

/** What an argument of a texture builtin is for. */
// deno-fmt-ignore
export type Role =
  | "component" | "texture" | "sampler" | "coords" | "layer" | "level" | "sample"
  | "bias" | "depth" | "ddx" | "ddy" | "offset" | "value";

/** A role and the types that it accepts. It is `false` where this texture has no such parameter. */
type Parameter = readonly [Role, ...Type[]] | false;

/** How a builtin is called on one type of texture. */
interface Form {
  readonly parameters: readonly Parameter[];
  /** A last parameter that may be left out. */
  readonly optional?: Parameter;
  readonly result: Type;
}

export interface TextureSignatures extends Signatures {
  readonly form: (texture: TextureType) => Form | false;
}

function shapes(family: TextureShape["family"], ...kinds: string[]): TextureShape[] {
  return kinds.map((kind) => ({
    family,
    dimension: kind.split(" ")[0] as TextureShape["dimension"],
    arrayed: kind.endsWith("array"),
    multisampled: kind.endsWith("multisampled"),
  }));
}

export const TEXTURE_SHAPES: readonly TextureShape[] = [
  ...shapes("sampled", "2d", "2d array", "cube", "cube array", "3d", "1d", "2d multisampled"),
  ...shapes("depth", "2d", "2d array", "cube", "cube array", "2d multisampled"),
  ...shapes("storage", "2d", "2d array", "3d", "1d"),
  ...shapes("external", "2d"),
];

/** A texture of each shape, to show how a builtin is called. */
function typicalTextures(): TextureType[] {
  return TEXTURE_SHAPES.map((shape) =>
    shape.family === "storage" ? storageTextureOf(shape, "r32float", "read_write") : textureOf(shape)
  );
}

function present(parameters: readonly (Parameter | undefined)[]): Exclude<Parameter, false>[] {
  return parameters.filter((parameter) => parameter !== false && parameter !== undefined);
}

function expand(form: Form | false): Overload[] {
  if (!form) return [];
  const variants = form.optional ? [form.parameters, [...form.parameters, form.optional]] : [form.parameters];
  return variants.map(present).flatMap((variant) => {
    let lists: Type[][] = [[]];
    for (const [, ...types] of variant) lists = lists.flatMap((list) => types.map((type) => [...list, type]));
    return lists.map((parameters) => ({ parameters, result: form.result, names: variant.map(([role]) => role) }));
  });
}

function describe(texture: TextureType, form: Form | false): string[] {
  if (!form) return [];
  const text = ([role, ...types]: Exclude<Parameter, false>): string =>
    `${role}: ${role === "texture" ? textureName(texture) : types.map(({ name }) => name).join(" | ")}`;
  const optional = form.optional ? `[, ${text(form.optional)}]` : "";
  return [`(${present(form.parameters).map(text).join(", ")}${optional}) -> ${form.result.name}`];
}

function onTexture(form: (texture: TextureType) => Form | false): TextureSignatures {
  return {
    form,
    overloads: (args) => {
      const texture = args.find((type) => type.kind === "texture");
      const own = texture === undefined ? [] : expand(form(texture));
      return own.length > 0 ? own : typicalTextures().flatMap((typical) => expand(form(typical)));
    },
    describe: () => typicalTextures().flatMap((texture) => describe(texture, form(texture))),
  };
}

const isDepth = (t: TextureType): boolean => t.family === "depth";
const hasLevels = (t: TextureType): boolean => (t.family === "sampled" || isDepth(t)) && !t.multisampled;
const isFilterable = (t: TextureType): boolean => hasLevels(t) && t.element === F32;
const isColor = (t: TextureType): boolean => isFilterable(t) && !isDepth(t) && t.dimension !== "1d";
const texel = (t: TextureType): Type => isDepth(t) ? F32 : vectorOf(t.element, 4);
const point = (t: TextureType, scalar = F32): Type => shapedLike(scalar, coordinateCount(t));
const layer = (t: TextureType): Parameter => t.arrayed && ["layer", I32, U32];
const address = (t: TextureType): Parameter[] => [["texture", t], ["coords", point(t, I32), point(t, U32)], layer(t)];

function sampling(t: TextureType, sampler: Type, result: Type, ...rest: Parameter[]): Form {
  return {
    parameters: [["texture", t], ["sampler", sampler], ["coords", point(t)], layer(t), ...rest],
    optional: (t.dimension === "2d" || t.dimension === "3d") && ["offset", point(t, I32)],
    result,
  };
}

function comparing(result: Type): TextureSignatures {
  return onTexture((t) => isDepth(t) && hasLevels(t) && sampling(t, COMPARISON_SAMPLER, result, ["depth", F32]));
}

function counting(applies: (texture: TextureType) => boolean): TextureSignatures {
  return onTexture((t) => applies(t) && { parameters: [["texture", t]], result: U32 });
}

export const TEXTURE_SIGNATURES = {
  dimensions: onTexture((t) => ({
    parameters: [["texture", t]],
    optional: hasLevels(t) && ["level", I32, U32],
    result: t.dimension === "cube" ? vectorOf(U32, 2) : point(t, U32),
  })),
  layers: counting((t) => t.arrayed),
  levels: counting(hasLevels),
  samples: counting((t) => t.multisampled),
  load: onTexture((t) =>
    t.dimension !== "cube" && t.access !== "write" && {
      parameters: [...address(t), hasLevels(t) && ["level", I32, U32], t.multisampled && ["sample", I32, U32]],
      result: texel(t),
    }
  ),
  store: onTexture((t) => t.access !== "read" && { parameters: [...address(t), ["value", texel(t)]], result: VOID }),
  sample: onTexture((t) => isFilterable(t) && sampling(t, SAMPLER, texel(t))),
  bias: onTexture((t) => isColor(t) && sampling(t, SAMPLER, texel(t), ["bias", F32])),
  gradient: onTexture((t) => isColor(t) && sampling(t, SAMPLER, texel(t), ["ddx", point(t)], ["ddy", point(t)])),
  level: onTexture((t) =>
    isFilterable(t) && sampling(t, SAMPLER, texel(t), isDepth(t) ? ["level", I32, U32] : ["level", F32])
  ),
  compare: comparing(F32),
  clampToEdge: onTexture((t) =>
    (t.family === "external" || isColor(t) && t.dimension === "2d" && !t.arrayed) &&
    { ...sampling(t, SAMPLER, texel(t)), optional: false }
  ),
  gather: onTexture((t) => {
    if (!hasLevels(t) || t.dimension === "1d" || t.dimension === "3d") return false;
    const form = sampling(t, SAMPLER, vectorOf(t.element, 4));
    return { ...form, parameters: [!isDepth(t) && ["component", I32, U32], ...form.parameters] };
  }),
  gatherCompare: comparing(vectorOf(F32, 4)),
};

const knownRoles = new Map<Signatures, Map<Type, readonly Role[]>>();

/** The role of each argument that a texture builtin can take for this texture, the optional one included. */
export function textureRoles({ signatures }: Builtin, texture: TextureType): readonly Role[] {
  let byTexture = knownRoles.get(signatures);
  if (byTexture === undefined) knownRoles.set(signatures, byTexture = new Map());
  let roles = byTexture.get(texture);
  if (roles === undefined) {
    const { parameters, optional } = (signatures as TextureSignatures).form(texture) as Form;
    byTexture.set(texture, roles = present([...parameters, optional]).map(([role]) => role));
  }
  return roles;
}

export function textureOfCall(args: readonly Expression[]): TextureType {
  return (args[0].type.kind === "texture" ? args[0] : args[1]).type as TextureType;
}

/** Sorts `items`, which stand for the arguments of a call to a texture or image-query builtin, by their roles. */
export function byRole<Item>(call: BuiltinCall, items: readonly Item[]): Partial<Record<Role, Item>> {
  const roles = textureRoles(call.callee, textureOfCall(call.args));
  const sorted: Partial<Record<Role, Item>> = {};
  for (let i = 0; i < items.length; i++) sorted[roles[i]] = items[i];
  return sorted;
}
