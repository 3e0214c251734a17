import { compile } from "../../../mod.ts";
import { SPIRV_TOOLS, spirvError } from "../../../tests/support/spirv-tools.ts";
import { judgeOnVulkan, VULKAN } from "../../../tests/support/vulkan-judge.ts";
import { type Case, optionsOf, type Outcome, type Suite } from "../corpus.ts";
import { refusal } from "../entry-points.ts";
import type { Run, RunCase } from "../run.ts";
import { translationSuites } from "../translations.ts";

export interface HlslCase extends Case {
  readonly tier: "real" | "core" | "inline-spirv" | "extra";
  /** DXC's. With `-Vd`, a case need not give valid SPIR-V. */
  readonly flags: readonly string[];
  readonly run?: Run & { readonly confirmed: boolean };
}

/** DXC's verdict is that of writing SPIR-V, so a construct that is not supported counts as wrong. */
function judgeAsDxc(testCase: HlslCase): Outcome {
  const { code, diagnostics } = compile(testCase.source, { ...optionsOf(testCase), target: "spirv" });
  if (code !== undefined) {
    return testCase.expect === "error" ? "accepted" : testCase.flags.includes("-Vd") ? undefined : spirvError(code);
  }
  const outcome = refusal(diagnostics)!;
  const isRight = testCase.expect === "error" && diagnostics.every(({ code }) => code !== "internal");
  return isRight ? undefined : typeof outcome === "string" ? outcome : outcome.skipped;
}

function tierSuite(tier: HlslCase["tier"]): Suite<HlslCase> {
  return {
    name: `hlsl ${tier} verdict, with valid SPIR-V`,
    corpus: "hlsl",
    needs: SPIRV_TOOLS,
    includes: (testCase) => testCase.tier === tier,
    judge: (cases) => cases.map(judgeAsDxc),
  };
}

/** HLSL does not say which NaN an operation gives, and these cases expect one that lavapipe does not choose. */
function judgeValues(testCase: HlslCase & RunCase): Outcome {
  const { code, diagnostics } = compile(testCase.source, { ...optionsOf(testCase), target: "spirv" });
  if (code === undefined) return refusal(diagnostics);
  return judgeOnVulkan(code, { ...testCase, run: { ...testCase.run, mergesNans: true } });
}

const runs: Suite<HlslCase & RunCase> = {
  name: "hlsl core to SPIR-V, run on lavapipe",
  corpus: "hlsl",
  needs: VULKAN,
  includes: ({ tier, run }) => tier === "core" && run?.confirmed === true,
  judge: (cases) => cases.map(judgeValues),
};

export default [
  ...translationSuites<HlslCase>({ name: "hlsl real", corpus: "hlsl", includes: ({ tier }) => tier === "real" }),
  ...(["core", "inline-spirv", "extra"] as const).map(tierSuite),
  runs,
];
