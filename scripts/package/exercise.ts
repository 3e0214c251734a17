import assert from "node:assert/strict";
import { compile } from "../../src/mod.ts";
import { computeShader, Sandbox } from "../../tests/cli/harness.ts";

/** Enough for a second thread to start before the first has built them all. */
const SHADERS = 2000;

/** Uses a packaged command in each way that packaging can break: it builds, starts threads, watches and is stopped. */
export async function exercise(title: string, command: string[], env: Record<string, string>): Promise<void> {
  await using sandbox = new Sandbox({ "s/fx/a.wgsl": computeShader(1), "bad.wgsl": "fn (" }, command, env);
  assert.match((await sandbox.run("--version")).stdout, /^shaderc \d/);
  const refusal = await sandbox.run("check bad.wgsl");
  assert.match(refusal.stderr, /^bad.wgsl:1:4: error/);
  assert.equal(refusal.status, 1);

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
  console.log(`ok: ${title} builds and watches`);
}
