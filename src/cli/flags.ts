import { parseArgs } from "node:util";
import { Failure } from "../project/files.ts";
import { TARGETS } from "../targets.ts";
import { suggest } from "../text/wording.ts";

export interface Flag {
  readonly short?: string;
  /** What the help calls its value. A flag without one is a switch. */
  readonly value?: string;
  readonly help: string;
}

export const FLAGS = {
  out: { short: "o", value: "dir", help: "where outputs go (default: out); - prints the one output" },
  target: { short: "t", value: "target,…", help: `${Object.keys(TARGETS).join(", ")} (default: spirv,json)` },
  minify: { help: "shorten WGSL output" },
  "glsl-version": {
    value: "version",
    help: "300 or 310: the version of GLSL ES to write (default: the lower that fits)",
  },
  "flip-y": { help: "negate the Y of position in SPIR-V from HLSL, as is done for other languages" },
  "no-flip-y": { help: "leave the Y of position as it is in SPIR-V, for a viewport that flips it" },
  "half-floats": { help: "do GLSL's mediump and lowp arithmetic in 16 bits, in MSL, HLSL and WGSL" },
  depfile: { value: "file", help: "list the files behind each output, for Make and Ninja" },
  entry: { value: "name", help: "keep only this entry point" },
  stage: { value: "stage", help: "vertex, fragment or compute, where the source does not say" },
  set: { value: "name=value", help: "give an override a value, by name or by id" },
  define: { short: "D", value: "name[=value]", help: "define a macro, or a feature for @if" },
  include: { short: "I", value: "dir", help: "look for included files in this folder too" },
  offscreen: { help: "for GLSL that draws into a texture: put the bottom row first, as GL does" },
  features: { value: "name,…", help: "allow only these extensions and language features" },
  lang: { value: "language", help: "the language, where the file's extension does not say" },
  format: { value: "format", help: "pretty, json or github: how to print diagnostics" },
  "deny-warnings": { help: "let warnings fail a shader" },
  jobs: { short: "j", value: "count", help: "how many threads to use (default: all cores, for a long build)" },
  help: { short: "h", help: "print this help" },
  version: { short: "V", help: "print the version" },
} satisfies Record<string, Flag>;

export type FlagName = keyof typeof FLAGS;

/** A command line, taken apart. */
export class Arguments {
  readonly operands: string[] = [];
  readonly #values = new Map<FlagName, string[]>();

  constructor(args: readonly string[]) {
    const options: Record<string, { type: "string" | "boolean"; short?: string }> = {};
    for (const [name, { short, value }] of Object.entries<Flag>(FLAGS)) {
      options[name] = { type: value === undefined ? "boolean" : "string", ...(short && { short }) };
    }
    // The runtimes word the errors of strict parsing differently, and none suggests a flag.
    for (const token of parseArgs({ args: [...args], options, strict: false, tokens: true }).tokens) {
      if (token.kind === "positional") this.operands.push(token.value);
      else if (token.kind === "option") this.#add(token.name, token.rawName, token.value, token.inlineValue ?? false);
    }
  }

  get flags(): FlagName[] {
    return [...this.#values.keys()];
  }

  has(flag: FlagName): boolean {
    return this.#values.has(flag);
  }

  /** The value of each use of a flag. */
  all(flag: FlagName): readonly string[] {
    return this.#values.get(flag) ?? [];
  }

  /** The value of its last use. */
  last(flag: FlagName): string | undefined {
    return this.all(flag).at(-1);
  }

  /** The items of its values, which commas separate. */
  list(flag: FlagName): string[] | undefined {
    if (!this.has(flag)) return undefined;
    return this.all(flag).flatMap((value) => value.split(",")).map((item) => item.trim()).filter((item) => item !== "");
  }

  /** The value of its last use, which must be one of some names. */
  choice<Name extends string>(flag: FlagName, names: readonly Name[]): Name | undefined {
    const value = this.last(flag);
    return value === undefined ? undefined : oneOf(names, value, FLAGS[flag as "out"].value);
  }

  #add(name: string, spelling: string, value: string | undefined, isInline: boolean): void {
    if (!Object.hasOwn(FLAGS, name)) oneOf(Object.keys(FLAGS).map((flag) => `--${flag}`), spelling, "flag");
    const flag = name as FlagName;
    const { value: wanted }: Flag = FLAGS[flag];
    if (wanted === undefined && value !== undefined) throw new Failure(`'${spelling}' takes no value`);
    if (wanted !== undefined && (value === undefined || !isInline && /^-./.test(value))) {
      throw new Failure(`'${spelling}' needs a value: ${spelling} <${wanted}>`);
    }
    // `parseArgs` takes the sign of `-o=dir` for a part of the value.
    const isShortWithSign = isInline && !spelling.startsWith("--") && value?.startsWith("=");
    this.#values.set(flag, [...this.all(flag), value?.slice(isShortWithSign ? 1 : 0) ?? ""]);
  }
}

/** Refuses a name that is not among those allowed. */
export function oneOf<Name extends string>(names: readonly Name[], name: string, what: string): Name {
  if (names.includes(name as Name)) return name as Name;
  throw new Failure(`there is no ${what} '${name}'; ${suggest(name, names).help ?? "see 'shaderc --help'"}`);
}
