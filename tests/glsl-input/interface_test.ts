import assert from "node:assert/strict";
import { check, compile, type Options, reflect } from "../../mod.ts";
import { tintError } from "../support/dawn.ts";
import { disassemble, SPIRV_TOOLS, spirvError } from "../support/spirv-tools.ts";
import { hasVulkan, testWith } from "../support/tools.ts";
import { drawOnDawn, type Scene, type Uniforms } from "./draw.ts";

const LAVAPIPE = { lavapipe: hasVulkan() };

function toWgsl(source: string, options: Options) {
  const result = compile(source, { ...options, target: "wgsl" });
  assert(result.ok, result.diagnostics[0]?.message);
  return result;
}

async function draw(scene: Scene, uniforms: Uniforms = {}): Promise<number[]> {
  const pictures = await drawOnDawn(scene, [uniforms]);
  assert.notEqual(typeof pictures, "string", String(pictures));
  return pictures[0] as number[];
}

Deno.test("reflection lists loose uniforms at their std140 offsets, and split samplers", () => {
  const { reflection } = reflect(
    `precision mediump float;
    struct Light { vec3 color; bool isOn; };
    uniform float weights[2];
    uniform Light lights[2];
    uniform mat2 turn;
    uniform sampler2D maps[2];
    void main() {}`,
    { path: "a.frag" },
  );
  const place = { group: 1, binding: 0 };
  assert.deepEqual(reflection!.uniforms, [
    { name: "weights", type: "float", ...place, offset: 0, count: 2, arrayStride: 16 },
    { name: "lights[0].color", type: "vec3", ...place, offset: 32 },
    { name: "lights[0].isOn", type: "bool", ...place, offset: 44 },
    { name: "lights[1].color", type: "vec3", ...place, offset: 48 },
    { name: "lights[1].isOn", type: "bool", ...place, offset: 60 },
    { name: "turn", type: "mat2", ...place, offset: 64, matrixStride: 16, rowMajor: false },
    { name: "maps[0]", type: "sampler2D", group: 1, binding: 1, samplerBinding: 2 },
    { name: "maps[1]", type: "sampler2D", group: 1, binding: 3, samplerBinding: 4 },
  ]);
  assert.equal(reflection!.bindings[0].layout.buffer!.minBindingSize, 96);
});

Deno.test("compiled apart, attributes are numbered in order and varyings by name", () => {
  const { inputs, outputs } = reflect(
    `attribute mat2 turn; attribute vec2 unused; attribute vec2 corner;
    varying vec2 uv; varying mat2 frame;
    void main() { uv = turn * corner; }`,
    { path: "a.vert" },
  ).reflection!.entryPoints[0];
  assert.deepEqual(inputs.map(({ name, location }) => [name, location]), [["turn_0", 0], ["turn_1", 1], ["corner", 3]]);
  assert.deepEqual(outputs.map(({ name, location }) => [name, location]), [["uv", 2], ["frame_0", 0], ["frame_1", 1], [
    "position",
    undefined,
  ]]);
});

const VERTEX = `#version 300 es
struct Look { vec2 tint; };
uniform float depth;
uniform Look look;
out float ahead;
out vec2 place;
flat out int mark;
void main() {
  place = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
  ahead = look.tint.x;
  mark = 51;
  gl_Position = vec4(place * 2.0 - 1.0, depth, 1.0);
}`;
const FRAGMENT = `#version 300 es
precision highp float;
struct Look { vec2 tint; };
uniform Look look;
flat in int mark;
in vec2 place;
in vec4 neverWritten;
out vec4 color;
void main() {
  bool isUpright = gl_FrontFacing && dFdy(place.y) > 0.0 && abs(gl_FragCoord.y - place.y * 2.0) < 0.01;
  color = vec4(step(0.5, place.y), isUpright, gl_FragCoord.z, float(mark) / 255.0 + look.tint.y);
}`;

function linked(options: Options = {}) {
  return {
    vertex: toWgsl(VERTEX, { ...options, path: "a.vert", linkWith: { source: FRAGMENT } }),
    fragment: toWgsl(FRAGMENT, { ...options, path: "a.frag", linkWith: { source: VERTEX } }),
  };
}

Deno.test("a linked pair has one layout and matching locations", () => {
  const { vertex, fragment } = linked();
  assert.deepEqual(vertex.reflection.bindings, fragment.reflection.bindings);
  assert.deepEqual(vertex.reflection.uniforms, fragment.reflection.uniforms);
  assert.deepEqual(vertex.reflection.uniforms!.map(({ name }) => name), ["depth", "look.tint", "framebuffer_height"]);
  assert.equal(vertex.reflection.bindings[0].layout.visibility, 3);
  assert.deepEqual(fragment.reflection.entryPoints[0].inputs.slice(0, 2).map(({ location }) => location), [1, 2]);
});

testWith(LAVAPIPE, "GL's coordinates hold on screen and off", async () => {
  const uniforms = { depth: -0.6, "look.tint": [0, 0.2], framebuffer_height: 2 };
  const [top, bottom] = [[255, 255, 51, 102], [0, 255, 51, 102]];
  assert.deepEqual(await draw({ ...linked(), size: 2 }, uniforms), [top, top, bottom, bottom].flat());
  const offscreen = { ...linked({ offscreen: true }), size: 2, frontFace: "cw" } as const;
  assert.deepEqual(await draw(offscreen, uniforms), [bottom, bottom, top, top].flat());
});

Deno.test("GLSL to GLSL needs no height of the framebuffer", () => {
  const { code, reflection } = compile(FRAGMENT, { path: "a.frag", target: "glsl" });
  assert.doesNotMatch(code! + JSON.stringify(reflection), /framebuffer_height/);
});

Deno.test("a pair that disagrees is refused at the fragment shader's declaration", () => {
  const errors = (vertex: string, fragment: string) =>
    check(`${vertex}`, {
      path: "a.vert",
      linkWith: { source: `precision mediump float;\n${fragment}`, path: "a.frag" },
    })
      .diagnostics.map(({ code, path, line, message }) => `${path}:${line} ${code}: ${message}`);
  const main = (body = "") => `void main() { ${body} }`;
  assert.deepEqual(errors(`varying vec3 v; ${main()}`, `varying vec2 v; varying float w; ${main("w;")}`), [
    "a.frag:2 linking: 'v' is vec2 here, and vec3 in the vertex shader",
    "a.frag:2 linking: the vertex shader has no output for 'w'",
  ]);
  assert.deepEqual(errors(`uniform int n; ${main()}`, `uniform float n; ${main()}`), [
    "a.frag:2 linking: 'n' is float here, and int in the vertex shader",
  ]);
  assert.deepEqual(errors(`uniform int n; ${main("n;")}`, `uniform int n; ${main("n;")}`), [
    "a.frag:2 linking: 'n' is mediump here, and highp in the vertex shader",
  ]);
  assert.deepEqual(errors(`uniform int n; ${main()}`, `uniform int n; ${main("n;")}`), []);
});

function texture(device: GPUDevice, format: GPUTextureFormat, texels: number[], layers = 1): GPUTextureView {
  const size = [texels.length / 4 / layers, 1, layers];
  const made = device.createTexture({
    size,
    format,
    usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
  });
  device.queue.writeTexture(
    { texture: made },
    new Uint8Array(texels),
    { bytesPerRow: size[0] * 4, rowsPerImage: 1 },
    size,
  );
  return made.createView();
}

testWith(LAVAPIPE, "samplers are passed, projected, layered and read as integers", async () => {
  const fragment = toWgsl(
    `#version 300 es
    precision highp float;
    struct Material { sampler2D map; float gain; };
    uniform Material material;
    uniform highp sampler2DArray layers;
    uniform highp usampler2D counts;
    out vec4 color;
    float read(Material m) { return textureProj(m.map, vec3(1.5, 1, 2)).r * m.gain; }
    void main() {
      if (gl_FragCoord.x > 0.0) color.r = read(material);
      color.g = texture(layers, vec3(0.5, 0.5, 0.6)).g;
      color.b = float(texture(counts, vec2(1.3, 0.5)).b) / 255.0;
      color.a = float(texelFetchOffset(counts, ivec2(0), 0, ivec2(1, 0)).a + uint(textureSize(layers, 0).z)) / 255.0;
    }`,
    { path: "a.frag", offscreen: true },
  );
  const two = [10, 20, 30, 40, 50, 60, 70, 80];
  const resources = (device: GPUDevice) => {
    const sampler = device.createSampler({ addressModeU: "repeat" });
    const views = {
      material_map: texture(device, "rgba8unorm", two),
      layers: texture(device, "rgba8unorm", two, 2),
      counts: texture(device, "rgba8uint", two),
    };
    return { ...views, material_map_sampler: sampler, layers_sampler: sampler, counts_sampler: sampler };
  };
  assert.deepEqual(await draw({ fragment, resources }, { material_gain: 2 }), [100, 60, 30, 82]);
});

testWith({}, "a barrier behind a condition that WGSL cannot prove uniform is accepted", async () => {
  const { code } = toWgsl(
    `#version 310 es
    layout(local_size_x = 4) in;
    buffer Data { uint rounds; };
    void main() {
      if (gl_WorkGroupID.x > 2u) return;
      for (uint i = 0u; i < rounds; i++) { if (gl_LocalInvocationIndex == i) rounds += 0u; barrier(); }
    }`,
    { path: "a.comp" },
  );
  assert.equal(await tintError(code), undefined);
  assert.equal(code.match(/agree\(u32/g)!.length, 2);
});

Deno.test("what a target lacks is a located error, unless nothing reaches it", () => {
  const errors = (source: string, target: "wgsl" | "spirv") =>
    compile(source, { path: "a.vert", target }).diagnostics.map(({ code, line, message }) =>
      `${line} ${code}: ${message}`
    );
  const points = "void main() {\n  gl_PointSize = 4.0;\n}";
  assert.deepEqual(errors(points, "wgsl"), [
    "2 unsupported: 'gl_PointSize' can be written only for spirv, msl or glsl",
  ]);
  assert.deepEqual(errors(points, "spirv"), []);
  assert.deepEqual(errors(points.replace("4.0", "1.0"), "wgsl"), []);
  assert.equal(errors(points.replace("4.0", "1.0; gl_PointSize *= 2.0"), "wgsl").length, 1);
  assert.match(compile(points.replace("4.0", "1.0"), { path: "a.vert", target: "msl" }).code!, /\[\[point_size]]/);
  const shadow =
    "#version 300 es\nuniform highp sampler2DShadow s;\nfloat f() { return textureLod(s, vec3(0), 1.0); }\n";
  assert.deepEqual(errors(`${shadow}void main() {}`, "wgsl"), []);
  assert.deepEqual(errors(`${shadow}void main() { gl_Position.x = f(); }`, "wgsl"), [
    "3 unsupported: a comparison of depths at a chosen level can be written only for spirv",
  ]);
});

Deno.test("includes and defines reach the preprocessor, and errors point into the included file", () => {
  const files: Record<string, string> = { "lib/size.glsl": "#pragma once\nconst int SIZE = COUNT;\nfloat broken = 1;" };
  const options = {
    path: "a.vert",
    includeFolders: ["lib"],
    defines: { COUNT: "3" },
    read: (path: string) => files[path],
  };
  const { diagnostics } = check(
    '#include "size.glsl"\n#include <size.glsl>\nfloat a[SIZE];\nvoid main() { a[3]; }',
    options,
  );
  assert.deepEqual(diagnostics.map(({ path, line, code }) => [path, line, code]), [[
    "lib/size.glsl",
    3,
    "type-mismatch",
  ], ["a.vert", 4, "out-of-range"]]);
});

Deno.test("runaway macros and includes meet a limit", () => {
  const doubling = Array.from({ length: 40 }, (_, i) => `#define M${i + 1} M${i} M${i}\n`).join("");
  assert.equal(check(`${doubling}M40`, { path: "a.vert" }).diagnostics[0].code, "limit");
  assert.equal(check('#include "a"', { path: "a.vert", read: () => '#include "a"' }).diagnostics[0].code, "limit");
});

Deno.test("a compute shader needs a size, and any shader a stage", () => {
  assert.equal(check("#version 310 es\nvoid main() {}", { path: "a.comp" }).diagnostics[0].code, "missing-attribute");
  assert.equal(check("void main() {}", { lang: "glsl" }).diagnostics[0].code, "invalid-option");
});

testWith(SPIRV_TOOLS, "SPIR-V compares depths at any level", () => {
  const { code } = compile(
    `#version 300 es
    precision mediump float;
    uniform lowp sampler2DShadow flat2; uniform lowp sampler2DArrayShadow layers; uniform lowp samplerCubeShadow cube;
    in vec4 at; out float lit;
    void main() {
      lit = textureProjLod(flat2, at, 2.0) + textureGradOffset(layers, at, at.xy, at.zw, ivec2(1)) + texture(cube, at, 1.0);
    }`,
    { path: "a.frag", target: "spirv" },
  );
  assert.equal(spirvError(code!), undefined);
  assert.deepEqual(disassemble(code!).match(/(?<=OpImageSampleDref.*%\w+ )[A-Z][\w|]+/g), [
    "Lod",
    "Grad|ConstOffset",
    "Bias",
  ]);
});
