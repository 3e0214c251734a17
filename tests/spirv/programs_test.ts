import assert from "node:assert/strict";
import { compile } from "../../mod.ts";
import { PROGRAMS } from "../programs/mod.ts";
import { testWith } from "../support/tools.ts";
import { judgeOnVulkan, VULKAN } from "../support/vulkan-judge.ts";

for (const program of PROGRAMS) {
  testWith(VULKAN, `spirv runs ${program.id}`, () => {
    const { code, diagnostics } = compile(program.source, { target: "spirv" });
    assert.deepEqual(diagnostics, []);
    assert.equal(judgeOnVulkan(code!, program), undefined);
  });
}
