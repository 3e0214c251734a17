import type { Outcome } from "../../scripts/conformance/corpus.ts";
import { judgeRun, type RunCase } from "../../scripts/conformance/run.ts";
import { SPIRV_TOOLS, spirvError } from "./spirv-tools.ts";
import { hasVulkan } from "./tools.ts";
import { dispatch } from "./vulkan.ts";

/** What `testWith` needs for running SPIR-V. */
export const VULKAN = { ...SPIRV_TOOLS, lavapipe: hasVulkan() };

/** Validates a module, runs it on lavapipe, and compares its buffers with those of the case. */
export function judgeOnVulkan(words: Uint32Array, { entry, run }: Pick<RunCase, "entry" | "run">): Outcome {
  return spirvError(words) ?? judgeRun(run, dispatch(words, entry, run));
}
