import assert from "node:assert/strict";
import { testWith } from "../support/tools.ts";
import { CLANG, mslErrors } from "./clang.ts";
import { runKernels, words } from "./run.ts";

// The other tests mean something only if these mistakes are caught.

const needs = { "clang-22": CLANG };

function kernel(body: string, before = "", parameter = "uint i [[thread_index_in_threadgroup]]"): string {
  return `#include <metal_stdlib>\nusing namespace metal;\n${before}\n` +
    `kernel void run(${parameter}, device uint* out [[buffer(0)]]) {\n    ${body}\n}\n`;
}

testWith(needs, "msl harness: refuses what Metal refuses", async () => {
  const refused = [
    kernel("float3 v = int3(1);"),
    kernel("float4 v = float4(float2(1.0f), 1.0f);"),
    kernel("out[0] = min(i, 1);"),
    kernel("float f = length(1.0f);"),
    kernel("float f = float2(1.0f).xyz.x;"),
    kernel("uint& alias = i;"),
    kernel("constant uint local = 1u;"),
    kernel("end: goto end;"),
    kernel("f();", "static void f() {\n    threadgroup uint shared;\n}"),
    kernel("out[0] = count;", "uint count = 1u;"),
    kernel("out[0] = count;", "constant uint count = min(1u, 2u);"),
    kernel("", "", "uint i [[vertex_id]]"),
    kernel("", "", "device uint& again [[buffer(0)]]"),
    kernel("t.read(uint2(0u));", "", "texture2d<float, access::write> t [[texture(0)]]"),
  ];
  const [fine, ...errors] = await mslErrors([kernel("out[0] = min(i, 1u);"), ...refused]);
  assert.equal(fine, undefined);
  assert.deepEqual(refused.filter((_, i) => errors[i] === undefined), []);
});

testWith(needs, "msl harness: meets at barriers, and stops at undefined behaviour", async () => {
  const swap =
    "threadgroup array<uint, 2> s;\n    s[i] = i + 5u;\n    threadgroup_barrier(mem_flags::mem_threadgroup);";
  const bodies = [
    `${swap} out[i] = s[1u - i];`,
    "threadgroup uint s;\n    out[i] = s;",
    "out[0] = uint(2147483647 + int(i));",
    "out[0] = 1u << (i + 31u);",
    "out[0] = uint(float(i) - 2.0f);",
    "out[0] = array<uint, 1>{}[i];",
    "out[i + 3u] = 1u;",
  ];
  const [swapped, rubbish, ...undefineds] = await runKernels(bodies.map((body) => ({
    code: kernel(body),
    entry: "run",
    workgroups: [1],
    workgroupSize: [2],
    buffers: [words(0, 0)],
  })));
  assert.deepEqual([swapped, rubbish], [[words(6, 5)], [words(0xcdcdcdcd, 0xcdcdcdcd)]]);
  for (const result of undefineds) assert.match(String(result), /undefined/);
});
