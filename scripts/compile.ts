// Makes the executable dist/shaderc: `compile.ts deno <permissions…>` or `compile.ts bun`.
import { execFileSync } from "node:child_process";
import { findBun } from "./package/bun.ts";
import { bundle, COMMAND, EXECUTABLE, WORKER } from "./package/bundle.ts";

function compileWithDeno(permissions: readonly string[]): void {
  // Left alone, Deno embeds all of node_modules.
  const flags = ["--no-config", "--no-lock", "--no-npm", "--node-modules-dir=none", "--no-check", ...permissions];
  execFileSync(Deno.execPath(), ["compile", ...flags, "--include", WORKER, "--output", EXECUTABLE, COMMAND], {
    stdio: "inherit",
    env: { ...Deno.env.toObject(), DENO_NO_PACKAGE_JSON: "1" },
  });
}

function compileWithBun(): void {
  // Left alone, Bun lets files in the user's folder set variables and preload code.
  const flags = ["--no-compile-autoload-dotenv", "--no-compile-autoload-bunfig"];
  flags.push("--bytecode", "--format=esm", "--splitting");
  execFileSync(findBun(), ["build", "--compile", ...flags, "--outfile", EXECUTABLE, COMMAND, WORKER], {
    stdio: "inherit",
  });
}

const [runtime, ...permissions] = Deno.args;
await bundle();
if (runtime === "bun") compileWithBun();
else compileWithDeno(permissions);
