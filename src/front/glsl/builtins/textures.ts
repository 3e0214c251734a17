import * as ir from "../../../ir/mod.ts";
import { type Expression, F32, I32, type TextureType, type Type, U32 } from "../../../ir/mod.ts";
import { apply, convert, number, op, vector, zero } from "../../../semantics/build.ts";
import type { Overload } from "../../../semantics/overloads.ts";
import type { Span } from "../../../text/source.ts";
import { partAt } from "../../c/lower/access.ts";
import { fold } from "../../c/lower/fold.ts";
import { inline, placed } from "../../c/lower/formulas.ts";
import { sample as sampleImage } from "../../c/lower/images.ts";
import { layerOf, leading, sizeOf, texelAddress } from "../../c/lower/textures.ts";
import type { GlslChecker } from "../check/checker.ts";
import { hasSampler, samplerOf } from "../check/opaque.ts";
import type { Availability, Build, Form, Forms } from "./form.ts";

/** The parameters after the texture, and the result. It is `false` for a texture that the function does not take. */
type Signature = (texture: TextureType) => readonly [readonly Type[], Type] | false;

const TYPICAL = ir.textureOf({ family: "sampled", dimension: "2d", arrayed: false, multisampled: false });

export function onTexture(signature: Signature, build: Build, more: Partial<Form>): Form {
  const overloads = ([first]: readonly Type[]): Overload[] => {
    const texture = first?.kind === "texture" && signature(first) ? first : TYPICAL;
    const found = signature(texture);
    return found ? [{ parameters: [texture, ...found[0]], result: found[1] }] : [];
  };
  return { overloads, build, precision: "texture", since: 300, ...more };
}

const isShadow = (t: TextureType): boolean => t.family === "depth";
const isCube = (t: TextureType): boolean => t.dimension === "cube";
const point = (t: TextureType, scalar = F32, more = 0): Type => ir.shapedLike(scalar, ir.coordinateCount(t) + more);
export const address = (t: TextureType): Type => point(t, I32, Number(t.arrayed));
export const texel = (t: TextureType): Type => isShadow(t) ? F32 : ir.vectorOf(t.element, 4);
export const extent = (t: TextureType): Type => isCube(t) ? ir.vectorOf(I32, 2) : address(t);

/** One way to sample: how the level is chosen, and what else the name of the function says. */
interface Lookup {
  readonly level: "implicit" | "bias" | "lod" | "grad";
  /** The length of the coordinates, if they are to be divided by the last. */
  readonly projects?: number;
  readonly hasOffset?: boolean;
}

function takes(t: TextureType, { level, projects, hasOffset }: Lookup): boolean {
  if (!hasSampler(t) || hasOffset && isCube(t) || projects && (isCube(t) || t.arrayed)) return false;
  if (projects === 3) return t.dimension === "2d" && !isShadow(t);
  if (!isShadow(t) || level === "grad") return true;
  return t.arrayed ? level === "implicit" && !hasOffset : level !== "lod" || !isCube(t);
}

function lookup(how: Lookup, more: Availability, dimension?: ir.Dimension): Form {
  const { level, projects, hasOffset } = how;
  const signature: Signature = (t) => {
    if (!takes(t, how) || dimension !== undefined && t.dimension !== dimension) return false;
    const coordinates = projects ? ir.vectorOf(F32, projects) : point(t, F32, Number(t.arrayed) + Number(isShadow(t)));
    const levels = level === "grad" ? [point(t), point(t)] : level === "lod" ? [F32] : [];
    return [[coordinates, ...levels, ...hasOffset ? [point(t, I32)] : [], ...level === "bias" ? [F32] : []], texel(t)];
  };
  const build: Build = ([texture, ...rest], _, at, checker) => {
    const offset = hasOffset ? constantOffset(checker, rest.splice(level === "bias" ? -2 : -1, 1)[0]) : [];
    const write = (...args: Expression[]): Expression => sample(checker, at, how, texture, args, offset);
    const type = texture.type as TextureType;
    const splits = projects !== undefined || type.arrayed || isShadow(type) || type.element !== F32;
    return splits ? inline(at, rest, write) : placed(at, write(...rest));
  };
  return onTexture(signature, build, level === "bias" ? { ...more, stage: "fragment" } : more);
}

function constantIn({ reporter }: GlslChecker, value: Expression, what: string, low: number, high: number): Expression {
  if (value.kind !== "constant") {
    return reporter.fail("not-constant", value, `the ${what} must be a constant expression`);
  }
  if (ir.componentsOf(value.value).every((x) => x >= low && x <= high)) return value;
  return reporter.fail("out-of-range", value, `the ${what} must be from ${low} to ${high}`);
}

function constantOffset(checker: GlslChecker, offset: Expression): Expression[] {
  return [constantIn(checker, offset, "offset", -8, 7)];
}

/** The sampler, the point and the layer, as the IR's builtins take them after the texture. */
function whereIn(checker: GlslChecker, texture: Expression, coordinates: Expression): Expression[] {
  const type = texture.type as TextureType;
  const count = ir.coordinateCount(type);
  const layer = type.arrayed ? [layerOf(partAt(coordinates, count))] : [];
  return [samplerOf(checker, texture), leading(coordinates, count), ...layer];
}

function sample(
  checker: GlslChecker,
  at: Span,
  { level, projects }: Lookup,
  texture: Expression,
  [given, ...levels]: Expression[],
  offset: Expression[],
): Expression {
  const type = texture.type as TextureType;
  const coordinates = projects ? op(leading(given, projects - 1), "/", partAt(given, projects - 1)) : given;
  const where = whereIn(checker, texture, coordinates);
  const hasSlopes = checker.stage === "fragment" && (level === "implicit" || level === "bias");
  const isBase = levels.every((value) => value.kind === "constant" && ir.isZero(value.value));
  if (isShadow(type)) {
    const depth = partAt(coordinates, coordinates.type.count - 1);
    if (!isBase) {
      checker.limitTo(at, "a comparison of depths at a chosen level", ["spirv"]);
      const [first, ddy] = levels;
      const choice = level === "grad" ? { ddx: first, ddy } : level === "lod" ? { level: first } : { bias: first };
      const point = leading(coordinates, coordinates.type.count - 1);
      return sampleImage(checker, at, texture, where[0], { point, depth, offset: offset.at(0), ...choice }, false);
    }
    return apply(hasSlopes ? "textureSampleCompare" : "textureSampleCompareLevel", texture, ...where, depth, ...offset);
  }
  if (type.element !== F32) {
    if (isBase && type.dimension === "2d") return nearestTexel(texture, where, offset);
    checker.lacks(at, "integers can be sampled only from the first level of a 2D texture; use 'texelFetch'");
    return apply("select", zero(texel(type)), zero(texel(type)), op(partAt(given, 0), "<", 0));
  }
  if (level === "implicit" && !hasSlopes) return apply("textureSampleLevel", texture, ...where, zero(F32), ...offset);
  return apply(SAMPLING[level], texture, ...where, ...levels, ...offset);
}

const SAMPLING = {
  implicit: "textureSample",
  bias: "textureSampleBias",
  lod: "textureSampleLevel",
  grad: "textureSampleGrad",
} as const;

/** The IR cannot sample integers, but it can gather them, which keeps the sampler's wrapping. */
function nearestTexel(texture: Expression, [sampler, uv, ...layer]: Expression[], offset: Expression[]): Expression {
  const size = convert(F32, apply("textureDimensions", texture));
  const farCorner = op(op(apply("floor", op(uv, "*", size)), "+", 1), "/", size);
  const gather = (i: number): Expression =>
    apply("textureGather", number(U32, i), texture, sampler, farCorner, ...layer, ...offset);
  return vector(...[0, 1, 2, 3].map((i) => partAt(gather(i), 3)));
}

function lookups(
  level: "" | "Lod" | "Grad",
  isProjective: boolean,
  hasOffset: boolean,
  more: Availability,
  dimension?: ir.Dimension,
): Form[] {
  const levels = level === "" ? ["implicit", "bias"] as const : level === "Lod" ? ["lod"] as const : ["grad"] as const;
  const lengths = isProjective ? [3, 4] : [undefined];
  return levels.flatMap((level) => lengths.map((projects) => lookup({ level, projects, hasOffset }, more, dimension)));
}

/** Every function whose name is made of `texture`, `Proj`, `Lod`, `Grad` and `Offset`, and those that they replaced. */
function lookupForms(): Forms {
  const forms: Record<string, () => Form[]> = {};
  for (const level of ["", "Lod", "Grad"] as const) {
    for (const projection of ["", "Proj"]) {
      for (const offset of ["", "Offset"]) {
        forms[`texture${projection}${level}${offset}`] = () => lookups(level, projection !== "", offset !== "", {});
      }
    }
    for (const [shape, dimension] of [["2D", "2d"], ["2DProj", "2d"], ["Cube", "cube"]] as const) {
      const old = (more: Availability) => () =>
        lookups(level, shape === "2DProj", false, { since: 100, until: 100, ...more }, dimension);
      if (level !== "Grad") forms[`texture${shape}${level}`] = old(level === "Lod" ? { stage: "vertex" } : {});
      const extension = "GL_EXT_shader_texture_lod";
      if (level !== "") {
        forms[`texture${shape}${level}EXT`] = old(level === "Lod" ? { extension, stage: "fragment" } : { extension });
      }
    }
  }
  return forms;
}

function fetches(hasOffset: boolean): Form[] {
  const signature: Signature = (t) =>
    t.family === "sampled" && !isCube(t) && !(hasOffset && t.multisampled) &&
    [[address(t), I32, ...hasOffset ? [point(t, I32)] : []], texel(t)];
  const build: Build = ([texture, coordinates, level, offset], _, at, checker) => {
    if (hasOffset) constantOffset(checker, offset);
    return inline(at, [coordinates, level], (coordinates, level) => {
      return apply("textureLoad", texture, ...texelAddress(texture, coordinates, offset), level);
    });
  };
  return [onTexture(signature, build, {})];
}

function gathers(hasOffset: boolean): Form[] {
  return [false, true].map((hasComponent) => {
    const signature: Signature = (t) => {
      if (!hasSampler(t) || t.dimension === "3d" || hasOffset && isCube(t) || hasComponent && isShadow(t)) return false;
      const rest = [...isShadow(t) ? [F32] : [], ...hasOffset ? [point(t, I32)] : [], ...hasComponent ? [I32] : []];
      return [[point(t, F32, Number(t.arrayed)), ...rest], ir.vectorOf(t.element, 4)];
    };
    const build: Build = ([texture, ...rest], _, at, checker) => {
      const component = hasComponent ? constantIn(checker, rest.pop()!, "component", 0, 3) : zero(I32);
      const offset = hasOffset ? constantOffset(checker, rest.pop()!) : [];
      return inline(at, rest, (coordinates, depth) => {
        const where = whereIn(checker, texture, coordinates);
        return depth === undefined
          ? apply("textureGather", component, texture, ...where, ...offset)
          : apply("textureGatherCompare", texture, ...where, depth, ...offset);
      });
    };
    return onTexture(signature, build, { since: 310 });
  });
}

export const size: Build = ([texture, level], _, at) => placed(at, fold(convert(I32, sizeOf(texture, level))));

export const TEXTURE_FORMS: Forms = {
  ...lookupForms(),
  texelFetch: () => fetches(false),
  texelFetchOffset: () => fetches(true),
  textureGather: () => gathers(false),
  textureGatherOffset: () => gathers(true),
  textureSize: () => [
    onTexture((t) => t.family !== "storage" && [t.multisampled ? [] : [I32], extent(t)], size, { precision: "highp" }),
  ],
};
