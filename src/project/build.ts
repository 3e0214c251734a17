import process from "node:process";
import type { WriteOptions } from "../back/back-end.ts";
import { analyze, type Shader } from "../compile.ts";
import { ImportCache } from "../front/wgsl/wesl/cache.ts";
import type { Language } from "../ir/mod.ts";
import { fileKindOf } from "../languages.ts";
import type { Options } from "../options.ts";
import type { Target } from "../targets.ts";
import type { Diagnostic } from "../text/diagnostics.ts";
import { type Artifact, writeTargets } from "./artifacts.ts";
import { analyzeLeniently, type Choices } from "./choices.ts";
import type { Source } from "./inputs.ts";
import type { Fingerprint, Reader } from "./reader.ts";

/** How to build each shader. Like `Build`, it is plain data that can go from one thread to another. */
export interface Settings {
  readonly options:
    & Omit<Options, "path" | "packageRoot" | "workingFolder" | "read" | "cache" | "linkWith">
    & WriteOptions;
  /** With none, shaders are only checked. */
  readonly targets: readonly Target[];
  readonly deniesWarnings?: boolean;
  /** Whether `entry` and `overrides` apply only to the shaders that have them. */
  readonly isLenient?: boolean;
}

/** What came of one shader. */
export interface Report {
  readonly ok: boolean;
  readonly diagnostics: readonly Diagnostic[];
  /** The files that the diagnostics point into, as they were when they were read. */
  readonly texts: ReadonlyMap<string, string>;
  /** Trouble with a file, as opposed to an error in the shader. */
  readonly failure?: string;
  readonly choices?: Choices;
}

export interface Build {
  readonly report: Report;
  /** Each absolute path that was read or missed. A change to anything else cannot change this build. */
  readonly reads: ReadonlyMap<string, Fingerprint>;
  readonly artifacts: readonly Artifact[];
}

/** The file that a shader was read from. */
export interface Origin {
  readonly path: string;
  readonly text: string;
  readonly lang?: Language;
}

/** Makes artifacts of a shader without errors, and adds to its diagnostics. */
export type Producer = (shader: Shader, diagnostics: Diagnostic[], settings: Settings, origin: Origin) => Artifact[];

/** One for each thread. It compares texts, so it can outlive any build. */
const cache = new ImportCache();

/** Reads and compiles one shader. It writes nothing. */
export function buildSource(
  source: Source,
  settings: Settings,
  reader: Reader,
  produce: Producer = writeTargets,
): Build {
  const reads = new Map<string, Fingerprint>();
  let failure: string | undefined;
  function read(path: string): string | undefined {
    if (source.text !== undefined && path === source.path) return source.text;
    const reading = reader.read(path);
    reads.set(reading.absolute, reading.fingerprint);
    failure ??= reading.failure;
    return reading.text;
  }

  const text = read(source.path);
  if (text === undefined) {
    failure ??= `cannot read '${source.path}': no such file`;
    return { report: { ok: false, diagnostics: [], texts: new Map(), failure }, reads, artifacts: [] };
  }
  const { path, packageRoot, partner } = source;
  const lang = settings.options.lang ?? languageOf(path);
  const isPaired = partner !== undefined && lang === "glsl" && settings.options.stage === undefined;
  const partnerText = isPaired ? read(partner) : undefined;
  const linkWith = partnerText === undefined ? undefined : { source: partnerText, path: partner };
  const options = { ...settings.options, lang, linkWith, path, packageRoot, workingFolder: process.cwd(), read, cache };
  const result: ReturnType<typeof analyzeLeniently> = (settings.isLenient ? analyzeLeniently : analyze)(text, options);
  const diagnostics = [...result.diagnostics];
  const artifacts = result.ok ? produce(result.shader, diagnostics, settings, { path, text, lang }) : [];
  const ok = failure === undefined &&
    !diagnostics.some(({ severity }) => severity === "error" || severity === "warning" && settings.deniesWarnings);
  const texts = quotedTexts(diagnostics, (quoted) => quoted === path ? text : reader.read(quoted).text);
  reader.release(source.absolute);
  const report: Report = { ok, diagnostics, texts, failure, choices: result.choices };
  return { report, reads, artifacts: ok ? artifacts : [] };
}

/** A `.glsl` file in a folder is taken for an include, but one that is named is a shader. */
function languageOf(path: string): Language | undefined {
  return fileKindOf(path)?.lang ?? (/\.glsl$/i.test(path) ? "glsl" : undefined);
}

function quotedTexts(diagnostics: readonly Diagnostic[], read: NonNullable<Options["read"]>): Map<string, string> {
  const texts = new Map<string, string>();
  for (const { path } of diagnostics.flatMap((diagnostic) => [diagnostic, ...diagnostic.notes])) {
    const text = texts.get(path) ?? read(path);
    if (text !== undefined) texts.set(path, text);
  }
  return texts;
}
