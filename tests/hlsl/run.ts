import { Buffer } from "node:buffer";
import { compile } from "../../mod.ts";
import { optionsOf, type Outcome } from "../../scripts/conformance/corpus.ts";
import { refusal } from "../../scripts/conformance/entry-points.ts";
import type { RunBuffer, RunCase } from "../../scripts/conformance/run.ts";
import { findGlslang, glslangToSpirv } from "../support/glslang.ts";
import { judgeOnVulkan, VULKAN } from "../support/vulkan-judge.ts";

export const GLSLANG_ON_VULKAN = { ...VULKAN, glslang: findGlslang() };

/** What glslang cannot read of the HLSL that DXC can, by the message that it gives. */
const BEYOND_GLSLANG: readonly [RegExp, string][] = [
  [/array constructor needs one argument/, "glslang cannot cast 0 to an array"],
  [/Atomic[US]M(?:in|ax)/, "glslang has no signed minimum or maximum on a buffer"],
];

function halfAccessors(count: number): string {
  const type = `half${count > 1 ? count : ""}`;
  const each = (text: (at: string, part: string) => string): string[] =>
    Array.from({ length: count }, (_, i) => text(`at + ${2 * i}u`, count > 1 ? `value[${i}]` : "value"));
  const loader = (buffer: string): string =>
    `${type} load_${type}(${buffer} buffer, uint at) {
      return ${type}(${each((at) => `f16tof32(buffer.Load((${at}) & ~3u) >> (((${at}) & 2u) * 8u))`).join(", ")});
    }`;
  const store = (at: string, part: string): string =>
    `buffer.InterlockedAnd((${at}) & ~3u, 0xffff0000u >> (((${at}) & 2u) * 8u));
    buffer.InterlockedOr((${at}) & ~3u, f32tof16(float(${part})) << (((${at}) & 2u) * 8u));`;
  return `${loader("ByteAddressBuffer")} ${loader("RWByteAddressBuffer")}
    void store_${type}(RWByteAddressBuffer buffer, uint at, ${type} value) { ${each(store).join("\n")} }`;
}

/** glslang has no templated methods, so functions on whole words stand in for the loads and stores of `f16`. */
function withoutTemplates(code: string): string {
  const plain = code.replace(/(\w+)\.(Load|Store)<(half\d?)>\(/g, (_, buffer, verb, type) => `${verb.toLowerCase()}_${type}(${buffer}, `);
  return plain === code ? code : [1, 2, 3, 4].map(halfAccessors).join("\n") + plain;
}

/** Writes a case as HLSL, has glslang turn that into SPIR-V, and runs it on lavapipe. */
export function judgeThroughHlsl(testCase: RunCase): Outcome {
  const { code, reflection, diagnostics } = compile(testCase.source, { ...optionsOf(testCase), target: "hlsl" });
  if (code === undefined) return refusal(diagnostics);
  if (/as(?:uint|float)16/.test(code)) return { skipped: "glslang cannot bitcast 16-bit types" };
  const [{ writtenName: entry, slots }] = reflection.target!.entryPoints;
  const { words, error } = glslangToSpirv({ code: withoutTemplates(code), lang: "hlsl", stage: "compute", entry });
  if (words === undefined) {
    const known = BEYOND_GLSLANG.find(([message]) => message.test(error));
    return known === undefined ? error : { skipped: known[1] };
  }

  const { run, run: { workgroups: [x, y = 1, z = 1] } } = testCase;
  const before = Buffer.from(new Uint32Array([x, y, z, 0]).buffer).toString("base64");
  const added = slots.filter(({ holds }) => holds === "builtins")
    .map(({ space, index }): RunBuffer => ({ group: space!, binding: index, kind: "uniform", before }));
  return judgeOnVulkan(words, { entry, run: { ...run, buffers: [...run.buffers, ...added] } });
}
