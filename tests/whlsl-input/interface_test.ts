import assert from "node:assert/strict";
import { check, compile, type Options, reflect } from "../../mod.ts";
import { CLANG, mslErrors } from "../msl/clang.ts";
import { tintError } from "../support/dawn.ts";
import { SPIRV_TOOLS, spirvError } from "../support/spirv-tools.ts";
import { testWith } from "../support/tools.ts";
import { EXAMPLES } from "./sources.ts";

const lang = "whlsl";

const TEXTURES = `
  float4 pick(Texture2D<float4> a, Texture2D<float4> b, sampler s, float2 uv) {
    Texture2D<float4> chosen = uv.x < 0.5 ? a : b;
    return Sample(chosen, s, uv, int2(1, -1)) + GatherAlpha(chosen, s, uv) + SampleBias(a, s, uv, 1);
  }
  struct Maps { Texture2D<float4> a : register(t0); Texture2D<float4> b : register(t1); sampler s : register(s0); }
  vertex float4 lift(Maps maps, float2x2 uv : attribute(0)) : SV_Position { return pick(maps.a, maps.b, maps.s, uv[1]); }
  fragment float4 paint(
    Maps maps, nointerpolation float3[2] p : attribute(0), Texture1D<float> line : register(t2),
    Texture1DArray<half2> lines : register(t3), Texture2DArray<uchar4> layers : register(t4), Texture3D<float3> solid : register(t5),
    TextureCube<float4> sky : register(t6), TextureDepth2DArray<float> depths : register(t7), sampler c : register(s1),
    RWTexture1DArray<float> strips : register(u0), RWTexture3D<uint4> cells : register(u1)
  ) : SV_Target0 {
    uint w, n, levels;
    float across;
    GetDimensions(lines, 0, &w, &n, &levels);
    GetDimensions(strips, &across, &n);
    Store(strips, Load(strips, int2(1, 2)) + across, uint2(w, n));
    Store(cells, uint4(w, n, levels, 0), uint3(1, 2, 3));
    float x = Sample(line, maps.s, p[0].x, 2) + float(Sample(lines, maps.s, p[0].xy, 1).y);
    x += float(Load(layers, int4(1, 2, 0, 1), int2(1, 1)).w) + Sample(solid, maps.s, p[1]).z;
    x += SampleCmpLevelZero(depths, c, p[0], 0.5) + GatherCmp(depths, c, p[0], x).y + SampleLevel(depths, maps.s, p[0], 1);
    return pick(maps.b, maps.a, maps.s, p[0].xy) * x + SampleGrad(sky, maps.s, p[0], p[1], p[1]);
  }`;

/** Each function of the library, on each kind of type that it takes. */
function libraryCalls(): string {
  const floats = ["float", "half3", "float2x3"];
  const numbers = [...floats, "int", "uchar", "short2", "uint4"];
  const table: [string, number, string[]][] = [
    [
      "acos asin atan ceil cos cosh degrees exp exp2 floor log log2 log10 radians round saturate sin sinh sqrt",
      1,
      floats,
    ],
    ["tan tanh trunc frac rsqrt rcp ddx ddx_coarse ddx_fine ddy ddy_coarse ddy_fine fwidth", 1, floats],
    ["atan2 pow step fmod ldexp", 2, floats],
    ["smoothstep lerp fma mad", 3, floats],
    ["abs sign all any", 1, numbers],
    ["min max", 2, numbers],
    ["clamp", 3, numbers],
    ["isnan isinf isfinite isnormal length normalize f32tof16", 1, ["float", "float3"]],
    ["isordered isunordered distance reflect", 2, ["float", "float3"]],
    ["dot mul", 2, ["float", "float3", "uchar2", "int"]],
    ["faceforward lit refract", 3, ["float"]],
    ["cross", 2, ["float3"]],
    ["dst", 2, ["float4", "uint4"]],
    ["determinant transpose", 1, ["float3x3", "float"]],
    ["count_bits reversebits firstbithigh firstbitlow", 1, ["uint", "uchar2"]],
    ["asint asuint asfloat", 1, ["int", "uint2", "float4"]],
    ["f16tof32", 1, ["uint", "uint3"]],
  ];
  const calls = table.flatMap(([names, count, types]) =>
    names.split(" ").flatMap((name) =>
      types.map((type) => `{ ${type} x; if (any(${name}(${new Array(count).fill("x")}))) sum++; }`)
    )
  );
  return `fragment float main() : SV_Depth { float sum; ${calls.join("\n")} return sum; }`;
}

const SHADERS = { ...EXAMPLES, textures: TEXTURES, library: libraryCalls() };

function written<Of extends "wgsl" | "spirv" | "msl" | "hlsl">(source: string, target: Of, options: Options = {}) {
  const result = compile(source, { lang, target, ...options });
  assert.deepEqual(result.diagnostics, []);
  assert.ok(result.ok);
  return result;
}

for (const [name, source] of Object.entries(SHADERS)) {
  Deno.test(`WHLSL to WGSL that Tint accepts: ${name}`, async () => {
    assert.equal(await tintError(written(source, "wgsl").code), undefined);
  });
  testWith(SPIRV_TOOLS, `WHLSL to valid SPIR-V: ${name}`, () => {
    assert.equal(spirvError(written(source, "spirv").code), undefined);
  });
}

testWith({ clang: CLANG }, "WHLSL to MSL that clang accepts", async () => {
  const codes = Object.values(SHADERS).map((source) => written(source, "msl").code);
  assert.deepEqual(await mslErrors(codes), codes.map(() => undefined));
});

Deno.test("reflection lists each semantic with its path", () => {
  const { reflection } = reflect(EXAMPLES.vertex, { path: "skinning.whlsl" });
  const [{ semantics, inputs, outputs }] = reflection!.entryPoints;
  assert.deepEqual(semantics!.slice(3, 8), [
    { path: "input.skin.weights", type: "float4", semantic: "attribute(3)", direction: "input" },
    { path: "instance", type: "uint", semantic: "SV_InstanceID", direction: "input" },
    { path: "camera", type: "constant Camera*", semantic: "register(b0)", direction: "input", group: 0, binding: 0 },
    { path: "pose", type: "constant float4x4[]", semantic: "register(t1)", direction: "input", group: 0, binding: 1 },
    { path: "result.position", type: "float4", semantic: "SV_Position", direction: "output" },
  ]);
  assert.deepEqual(inputs.map(({ location, builtin }) => location ?? builtin), [0, 1, 2, 3, "instance_index"]);
  assert.equal(outputs.at(-1)!.interpolation, "flat");
  assert.deepEqual(reflection!.bindings.map(({ layout }) => layout.buffer!.type), ["uniform", "read-only-storage"]);
});

Deno.test("registers that share a number get bindings of their own", () => {
  const { bindings } = reflect(EXAMPLES.fragment, { lang }).reflection!;
  assert.deepEqual(bindings.map(({ group, binding, name }) => `${group} ${binding} ${name}`), [
    ...["0 0 lights", "1 0 map", "1 1 shadows", "1 2 filter", "1 3 comparer"],
  ]);
  assert.deepEqual(bindings.slice(3).map(({ layout }) => layout.sampler!.type), ["filtering", "comparison"]);
});

Deno.test("entry points that pass their buffers to one function each reach only their own", async () => {
  const { code, reflection } = written(
    `
    float first(device float[] values) { return values[0]; }
    vertex float4 a(device float[] x : register(u0)) : SV_Position { return float4(first(x), 0, 0, 1); }
    fragment float b(device float[] y : register(u1)) : SV_Depth { y[1] = 2; return first(y); }`,
    "wgsl",
  );
  const reached = reflection.entryPoints.map(({ bindings }) =>
    bindings.map(({ name, layout }) => [name, layout.buffer!.type])
  );
  assert.deepEqual(reached, [[["x", "read-only-storage"]], [["y", "storage"]]]);
  assert.equal(await tintError(code), undefined);
});

Deno.test("shaders that share a name are told apart by their stages", async () => {
  const source = "vertex void main(uint id : SV_VertexID) { } fragment float main() : SV_Depth { return 1; }";
  const { code, reflection } = written(source, "wgsl");
  assert.deepEqual(reflection.entryPoints.map(({ name }) => name), ["main", "main_fragment"]);
  assert.equal(await tintError(code), undefined);
});

Deno.test("a specialized input is an override", async () => {
  const source = "fragment float main(float gain : specialized) : SV_Depth { return gain; }";
  const open = written(source, "wgsl");
  assert.deepEqual(open.reflection.overrides, [{ name: "gain", type: "f32" }]);
  assert.equal(await tintError(open.code), undefined);
  assert.match(written(source, "msl").code, /gain \[\[function_constant\(0\)\]\]/);
  for (const target of ["msl", "wgsl"] as const) {
    assert.match(written(source, target, { overrides: { gain: 2.5 } }).code, /2\.5/);
  }
  assert.equal(check(source, { lang, entry: "main", overrides: {} }).diagnostics[0].code, "override");
});

Deno.test("each test function is a kernel, unless the source has a shader", () => {
  const tests = "test int a(int x) { return x; } test void b(thread int* p) { } test bool c() { return true; }";
  const names = (source: string, entry?: string) =>
    reflect(source, { lang, entry }).reflection!.entryPoints.map(({ name }) => name);
  const shader = "[numthreads(1, 1, 1)] compute void main(device int* out : register(u0)) { *out = a(3); }";
  assert.deepEqual(names(tests), ["a", "c"]);
  assert.deepEqual(names(tests + shader), ["main"]);
  assert.deepEqual(names(tests + shader, "c"), ["c"]);
  assert.equal(check(tests, { lang, entry: "b" }).diagnostics[0].code, "unknown-entry");
});

Deno.test("long chains and deep nests get an answer", () => {
  const count = 5000;
  const chain = (link: (i: number) => string) => Array.from({ length: count }, (_, i) => link(i)).join("\n");
  const calls = `${chain((i) => `int f${i}(thread int* p) { return f${i + 1}(p); }`)}
    int f${count}(thread int* p) { return *p; } test int main() { int x; return f0(&x); }`;
  assert.match(written(calls, "msl").code, /f5000/);
  written(`test char main(char x) { return x${" + x".repeat(500)}; }`, "msl");
  const codeOf = (source: string) => check(source, { lang }).diagnostics.at(0)?.code;
  assert.equal(codeOf(`${chain((i) => `typedef T${i} = T${i + 1};`)} typedef T${count} = int;`), "limit");
  assert.equal(codeOf(`struct S0 { int x; } ${chain((i) => `struct S${i + 1} { S${i} a; S${i} b; }`)}`), "limit");
  assert.equal(codeOf(`void f(thread int${"*".repeat(count)} p) { }`), "limit");
  assert.equal(codeOf(`int f(int x) { return x${" + x".repeat(count)}; }`), "limit");
  assert.equal(codeOf(`int f(int x) { return ${"*&".repeat(count)}x; }`), "limit");
  assert.equal(codeOf(`int f(int[4] a) { return ${"a[".repeat(200)}0${"]".repeat(200)}; }`), undefined);
});
