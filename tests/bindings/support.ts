import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { compile, type Options, type WriteOptions } from "../../mod.ts";

export function bindingsOf(source: string, options: Options & WriteOptions = {}): string {
  const { code, diagnostics } = compile(source, { ...options, target: "ts" });
  assert(code !== undefined, diagnostics[0]?.message);
  return code;
}

export function importBindings(source: string, options: Options & WriteOptions = {}) {
  return import(`data:application/typescript,${encodeURIComponent(bindingsOf(source, options))}`);
}

const TSC = join(import.meta.dirname!, "..", "..", "node_modules", "typescript", "bin", "tsc");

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
export function typeErrors(files: Record<string, string>): string[] {
  const compilerOptions = {
    ...{ target: "es2020", module: "preserve", lib: ["es2020", "dom"], types: [], noEmit: true, strict: true },
    ...{ noUncheckedIndexedAccess: true, exactOptionalPropertyTypes: true, noPropertyAccessFromIndexSignature: true },
    ...{ noUnusedLocals: true, noUnusedParameters: true, erasableSyntaxOnly: true, verbatimModuleSyntax: true },
  };
  const folder = mkdtempSync(join(tmpdir(), "shaderc-"));
  try {
    for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
    writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions }));
    return runTsc(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
