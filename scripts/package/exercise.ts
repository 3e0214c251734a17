import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { compile } from "../../src/mod.ts";
import { TARGETS } from "../../src/targets.ts";
import { computeShader, REPOSITORY, Sandbox } from "../../tests/cli/harness.ts";

/** Enough for a second thread to start before the first has built them all. */
const SHADERS = 2000;

/** Shaders in every language, good and bad. */
const SAMPLES = ["examples/shaders", "examples/galaxy/shaders", "tests"];

/** What a command writes and says of the samples, for every target. */
async function buildSamples(command?: string[], env?: Record<string, string>): Promise<unknown> {
  await using sandbox = new Sandbox({}, command, env);
  for (const folder of SAMPLES) cpSync(join(REPOSITORY, folder), sandbox.path(`s/${folder}`), { recursive: true });
  sandbox.remove("s/tests/snapshots");
  const results = [];
  for (const target of Object.keys(TARGETS)) {
    const { status, stdout } = await sandbox.run(`build s -t ${target} -o ${target} -D NEBULAE --format json`);
    assert(sandbox.list(target).length > 0, `nothing was written for ${target}`);
    results.push({ status, diagnostics: JSON.parse(stdout), outputs: sandbox.contents(target) });
  }
  return results;
}

let fromSource: Promise<unknown> | undefined;

/** Uses a packaged command in each way that packaging can break: it builds, starts threads, watches and is stopped. */
export async function exercise(title: string, command: string[], env: Record<string, string>): Promise<void> {
  await using sandbox = new Sandbox({ "s/fx/a.wgsl": computeShader(1), "bad.wgsl": "fn (" }, command, env);
  assert.match((await sandbox.run("--version")).stdout, /^shaderc \d/);
  const refusal = await sandbox.run("check bad.wgsl");
  assert.match(refusal.stderr, /^bad.wgsl:1:4: error/);
  assert.equal(refusal.status, 1);

  assert.deepEqual(await buildSamples(command, env), await (fromSource ??= buildSamples()));

  for (let index = 0; index < SHADERS; index++) sandbox.write(`many/${index}.wgsl`, computeShader(index % 200 + 1));
  const { status, stderr } = await sandbox.run("build many -t spirv -o built --jobs 2");
  assert.deepEqual([status, stderr, sandbox.list("built").length], [0, "", SHADERS]);
  const words = new Uint32Array(Deno.readFileSync(sandbox.path(`built/${SHADERS - 1}.spv`)).buffer);
  assert.deepEqual(words, compile(computeShader(200), { target: "spirv" }).code);

  const watch = await sandbox.watch("s");
  for (const size of [2, 3, 4]) {
    if (size === 3) sandbox.remove("s/fx");
    sandbox.writeAtomically("s/fx/a.wgsl", computeShader(size));
    await watch.until(() => sandbox.sizeIn("out/fx/a.json") === size);
  }
  assert.equal((await watch.stop()).status, 0);
  console.log(`ok: ${title} builds as the source does, and watches`);
}
