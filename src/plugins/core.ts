import { FILE_KINDS } from "../languages.ts";
import { bytesOf } from "../project/artifacts.ts";
import { type Build, buildSource, type Report } from "../project/build.ts";
import { Failure, writeIfChanged } from "../project/files.ts";
import { siblingOf } from "../project/pairs.ts";
import { Reader } from "../project/reader.ts";
import { GENERATED_MARK } from "../reflect/typescript/mod.ts";
import type { PluginOptions } from "./options.ts";

export const SHADER_PATH = new RegExp(
  `\\.(${Object.keys(FILE_KINDS).map((extension) => extension.slice(1)).join("|")})$`,
);

/** A shader as a bundler needs it. Its `failure` comes with a module only if it concerns the types. */
export interface Loaded extends Pick<Report, "diagnostics" | "texts" | "failure"> {
  /** The TypeScript module, unless there is an error. */
  readonly code: string | undefined;
  /** The absolute paths that were read, and those that were looked for in vain. A change to any may change it. */
  readonly found: readonly string[];
  readonly missed: readonly string[];
}

/**
 * Gives a function that compiles the shader at an absolute path. A bundler asks for every shader each time it rebuilds,
 * so a shader is compiled again only if a file that it read or missed has changed.
 */
export function shaderLoader({ types = true, ...options }: PluginOptions): (path: string) => Loaded {
  const builds = new Map<string, Build>();
  return (path) => {
    const reader = new Reader(true);
    let build = builds.get(path);
    if (build === undefined || [...build.reads].some(([file, seen]) => reader.read(file).fingerprint !== seen)) {
      const source = { path, absolute: path, stem: "", partner: siblingOf(path) };
      builds.set(path, build = buildSource(source, { options, targets: ["ts"] }, reader));
    }
    const { report, reads, artifacts } = build;
    const code = artifacts[0]?.code as string | undefined;
    const paths = [...reads.keys()];
    return {
      ...report,
      failure: code !== undefined && types ? saveTypes(`${path}.ts`, code) : report.failure,
      code,
      found: paths.filter((path) => reads.get(path) !== undefined),
      missed: paths.filter((path) => reads.get(path) === undefined),
    };
  };
}

/** Gives the reason if they cannot be saved. */
function saveTypes(path: string, code: string): string | undefined {
  if (/[\\/]node_modules[\\/]/.test(path)) return undefined;
  const { text, failure } = new Reader(false).read(path);
  if (failure !== undefined || text === code) return failure;
  if (text?.startsWith(GENERATED_MARK) === false) return `'${path}' is not replaced, as shaderc did not write it`;
  try {
    writeIfChanged(path, bytesOf(code));
  } catch (thrown) {
    if (!(thrown instanceof Failure)) throw thrown;
    return thrown.message;
  }
}
