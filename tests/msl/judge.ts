import { compile, type Reflection } from "../../mod.ts";
import { optionsOf, type Outcome } from "../../scripts/conformance/corpus.ts";
import { refusal } from "../../scripts/conformance/entry-points.ts";
import { bytesOf, judgeRun, type RunCase } from "../../scripts/conformance/run.ts";
import type { Binding } from "../../src/ir/mod.ts";
import type { Slot } from "../../src/reflect/types.ts";
import { canRun, type Dispatch, runKernels, words } from "./run.ts";

/** Runs cases through MSL on the CPU. It binds their buffers as a host would, by the reflection alone. */
export async function judgeRuns(cases: readonly RunCase[]): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  const pending: { index: number; slots: Slot[]; dispatch: Dispatch }[] = [];
  for (const [index, testCase] of cases.entries()) {
    const result = compile(testCase.source, { ...optionsOf(testCase), target: "msl" });
    if (!result.ok) outcomes[index] = refusal(result.diagnostics);
    else if (!canRun(result.code)) outcomes[index] = { skipped: "it needs a GPU" };
    else pending.push({ index, ...bind(testCase, result.code, result.reflection) });
  }
  const results = await runKernels(pending.map(({ dispatch }) => dispatch));
  for (const [i, { index, slots }] of pending.entries()) {
    const [result, { run }] = [results[i], cases[index]];
    outcomes[index] = typeof result === "string" ? result : judgeRun(
      run,
      run.buffers.map((buffer) =>
        result[slots.findIndex(({ resource }) => isAt(buffer, resource))] ?? bytesOf(buffer.before)
      ),
    );
  }
  return outcomes;
}

function isAt({ group, binding }: Binding, resource: Binding | undefined): boolean {
  return group === resource?.group && binding === resource.binding;
}

function bind({ run }: RunCase, code: string, reflection: Reflection): { slots: Slot[]; dispatch: Dispatch } {
  const [{ writtenName, slots: listed }] = reflection.target!.entryPoints;
  const slots = listed.toSorted((a, b) => a.index - b.index);
  const bytesAt = (resource: Binding | undefined): Uint8Array =>
    bytesOf(run.buffers.find((buffer) => isAt(buffer, resource))!.before);
  const buffers = slots.map(({ resource, fields }) =>
    fields === undefined ? bytesAt(resource) : words(...fields.map(({ resource }) => bytesAt(resource).length))
  );
  const workgroupSize = reflection.entryPoints[0].workgroupSize as readonly number[];
  return { slots, dispatch: { code, entry: writtenName, workgroups: run.workgroups, workgroupSize, buffers } };
}
