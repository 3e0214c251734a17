import { join } from "node:path";
import { findTool, runTool } from "../support/tools.ts";
import { strictError } from "./strict.ts";

// clang reads MSL as C++ against the header in `include`. That is not Apple's compiler, which is used too if it is there.

export const CLANG = findTool("clang-22");
const XCRUN = findTool("xcrun");

/** Metal is C++14. `half` must not be widened, and the header's swizzles are properties. */
export const FLAGS = [
  ...["-std=c++14", "-fdeclspec", "-Xclang", "-ffloat16-excess-precision=none", "-ferror-limit=0"],
  ...["-isystem", join(import.meta.dirname!, "include"), "-fno-caret-diagnostics", "-pedantic-errors"],
  ...["return-type", "uninitialized", "unsequenced", "unused-function", "constant-conversion"].map((name) =>
    `-Werror=${name}`
  ),
];

const BATCH_SIZE = 400;

/** Without attributes. Each function constant is 1, and threadgroup variables are shared and start full of rubbish. */
function asCpp(code: string): string {
  return code
    .replace(/^ +threadgroup ([^&*=\n]+?) (\w+)(\[.*\])?;$/gm, "static $1 $2$3; _runner::scribble(&$2, sizeof $2);")
    .replace(/ \[\[function_constant\(\d+\)\]\]/g, " = 1").replace(/\[\[.*?\]\]/g, "");
}

/** Several shaders as one file, in the namespaces `_0`, `_1` and on. Errors name the shader as their file. */
export function joinShaders(shaders: readonly string[]): string {
  const parts = shaders.map((code, i) => `namespace _${i} {\n#line 1 "shader${i}"\n${asCpp(code)}\n}\n`);
  return `#include <metal_stdlib>\n${parts.join("")}`;
}

/** Calls `work` on one batch after another, since clang takes longer over the header than over a shader. */
export async function inBatches<Item, Result>(
  items: readonly Item[],
  work: (batch: readonly Item[]) => Promise<Result[]>,
): Promise<Result[]> {
  const results: Result[] = [];
  for (let i = 0; i < items.length; i += BATCH_SIZE) results.push(...await work(items.slice(i, i + BATCH_SIZE)));
  return results;
}

/** For each shader, the first error in it. */
export function mslErrors(shaders: readonly string[]): Promise<(string | undefined)[]> {
  return inBatches(shaders, async (batch) => {
    // On its own a shader stays at the top level, where its names can clash with the library's.
    const source = batch.length === 1 ? `#line 1 "shader0"\n${asCpp(batch[0])}` : joinShaders(batch);
    const { ok, output } = await runTool(CLANG!, [...FLAGS, "-fsyntax-only", "-xc++", "-"], source);
    const errors = batch.map((): string | undefined => undefined);
    for (
      const [, index, line, message] of output.matchAll(/^shader(\d+):(\d+):\d+: (error: .*|note: .*requested here)/gm)
    ) {
      errors[Number(index)] ??= `${message}\n${batch[Number(index)].split("\n")[Number(line) - 1]}`;
    }
    if (!ok && !errors.some(Boolean)) throw new Error(output);
    return Array.fromAsync(batch, async (code, i) => errors[i] ?? strictError(code) ?? await appleError(code));
  });
}

let hasMetal: boolean | undefined;

async function appleError(code: string): Promise<string | undefined> {
  hasMetal ??= XCRUN !== undefined && (await runTool(XCRUN, ["metal", "--version"])).ok;
  if (!hasMetal) return undefined;
  const { ok, output } = await runTool(XCRUN!, ["metal", "-std=macos-metal2.3", "-fsyntax-only", "-xmetal", "-"], code);
  return ok ? undefined : output;
}
