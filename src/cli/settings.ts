import { GLSL_VERSIONS } from "../back/back-end.ts";
import { STAGES } from "../ir/mod.ts";
import { FILE_KINDS } from "../languages.ts";
import type { Settings } from "../project/build.ts";
import { Failure } from "../project/files.ts";
import { type Target, TARGETS } from "../targets.ts";
import { type Arguments, oneOf } from "./flags.ts";

/** The library's options, as the flags give them. */
export function optionsOf(args: Arguments): Settings["options"] {
  return {
    lang: args.choice("lang", [...new Set(Object.values(FILE_KINDS).map(({ lang }) => lang))]),
    stage: args.choice("stage", STAGES),
    entry: args.last("entry"),
    overrides: args.has("set") ? Object.fromEntries(args.all("set").map(parseOverride)) : undefined,
    defines: Object.fromEntries(args.all("define").map(parseDefinition)),
    includeFolders: args.all("include"),
    features: args.list("features"),
    offscreen: args.has("offscreen"),
    halfFloats: args.has("half-floats"),
    minify: args.has("minify"),
    flipY: args.has("no-flip-y") ? false : args.has("flip-y") || undefined,
    glslVersion: GLSL_VERSIONS.find((version) =>
      `${version}` === args.choice("glsl-version", GLSL_VERSIONS.map(String))
    ),
  };
}

export function targetsOf(args: Arguments): Target[] {
  const known = Object.keys(TARGETS) as Target[];
  const names = args.list("target") ?? ["spirv", "json"];
  if (names.length === 0) throw new Failure("'--target' needs at least one target");
  return [...new Set(names)].map((name) => oneOf(known, name, "target"));
}

export function jobsOf(args: Arguments): number | undefined {
  const jobs = args.last("jobs");
  if (jobs === undefined) return undefined;
  if (!/^[1-9]\d{0,2}$/.test(jobs)) throw new Failure(`'--jobs' takes a count from 1 to 999, not '${jobs}'`);
  return Number(jobs);
}

function parseDefinition(text: string): [string, string | true] {
  const [name, ...value] = text.split("=");
  if (name === "") throw new Failure(`'-D' takes name or name=value, not '${text}'`);
  return [name, value.length === 0 ? true : value.join("=")];
}

function parseOverride(text: string): [string, number | boolean] {
  const [, name, value] = /^\s*([^=]+?)\s*=\s*(\S+)\s*$/.exec(text) ?? [];
  if (value === "true" || value === "false") return [name, value === "true"];
  if (Number.isFinite(Number(value))) return [name, Number(value)];
  throw new Failure(`'--set' takes name=value, where the value is true, false or a number such as 0.5, not '${text}'`);
}
