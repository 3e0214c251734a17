import type { NameUse, NamingRules } from "./namer.ts";

/** For the C family: letters, digits and single underscores, and no underscore first. */
export function asciiName(name: string): string {
  if (isAsciiName(name)) return name;
  const ascii = name.normalize("NFD").replace(/\p{M}/gu, "").replace(
    /\W/gu,
    (letter) => `u${letter.codePointAt(0)!.toString(16)}`,
  );
  return ascii.replace(/_+/g, "_").replace(/^_|^$/, "u_");
}

/** Every name comes through here, and a loop is faster than a regular expression. */
function isAsciiName(name: string): boolean {
  const underscore = 0x5f;
  let previous = underscore;
  for (let i = 0; i < name.length; i++) {
    const code = name.charCodeAt(i);
    const isLetter = (code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a;
    const isDigit = code >= 0x30 && code <= 0x39;
    if (code === underscore ? previous === underscore : !isLetter && !isDigit) return false;
    previous = code;
  }
  return name !== "";
}

/** Names that a target has its own use for. */
export interface Reservation {
  /** Between white space. `a{b,c}` stands for `ab` and `ac`. */
  readonly words?: string;
  /** For those that are too many to list. None may take in every name that has been given a number. */
  readonly families?: readonly string[];
  /** What cannot have these names. By default nothing can. */
  readonly from?: readonly NameUse[];
}

/** The tables are built when they are first needed. */
export function reserve(...reservations: Reservation[]): NamingRules["isReserved"] {
  const tables: { words: Set<string>; pattern: RegExp | undefined }[] = [];
  const build = (use: NameUse): typeof tables[number] => {
    const own = reservations.filter(({ from }) => from?.includes(use) ?? true);
    const families = own.flatMap(({ families }) => families ?? []);
    return {
      words: new Set(own.flatMap(({ words }) => words?.trim().split(/\s+/) ?? []).flatMap(expand)),
      pattern: families.length === 0 ? undefined : new RegExp(`^(?:${families.join("|")})$`),
    };
  };
  return (name, use) => {
    const { words, pattern } = tables[use] ??= build(use);
    return words.has(name) || pattern !== undefined && pattern.test(name);
  };
}

function expand(word: string): string[] {
  const [open, close] = [word.indexOf("{"), word.indexOf("}")];
  if (open < 0) return [word];
  const endings = expand(word.slice(close + 1));
  const starts = word.slice(open + 1, close).split(",").map((choice) => word.slice(0, open) + choice);
  return starts.flatMap((start) => endings.map((ending) => start + ending));
}
