import { build, type BuildOptions } from "esbuild";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { deferral } from "./deferral.ts";

// This runs under Deno for the executable, and under Node for the npm package. Paths start at the repository.

/** What the package exports, by the name of its file in the bundle. `package.json` names each under `exports`. */
export const LIBRARIES: Readonly<Record<string, string>> = {
  mod: "mod.ts",
  compiler: "src/mod.ts",
  esbuild: "src/plugins/esbuild.ts",
  vite: "src/plugins/vite.ts",
};

export const BUNDLE = "dist/lib";
export const COMMAND = `${BUNDLE}/cli.js`;
export const WORKER = `${BUNDLE}/worker.js`;
export const EXECUTABLE = "dist/shaderc";

/** The entry points share their code. The watcher, each front end and each back end are evaluated only when used. */
export const OPTIONS = {
  entryPoints: { ...LIBRARIES, cli: "cli.ts", worker: "src/project/worker.ts" },
  outdir: BUNDLE,
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  logLevel: "warning",
  plugins: [deferral],
} satisfies BuildOptions;

export async function bundle(): Promise<void> {
  rmSync(BUNDLE, { recursive: true, force: true });
  await build(OPTIONS);
  writeFileSync(COMMAND, `#!/usr/bin/env node\n${readFileSync(COMMAND, "utf8")}`);
}
