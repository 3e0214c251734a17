import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { computeShader, Sandbox } from "./harness.ts";

const IMPORTER = "import package::lib::sizes::size;\n@compute @workgroup_size(size) fn main() {}\n";

Deno.test("watch follows saves, renames and deletions, and ends cleanly", async () => {
  await using sandbox = new Sandbox({ "s/a.wgsl": computeShader(1), "s/out/mine.json": "{}" });
  const watch = await sandbox.watch("s -o s/out -t json,wgsl");
  const reaches = (name: string, size?: number) => watch.until(() => sandbox.sizeIn(`s/out/${name}.json`) === size);

  sandbox.writeAtomically("s/a.wgsl", computeShader(2));
  await reaches("a", 2);
  for (let size = 3; size < 20; size += 2) {
    sandbox.write("s/a.wgsl", computeShader(size));
    await sleep(size - 3);
    sandbox.write("s/a.wgsl", computeShader(size + 1));
    await reaches("a", size + 1);
  }
  sandbox.write("s/a.wgsl", "fn (");
  await watch.until(() => / 1 error, 0 files written\n/.test(watch.stderr));
  assert.equal(sandbox.sizeIn("s/out/a.json"), 20);

  sandbox.write("s/new/deep/b.wgsl", computeShader(5));
  await watch.until(() =>
    /rebuilt s\/new\/deep\/b.wgsl in .* ms: 2 files written; still failing: 1 shader/.test(watch.stderr)
  );
  sandbox.rename("s/new", "s/v1.2");
  await reaches("v1.2/deep/b", 5);
  sandbox.write("s/v1.2/deep/b.wgsl", computeShader(6));
  await reaches("v1.2/deep/b", 6);
  sandbox.remove("s/a.wgsl");
  await watch.until(() => watch.stderr.includes("removed s/a.wgsl"));

  assert.equal((await watch.stop()).status, 0);
  assert.deepEqual(sandbox.list("s/out"), ["mine.json", "v1.2/deep/b.json", "v1.2/deep/b.wgsl"]);
  assert(!sandbox.has("s/out/new"));
});

Deno.test("watch follows imports outside its folders, even one that appears later", async () => {
  await using sandbox = new Sandbox({ "wesl.toml": 'root = "."', "s/a.wesl": IMPORTER, "real.wgsl": computeShader(1) });
  symlinkSync("../real.wgsl", sandbox.path("s/link.wgsl"));
  const watch = await sandbox.watch("s");
  assert.match(watch.stderr, /there is no module/);
  for (const size of [1, 2, 3]) {
    if (size === 3) sandbox.remove("lib");
    sandbox.writeAtomically("lib/sizes.wesl", `const size = ${size};`);
    sandbox.writeAtomically("real.wgsl", computeShader(size));
    await watch.until(() => sandbox.sizeIn("out/a.json") === size && sandbox.sizeIn("out/link.json") === size);
  }
});

Deno.test("watch follows a named file, and a folder that is replaced", async () => {
  await using sandbox = new Sandbox({ "a.wgsl": computeShader(1), "s/b.wgsl": computeShader(1) });
  const watch = await sandbox.watch("a.wgsl s");
  for (const size of [2, 4, 6]) {
    sandbox.rename("a.wgsl", "a.wgsl~");
    if (size === 4) sandbox.rename("s", "old");
    else sandbox.remove("s");
    if (size === 6) await watch.until(() => sandbox.list("out").length === 0);
    for (const next of [size, size + 1]) {
      sandbox.write("a.wgsl", computeShader(next));
      sandbox.write("s/b.wgsl", computeShader(next));
      await watch.until(() => sandbox.sizeIn("out/a.json") === next && sandbox.sizeIn("out/b.json") === next);
    }
  }
});
