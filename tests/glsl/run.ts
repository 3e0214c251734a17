import { compile } from "../../mod.ts";
import { optionsOf, type Outcome } from "../../scripts/conformance/corpus.ts";
import { refusal } from "../../scripts/conformance/entry-points.ts";
import type { RunCase } from "../../scripts/conformance/run.ts";
import { findGlslang, glslangToSpirv } from "../support/glslang.ts";
import { judgeOnVulkan, VULKAN } from "../support/vulkan-judge.ts";

export const GLSL_ON_VULKAN = { ...VULKAN, glslang: findGlslang() };

/** GL numbers uniform and storage blocks apart, so each kind gets a descriptor set of its own. */
const SETS = { uniform: 0, storage: 1 };
const UNUSED_SET = 2;

/** Takes a case through our GLSL and glslang to lavapipe, with its buffers bound where the reflection says. */
export function judgeThroughGlsl(testCase: RunCase): Outcome {
  const { code, reflection, diagnostics } = compile(testCase.source, { ...optionsOf(testCase), target: "glsl" });
  if (code === undefined) return refusal(diagnostics);
  const withSets = code.replaceAll("layout(std430,", `layout(std430, set = ${SETS.storage},`);
  const { words, error } = glslangToSpirv({ code: withSets, stage: "compute" });
  if (words === undefined) return error;

  const { slots } = reflection.target!.entryPoints[0];
  const buffers = testCase.run.buffers.map((buffer, i) => {
    const slot = slots.find(({ resource }) => resource?.group === buffer.group && resource.binding === buffer.binding);
    return { ...buffer, group: slot === undefined ? UNUSED_SET : SETS[buffer.kind], binding: slot?.index ?? i };
  });
  return judgeOnVulkan(words, { entry: "main", run: { ...testCase.run, buffers } });
}
