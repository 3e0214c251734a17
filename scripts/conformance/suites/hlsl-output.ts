import { compile } from "../../../mod.ts";
import { GLSLANG_ON_VULKAN, judgeThroughHlsl } from "../../../tests/hlsl/run.ts";
import { DXC, dxcJob, runDxc } from "../../../tests/support/dxc.ts";
import type { Case, Outcome, Suite } from "../corpus.ts";
import { judgeEntryPoints, refusal, type Written } from "../entry-points.ts";
import { isRunCase, type RunCase } from "../run.ts";

async function judgeWithDxc(outputs: readonly Written<"hlsl">[]): Promise<Outcome[]> {
  const results = await runDxc(outputs.map(({ code, reflection, entry }) => dxcJob(code, reflection, entry)));
  return results.map(({ ok, output }) => ok ? undefined : output.slice(output.indexOf("error")).slice(0, 400));
}

function compiles(corpus: string, sampleEvery: number): Suite {
  return {
    name: `${corpus} as HLSL on DXC`,
    corpus,
    needs: DXC,
    sampleEvery,
    judge: (cases) => judgeEntryPoints(cases, { target: "hlsl" }, judgeWithDxc),
  };
}

/** Each entry point, from the file that holds them all. */
async function judgeWholeFiles(cases: readonly Case[]): Promise<Outcome[]> {
  const results = cases.map(({ source }) => compile(source, { target: "hlsl" }));
  const outputs = results.map(({ code, reflection }) =>
    reflection?.entryPoints.map(({ name, stage }) => ({ code: code!, reflection, entry: name, stage })) ?? []
  );
  const outcomes = await judgeWithDxc(outputs.flat());
  return results.map(({ ok, diagnostics }, i) =>
    ok ? outcomes.splice(0, outputs[i].length).find(Boolean) : refusal(diagnostics)
  );
}

const wholeFiles: Suite = {
  name: "wgsl-real files as HLSL on DXC",
  corpus: "wgsl-real",
  needs: DXC,
  includes: ({ entryPoints }) => entryPoints!.length > 1,
  judge: judgeWholeFiles,
};

function values(corpus: string, sampleEvery?: number): Suite<RunCase> {
  return {
    name: `${corpus} values through HLSL`,
    corpus,
    needs: GLSLANG_ON_VULKAN,
    includes: isRunCase,
    sampleEvery,
    judge: (cases) => cases.map(judgeThroughHlsl),
  };
}

export default [
  compiles("wgsl-real", 1),
  wholeFiles,
  compiles("wgsl-tint", 20),
  // glslang cannot run all of these, and its complaint would hide a fault of ours.
  { ...compiles("wgsl-run", 5), includes: ({ source }: Case) => /\benable f16\b/.test(source) },
  values("wgsl-run", 7),
  values("reports"),
];
