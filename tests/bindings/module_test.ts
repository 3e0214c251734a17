import assert from "node:assert/strict";
import { build } from "esbuild";
import { compile } from "../../mod.ts";
import { readWgsl } from "../../src/front/wgsl/mod.ts";
import { reflectModule } from "../../src/reflect/reflection.ts";
import { typeScriptBackEnd } from "../../src/reflect/typescript/mod.ts";
import { Reporter } from "../../src/text/diagnostics.ts";
import { SourceFile } from "../../src/text/source.ts";
import { Sandbox } from "../cli/harness.ts";
import { dawnDevice, validationError } from "../support/dawn.ts";
import { assertSnapshot } from "../support/snapshot.ts";
import { findTool, runTool, testWith } from "../support/tools.ts";
import { bindingsOf, importBindings, typeErrors } from "./support.ts";

const SCENE = `enable f16;
const LIGHTS = 4;
const UP = vec3f(0, 1, -0.0);
override exposure = 1.5;
@id(3) override shadows: bool;
struct Light { position: vec3f, power: f16, basis: mat3x3f }
struct Scene { count: atomic<u32>, tiles: array<array<vec2i, 2>, LIGHTS>, lights: array<Light> }
struct Vertex { @location(0) position: vec3f, @location(1) uv: vec2f }
@group(0) @binding(0) var<storage, read_write> scene: Scene;
@group(0) @binding(1) var<uniform> view: mat4x4f;
@group(0) @binding(2) var image: texture_2d<f32>;
@group(0) @binding(3) var linear: sampler;
@group(0) @binding(4) var spare: sampler;
@vertex fn place(vertex: Vertex, @location(2) tint: vec3h) -> @builtin(position) vec4f {
  return view * vec4f(vertex.position, 1);
}
@fragment fn shade() -> @location(0) vec4f { return textureSample(image, linear, vec2f()) * exposure; }
@compute @workgroup_size(8, LIGHTS) fn count() { atomicAdd(&scene.count, u32(shadows)); }
`;

/** Names that mean something to TypeScript or to the generated module, and text that could end a string. */
const AWKWARD = `// \` \${process.exit()} \\u \\\` */ \r\n// \u2028// \ud800 \x1b é
${
  "function string code buffers Math Array DataView Vec2f view value offset i Group0 group0 Overrides undefined then readF16 Struct_code GPUDevice Δ"
    .split(" ").map((name) => `struct ${name} { constructor: vec2f, in: array<u32, 2>, toString: u32 }`).join("\n")
}
struct All { a: function, b: array<code, 2>, c: Struct_code, d: Math, e: Array, f: view, g: array<i, 2>, h: value, k: Δ }
override valueOf = 1.0;
override void: bool = false;
const prototype = Math();
@group(0) @binding(0) var<storage> resources: All;
@group(0) @binding(1) var constructor: texture_2d<f32>;
@group(0) @binding(2) var<uniform> in: f32;
@compute @workgroup_size(1) fn hasOwnProperty() { _ = resources; _ = constructor; _ = in; }`;

const RIVALS = `@group(0) @binding(0) var<uniform> size: u32;
@group(0) @binding(1) var<storage, read_write> sums: array<u32>;
@group(0) @binding(1) var image: texture_2d<f32>;
@compute @workgroup_size(1) fn add() { sums[0] = size; }
@vertex fn place() -> @builtin(position) vec4f { return vec4f(f32(size)); }
@fragment fn shade() { _ = image; }`;

Deno.test("the module reads as in its snapshot", () => {
  assertSnapshot("bindings/scene.ts.txt", bindingsOf(SCENE));
});

testWith({ node: findTool("node") }, "modules pass strict checking, and misuse does not", async () => {
  const use = `import scene, { type Light } from "./scene";
    declare const device: GPUDevice, module: GPUShaderModule, buffer: GPUBuffer, image: GPUTextureView, linear: GPUSampler;
    const view = new DataView(new ArrayBuffer(scene.Light.size));
    const light: Light = { position: scene.constants.UP, power: 1, basis: new Float32Array(12) };
    scene.Light.write(view, light);
    const constants = scene.overrides({ shadows: true });
    device.createRenderPipeline({ layout: "auto", vertex: { module, constants, ...scene.entryPoints.place } });
    const layout = scene.group0.createLayout(device, { image: "unfilterable-float", linear: "non-filtering" });
    scene.group0.create(device, layout, { scene: buffer, view: { buffer }, image, linear });
    // @ts-expect-error
    scene.Light.write(view, { place: [0, 0, 0], power: 1, basis: [] });
    // @ts-expect-error
    scene.Light.write(view, { ...light, position: [0, 0] });
    // @ts-expect-error
    scene.overrides({ exposure: 2 });
    // @ts-expect-error
    scene.group0.create(device, layout, { scene: buffer, view: buffer, image });`;
  const sources = { "scene.ts": SCENE, "awkward.ts": AWKWARD, "rivals.ts": RIVALS, "empty.ts": "" };
  const modules = Object.entries(sources).map(([name, source]) => [name, bindingsOf(source)]);
  assert.deepEqual(await typeErrors({ ...Object.fromEntries(modules), "use.ts": use }), []);
});

Deno.test("modules pass Deno's checks, whose WebGPU types differ", async () => {
  const source = `enable f16; enable primitive_index;
    @group(0) @binding(0) var video: texture_external;
    @group(0) @binding(1) var image: texture_storage_2d<rg16unorm, write>;
    @vertex fn place(@location(0) x: f16) -> @builtin(position) vec4f { return vec4f(); }
    @fragment fn shade() { _ = video; _ = image; }`;
  await using folder = new Sandbox({ "a.ts": bindingsOf(source), "b.ts": bindingsOf(SCENE) });
  const { ok, output } = await runTool(Deno.execPath(), ["check", "--no-config", folder.root]);
  assert(ok, output);
});

Deno.test("the user's names and text stay as they are", async () => {
  const { default: awkward } = await importBindings(AWKWARD);
  assert.equal(awkward.code, AWKWARD);
  assert.deepEqual(awkward.overrides({}), {});
  assert.deepEqual(awkward.overrides({ valueOf: 2, void: true }), { valueOf: 2, void: 1 });
  assert.equal(awkward.group0.descriptor({}).entries[1].texture.sampleType, "unfilterable-float");
  const { resources } = awkward.buffers;
  const view = new DataView(Uint8Array.from({ length: resources.size }, (_, i) => i % 24 < 20 ? i % 61 : 0).buffer);
  const copy = new DataView(new ArrayBuffer(resources.size));
  resources.write(copy, resources.read(view));
  assert.deepEqual(copy, view);
});

testWith({ node: findTool("node") }, "fields can have names that only other languages allow", async () => {
  const wgsl = "struct S { a: u32, b: vec2u }";
  const reporter = new Reporter(new SourceFile(wgsl, ""));
  const { module } = readWgsl(wgsl, {}, reporter);
  ["class", "__proto__"].forEach((name, i) => Object.assign(module.structs[0].members[i], { name }));
  const { code } = typeScriptBackEnd.write({ module, reflection: reflectModule(module), wgsl, options: {}, reporter });
  assert.deepEqual(await typeErrors({ "s.ts": code }), []);
  const { S } = await import(`data:application/typescript,${encodeURIComponent(code)}`);
  const view = new DataView(new ArrayBuffer(S.size));
  S.write(view, { class: 1, ["__proto__"]: [2, 3] });
  assert.equal(JSON.stringify([S.offsets, S.read(view)]), '[{"class":0,"__proto__":8},{"class":1,"__proto__":[2,3]}]');
});

Deno.test("the code is the linked text, or else what the wgsl target writes", async () => {
  const source = "override n = 1;\n\n@compute @workgroup_size(n) fn main() { _ = package::lib::k; }";
  const read = (path: string) => path === "lib.wgsl" ? "const k = 2; // two" : undefined;
  assert.equal(
    (await importBindings(source, { read })).code,
    `${source.replace("package::lib::", "")}\n\nconst k = 2;\n`,
  );
  for (const options of [{ minify: true }, { overrides: { n: 4 } }, { entry: "main" }]) {
    const { code } = await importBindings(source, { read, ...options });
    assert.equal(code, compile(source, { read, ...options, target: "wgsl" }).code);
  }
});

Deno.test("minified code still takes what the module gives it", async () => {
  const device = await dawnDevice();
  const source = `override width = 1; override unused = 2; @compute @workgroup_size(width) fn spread() {}`;
  const { code, entryPoints, overrides } = await importBindings(source, { minify: true });
  const compute = { ...entryPoints.spread, constants: overrides({ width: 4, unused: 3 }) };
  const create = () =>
    device.createComputePipeline({
      layout: "auto",
      compute: { ...compute, module: device.createShaderModule({ code }) },
    });
  assert.equal(await validationError(device, create), undefined);
});

Deno.test("entry points that disagree on a binding get a group each", async () => {
  const { group0_add, group0_shade } = await importBindings(RIVALS);
  const summary = (entry: GPUBindGroupLayoutEntry) => [entry.binding, entry.visibility, Object.keys(entry)[2]];
  assert.deepEqual(group0_add.descriptor().entries.map(summary), [[0, 5, "buffer"], [1, 4, "buffer"]]);
  assert.deepEqual(group0_shade.descriptor().entries.map(summary), [[0, 5, "buffer"], [1, 2, "texture"]]);
});

Deno.test("a struct of attributes lies as in a storage buffer, and other attributes are packed", async () => {
  const { entryPoints, Point } = await importBindings(`struct Point { @location(0) size: f32, @location(1) at: vec3f }
    @vertex fn main(@location(2) a: f32, point: Point, @location(3) b: vec3f) -> @builtin(position) vec4f {
      return vec4f();
    }`);
  const [loose, points] = entryPoints.main.buffers;
  assert.deepEqual([loose.arrayStride, loose.attributes[1].offset], [16, 4]);
  assert.deepEqual([points.arrayStride, points.attributes[1].offset, Point.size], [32, 16, 32]);
});

Deno.test("constants keep their values", async () => {
  const { constants } = await importBindings(`struct S { on: bool, m: mat2x2f }
    const big = 9007199254740993; const s = S(true, mat2x2f(1, 2, 3, -0.0)); const huge = array<f32, 60000>();`);
  assert.deepEqual(constants, { big: 9007199254740993n, s: { on: true, m: [1, 2, 3, -0] } });
});

testWith({}, "a bundle keeps only what it imports", async () => {
  const { outputFiles: [{ text }] } = await build({
    stdin: { contents: 'import { Light } from "scene"; console.log(Light);' },
    plugins: [{
      name: "scene",
      setup(build) {
        build.onResolve({ filter: /scene/ }, () => ({ path: "/scene.ts" }));
        build.onLoad({ filter: /scene/ }, () => ({ contents: bindingsOf(SCENE), loader: "ts" }));
      },
    }],
    bundle: true,
    write: false,
  });
  assert.match(text, /writeF16/);
  assert.doesNotMatch(text, /Scene|group0|@vertex|entryPoints|lengthOf/);
});
