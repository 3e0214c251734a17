import assert from "node:assert/strict";
import { reflect } from "../../mod.ts";
import { dawnDevice, validationError } from "../support/dawn.ts";
import { testWith } from "../support/tools.ts";

function reflectionOf(source, options = {}) {
  const { reflection, diagnostics } = reflect(source, options);
  assert.deepEqual(diagnostics, []);
  return reflection;
}

Deno.test("structs have offsets, padding and strides", () => {
  const { structs } = reflectionOf(`
    struct Scene { time: f32, lights: array<Light, COUNT>, @align(32) @size(8) flags: u32, rest: array<vec3f> }
    struct Light { position: vec3f, power: f32, basis: mat2x3f }
    const COUNT = max(1, 2);`);
  const rows = structs.map(({ name, size, align, members }) => [name, size, align, members.map(Object.values)]);
  assert.deepEqual(rows, [
    ["Light", 48, 16, [
      ["position", "vec3<f32>", 0, 12, 16, 0],
      ["power", "f32", 12, 4, 4, 0],
      ["basis", "mat2x3<f32>", 16, 32, 16, 0, 16],
    ]],
    ["Scene", 160, 32, [
      ["time", "f32", 0, 4, 4, 12],
      ["lights", "array<Light, 2>", 16, 96, 16, 16, 48],
      ["flags", "u32", 128, 8, 32, 12],
      ["rest", "array<vec3<f32>>", 144, 16, 16, 0, 16],
    ]],
  ]);
});

Deno.test("an entry point lists what it reaches, and not what a local hides", () => {
  const { entryPoints, bindings } = reflectionOf(`
    @group(1) @binding(0) var<uniform> hidden: f32;
    @group(0) @binding(2) var<uniform> deep: f32;
    @group(0) @binding(1) var<storage> mentioned: array<f32>;
    @group(0) @binding(0) var<uniform> unreached: f32;
    fn inner() -> f32 { return deep; }
    fn outer() -> f32 { return inner(); }
    fn unused() -> f32 { return unreached; }
    @compute @workgroup_size(4, 2) fn first() { let hidden = outer(); _ = hidden; _ = &mentioned; }
    @fragment fn second() { let hidden = hidden + deep; }`);
  assert.deepEqual(entryPoints.map(({ bindings }) => bindings.map(({ name }) => name)), [["mentioned", "deep"], [
    "deep",
    "hidden",
  ]]);
  assert.deepEqual(entryPoints[0].workgroupSize, [4, 2, 1]);
  assert.deepEqual(bindings.map(({ layout }) => layout.visibility), [0, 4, 6, 2]);
});

Deno.test("inputs and outputs are gathered through structs", () => {
  const [{ inputs, outputs }] = reflectionOf(`
    struct In { @location(3) uv: vec2f, @builtin(vertex_index) index: u32 }
    struct Out { @builtin(position) position: vec4f, @location(0) @interpolate(flat, either) id: u32 }
    @vertex fn main(in: In, @location(0) weight: f32) -> Out { return Out(); }`).entryPoints;
  assert.deepEqual(inputs, [
    { name: "uv", type: "vec2<f32>", location: 3 },
    { name: "index", type: "u32", builtin: "vertex_index" },
    { name: "weight", type: "f32", location: 0 },
  ]);
  assert.deepEqual(outputs[1], { name: "id", type: "u32", location: 0, interpolation: "flat", sampling: "either" });
});

const RESOURCES = `
  struct Particles { count: u32, items: array<vec4f> }
  @group(0) @binding(0) var<storage, read_write> particles: Particles;
  @group(0) @binding(1) var color: texture_2d_array<f32>;
  @group(0) @binding(2) var smoothly: sampler;
  @group(0) @binding(3) var data: texture_multisampled_2d<f32>;
  @group(0) @binding(4) var depth: texture_depth_cube;
  @group(0) @binding(5) var nearest: sampler;
  @group(0) @binding(6) var shadow: sampler_comparison;
  @group(0) @binding(7) var image: texture_storage_3d<r32uint, read_write>;
  @group(0) @binding(8) var video: texture_external;
  fn peek(t: texture_depth_cube, s: sampler) -> f32 { return textureSampleLevel(t, s, vec3f(), 0); }
  @compute @workgroup_size(1) fn main() {
    particles.items[0] = textureSampleLevel(color, smoothly, vec2f(), 0, 0) + textureLoad(data, vec2u(), 0) +
      peek(depth, nearest) + textureSampleCompareLevel(depth, shadow, vec3f(), 0) + textureLoad(video, vec2u());
    textureStore(image, vec3u(), vec4u());
  }`;

Deno.test("each kind of resource has its layout entry", () => {
  const layouts = reflectionOf(RESOURCES).bindings.map(({ layout: { binding: _, visibility: __, ...rest } }) => rest);
  assert.deepEqual(layouts, [
    { buffer: { type: "storage", minBindingSize: 32 } },
    { texture: { sampleType: "float", viewDimension: "2d-array", multisampled: false } },
    { sampler: { type: "filtering" } },
    { texture: { sampleType: "unfilterable-float", viewDimension: "2d", multisampled: true } },
    { texture: { sampleType: "depth", viewDimension: "cube", multisampled: false } },
    { sampler: { type: "non-filtering" } },
    { sampler: { type: "comparison" } },
    { storageTexture: { access: "read-write", format: "r32uint", viewDimension: "3d" } },
    { externalTexture: {} },
  ]);
});

testWith({}, "Dawn builds a pipeline from the layout entries", async () => {
  const device = await dawnDevice();
  const entries = reflectionOf(RESOURCES).bindings.map(({ layout }) => layout);
  const error = await validationError(device, () => {
    const layout = device.createPipelineLayout({ bindGroupLayouts: [device.createBindGroupLayout({ entries })] });
    device.createComputePipeline({ layout, compute: { module: device.createShaderModule({ code: RESOURCES }) } });
  });
  assert.equal(error, undefined);
});

Deno.test("overrides have defaults, and size the workgroup where they can", () => {
  const source = `
    @id(3) override width = 8u;
    override area = width * width;
    override depth: u32;
    override isFast = true;
    @compute @workgroup_size(width, area, depth) fn main() {}`;
  const { overrides, entryPoints } = reflectionOf(source);
  assert.deepEqual(overrides, [
    { name: "width", id: 3, type: "u32", default: 8 },
    { name: "area", type: "u32", default: 64 },
    { name: "depth", type: "u32" },
    { name: "isFast", type: "bool", default: true },
  ]);
  assert.deepEqual(entryPoints[0].workgroupSize, [8, 64, null]);
  assert.deepEqual(entryPoints[0].overrides, ["width", "area", "depth"]);
  assert.deepEqual(reflectionOf(source, { overrides: { 3: 2, depth: 5 } }).entryPoints[0].workgroupSize, [2, 4, 5]);
});

Deno.test("the features that a shader needs are listed, whether or not it requires them", () => {
  const { features, languageFeatures } = reflectionOf(`
    enable f16, subgroup_size_control;
    requires linear_indexing;
    fn f(p: ptr<workgroup, vec4u>) -> u32 { p.xy = vec2u(); return pack4xU8(*p); }`);
  assert.deepEqual(features, ["shader-f16", "subgroup-size-control", "subgroups"]);
  assert.deepEqual(languageFeatures, [
    "linear_indexing",
    "packed_4x8_integer_dot_product",
    "pointer_composite_access",
    "swizzle_assignment",
    "unrestricted_pointer_parameters",
  ]);
});
