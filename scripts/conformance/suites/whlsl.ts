import { reflect } from "../../../mod.ts";
import { CLANG } from "../../../tests/msl/clang.ts";
import { type Call, judgeCalls } from "../../../tests/whlsl-input/calls.ts";
import type { Case, Suite } from "../corpus.ts";
import { translationSuites } from "../translations.ts";
import { verdictSuite } from "../verdicts.ts";

interface CallCase extends Case {
  readonly calls?: readonly Omit<Call, "source">[];
}

/** A case is right if all of its calls are. */
const calls: Suite<CallCase> = {
  name: "whlsl calls through MSL, sanitized",
  corpus: "whlsl",
  needs: { "clang-22": CLANG },
  includes: (testCase) => testCase.calls !== undefined,
  async judge(cases) {
    const outcomes = await judgeCalls(
      cases.flatMap(({ source, calls }) => calls!.map((call) => ({ ...call, source }))),
    );
    return cases.map(({ calls }) => outcomes.splice(0, calls!.length).find((outcome) => outcome !== undefined));
  },
};

const [spirv, wgsl] = translationSuites({ name: "whlsl", corpus: "whlsl" });

/** SPIR-V has no module without one. */
const hasEntryPoint = ({ source, lang }: Case): boolean =>
  Boolean(reflect(source, { lang }).reflection?.entryPoints.length);

export default [verdictSuite("whlsl"), calls, { ...spirv, includes: hasEntryPoint }, wgsl];
