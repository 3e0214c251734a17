import {
  ACCESS_MODES,
  ADDRESS_SPACES,
  CORE_TEXEL_FORMATS,
  type Module,
  textureName,
  TIER1_TEXEL_FORMATS,
} from "../../ir/mod.ts";
import { BUILTIN_NAMES } from "../../semantics/builtins/table.ts";
import { TEXTURE_SHAPES } from "../../semantics/builtins/textures.ts";
import { WGSL_KEYWORDS, WGSL_RESERVED, WGSL_TYPE_NAMES } from "../../text/wgsl-words.ts";
import { type Name, Namer, type NameUse, type NamingRules } from "../text/namer.ts";

let words: { forbidden: Set<string>; spelled: Set<string>; builtins: Set<string> } | undefined;

function knownWords(): NonNullable<typeof words> {
  return words ??= {
    forbidden: new Set([...WGSL_KEYWORDS, ...WGSL_RESERVED, "_"]),
    // Output may hold these where its source did not, as it spells out types and folded values.
    spelled: new Set([
      ...[WGSL_TYPE_NAMES, TEXTURE_SHAPES.map(textureName), "bitcast", "frexp", "modf"].flat(),
      ...[ADDRESS_SPACES, ACCESS_MODES, CORE_TEXEL_FORMATS, TIER1_TEXEL_FORMATS].flat(),
    ]),
    builtins: new Set(BUILTIN_NAMES),
  };
}

export function isForbidden(name: string): boolean {
  return knownWords().forbidden.has(name) || name.startsWith("__");
}

/** A name from WGSL may go on hiding a builtin function, since its source has shown that this does no harm. */
export function wgslRules({ language }: Module): NamingRules {
  const { spelled, builtins } = knownWords();
  return {
    isReserved: (name) => isForbidden(name) || spelled.has(name) || language !== "wgsl" && builtins.has(name),
    legalize: (name) => name.startsWith("__") ? `u${name}` : name,
  };
}

const FIRST_LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const LATER_LETTERS = `${FIRST_LETTERS}0123456789_`;

function shortName(index: number): string {
  let name = FIRST_LETTERS[index % FIRST_LETTERS.length];
  for (let rest = Math.floor(index / FIRST_LETTERS.length); rest > 0; rest = Math.floor(rest / LATER_LETTERS.length)) {
    name += LATER_LETTERS[--rest % LATER_LETTERS.length];
  }
  return name;
}

/** Gives out the shortest free name, whatever is asked for. */
export class ShortNamer extends Namer {
  protected override choose(_wanted: string, use: NameUse): Name {
    const progress = this.progressOf(use);
    // Single letters come free again as scopes close. Longer names are not tried twice, which keeps this linear.
    for (let index = 0;; index++) {
      if (index === FIRST_LETTERS.length) index = progress.get("") ?? index;
      const name = this.lookUp(shortName(index));
      if (!this.isFree(name, use) || knownWords().builtins.has(name.text)) continue;
      if (index >= FIRST_LETTERS.length) progress.set("", index + 1);
      return name;
    }
  }
}
