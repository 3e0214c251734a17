import {
  ACCESS_MODES,
  ADDRESS_SPACES,
  BOOL,
  COMPARISON_SAMPLER,
  CORE_TEXEL_FORMATS,
  F16,
  F32,
  I32,
  matrixOf,
  SAMPLER,
  type ScalarType,
  textureName,
  textureOf,
  type TextureShape,
  TIER1_TEXEL_FORMATS,
  type Type,
  U32,
  vectorOf,
} from "../../../ir/mod.ts";
import type { Builtin } from "../../../semantics/builtins/builtin.ts";
import { builtin, BUILTIN_NAMES, type BuiltinName } from "../../../semantics/builtins/table.ts";
import { TEXTURE_SHAPES } from "../../../semantics/builtins/textures.ts";
import type { SymbolId } from "../../../text/symbols.ts";
import { FIRST_PREDECLARED, KNOWN_NAMES, PAST_PREDECLARED } from "../vocabulary.ts";

/** A name that makes a type from a template list. */
export type Generator =
  | { readonly form: "vector"; readonly count: number }
  | { readonly form: "matrix"; readonly count: number; readonly rows: number }
  | { readonly form: "texture"; readonly shape: TextureShape }
  | { readonly form: "array" | "atomic" | "buffer" | "ptr" };

/** What a name means, if it is no value and no function of the program's own. */
export type Entity =
  | { readonly kind: "type"; readonly is: Type }
  | { readonly kind: "generator"; readonly is: Generator }
  | { readonly kind: "builtin"; readonly is: Builtin }
  | { readonly kind: "enumerant"; readonly is: string }
  | { readonly kind: "bitcast"; readonly is: undefined };

const entities: (Entity | undefined)[] = new Array(PAST_PREDECLARED);

export function predeclared(symbol: SymbolId): Entity | undefined {
  if (symbol < FIRST_PREDECLARED || symbol >= PAST_PREDECLARED) return undefined;
  return entities[symbol] ??= entityNamed(KNOWN_NAMES[symbol]);
}

const SUFFIXES: Readonly<Record<string, ScalarType>> = { i: I32, u: U32, f: F32, h: F16 };
const ENUMERANTS: readonly string[] = [
  ...ADDRESS_SPACES,
  ...ACCESS_MODES,
  ...CORE_TEXEL_FORMATS,
  ...TIER1_TEXEL_FORMATS,
];

function entityNamed(name: string): Entity {
  const type = [BOOL, I32, U32, F32, F16, SAMPLER, COMPARISON_SAMPLER].find((type) => type.name === name);
  if (type !== undefined) return { kind: "type", is: type };
  if (name.startsWith("vec") || name.startsWith("mat")) return vectorOrMatrix(name);
  if (name.startsWith("texture_")) {
    const shape = TEXTURE_SHAPES.find((shape) => textureName(shape) === name)!;
    const isComplete = shape.family === "depth" || shape.family === "external";
    return isComplete ? { kind: "type", is: textureOf(shape) } : { kind: "generator", is: { form: "texture", shape } };
  }
  if (BUILTIN_NAMES.includes(name as BuiltinName)) return { kind: "builtin", is: builtin(name as BuiltinName) };
  if (ENUMERANTS.includes(name)) return { kind: "enumerant", is: name };
  if (name === "bitcast") return { kind: "bitcast", is: undefined };
  return { kind: "generator", is: { form: name as "array" | "atomic" | "buffer" | "ptr" } };
}

function vectorOrMatrix(name: string): Entity {
  const [count, rows, scalar] = [Number(name[3]), Number(name[5]), SUFFIXES[name[name.length - 1]]];
  if (name.startsWith("vec")) {
    return scalar
      ? { kind: "type", is: vectorOf(scalar, count) }
      : { kind: "generator", is: { form: "vector", count } };
  }
  if (scalar) return { kind: "type", is: matrixOf(vectorOf(scalar, rows), count) };
  return { kind: "generator", is: { form: "matrix", count, rows } };
}
