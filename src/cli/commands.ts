import { Failure } from "../project/files.ts";
import { drawPrecisions } from "../reflect/precision-picture.ts";
import { build, check, printOne } from "./build.ts";
import type { Arguments, FlagName } from "./flags.ts";
import type { Status } from "./print.ts";

export interface Command {
  /** As the help shows them. The first is required. */
  readonly operands: string;
  readonly mostOperands: number;
  readonly summary: string;
  readonly flags: readonly FlagName[];
  run(operands: readonly string[], args: Arguments): Status | Promise<Status>;
}

/** The flags of every command that reads a shader. */
const READING: readonly FlagName[] = [
  "entry",
  "stage",
  "set",
  "define",
  "include",
  "offscreen",
  "features",
  "lang",
  "format",
  "deny-warnings",
];
const WRITING: readonly FlagName[] = [
  "out",
  "target",
  "minify",
  "glsl-version",
  "flip-y",
  "no-flip-y",
  "half-floats",
  "depfile",
  ...READING,
  "jobs",
];

export const COMMANDS: Readonly<Record<string, Command>> = {
  check: {
    operands: "<paths…>",
    mostOperands: Infinity,
    summary: "report errors and warnings",
    flags: [...READING, "jobs"],
    run: check,
  },
  build: {
    operands: "<paths…>",
    mostOperands: Infinity,
    summary: "compile into a folder that mirrors the sources",
    flags: WRITING,
    run: build,
  },
  watch: {
    operands: "<paths…>",
    mostOperands: Infinity,
    summary: "build, then rebuild what each change affects",
    flags: WRITING,
    run: async (paths, args) => (await import("./watch.ts")).watch(paths, args),
  },
  reflect: {
    operands: "<file>",
    mostOperands: 1,
    summary: "print structs, entry points, bindings and overrides as JSON",
    flags: READING,
    run: ([file], args) => printOne(file, args, ["json"]),
  },
  layout: {
    operands: "<file> [Struct]",
    mostOperands: 2,
    summary: "draw structs with their padding, and offer a smaller order",
    flags: READING,
    run: ([file, struct], args) =>
      printOne(file, args, [], (shader, diagnostics) => {
        const drawn = shader.drawLayout(struct);
        diagnostics.push(...drawn.diagnostics);
        return drawn.ok ? [{ suffix: "", code: drawn.picture }] : [];
      }),
  },
  precision: {
    operands: "<file>",
    mostOperands: 1,
    summary: "show the precision of each expression in a GLSL shader",
    flags: READING,
    run: ([file], args) =>
      printOne(file, args, [], (shader, _diagnostics, _settings, { path, text, lang }) => {
        if (lang !== "glsl") throw new Failure(`only GLSL has precisions, and '${path}' is not GLSL`);
        return [{ suffix: "", code: drawPrecisions(text, path, shader.precisions()) }];
      }),
  },
};
