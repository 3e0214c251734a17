import { ACCESS_MODES, ADDRESS_SPACES, CORE_TEXEL_FORMATS, textureName, TIER1_TEXEL_FORMATS } from "../../ir/mod.ts";
import { BUILTIN_NAMES } from "../../semantics/builtins/table.ts";
import { TEXTURE_SHAPES } from "../../semantics/builtins/textures.ts";
import { WGSL_KEYWORDS, WGSL_RESERVED, WGSL_TYPE_NAMES } from "../../text/wgsl-words.ts";

export const ATTRIBUTE_NAMES = [
  "align",
  "binding",
  "blend_src",
  "builtin",
  "compute",
  "fragment",
  "group",
  "id",
  "interpolate",
  "invariant",
  "location",
  "must_use",
  "size",
  "subgroup_size",
  "vertex",
  "workgroup_size",
] as const;

/** The names that mean something where no declaration hides them. */
export const PREDECLARED_NAMES: readonly string[] = [
  ...WGSL_TYPE_NAMES,
  ...TEXTURE_SHAPES.map(textureName),
  ...BUILTIN_NAMES,
  "bitcast",
  ...ADDRESS_SPACES.filter((space) => space !== "handle"),
  ...ACCESS_MODES,
  ...CORE_TEXEL_FORMATS,
  ...TIER1_TEXEL_FORMATS,
];

/** The first symbols of every text. Attribute names are here only because comparing known strings is faster. */
export const KNOWN_NAMES: readonly string[] = [
  ...WGSL_KEYWORDS,
  "_",
  ...WGSL_RESERVED,
  ...PREDECLARED_NAMES,
  ...ATTRIBUTE_NAMES,
];

export const UNDERSCORE = WGSL_KEYWORDS.length;
export const FIRST_PREDECLARED = UNDERSCORE + 1 + WGSL_RESERVED.length;
export const PAST_PREDECLARED = FIRST_PREDECLARED + PREDECLARED_NAMES.length;
