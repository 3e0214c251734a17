import { CLANG, mslErrors } from "../../../tests/msl/clang.ts";
import { judgeRuns } from "../../../tests/msl/judge.ts";
import type { Suite } from "../corpus.ts";
import { judgeEntryPoints } from "../entry-points.ts";
import { isRunCase, type RunCase } from "../run.ts";

const needs = { "clang-22": CLANG };

function compiles(corpus: string, sampleEvery?: number): Suite {
  return {
    name: `${corpus} as MSL on clang`,
    corpus,
    needs,
    sampleEvery,
    judge: (cases) =>
      judgeEntryPoints(cases, { target: "msl" }, (outputs) => mslErrors(outputs.map(({ code }) => code))),
  };
}

function runs(corpus: string, sampleEvery?: number): Suite<RunCase> {
  return { name: `${corpus} values through MSL`, corpus, needs, sampleEvery, includes: isRunCase, judge: judgeRuns };
}

export default [compiles("wgsl-real"), compiles("wgsl-tint", 5), runs("wgsl-run", 5), runs("reports")];
