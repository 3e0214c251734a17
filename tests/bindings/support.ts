import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { compile, type Options, type WriteOptions } from "../../mod.ts";
import { REPOSITORY, Sandbox } from "../cli/harness.ts";

export function bindingsOf(source: string, options: Options & WriteOptions = {}): string {
  const { code, diagnostics } = compile(source, { ...options, target: "ts" });
  assert(code !== undefined, diagnostics[0]?.message);
  return code;
}

export function importBindings(source: string, options: Options & WriteOptions = {}) {
  return import(`data:application/typescript,${encodeURIComponent(bindingsOf(source, options))}`);
}

const TSC = join(REPOSITORY, "node_modules", "typescript", "bin", "tsc");

/** The errors that TypeScript finds in a project, one a line. */
export function runTsc(project: string): string[] {
  const { status, stdout, stderr } = spawnSync("node", [TSC, "-p", ".", "--pretty", "false"], {
    cwd: project,
    encoding: "utf8",
  });
  const errors = stdout.split("\n").filter((line) => /error TS\d+/.test(line));
  assert(status === 0 || errors.length > 0, stdout + stderr);
  return errors;
}

/** The errors in some modules under the strictest settings that users have. Each begins with the name of its file. */
export async function typeErrors(files: Record<string, string>): Promise<string[]> {
  const compilerOptions = {
    ...{ target: "es2020", module: "preserve", lib: ["es2020", "dom"], types: [], noEmit: true, strict: true },
    ...{ noUncheckedIndexedAccess: true, exactOptionalPropertyTypes: true, noPropertyAccessFromIndexSignature: true },
    ...{ noUnusedLocals: true, noUnusedParameters: true, erasableSyntaxOnly: true, verbatimModuleSyntax: true },
  };
  await using project = new Sandbox({ ...files, "tsconfig.json": JSON.stringify({ compilerOptions }) });
  return runTsc(project.root);
}
