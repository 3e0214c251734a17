import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { check, compile, type Reflection } from "../../mod.ts";
import { SNAPSHOTS } from "../support/snapshot.ts";
import { testWith } from "../support/tools.ts";
import { CLANG, mslErrors } from "./clang.ts";

const needs = { "clang-22": CLANG };

function write(source: string): { code: string; target: NonNullable<Reflection["target"]> } {
  const { code, reflection, diagnostics } = compile(source, { target: "msl" });
  assert(code !== undefined, diagnostics[0]?.message);
  return { code, target: reflection!.target! };
}

const repeat = (count: number, line: (i: number) => string) =>
  Array.from({ length: count }, (_, i) => line(i)).join("\n");

/** Shaders, and lines that their MSL must hold. */
const SPELLINGS: Record<string, [string, ...string[]]> = {
  "one struct serves both stages": [
    `struct V { @builtin(position) p: vec4f, @location(0) @interpolate(linear, centroid) c: f32 }
     @vertex fn v() -> V { return V(); }
     @fragment fn f(v: V) -> @location(0) f32 { return v.c; }`,
    "float c [[user(locn0), centroid_no_perspective]];",
    "fragment float f(V v_1 [[stage_in]])",
  ],
  "a struct in two roles is copied": [
    `struct C { @location(1) c: vec4f }
     @fragment fn f(c: C) -> C { return c; }`,
    "float4 c [[color(1)]];",
    "const C c = {in.c};",
  ],
  "a struct in a buffer crosses no stage": [
    `struct P { @location(0) at: vec3f, @location(1) size: f32 }
     @group(0) @binding(0) var<uniform> first: P;
     @vertex fn v(p: P) -> @builtin(position) @invariant vec4f { return vec4f(p.at - first.at, p.size); }`,
    "float3 at [[attribute(0)]];",
    "float4 position [[position, invariant]];",
  ],
  "clip distances are a C array": [
    `enable clip_distances;
     struct V { @builtin(position) p: vec4f, @builtin(clip_distances) d: array<f32, 2> }
     @vertex fn v() -> V { return V(vec4f(), array(1, 2)); }`,
    "float d [[clip_distance]] [2];",
    "{distances[0], distances[1]}",
  ],
  "outputs that need a struct": [
    `enable dual_source_blending;
     struct B { @location(0) @blend_src(0) a: vec4f, @location(0) @blend_src(1) b: vec4f }
     @fragment fn blend() -> B { return B(); }
     @fragment fn deep() -> @builtin(frag_depth) f32 { return 0.5; }`,
    "float4 b [[color(0), index(1)]];",
    "float frag_depth [[depth(any)]];",
  ],
  "only the functions that reach a variable take it": [
    `var<private> a: f32; var<private> b = 2.0;
     fn inner() -> f32 { return a; }
     fn outer() { b = inner(); }
     @compute @workgroup_size(1) fn main() { outer(); }`,
    "static float inner(thread float& a)",
    "static void outer(thread float& a, thread float& b)",
    "float b = 2.0f;",
  ],
  "only a vector with a neighbour in its last lane is packed": [
    `struct S { tight: vec3f, next: f32, loose: vec3f, @size(40) wide: vec3f, @align(64) far: u32 }
     @group(0) @binding(0) var<uniform> s: S;
     @fragment fn f() -> @location(0) vec3f { return s.tight + s.loose; }`,
    "alignas(16) packed_float3 tight;\n    float next;\n    float3 loose;\n    float3 wide;\n    char _padding3[80];\n    alignas(64) uint far;",
    "return float3(s.tight) + s.loose;",
  ],
  "signed arithmetic wraps, and counted loops stay plain": [
    `@fragment fn f(@location(0) @interpolate(flat) a: i32) -> @location(0) i32 {
       var sum = a * 4 + a;
       for (var i = 0; i < 4; i++) { sum += vec4(1, 2, 3, a)[i]; }
       return sum;
     }`,
    "int sum = int(uint(a) * 4u + uint(a));",
    "for (int i = 0; i < 4; i++) {\n        sum += uint(int4(1, 2, 3, a)[i]);",
  ],
  "textures": [
    `@group(0) @binding(0) var t: texture_2d_array<f32>;
     @group(0) @binding(1) var s: sampler;
     @group(0) @binding(2) var image: texture_storage_2d<r32float, read_write>;
     @fragment fn f(@location(0) @interpolate(flat) level: i32) {
       textureStore(image, vec2u(), textureSampleLevel(t, s, vec2f(), level, 2) + textureGather(1, t, s, vec2f(), 0));
     }`,
    "t.sample(s, float2(0.0f), uint(max(level, 0)), metal::level(2.0f))",
    "t.gather(s, float2(0.0f), 0, int2(0), component::y)",
    "image.fence();",
  ],
  "a matrix in a workgroup is never constructed": [
    `var<workgroup> m: mat2x2f; @compute @workgroup_size(1) fn main() { m[0].x = 1; }`,
    "threadgroup float2x2& m = *reinterpret_cast<threadgroup float2x2*>(m_memory);",
  ],
  "open overrides": [
    `override count: u32; @id(0) override gain: f32; override twice = count * 2; override root = sqrt(gain);
     var<workgroup> sums: array<f32, twice>;
     fn clear(all: ptr<workgroup, array<f32, twice>>, i: u32) { all[i] = root; }
     @compute @workgroup_size(count) fn main() { clear(&sums, 3); }`,
    "constant uint count [[function_constant(1)]];",
    "constant float gain [[function_constant(0)]];",
    "threadgroup float* sums [[threadgroup(0)]]",
  ],
};

for (const [name, [source, ...lines]] of Object.entries(SPELLINGS)) {
  Deno.test(`msl: ${name}`, () => {
    const { code } = write(source);
    for (const line of lines) assert(code.includes(line), `${line}\nis not in\n${code}`);
  });
}

testWith(needs, "msl: clang accepts those shaders and the snapshots", async () => {
  const folder = join(SNAPSHOTS, "msl");
  const snapshots = readdirSync(folder).map((file) => readFileSync(join(folder, file), "utf8"));
  const shaders = Object.values(SPELLINGS).map(([source]) => write(source).code);
  assert.deepEqual((await mslErrors([...shaders, ...snapshots])).filter(Boolean), []);
});

Deno.test("msl: the reflection lists each slot of each entry point", () => {
  const { target } = write(`
    @group(1) @binding(0) var<storage, read_write> late: array<u32>;
    @group(0) @binding(7) var<uniform> early: u32;
    @group(0) @binding(2) var image: texture_2d<u32>;
    var<immediate> push: u32;
    override size: u32;
    @compute @workgroup_size(size) fn main() { late[push] = early + textureNumLevels(image); }
    @compute @workgroup_size(1) fn other() { late[0] = 1; }`);
  const [late, early, image] = [[1, 0], [0, 7], [0, 2]].map(([group, binding]) => ({ group, binding }));
  assert.deepEqual(target.functionConstants, [{ override: "size", index: 0 }]);
  assert.deepEqual(target.entryPoints, [{
    name: "main",
    writtenName: "main_1",
    slots: [
      { name: "image", kind: "texture", index: 0, holds: "resource", resource: image },
      { name: "early", kind: "buffer", index: 0, holds: "resource", resource: early },
      { name: "late", kind: "buffer", index: 1, holds: "resource", resource: late },
      { name: "push", kind: "buffer", index: 2, holds: "immediate" },
      {
        name: "buffer_sizes",
        kind: "buffer",
        index: 3,
        holds: "buffer-sizes",
        fields: [{ name: "late", offset: 0, resource: late }],
      },
    ],
  }, {
    name: "other",
    writtenName: "other",
    slots: [{ name: "late", kind: "buffer", index: 0, holds: "resource", resource: late }],
  }]);
});

Deno.test("msl: what Metal lacks is refused where it stands", () => {
  const refusal = (source: string) => {
    const [{ code, line, message }] = compile(source, { target: "msl" }).diagnostics;
    return `${line}: ${code}: ${message}`;
  };
  const samplers = repeat(17, (i) => `@group(0) @binding(${i}) var s${i}: sampler;`);
  assert.equal(
    refusal(`${samplers}\n@fragment fn f() { ${repeat(17, (i) => `_ = s${i};`)} }`),
    "17: unsupported: an entry point with more than 16 sampler arguments cannot be written in MSL",
  );
  assert.equal(
    refusal("enable subgroups, subgroup_size_control;\n@compute @workgroup_size(32) @subgroup_size(32) fn f() {}"),
    "2: unsupported: a fixed subgroup size cannot be written in MSL",
  );
  const doubling = repeat(20, (i) => `struct S${i + 1} { a: S${i}, b: S${i} }`);
  assert.equal(
    refusal(`var<workgroup> w: S20; struct S0 { a: atomic<u32> }\n${doubling}
      @compute @workgroup_size(1) fn f() { _ = &w; }`),
    "1: limit: a workgroup variable can have at most 65535 distinct parts",
  );
});

Deno.test("msl: a long chain of functions with a variable each stays linear", () => {
  const chain = repeat(5000, (i) => `var<private> v${i}: u32; fn f${i}() { v${i}++; f${i + 1}(); }`);
  const source = `${chain} fn f5000() {} @compute @workgroup_size(1) fn main() { f0(); }`;
  assert(write(source).code.length < source.length * 4);
});

testWith(needs, "msl: no word of the library clashes with a name", async () => {
  const folder = join(import.meta.dirname!, "include");
  const header = readdirSync(folder).map((file) => readFileSync(join(folder, file), "utf8").replace(/\/\/.*/g, ""));
  const extra = "float3 half2x2 packed_float3 atomic_fetch_add_explicit unpack_unorm4x8_to_float M_PI_F _Float16 größe";
  const words = [...new Set(`${header.join(" ")} ${extra}`.match(/(?<![\p{L}\w])(\p{L}|_F)[\p{L}\w]*/gu))]
    .filter((word) => check(`struct ${word} { ${word}: u32 }`).ok);
  const structs = words.map((word) => `struct ${word} { ${word}: u32 }`).join("\n");
  const uses = words.map((word, i) => `var local${i}_: ${word};`).join("\n");
  const locals = words.map((word) => `{ let ${word} = 1u; out_[${word}] = countOneBits(out_[0] / ${word}); }`);
  const shaders = [
    `${structs} @compute @workgroup_size(1) fn entry_() { ${uses} }`,
    `@group(0) @binding(0) var<storage, read_write> out_: array<u32>;
     @compute @workgroup_size(1) fn entry_() { ${locals.join("\n")} }`,
  ];
  for (const source of shaders) assert.deepEqual(await mslErrors([write(source).code]), [undefined]);
});

Deno.test("msl: a kernel declares no workgroup memory of an unrelated kernel", () => {
  const kernel = (name, count) => {
    const variables = Array.from({ length: count }, (_, i) => `${name}_${i}`);
    return `${variables.map((variable) => `var<workgroup> ${variable}: u32;`).join("")}
      @compute @workgroup_size(1) fn ${name}() { ${variables.map((variable) => `${variable}++;`).join("")} }`;
  };
  const { code } = compile(kernel("a", 40) + kernel("b", 40) + kernel("c", 1), { target: "msl" });
  assert.deepEqual(code.match(/(?<=threadgroup )\w+/g), ["Workgroup", "Workgroup_1", "uint"]);
});
