import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { check, type Stage } from "../../mod.ts";
import { assertAnnotations, readCases } from "../support/annotated.ts";
import { DXC, PROFILES, runDxc } from "../support/dxc.ts";
import { testWith } from "../support/tools.ts";

const FOLDER = join(import.meta.dirname!, "diagnostics");

/** A title starts with the stage, unless that is the compute stage. */
function stageOf(title: string): Stage {
  return /^(vertex|fragment):/.exec(title)?.[1] as Stage ?? "compute";
}

for (const file of readdirSync(FOLDER).sort()) {
  const path = join(FOLDER, file);
  const cases = readCases(path).map(({ title, source }) => ({ title, source, stage: stageOf(title) }));
  const checked = new Map(cases.map(({ source, stage }) => [source, () => check(source, { lang: "hlsl", stage })]));

  Deno.test(`HLSL diagnostics: ${file}`, () => assertAnnotations(path, (source) => checked.get(source)!().diagnostics));

  // This DXC writes only DXIL, so it knows nothing of Vulkan's rules.
  if (file === "vulkan.hlsl") continue;
  testWith(DXC, `DXC gives the same verdicts: ${file}`, async () => {
    const results = await runDxc(
      cases.map(({ source, stage }) => ({ code: source, args: ["-HV", "2021", "-T", `${PROFILES[stage]}_6_0`] })),
    );
    const differing = cases.flatMap(({ title, source }, i) =>
      checked.get(source)!().ok === results[i].ok ? [] : [`${title}: ${results[i].output}`]
    );
    assert.deepEqual(differing, []);
  });
}
