import assert from "node:assert/strict";
import { compile, type WriteOptions } from "../../mod.ts";

function write(source: string, options: WriteOptions & { entry?: string } = {}) {
  const { code, reflection, diagnostics } = compile(source, { ...options, target: "glsl" });
  assert.deepEqual(diagnostics, []);
  return { code: code!, slots: reflection!.target!.entryPoints[0].slots };
}

const fragment = (body: string) => `@fragment fn main() -> @location(0) vec4f { ${body} }`;
const resource = (binding: number, declaration: string) => `@group(0) @binding(${binding}) var${declaration};`;

/** What needs 3.10, with the text at which a pinned 3.00 is refused. */
const NEEDS_310 = [
  ["a compute shader", "go", "@compute @workgroup_size(1) fn go() {}"],
  ["a storage buffer", "data", resource(0, "<storage> data: vec4f") + fragment("return data;")],
  [
    "a multisampled texture",
    "t",
    resource(0, " t: texture_multisampled_2d<f32>") + fragment("return textureLoad(t, vec2(0), 0);"),
  ],
  [
    "a storage texture",
    "t",
    resource(0, " t: texture_storage_2d<r32float, read>") + fragment("return textureLoad(t, vec2(0));"),
  ],
  ["an array of arrays", "grid", fragment("var grid: array<array<vec4f, 2>, 2>; return grid[0][1];")],
  ["f16", "h", "enable f16;" + fragment("var h = 1h; return vec4(f32(h));")],
  [
    "'textureGather'",
    "textureGather(0, t, s, vec2f())",
    resource(0, " t: texture_2d<f32>") + resource(1, " s: sampler") +
    fragment("return textureGather(0, t, s, vec2f());"),
  ],
];

function assertRefused(source: string, options: WriteOptions, message: string, at: string) {
  const [error] = compile(source, { ...options, target: "glsl" }).diagnostics;
  assert.deepEqual([error.code, error.message, source.slice(error.column - 1, error.endColumn - 1)], [
    "unsupported",
    message,
    at,
  ]);
}

Deno.test("glsl: the version is the lower that fits, unless it is pinned", () => {
  const plain = fragment("return vec4(1);");
  assert.match(write(plain).code, /^#version 300 es\n/);
  assert.match(write(plain, { glslVersion: 310 }).code, /^#version 310 es\n/);
  for (const [what, at, source] of NEEDS_310) {
    assert.match(write(source).code, /^#version 310 es\n/);
    assertRefused(source, { glslVersion: 300 }, `${what} cannot be written in GLSL ES 3.00`, at);
  }
  const [error] = compile(plain, { target: "glsl", glslVersion: 450 as 300 }).diagnostics;
  assert.equal(error.code, "invalid-option");
});

Deno.test("glsl: what no version has is an error at the construct", () => {
  const image = resource(0, " t: texture_storage_2d<rg32float, read>") + fragment("return textureLoad(t, vec2(0));");
  assertRefused(image, {}, "the texel format 'rg32float' cannot be written in GLSL ES", "t");

  const call = "textureSampleCompareLevel(t, s, vec3f(1), 0, 0)";
  const shadow = resource(0, " t: texture_depth_cube_array") + resource(1, " s: sampler_comparison") +
    fragment(`return vec4(${call});`);
  assertRefused(
    shadow,
    {},
    "a fragment shader's comparison with the first level of a cube array cannot be written in GLSL ES",
    call,
  );

  const lanes = "enable subgroups, subgroup_size_control; @compute @workgroup_size(32) @subgroup_size(16) fn main() {}";
  assertRefused(lanes, {}, "a fixed subgroup size cannot be written in GLSL ES", "16");

  const derived = "override n: u32; @compute @workgroup_size(n * 2) fn main() {}";
  assertRefused(
    derived,
    {},
    "a workgroup size that is derived from an override without a value cannot be written in GLSL ES",
    "n * 2",
  );
});

Deno.test("glsl: each pair of a texture and a sampler is one slot", () => {
  const { slots } = write(`
    ${resource(0, " near: sampler")} ${resource(1, " far: sampler")} ${resource(2, " than: sampler_comparison")}
    ${resource(3, " bricks: texture_2d<f32>")} ${resource(4, " shadow: texture_depth_2d")}
    fn look(t: texture_2d<f32>, s: sampler) -> vec4f { return textureSample(t, s, vec2f()); }
    ${
    fragment(`
      let shadow = textureSampleCompare(shadow, than, vec2f(), 0) + textureLoad(shadow, vec2(0), 0);
      return (look(bricks, near) + look(bricks, far)) * shadow * f32(textureNumLevels(bricks));`)
  }`);
  assert.deepEqual(
    slots.map((slot) => [slot.name, slot.kind, slot.index, slot.holds, slot.resource?.binding, slot.sampler?.binding]),
    [
      ["bricks_near", "texture", 0, "resource", 3, 0],
      ["bricks_far", "texture", 2, "resource", 3, 1],
      ["bricks_levels", "value", 0, "levels", 3, undefined],
      ["shadow", "texture", 4, "resource", 4, 2],
      ["shadow_texels", "texture", 6, "resource", 4, undefined],
    ],
  );
});

Deno.test("glsl: stages that are compiled apart share no name and no number", () => {
  const both = `
    ${resource(0, "<storage> vs_data: vec4f")} ${resource(1, "<storage> data: vec4f")}
    @vertex fn place() -> @builtin(position) vec4f { return data + vs_data; }
    @fragment fn shade() -> @location(0) vec4f { return vs_data + data; }`;
  const slots = ["place", "shade"].flatMap((entry) => write(both, { entry }).slots);
  assert.equal(new Set(slots.map(({ name }) => name)).size, 4);
  assert.deepEqual(slots.map(({ index }) => index), [1, 3, 0, 2]);
});

Deno.test("glsl: a discard is put off only where a derivative may follow it", () => {
  const isPutOff = (body: string) =>
    write(`
      fn drop(x: f32) { if x > 1 { discard; } }
      fn slope(x: f32) -> f32 { return dpdx(x); }
      @fragment fn main(@location(0) x: f32) -> @location(0) f32 { var y = x; ${body} return y; }`).code.includes(
      "is_discarded",
    );
  assert(!isPutOff("y = slope(x); drop(y);"));
  assert(!isPutOff("for (var i = 0; i < 2; i++) { y += dpdx(x); } drop(y);"));
  assert(isPutOff("drop(y); y = slope(x);"));
  assert(isPutOff("for (var i = 0; i < 2; i++) { y += dpdx(x); drop(y); }"));
});

Deno.test("glsl: a discard that is put off turns off the writes after it", () => {
  const { code } = write(`
    struct Out { count: atomic<u32>, last: f32 }
    ${resource(0, "<storage, read_write> log: Out")}
    @fragment fn main(@location(0) x: f32) { discard; log.last = dpdx(x); atomicAdd(&log.count, 1); }`);
  assert.match(code, /float value = dFdx\(x\);\s+if \(!is_discarded\) {\s+log_1\.last = value;/);
  assert.match(code, /if \(!is_discarded\) {\s+return atomicAdd\(/);
  assert.match(code, /if \(is_discarded\) {\s+discard;\s+}\s+}\n$/);
});

Deno.test("glsl: a large zero value is not spelled out", () => {
  const { code } = write(`
    var<private> table: array<vec4f, 4000>;
    ${fragment("var copy: array<vec4f, 4000>; return copy[1] + table[2];")}`);
  assert(code.length < 600, code);
});

Deno.test("glsl: a long chain of calls is written", () => {
  const chain = Array.from({ length: 20_000 }, (_, i) => `fn link${i}(p: ptr<function, f32>) { link${i + 1}(p); }`);
  const end = "fn link20000(p: ptr<function, f32>) { discard; *p = dpdx(*p); }";
  assert.match(
    write([...chain, end, fragment("var x = 1.0; link0(&x); return vec4(x);")].join("\n")).code,
    /void link0\(inout float p\)/,
  );
});
