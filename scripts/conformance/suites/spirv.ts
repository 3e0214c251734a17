import { compile } from "../../../mod.ts";
import { SPIRV_TOOLS, spirvError } from "../../../tests/support/spirv-tools.ts";
import { judgeOnVulkan, VULKAN } from "../../../tests/support/vulkan-judge.ts";
import { type Case, optionsOf, type Outcome, type Suite } from "../corpus.ts";
import { judgeEntryPoints, refusal } from "../entry-points.ts";
import { isRunCase, type RunCase } from "../run.ts";

function judgeModule(testCase: Case, judge: (words: Uint32Array) => Outcome): Outcome {
  const { code, diagnostics } = compile(testCase.source, { ...optionsOf(testCase), target: "spirv" });
  return code === undefined ? refusal(diagnostics) : judge(code);
}

function hasEntryPoint({ expect, source }: Case): boolean {
  return expect === "ok" && /@(vertex|fragment|compute)\b/.test(source);
}

function wholeModules(corpus: string, sampleEvery?: number): Suite {
  return {
    name: `${corpus} modules in SPIR-V`,
    corpus,
    needs: SPIRV_TOOLS,
    includes: hasEntryPoint,
    sampleEvery,
    judge: (cases) => cases.map((testCase) => judgeModule(testCase, spirvError)),
  };
}

function entryPoints(corpus: string, sampleEvery?: number): Suite {
  return {
    ...wholeModules(corpus, sampleEvery),
    name: `${corpus} entry points in SPIR-V`,
    judge: (cases) =>
      judgeEntryPoints(cases, { target: "spirv" }, (outputs) => outputs.map(({ code }) => spirvError(code))),
  };
}

function values(corpus: string, sampleEvery?: number): Suite<RunCase> {
  return {
    ...wholeModules(corpus, sampleEvery),
    name: `${corpus} values through SPIR-V`,
    needs: VULKAN,
    includes: isRunCase,
    judge: (cases) => cases.map((testCase) => judgeModule(testCase, (words) => judgeOnVulkan(words, testCase))),
  };
}

export default [
  wholeModules("wgsl-real"),
  entryPoints("wgsl-real"),
  wholeModules("wgsl-tint"),
  entryPoints("wgsl-tint", 5),
  wholeModules("wgsl-cts", 5),
  values("wgsl-run", 4),
  values("reports"),
];
