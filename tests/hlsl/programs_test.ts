import assert from "node:assert/strict";
import { PROGRAMS } from "../programs/mod.ts";
import { DXC } from "../support/dxc.ts";
import { testWith } from "../support/tools.ts";
import { GLSLANG_ON_VULKAN, judgeThroughHlsl } from "./run.ts";
import { listings } from "./support.ts";

// These need a signed minimum on a buffer and intrinsics on halves, which glslang lacks.
const NOT_RUNNABLE = ["atomics", "half-floats"];

for (const program of PROGRAMS.filter(({ id }) => !NOT_RUNNABLE.includes(id))) {
  testWith(GLSLANG_ON_VULKAN, `hlsl: runs ${program.id}`, () => assert.equal(judgeThroughHlsl(program), undefined));
}

testWith(DXC, "hlsl: DXC compiles every program", async () => {
  await listings(PROGRAMS.map(({ source }) => source));
});
