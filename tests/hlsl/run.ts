import { Buffer } from "node:buffer";
import { compile } from "../../mod.ts";
import { optionsOf, type Outcome } from "../../scripts/conformance/corpus.ts";
import { refusal } from "../../scripts/conformance/entry-points.ts";
import type { RunBuffer, RunCase } from "../../scripts/conformance/run.ts";
import { findGlslang, glslangToSpirv } from "../support/glslang.ts";
import { judgeOnVulkan, VULKAN } from "../support/vulkan-judge.ts";
import { withStandIns } from "./stand-ins.ts";

export const GLSLANG_ON_VULKAN = { ...VULKAN, glslang: findGlslang() };

/** What glslang cannot do with valid HLSL: its message, what the code must hold for that to be the cause, and why. */
const BEYOND_GLSLANG: readonly [RegExp, RegExp, string][] = [
  [/Atomic[US]M(?:in|ax)/, /\.InterlockedM(?:in|ax)/, "glslang has no signed minimum or maximum on a buffer"],
  [/convert|no matching overload/, /\bhalf/, "glslang has no intrinsics for 16-bit floats"],
  [/overlaps previous member/, /x3 \w+;\s+uint _pad/, "Vulkan allows no member within the last row of a matrix"],
];

/** Writes a case as HLSL, has glslang turn that into SPIR-V, and runs it on lavapipe. */
export function judgeThroughHlsl(testCase: RunCase): Outcome {
  const { code, reflection, diagnostics } = compile(testCase.source, { ...optionsOf(testCase), target: "hlsl" });
  if (code === undefined) return refusal(diagnostics);
  const [{ writtenName: entry, slots }] = reflection.target!.entryPoints;
  const { words, error } = glslangToSpirv({ code: withStandIns(code), lang: "hlsl", stage: "compute", entry });
  if (words === undefined) {
    const known = BEYOND_GLSLANG.find(([message, cause]) => message.test(error) && cause.test(code));
    return known === undefined ? error : { skipped: known[2] };
  }

  const { run, run: { workgroups: [x, y = 1, z = 1] } } = testCase;
  const before = Buffer.from(new Uint32Array([x, y, z, 0]).buffer).toString("base64");
  const added = slots.filter(({ holds }) => holds === "builtins")
    .map(({ space, index }): RunBuffer => ({ group: space!, binding: index, kind: "uniform", before }));
  return judgeOnVulkan(words, { entry, run: { ...run, buffers: [...run.buffers, ...added] } });
}
