import assert from "node:assert/strict";
import { compile, type Options } from "../../mod.ts";
import { dxcJob, runDxc } from "../support/dxc.ts";

export function toHlsl(source: string, options: Options = {}) {
  const result = compile(source, { ...options, target: "hlsl" });
  assert(result.ok, JSON.stringify(result.diagnostics));
  return result;
}

/** DXC's listing of each entry point of each source, in order. All of them must compile. */
export async function listings(sources: readonly string[]) {
  const jobs = sources.map((source) => toHlsl(source)).flatMap(({ code, reflection }) =>
    reflection.entryPoints.map(({ name }) => dxcJob(code, reflection, name))
  );
  const results = await runDxc(jobs, { listing: true });
  results.forEach(({ ok, output }, i) => assert(ok, `${output}\n${jobs[i].code}`));
  return results.map(({ output }) => output);
}
