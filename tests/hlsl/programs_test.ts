import assert from "node:assert/strict";
import { PROGRAMS } from "../programs/mod.ts";
import { DXC } from "../support/dxc.ts";
import { testWith } from "../support/tools.ts";
import { GLSLANG_ON_VULKAN, judgeThroughHlsl } from "./run.ts";
import { listings } from "./support.ts";

// glslang has no signed minimum or maximum on a buffer, which that program needs.
for (const program of PROGRAMS.filter(({ id }) => id !== "atomics")) {
  testWith(GLSLANG_ON_VULKAN, `hlsl: runs ${program.id}`, () => assert.equal(judgeThroughHlsl(program), undefined));
}

testWith(DXC, "hlsl: DXC compiles every program", async () => {
  await listings(PROGRAMS.map(({ source }) => source));
});
