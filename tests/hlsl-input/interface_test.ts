import assert from "node:assert/strict";
import { check, compile, type Options, reflect } from "../../mod.ts";
import { tintError } from "../support/dawn.ts";
import { disassemble, SPIRV_TOOLS, spirvError } from "../support/spirv-tools.ts";
import { testWith } from "../support/tools.ts";

const lang = "hlsl";

function listing(source: string, options: Options & { flipY?: boolean } = {}): string {
  const { code, diagnostics } = compile(source, { lang, ...options, target: "spirv" });
  assert(code, diagnostics[0]?.message);
  assert.equal(spirvError(code), undefined);
  return disassemble(code);
}

function bindingsOf(
  { reflection }: { reflection?: { bindings: readonly { name: string; group: number; binding: number }[] } },
) {
  return Object.fromEntries(reflection!.bindings.map(({ name, group, binding }) => [name, `${group}:${binding}`]));
}

const PAIR = `
Texture2D picture : register(t1);
SamplerState smooth : register(s1);
[[vk::constant_id(3)]] const float gain = 1;
float4 main(float2 uv : UV) : SV_Target { return picture.Sample(smooth, uv) * gain; }`;

Deno.test("registers that would collide move apart, and the rest take the lowest free bindings", () => {
  const result = reflect(
    `cbuffer Frame : register(b0) { float time; };
    Texture2D picture : register(t0);
    RWTexture2D<float4> canvas : register(u0);
    SamplerState smooth : register(s0);
    AppendStructuredBuffer<uint> found : register(u2, space1);
    [[vk::binding(5, 2)]] ByteAddressBuffer bytes : register(t9);
    float loose;`,
    { lang },
  );
  assert.deepEqual(bindingsOf(result), {
    Frame: "0:0",
    Globals: "0:1",
    picture: "0:100",
    canvas: "0:200",
    smooth: "0:300",
    found: "1:2",
    found_counter: "1:0",
    bytes: "2:5",
  });
});

Deno.test("a texture and its sampler share a binding in SPIR-V alone", async () => {
  assert.deepEqual(bindingsOf(compile(PAIR, { lang, target: "spirv" })), { picture: "0:1", smooth: "0:1" });
  const wgsl = compile(PAIR, { lang, target: "wgsl" });
  assert.deepEqual(bindingsOf(wgsl), { picture: "0:1", smooth: "0:301" });
  assert.deepEqual(wgsl.reflection!.bindings.map(({ spirvBinding }) => spirvBinding), [undefined, 1]);
  assert.deepEqual(wgsl.reflection!.entryPoints[0].bindings, wgsl.reflection!.bindings);
  assert.equal(await tintError(wgsl.code!), undefined);
});

testWith(SPIRV_TOOLS, "a specialization constant stays open unless it is given", () => {
  assert.match(listing(PAIR), /OpDecorate %gain SpecId 3/);
  assert.match(listing(PAIR, { overrides: { gain: 2.5 } }), /Constant %float 2\.5/);
});

testWith(SPIRV_TOOLS, "three channels need no format in Vulkan, and take four elsewhere", () => {
  const source = "RWTexture2D<float3> canvas; [numthreads(1, 1, 1)] void main() { canvas[uint2(0, 0)] = 1; }";
  assert.match(listing(source), /OpTypeImage .* Unknown/);
  assert.match(compile(source, { lang, target: "wgsl" }).code!, /rgba32float/);
  assert.match(compile(`[[vk::image_format("rgba16f")]] ${source}`, { lang, target: "wgsl" }).code!, /rgba16float/);
});

testWith(SPIRV_TOOLS, "Y is flipped only on request", () => {
  const source = "float4 main(float4 position : POSITION) : SV_Position { return position; }";
  assert.doesNotMatch(listing(source), /OpFNegate/);
  assert.match(listing(source, { flipY: true }), /OpFNegate/);
});

Deno.test("the stage comes from an attribute, an option, the name of the file or the semantics", () => {
  const stagesOf = (source: string, options: Options) =>
    reflect(source, options).reflection!.entryPoints.map(({ name, stage }) => `${name} ${stage}`);
  const both = `[shader("vertex")] float4 place() : SV_Position { return 0; } [shader("pixel")] void paint() {}`;
  assert.deepEqual(stagesOf(both, { lang }), ["place vertex", "paint fragment"]);
  assert.deepEqual(stagesOf("void paint() {}", { lang, entry: "paint", stage: "fragment" }), ["paint fragment"]);
  assert.deepEqual(stagesOf("void main() {}", { path: "shadow.frag.hlsl" }), ["main fragment"]);
  assert.deepEqual(stagesOf("void main() {}", { path: "shadow.PS.hlsl" }), ["main fragment"]);
  assert.deepEqual(stagesOf(PAIR, { path: "blur.hlsl" }), ["main fragment"]);
});

testWith(SPIRV_TOOLS, "an input is followed through structs, copies and calls to be interpolated", () => {
  const source = (change: string) => `
    struct Varyings { float3 normal : NORMAL; float4 colour : COLOR; };
    float2 centred(Varyings v) { float4 copy = v.colour; ${change} return EvaluateAttributeCentroid(copy.zw); }
    float2 main(Varyings v) : SV_Target { return centred(v) + EvaluateAttributeAtSample(v.normal, 1).x; }`;
  const text = listing(source(""));
  const variableAt = (location: number) => new RegExp(`OpDecorate (%\\w+) Location ${location}\n`).exec(text)![1];
  assert(text.includes(`InterpolateAtCentroid ${variableAt(1)}\n`));
  assert(text.includes(`InterpolateAtSample ${variableAt(0)} %uint_1\n`));
  for (const change of ["copy.x = 1;", "copy *= 2;", "copy = v.normal.xyzz;", "v.colour = 0;"]) {
    assert.equal(check(source(change), { lang }).diagnostics[0].code, "stage-interface", change);
  }
});

Deno.test("long chains and deep nests end in a result or a limit", () => {
  const chain = (link: (i: number) => string) => Array.from({ length: 3000 }, (_, i) => link(i + 1)).join("\n");
  const main = (body: string) => `[numthreads(1, 1, 1)] void main() { ${body} }`;
  const outcomes = [
    `namespace n { static const int c0 = 1; ${chain((i) => `static const int c${i} = c${i - 1};`)} }` +
    main("int a[n::c3000];"),
    `int f0() { return 1; } ${chain((i) => `int f${i}() { return f${i - 1}(); }`)}` + main("f3000();"),
    `struct S { static const int c0 = 1; ${
      chain((i) => `static const int c${i} = c${i - 1};`)
    } }; static int a[S::c3000];`,
    "template<int N> int down() { return down<N + 1>(); }" + main("down<0>();"),
    "template<typename T> struct Grow { Grow<Grow<T> > next; };" + main("Grow<int> grow;"),
    main(`int a = ${"(int)".repeat(3000)}1;`),
    main(`int a = 1; a = ${"abs(".repeat(500)}a${")".repeat(500)};`),
  ].map((source) => check(source, { lang }).diagnostics[0]?.code);
  assert.deepEqual(outcomes, [undefined, undefined, "limit", "limit", "cycle", "limit", undefined]);
});

testWith(SPIRV_TOOLS, "the index into a buffer is unsigned", () => {
  assert.match(
    listing("RWStructuredBuffer<int> data; [numthreads(1, 1, 1)] void main() { data[-2] = 1; }"),
    /%uint_4294967294/,
  );
});

testWith(SPIRV_TOOLS, "a texture that a buffer picks from an array can be measured", () => {
  const text = listing(`
    Texture2D maps[]; cbuffer Choice { float pad; int3 picks; };
    uint2 main() : SV_Target { uint2 size; maps[max(0, picks.x)].GetDimensions(size.x, size.y); return size; }`);
  assert.match(text, /OpImageQuerySizeLod/);
});

Deno.test("bindings name an entry point as the WGSL does", () => {
  const { code } = compile("[numthreads(1, 1, 1)] void filter() {}", { lang, entry: "filter", target: "ts" });
  const [, name] = /entryPoint: "(\w+)"/.exec(code!)!;
  assert(name !== "filter" && code!.includes(`fn ${name}(`));
});

Deno.test("two specialization constants can share an id in SPIR-V alone", () => {
  const source = `[[vk::constant_id(3)]] const int taps = 4;${PAIR}`;
  assert(compile(source, { lang, target: "spirv" }).ok);
  assert.equal(compile(source, { lang, target: "wgsl" }).diagnostics[0].code, "unsupported");
});
