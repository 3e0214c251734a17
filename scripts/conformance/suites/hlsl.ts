import { DXC, dxcJob, runDxc } from "../../../tests/support/dxc.ts";
import type { Outcome, Suite } from "../corpus.ts";
import { judgeEntryPoints, type Written } from "../entry-points.ts";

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

export default [compiles("wgsl-real", 3), compiles("wgsl-tint", 40)];
