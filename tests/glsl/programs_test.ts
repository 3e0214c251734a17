import assert from "node:assert/strict";
import { PROGRAMS } from "../programs/mod.ts";
import { testWith } from "../support/tools.ts";
import { GLSL_ON_VULKAN, judgeThroughGlsl } from "./run.ts";

for (const program of PROGRAMS) {
  testWith(GLSL_ON_VULKAN, `glsl runs ${program.id}`, () => assert.equal(judgeThroughGlsl(program), undefined));
}
