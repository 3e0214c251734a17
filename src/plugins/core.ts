import { bytesOf } from "../project/artifacts.ts";
import { buildSource, type Report } from "../project/build.ts";
import { Failure, writeIfChanged } from "../project/files.ts";
import { Reader } from "../project/reader.ts";
import { GENERATED_MARK } from "../reflect/typescript/mod.ts";
import type { PluginOptions } from "./options.ts";

export const SHADER_PATH = /\.w[eg]sl$/;

/** A shader as a bundler needs it. Its `failure` comes with a module only if it concerns the types. */
export interface Loaded extends Pick<Report, "diagnostics" | "texts" | "failure"> {
  /** The TypeScript module, unless there is an error. */
  readonly code: string | undefined;
  /** The absolute paths that were read, and those that were looked for in vain. A change to any may change it. */
  readonly found: readonly string[];
  readonly missed: readonly string[];
}

/** Compiles the shader at an absolute path. */
export function loadShader(path: string, { types = true, ...options }: PluginOptions): Loaded {
  const reader = new Reader(false);
  const { report, reads, artifacts } = buildSource(
    { path, absolute: path, stem: "" },
    { options, targets: ["ts"] },
    reader,
  );
  const code = artifacts[0]?.code as string | undefined;
  const paths = [...reads.keys()];
  return {
    ...report,
    failure: code !== undefined && types ? saveTypes(`${path}.ts`, code, reader) : report.failure,
    code,
    found: paths.filter((path) => reads.get(path) !== undefined),
    missed: paths.filter((path) => reads.get(path) === undefined),
  };
}

/** Gives the reason if they cannot be saved. */
function saveTypes(path: string, code: string, reader: Reader): string | undefined {
  if (/[\\/]node_modules[\\/]/.test(path)) return undefined;
  const { text, failure } = reader.read(path);
  if (failure !== undefined) return failure;
  if (text?.startsWith(GENERATED_MARK) === false) return `'${path}' is not replaced, as shaderc did not write it`;
  try {
    writeIfChanged(path, bytesOf(code));
  } catch (thrown) {
    if (!(thrown instanceof Failure)) throw thrown;
    return thrown.message;
  }
}
