import assert from "node:assert/strict";
import { compile } from "../../mod.ts";
import { optionsOf, type Outcome } from "../../scripts/conformance/corpus.ts";
import { refusal } from "../../scripts/conformance/entry-points.ts";
import type { RunCase } from "../../scripts/conformance/run.ts";
import { GLSL_ON_VULKAN, judgeThroughGlsl } from "../glsl/run.ts";
import { GLSLANG_ON_VULKAN, judgeThroughHlsl } from "../hlsl/run.ts";
import { CLANG } from "../msl/clang.ts";
import { judgeRuns } from "../msl/judge.ts";
import { judgeOnDawn } from "../support/dawn-judge.ts";
import { type Needs, testWith } from "../support/tools.ts";
import { judgeOnVulkan, VULKAN } from "../support/vulkan-judge.ts";
import { readPrograms } from "./mod.ts";

type Judge = (programs: readonly RunCase[]) => Outcome[] | Promise<Outcome[]>;

function throughSpirv(program: RunCase): Outcome {
  const { code, diagnostics } = compile(program.source, { ...optionsOf(program), target: "spirv" });
  return code === undefined ? refusal(diagnostics) : judgeOnVulkan(code, program);
}

function throughWgsl(program: RunCase): Outcome | Promise<Outcome> {
  const { code, diagnostics } = compile(program.source, { ...optionsOf(program), target: "wgsl" });
  return code === undefined ? refusal(diagnostics) : judgeOnDawn(code, program);
}

/** It cannot run all valid HLSL. */
function excuseGlslang(outcome: Outcome): Outcome {
  return typeof outcome === "object" && /^(glslang|Vulkan) /.test(outcome.skipped) ? undefined : outcome;
}

const JUDGES: Record<string, [Needs, Judge]> = {
  "SPIR-V": [VULKAN, (programs) => programs.map(throughSpirv)],
  WGSL: [VULKAN, (programs) => Array.fromAsync(programs, throughWgsl)],
  GLSL: [GLSL_ON_VULKAN, (programs) => programs.map(judgeThroughGlsl)],
  HLSL: [GLSLANG_ON_VULKAN, (programs) => programs.map(judgeThroughHlsl).map(excuseGlslang)],
  MSL: [{ clang: CLANG }, judgeRuns],
};

/** Runs a folder of programs in another language through each target. One whose name has `.spirv` is for that alone. */
export function testOnEveryTarget(language: string, folder: string): void {
  for (const [target, [needs, judge]] of Object.entries(JUDGES)) {
    testWith(needs, `${language} programs give their values through ${target}`, async () => {
      const programs = readPrograms(folder).filter(({ id }) => target === "SPIR-V" || !id.includes(".spirv"));
      const outcomes = await judge(programs);
      assert.deepEqual(programs.flatMap(({ id }, i) => outcomes[i] === undefined ? [] : [[id, outcomes[i]]]), []);
    });
  }
}
