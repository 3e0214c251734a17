// Makes the executable dist/shaderc: `compile.ts deno <permissions…>` or `compile.ts bun [--bytecode]`.
import { execFileSync, spawnSync } from "node:child_process";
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

/** Machine code made ahead of time needs no warming up. Bun calls that experimental, so its JIT stays on offer. */
function compileWithBun([mode = "--aot", ...rest]: readonly string[]): void {
  // Left alone, Bun lets files in the user's folder set variables and preload code.
  const flags = ["--no-compile-autoload-dotenv", "--no-compile-autoload-bunfig", "--format=esm", "--splitting"];
  const args = ["build", "--compile", mode, ...rest, ...flags, "--outfile", EXECUTABLE, COMMAND, WORKER];
  // Its advice on what it could not compile ahead of time is of interest only if it fails.
  const { status, stderr } = spawnSync(findBun(), args, { encoding: "utf8", stdio: ["ignore", "inherit", "pipe"] });
  if (status === 0) return;
  console.error(stderr);
  Deno.exit(1);
}

const [runtime, ...flags] = Deno.args;
await bundle();
if (runtime === "bun") compileWithBun(flags);
else compileWithDeno(flags);
