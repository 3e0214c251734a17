import { compile, type CompileResult } from "../../mod.ts";
import type { Outcome } from "../../scripts/conformance/corpus.ts";
import { refusal } from "../../scripts/conformance/entry-points.ts";
import { type Dispatch, runKernels } from "../msl/run.ts";

export interface Scalar {
  readonly type: string;
  /** A string spells a float that JSON lacks. */
  readonly value: number | boolean | string;
}

/** A call to a function of a source. One without a result traps, and must only stay within its memory. */
export interface Call {
  readonly source: string;
  readonly function: string;
  readonly args: readonly Scalar[];
  readonly result?: Scalar;
}

function encode(scalars: readonly Scalar[]): Uint8Array {
  const view = new DataView(new ArrayBuffer(scalars.length * 4));
  scalars.forEach(({ type, value }, i) => {
    if (type === "float" || type === "half") view.setFloat32(i * 4, Number(value), true);
    else view.setUint32(i * 4, Number(value) >>> 0, true);
  });
  return new Uint8Array(view.buffer);
}

/** Names each function as the entry, and runs its MSL on the CPU under the address sanitizer. */
export async function judgeCalls(calls: readonly Call[]): Promise<Outcome[]> {
  const compiled = new Map<string, CompileResult<"msl">>();
  const outcomes: Outcome[] = [];
  const pending: { index: number; dispatch: Dispatch }[] = [];
  for (const [index, { source, function: entry, args }] of calls.entries()) {
    const key = `${entry} ${source}`;
    if (!compiled.has(key)) compiled.set(key, compile(source, { lang: "whlsl", entry, target: "msl" }));
    const result = compiled.get(key)!;
    if (!result.ok) outcomes[index] = refusal(result.diagnostics);
    else {
      const [{ writtenName, slots }] = result.reflection.target!.entryPoints;
      const size = result.reflection.bindings.at(-1)!.layout.buffer!.minBindingSize;
      const buffers = slots.map(({ resource }) =>
        resource!.binding === 0 ? encode(args) : new Uint8Array(size).fill(0xaa)
      );
      pending.push({
        index,
        dispatch: { code: result.code, entry: writtenName, workgroups: [1], workgroupSize: [1], buffers },
      });
    }
  }
  const results = await runKernels(pending.map(({ dispatch }) => dispatch), ["-fsanitize=address"]);
  pending.forEach(({ index }, i) => {
    const [buffers, { function: name, result }] = [results[i], calls[index]];
    if (typeof buffers === "string") outcomes[index] = buffers;
    else if (result !== undefined && buffers.at(-1)!.join() !== encode([result]).join()) {
      outcomes[index] = `'${name}' gives the bytes ${buffers.at(-1)}, not ${result.value}`;
    } else outcomes[index] = undefined;
  });
  return outcomes;
}
