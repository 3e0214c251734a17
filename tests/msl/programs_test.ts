import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import { reflect } from "../../mod.ts";
import type { RunCase } from "../../scripts/conformance/run.ts";
import { PROGRAMS } from "../programs/mod.ts";
import { testWith } from "../support/tools.ts";
import { CLANG } from "./clang.ts";
import { judgeRuns } from "./judge.ts";
import { words } from "./run.ts";

testWith({ "clang-22": CLANG }, "msl: the shared programs give their values on the CPU", async () => {
  const outcomes = await judgeRuns(PROGRAMS);
  assert.deepEqual(PROGRAMS.flatMap(({ id }, i) => outcomes[i] === undefined ? [] : [[id, outcomes[i]]]), []);
});

testWith({ "clang-22": CLANG }, "msl: variables keep their values when they are gathered into structs", async () => {
  const numbers = Array.from({ length: 40 }, (_, i) => i);
  const source = `
    @group(0) @binding(0) var<storage, read_write> out: u32;
    ${numbers.map((i) => `var<private> p${i} = ${i}u; var<workgroup> w${i}: atomic<u32>;`).join("\n")}
    fn add() { ${numbers.map((i) => `atomicAdd(&w${i}, p${i}); out += atomicLoad(&w${i});`).join("\n")} }
    @compute @workgroup_size(1) fn main() { add(); }`;
  assert.deepEqual(await judgeRuns([runCase(source, words(0), words(780))]), [undefined]);
});

testWith({ "clang-22": CLANG }, "msl: every member of random structs lies where WGSL puts it", async () => {
  const member = fc.record({
    type: fc.constantFrom("f32", "vec2f", "vec3f", "vec4f", "mat2x3f", "array<vec3f, 2>", "array<f32, 3>", "Inner"),
    align: fc.constantFrom("", "", "", "@align(64)"),
    size: fc.constantFrom("", "", "", "@size(132)"),
  });
  const structs = await fc.sample(fc.array(member, { minLength: 1, maxLength: 6 }), { seed: 1, numRuns: 60 });
  const cases = structs.map((members) => {
    const source = `
      struct Inner { a: vec3f, b: f32, c: f32 }
      struct S { ${members.map(({ type, align, size }, i) => `${align} ${size} m${i}: ${type}`)} }
      @group(0) @binding(0) var<storage, read_write> both: array<S, 2>;
      @compute @workgroup_size(1) fn main() { both[1] = S(${members.map((_, i) => `both[0].m${i}`)}); }`;
    const { size, members: placed } = reflect(source).reflection!.structs.find(({ name }) => name === "S")!;
    const before = Array.from({ length: size / 2 }, (_, i) => i + 1);
    const after = [...before];
    for (const [i, { offset }] of placed.entries()) {
      for (const word of WORDS_OF[members[i].type]) after[(size + offset) / 4 + word] = before[offset / 4 + word];
    }
    return runCase(source, words(...before), words(...after));
  });
  const outcomes = await judgeRuns(cases);
  assert.deepEqual(cases.flatMap(({ source }, i) => outcomes[i] === undefined ? [] : [[source, outcomes[i]]]), []);
});

/** The words of a value that are not padding. */
const WORDS_OF = {
  f32: [0],
  vec2f: [0, 1],
  vec3f: [0, 1, 2],
  vec4f: [0, 1, 2, 3],
  mat2x3f: [0, 1, 2, 4, 5, 6],
  "array<vec3f, 2>": [0, 1, 2, 4, 5, 6],
  "array<f32, 3>": [0, 1, 2],
  Inner: [0, 1, 2, 3, 4],
};

function runCase(source: string, ...contents: Uint8Array[]): RunCase {
  const [before, after] = contents.map((bytes) => Buffer.from(bytes).toString("base64"));
  const buffers = [{ group: 0, binding: 0, kind: "storage", before, after }] as const;
  return { id: "", lang: "wgsl", expect: "ok", source, entry: "main", run: { workgroups: [1], buffers } };
}
