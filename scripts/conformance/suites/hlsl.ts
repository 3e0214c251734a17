import { GLSLANG_ON_VULKAN, judgeThroughHlsl } from "../../../tests/hlsl/run.ts";
import { DXC, dxcJob, runDxc } from "../../../tests/support/dxc.ts";
import type { Outcome, Suite } from "../corpus.ts";
import { judgeEntryPoints, type Written } from "../entry-points.ts";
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

export default [compiles("wgsl-real", 1), compiles("wgsl-tint", 20), values("wgsl-run", 7), values("reports")];
