import assert from "node:assert/strict";
import { hasVulkan, testWith } from "../support/tools.ts";
import { assertRoundTrip } from "./round-trip.ts";
import { importBindings } from "./support.ts";

testWith({ "a Vulkan driver": hasVulkan() }, "a shader sees what the writers write", async () => {
  const types = `enable f16;
    struct Inner { a: f16, @align(32) b: mat2x3h, @size(20) c: vec2i }
    struct Outer { x: vec3f, y: u32, m: mat3x3f, inner: array<array<Inner, 2>, 2>, n: atomic<i32>, rest: array<vec3h> }`;
  for (const type of ["Outer", "array<Inner>", "array<f16>", "mat4x2f", "vec3u"]) {
    await assertRoundTrip(`${types} @group(0) @binding(0) var<storage, read_write> v: ${type};`);
  }
});

Deno.test("f16 is written and read as DataView does it, which Node 20 cannot", async () => {
  const { Half } = await importBindings("enable f16; struct Half { x: f16 }");
  const [ours, theirs] = [0, 1].map(() => new DataView(new ArrayBuffer(4)));
  const check = (x: number) => {
    Half.write(ours, { x });
    theirs.setFloat16(0, x, true);
    assert.equal(ours.getFloat16(0, true), theirs.getFloat16(0, true), `${x}`);
    assert.equal(Half.read(ours).x, theirs.getFloat16(0, true));
  };
  for (let bits = 0; bits < 0xffff; bits++) {
    theirs.setUint32(0, bits << 16 | bits + 1);
    const middle = (theirs.getFloat16(0) + theirs.getFloat16(2)) / 2;
    [theirs.getFloat16(0), middle, middle * (1 + 2 ** -52), middle * (1 - 2 ** -52)].forEach(check);
  }
  [65519.99, 65520, -1e300, 1e-300].forEach(check);
});

Deno.test("a writer keeps within its value, and refuses one of the wrong shape", async () => {
  const { S } = await importBindings("struct S { list: array<u32, 2>, m: mat2x3f }");
  const words = new Float32Array(14).fill(-1);
  const view = new DataView(words.buffer);
  S.write(view, { list: [0], m: [1, 2, 3, 9, 4, 5, 6, 9] }, 4);
  assert.deepEqual([...words], [-1, 0, -1, -1, -1, 1, 2, 3, -1, 4, 5, 6, -1, -1]);
  assert.throws(() => S.write(view, { list: [1, 2, 3], m: [] }), /3 elements do not fit in an array of 2/);
  assert.throws(() => S.write(view, { list: [], m: [1, 2, 3, 4] }), /4 numbers are no mat2x3/);
});

Deno.test("a runtime-sized array gives sizes that WebGPU can bind", async () => {
  const { S } = await importBindings("enable f16; struct S { head: u32, rest: array<f16> }");
  assert.deepEqual([0, 1, 2, 3, 4].map(S.sizeFor), [8, 8, 8, 12, 12]);
  assert.equal(S.read(new DataView(new ArrayBuffer(16)), 4).rest.length, 4);
});
