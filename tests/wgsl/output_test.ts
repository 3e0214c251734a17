import assert from "node:assert/strict";
import { compile, reflect } from "../../mod.ts";
import { PROGRAMS } from "../programs/mod.ts";
import { judgeOnDawn } from "../support/dawn-judge.ts";
import { tintError } from "../support/dawn.ts";
import { hasVulkan, testWith } from "../support/tools.ts";

function written(source, options = {}) {
  const { code, diagnostics } = compile(source, { target: "wgsl", ...options });
  assert.deepEqual(diagnostics.filter(({ severity }) => severity === "error"), []);
  return code;
}

const minified = (source) => written(source, { minify: true });
const OUT = "@group(0) @binding(0) var<storage, read_write> out: array<i32, 4>;";
/** The minified statements of an entry point. */
const bodyOf = (body, rest = "") =>
  minified(`${OUT} ${rest} @fragment fn main() { ${body} }`).match(/fn main\(\)\{(.*)\}$/)[1];

for (const program of PROGRAMS) {
  testWith({ lavapipe: hasVulkan() }, `WGSL on Dawn: ${program.id}`, async () => {
    for (const minify of [false, true]) {
      assert.equal(await judgeOnDawn(written(program.source, { minify }), program), undefined);
    }
  });
}

Deno.test("tidy output is a fixed point", () => {
  for (const { source } of PROGRAMS) assert.equal(written(written(written(source))), written(written(source)));
});

Deno.test("minifying keeps apart the signs that would join", () => {
  assert.equal(bodyOf("let p = &out[1]; out[0] = out[2] - -out[3] / *p;"), "let a=&out[1];out[0]=out[2]- -out[3]/ *a;");
});

Deno.test("minifying drops what has no effect, and keeps what has", () => {
  const functions = "fn pure() -> i32 { return out[1]; } fn bump() -> i32 { out[1]++; return 1; } fn never() {}";
  assert.equal(
    bodyOf("let a = pure(); var b = a; b += 1; if false { out[0] = 1; } let c = bump();", functions),
    "a();",
  );
  assert.equal(bodyOf("var a = 0; let p = &a; *p = 2; out[0] = a;"), "var a=0;let b=&a;*b=2;out[0]=a;");
});

Deno.test("an entry point keeps the bindings that only dead code used", () => {
  const source = `${OUT} @group(0) @binding(1) var image: texture_2d<f32>; override unused = 1;
    fn size() -> vec2u { return textureDimensions(image); }
    @fragment fn main() { let dead = size(); if false { out[0] = 1; } }`;
  const { entryPoints, overrides } = reflect(minified(source)).reflection;
  assert.deepEqual([entryPoints[0].bindings.map(({ name }) => name), overrides.length], [["out", "image"], 1]);
});

Deno.test("a given override becomes the default", () => {
  assert.equal(written("@id(2) override gain = 1.5;", { overrides: { gain: 4 } }), "@id(2) override gain = 4.0;\n");
});

testWith({}, "awkward programs stay valid", async () => {
  const sources = [
    "fn f(a: i32) -> bool { return all(vec2((a < a), a > a)); }",
    "fn f() { let rgba0 = 1; let texture_a = rgba0; let vec3f = vec3<f32>(); let f32 = vec3f.x * 2; let length = f32; }",
    "const parts = array(modf(1.5), modf(0.0)); fn f(i: u32) -> f32 { var e = frexp(8.0); return parts[i].fract + e.fract; }",
    "override n = 2u; alias A = array<u32, n * 2>; var<workgroup> a: A; fn f(p: ptr<workgroup, A>) {} fn g() { f(&a); }",
    "const v = vec2(1.0, 2.0); fn f(c: bool) -> vec2f { let a = select(v, v, c); let b = select(v, vec2(3), c); return a + b; }",
    "const low = -9223372036854775807 - 1; const top = 0x1.fffffep127f; fn f(n: u32) -> u32 { return 1u << n; }",
  ];
  for (const source of sources) {
    const used = `${source} @compute @workgroup_size(1) fn vec3u() {}`;
    for (const minify of [false, true]) assert.equal(await tintError(written(used, { minify })), undefined, source);
  }
});

Deno.test("an entry point of another language hides no builtin that it calls, and a new name is reflected", async () => {
  for (const minify of [false, true]) {
    const named = (name) =>
      compile(`[shader("pixel")] float4 ${name}(float4 x : A) : SV_Target { return frac(x); }`, {
        lang: "hlsl",
        target: "wgsl",
        minify,
      });
    assert.deepEqual(named("fract").diagnostics.map(({ code }) => code), ["unsupported"]);
    assert.equal(named("floor_it").reflection.target, undefined);
    const { code, reflection } = named("loop");
    assert.equal(await tintError(code), undefined);
    assert.equal(reflect(code).reflection.entryPoints[0].name, reflection.target.entryPoints[0].writtenName);
  }
});
