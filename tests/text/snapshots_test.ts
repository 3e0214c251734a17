import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join, parse } from "node:path";
import { analyze } from "../../mod.ts";
import { type Target, TARGETS } from "../../src/targets.ts";
import { assertSnapshot, SNAPSHOTS } from "../support/snapshot.ts";

// Each file in `inputs` is written for every text target, into the folder of that target's name.

const INPUTS = join(SNAPSHOTS, "inputs");

for (const target of Object.keys(TARGETS) as Target[]) {
  if (target === "spirv") continue;
  const { extension, isPerEntryPoint } = TARGETS[target];

  Deno.test(`snapshots: ${target}`, () => {
    for (const path of readdirSync(INPUTS).sort()) {
      const { shader, diagnostics } = analyze(readFileSync(join(INPUTS, path), "utf8"), { path });
      assert.deepEqual(diagnostics, []);
      const entries = isPerEntryPoint ? shader!.reflection.entryPoints.map(({ name }) => name) : [undefined];
      for (const entry of entries) {
        const { code, diagnostics } = shader!.configure({ entry }).shader!.write(target);
        assert.deepEqual(diagnostics, []);
        const stem = entry === undefined ? parse(path).name : `${parse(path).name}.${entry}`;
        assertSnapshot(join(target, stem + extension), code as string);
      }
    }
  });
}
