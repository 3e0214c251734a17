// Checks each way to make dist/shaderc, and leaves Bun's executable there.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { resolve } from "node:path";
import config from "../deno.json" with { type: "json" };
import { COMMAND, EXECUTABLE } from "./package/bundle.ts";
import { exercise } from "./package/exercise.ts";

const deno = Deno.execPath();
const BARE = { PATH: "" };

// `deno compile` would download its runtime. With Deno itself in that place, the step runs, but its result does not.
execFileSync(deno, ["task", "--quiet", "compile"], { env: { ...Deno.env.toObject(), DENORT_BIN: deno } });
const embedded = statSync(EXECUTABLE).size - statSync(deno).size;
assert(embedded > 0 && embedded < 20e6, `Deno embedded ${embedded} bytes, which is not the size of the bundle`);
console.log("ok: deno compile embeds the bundle alone");
const permissions = config.tasks.compile.match(/--allow-\S+/g)!;
await exercise("the bundle under Deno", [deno, "run", "--no-config", ...permissions, resolve(COMMAND)], BARE);

for (const mode of ["--bytecode", "--aot"]) {
  execFileSync(deno, ["task", "--quiet", "compile:bun", mode]);
  await exercise(`Bun's executable with ${mode}`, [resolve(EXECUTABLE)], BARE);
}
