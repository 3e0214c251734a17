import { compile } from "../../mod.ts";
import { tintError } from "../../tests/support/dawn.ts";
import { SPIRV_TOOLS, spirvError } from "../../tests/support/spirv-tools.ts";
import { type Case, optionsOf, type Suite } from "./corpus.ts";
import { refusal } from "./entry-points.ts";

/** Suites in which the valid cases of another language must give SPIR-V that validates and WGSL that Tint accepts. */
export function translationSuites<Of extends Case>(base: Omit<Suite<Of>, "judge">): Suite<Of>[] {
  const includes = (testCase: Of): boolean => testCase.expect !== "error" && (base.includes?.(testCase) ?? true);
  return [{
    ...base,
    name: `${base.name} to SPIR-V, validated`,
    includes,
    needs: SPIRV_TOOLS,
    judge: (cases) =>
      cases.map((testCase) => {
        const { code, diagnostics } = compile(testCase.source, { ...optionsOf(testCase), target: "spirv" });
        return code === undefined ? refusal(diagnostics) : spirvError(code);
      }),
  }, {
    ...base,
    name: `${base.name} to WGSL, accepted by Tint`,
    includes,
    judge: (cases) =>
      Array.fromAsync(cases, (testCase) => {
        const { code, diagnostics } = compile(testCase.source, { ...optionsOf(testCase), target: "wgsl" });
        return code === undefined ? refusal(diagnostics) : tintError(code);
      }),
  }];
}
