import process from "node:process";
import type { WriteOptions } from "../back/back-end.ts";
import { analyze, type Shader } from "../compile.ts";
import { ImportCache } from "../front/wgsl/wesl/cache.ts";
import type { Options } from "../options.ts";
import { type Target, TARGETS } from "../targets.ts";
import type { Diagnostic } from "../text/diagnostics.ts";
import { analyzeLeniently, type Choices } from "./choices.ts";
import type { Source } from "./inputs.ts";
import type { Fingerprint, Reader } from "./reader.ts";

/** How to build each shader. Like `Build`, it is plain data that can go from one thread to another. */
export interface Settings {
  readonly options: Omit<Options, "path" | "packageRoot" | "workingFolder" | "read" | "cache"> & WriteOptions;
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

export interface Artifact {
  /** What follows the source's stem in the name of its file. */
  readonly suffix: string;
  readonly code: string | Uint32Array;
}

export interface Build {
  readonly report: Report;
  /** Each absolute path that was read or missed. A change to anything else cannot change this build. */
  readonly reads: ReadonlyMap<string, Fingerprint>;
  readonly artifacts: readonly Artifact[];
}

/** Makes artifacts of a shader without errors, and adds to its diagnostics. */
export type Producer = (shader: Shader, diagnostics: Diagnostic[], settings: Settings) => Artifact[];

/** These say something useful of a file without entry points. The other targets are code, of which it has none. */
const DESCRIPTIONS: readonly string[] = ["json", "ts", "ir"];

/** One for each thread. It compares texts, so it can outlive any build. */
const cache = new ImportCache();

/** Reads and compiles one shader. It writes nothing. */
export function buildSource(source: Source, settings: Settings, reader: Reader, produce = writeTargets): Build {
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
  const { path, packageRoot } = source;
  const options = { ...settings.options, path, packageRoot, workingFolder: process.cwd(), read, cache };
  const result: ReturnType<typeof analyzeLeniently> = (settings.isLenient ? analyzeLeniently : analyze)(text, options);
  const diagnostics = [...result.diagnostics];
  const artifacts = result.ok ? produce(result.shader, diagnostics, settings) : [];
  const ok = failure === undefined &&
    !diagnostics.some(({ severity }) => severity === "error" || severity === "warning" && settings.deniesWarnings);

  const texts = new Map<string, string>();
  for (const { path } of diagnostics.flatMap((diagnostic) => [diagnostic, ...diagnostic.notes])) {
    const quoted = texts.get(path) ?? (path === source.path ? text : reader.read(path).text);
    if (quoted !== undefined) texts.set(path, quoted);
  }
  reader.release(source.absolute);
  return {
    report: { ok, diagnostics, texts, failure, choices: result.choices },
    reads,
    artifacts: ok ? artifacts : [],
  };
}

const writeTargets: Producer = (shader, diagnostics, { targets, options }) => {
  const artifacts: Artifact[] = [];
  function write(part: Shader, target: Target, infix: string): void {
    const written = part.write(target, options);
    diagnostics.push(...written.diagnostics);
    if (written.ok) artifacts.push({ suffix: infix + TARGETS[target].extension, code: written.code });
  }

  for (const target of targets) {
    const { entryPoints } = shader.reflection;
    if (entryPoints.length === 0 && !DESCRIPTIONS.includes(target)) continue;
    if (!TARGETS[target].isPerEntryPoint) {
      write(shader, target, "");
      continue;
    }
    for (const { name } of entryPoints) {
      const narrowed = shader.configure({ entry: name });
      diagnostics.push(...narrowed.diagnostics);
      if (narrowed.ok) write(narrowed.shader, target, `.${name}`);
    }
  }
  return artifacts;
};

export function bytesOf(code: Artifact["code"]): Uint8Array {
  if (typeof code === "string") return new TextEncoder().encode(code);
  return new Uint8Array(code.buffer, code.byteOffset, code.byteLength);
}
