import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { judgeRun } from "../../scripts/conformance/run.ts";
import { SPIRV_TOOLS } from "../support/spirv-tools.ts";
import { testWith } from "../support/tools.ts";
import { floatBits } from "../support/vulkan-calls.ts";
import { VULKAN } from "../support/vulkan-judge.ts";
import { dispatch, type PipelineInputs } from "../support/vulkan.ts";
import { assembly, kernel, refusal, valid } from "./support.ts";

const RESULTS = "@group(0) @binding(0) var<storage, read_write> results: array<atomic<u32>, 4>;";

const base64 = (...words: number[]) => Buffer.from(Uint32Array.from(words).buffer).toString("base64");
const runOf = (after?: string) => ({
  workgroups: [1],
  buffers: [{ group: 0, binding: 0, kind: "storage", before: base64(0, 0, 0, 0), after } as const],
});

function resultsOf(code: Uint32Array, inputs?: PipelineInputs, entry = "main") {
  return [...new Uint32Array(dispatch(code, entry, runOf(), inputs)[0].buffer)];
}

Deno.test("a run is judged by its bits, or within a tolerance", () => {
  const wanted = runOf(base64(0, floatBits(100), 0, 0));
  const got = (value: number) => [new Uint8Array(Float32Array.of(0, value, 0, 0).buffer)];
  assert.equal(judgeRun(wanted, got(100)), undefined);
  assert.match(judgeRun(wanted, got(100.05)) as string, /buffer 0:0 .* at byte 4/);
  assert.equal(judgeRun({ ...wanted, compare: "f32" }, got(100.05)), undefined);
  assert.match(judgeRun({ ...wanted, compare: "f32" }, got(NaN)) as string, /NaN/);
});

testWith(VULKAN, "overrides without a value are specialization constants, and others follow from them", () => {
  const { code, reflection } = valid(`${RESULTS}
    override lanes: i32;
    @id(0) override scale: f32;
    override isOn: bool;
    override known = 5u;
    override slots = min(lanes * 2, 100) + clamp(lanes, 0, 1);
    override scaled = sqrt(scale) * f32(slots);
    var<private> start = u32(scaled) + known;
    var<workgroup> cells: array<u32, slots>;
    @compute @workgroup_size(lanes, 2) fn main(@builtin(local_invocation_index) lane: u32) {
      atomicAdd(&results[0], 1 + cells[lane]);
      atomicStore(&results[1], start);
      atomicStore(&results[2], u32(isOn));
      workgroupBarrier();
      cells[lane + 1000] = 8;
      workgroupBarrier();
      atomicStore(&results[3], cells[slots - 1]);
    }`);
  const specIds = Object.fromEntries(reflection.overrides.map(({ name, specId }) => [name, specId]));
  assert.deepEqual(specIds, { lanes: 1, scale: 0, isOn: 2, known: undefined, slots: undefined, scaled: undefined });
  assert.deepEqual(resultsOf(code, { constants: { 0: floatBits(16), 1: 3, 2: 1 } }), [6, 33, 1, 8]);
  assert.deepEqual(resultsOf(code), [2, 8, 0, 8]);
});

testWith(VULKAN, "entry points whose open workgroup sizes differ get a selector", () => {
  const entry = (name: string, size: string) =>
    `@compute @workgroup_size(${size}) fn ${name}() { atomicAdd(&results[0], 1); }`;
  const declarations = `${RESULTS} override a: i32; override b: u32;`;
  const { code, reflection } = valid(declarations + entry("wide", "a") + entry("tall", "2, b") + entry("fixed", "7"));
  const counts = reflection.entryPoints.map(({ name, sizeSelector }) =>
    resultsOf(code, { constants: { 0: 3, 1: 5, [sizeSelector!.id]: sizeSelector!.value } }, name)[0]
  );
  assert.deepEqual(counts, [3, 10, 7]);
  assert.equal(resultsOf(code, {}, "fixed")[0], 7);

  const alike = valid(declarations + entry("one", "a * 2") + entry("other", "a * 2"));
  assert.deepEqual(alike.reflection.entryPoints.map(({ sizeSelector }) => sizeSelector), [undefined, undefined]);
  const clashing = `${declarations}${entry("one", "1")}${entry("two", "2")}\n${entry("open", "a")}`;
  assert.match(refusal(clashing), /^2: unsupported: the workgroup size of 'open'/);
});

testWith(SPIRV_TOOLS, "a size that takes floats needs the override's value", () => {
  const source = "override side: f32;\n@compute @workgroup_size(u32(side)) fn main() {}";
  assert.match(refusal(source), /^2: unsupported: Vulkan cannot work out this size/);
  assert.match(assembly(source, { overrides: { side: 4 } }), /LocalSize 4 1 1/);
});

testWith(VULKAN, "immediate data is push constants", () => {
  const { code } = valid(kernel(
    "let whole = given; atomicStore(&results[0], whole.first); atomicStore(&results[1], given.pair[whole.first]);",
    `${RESULTS} struct Given { first: u32, pair: vec2u } var<immediate> given: Given;`,
  ));
  assert.deepEqual(resultsOf(code, { immediates: new Uint8Array(Uint32Array.of(1, 2, 3, 4).buffer) }), [1, 4, 0, 0]);
});

testWith(VULKAN, "subgroup operations see their lanes", () => {
  const { code } = valid(`enable subgroups; ${RESULTS}
    @compute @workgroup_size(4) fn main(@builtin(subgroup_invocation_id) lane: u32) {
      let values = vec4(
        subgroupExclusiveAdd(lane + 1) + subgroupInclusiveMul(lane + 1) * 10,
        u32(subgroupMin(-i32(lane))),
        subgroupBroadcast(lane, 2i) + subgroupShuffle(lane, i32(lane) - 2) * 10 + subgroupShuffleUp(lane, 3) * 100,
        quadSwapX(lane) + quadSwapY(lane) * 10 + subgroupBallot(lane > 1).x * 100,
      );
      if lane == 3 { for (var i = 0; i < 4; i++) { atomicStore(&results[i], values[i]); } }
    }`);
  assert.deepEqual(resultsOf(code), [246, 2 ** 32 - 3, 12, 1212]);
});

testWith(SPIRV_TOOLS, "a required subgroup size is left to the pipeline, and reflected", () => {
  const source =
    "enable subgroups, subgroup_size_control; @compute @workgroup_size(64) @subgroup_size(32) fn main() {}";
  assert.equal(valid(source).reflection.entryPoints[0].subgroupSize, 32);
});
