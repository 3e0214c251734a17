import { ACCESS_MODES, ADDRESS_SPACES, type Module } from "../../ir/mod.ts";
import { BUILTIN_NAMES } from "../../semantics/builtins/table.ts";
import { WGSL_KEYWORDS, WGSL_RESERVED } from "../../text/wgsl-words.ts";
import { Namer, type NamingRules } from "../text/namer.ts";

/** The predeclared names that output may hold where its source did not, as it spells out types and folded values. */
const TYPE_NAME = /^(?:[iuf]32|f16|bool|array|vec[234][iufh]?|mat[234]x[234][fh]?|frexp|modf)$/;
/** No name with a numbered suffix may match, or the search for a free one would never end. */
const OTHER_PREDECLARED =
  /^(?:atomic|buffer|ptr|bitcast|sampler(?:_comparison)?|texture_\w*(?:\dd|cube|array|external)|(?:r|rg|rgba?|bgra)\d[a-z\d]+)$/;

let forbidden: ReadonlySet<string> | undefined;

export function isForbidden(name: string): boolean {
  return (forbidden ??= new Set([...WGSL_KEYWORDS, ...WGSL_RESERVED, "_"])).has(name) || name.startsWith("__");
}

/** With `keepsScopes`, a name may hide a builtin function, since the source has shown that it does no harm there. */
export function wgslRules({ language }: Module, keepsScopes: boolean): NamingRules {
  const words = new Set<string>([...ADDRESS_SPACES, ...ACCESS_MODES]);
  if (!keepsScopes || language !== "wgsl") { for (const name of BUILTIN_NAMES) words.add(name); }
  return {
    isReserved: (name) => isForbidden(name) || words.has(name) || TYPE_NAME.test(name) || OTHER_PREDECLARED.test(name),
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
  protected override choose(_wanted: string, isFree: (name: string) => boolean, progress: Map<string, number>): string {
    // Single letters come free again as scopes close. Longer names are not tried twice, which keeps this linear.
    for (let index = 0;; index++) {
      if (index === FIRST_LETTERS.length) index = progress.get("") ?? index;
      const name = shortName(index);
      if (!isFree(name) || this.rules.isReserved(name)) continue;
      if (index >= FIRST_LETTERS.length) progress.set("", index + 1);
      return name;
    }
  }
}
