import assert from "node:assert/strict";
import { analyze, compile, drawPrecisions } from "../../mod.ts";
import { shaderLoader } from "../../src/plugins/core.ts";
import { importBindings } from "../bindings/support.ts";
import { dawnDevice, validationError } from "../support/dawn.ts";
import { testWith } from "../support/tools.ts";
import { Sandbox } from "./harness.ts";

const VERTEX = `#version 300 es
uniform float weights[2]; uniform mat2 turn; in vec2 place; out vec2 uv;
void main() { uv = turn * place * weights[1]; gl_Position = vec4(place, 0, 1); }`;
const FRAGMENT = `#version 300 es
precision mediump float; uniform sampler2D map; in vec2 uv; out vec4 color;
void main() { color = texture(map, uv) * uv.x; }`;

const bindingsIn = (sandbox: Sandbox, name: string): string =>
  JSON.parse(sandbox.read(name)).bindings.map((info: Record<string, string>) => `${info.group}:${info.name}`).join(" ");
const PAIRED = "0:uniforms 0:map 0:map_sampler";
const APART = "1:map 1:map_sampler";

Deno.test("a vertex and a fragment shader are a pair if they share a stem, or are the only two named", async () => {
  await using sandbox = new Sandbox({
    "s/a.vert": VERTEX,
    "s/a.frag": FRAGMENT,
    "s/b.frag": FRAGMENT,
    "s/c.glsl": "(",
  });
  const cases = {
    "s": [PAIRED, APART],
    "s/a.frag s/b.frag": [APART, APART],
    "s/a.vert s/a.frag s/b.frag": [PAIRED, APART],
    "s/a.vert s/b.frag": [undefined, PAIRED],
    "s/a.vert s/b.frag s": [PAIRED, APART],
  };
  for (const [paths, expected] of Object.entries(cases)) {
    sandbox.remove("out");
    assert.equal((await sandbox.run(`build ${paths}`)).status, 0, paths);
    const outputs = ["out/a.frag.json", "out/b.frag.json"];
    assert.deepEqual(outputs.map((name) => sandbox.has(name) ? bindingsIn(sandbox, name) : undefined), expected, paths);
  }
});

Deno.test("a pair's error is printed once, and watch follows a partner that comes, changes and goes", async () => {
  await using sandbox = new Sandbox({
    "s/a.frag": FRAGMENT,
    "t/a.frag": FRAGMENT,
    "t/a.vert": VERTEX.replace("out vec2", "flat out vec2"),
  });
  assert.equal(JSON.parse((await sandbox.run("check t --format json")).stdout).length, 1);
  const watch = await sandbox.watch("s");
  sandbox.write("s/a.vert", VERTEX);
  await watch.until(() => bindingsIn(sandbox, "out/a.frag.json") === PAIRED);
  sandbox.write("s/a.vert", VERTEX.replaceAll("turn", "spin"));
  await watch.until(() => sandbox.read("out/a.frag.json").includes("spin"));
  sandbox.remove("s/a.vert");
  await watch.until(() => bindingsIn(sandbox, "out/a.frag.json") === APART);
});

Deno.test("the flags and the command for GLSL give what the library gives", async () => {
  await using sandbox = new Sandbox({ "a.vert": VERTEX, "a.frag": FRAGMENT, "a.glsl": FRAGMENT, "a.wgsl": "" });
  const printed = async (args: string) => (await sandbox.run(args)).stdout;
  const offscreen = compile(VERTEX, { target: "wgsl", path: "a.vert", offscreen: true }).code;
  assert.equal(await printed("build a.vert -t wgsl -o - --offscreen"), offscreen);
  assert.notEqual(await printed("build a.vert -t wgsl -o -"), offscreen);
  assert.match(await printed("build a.glsl --stage fragment -t wgsl -o - --half-floats"), /^enable f16/m);
  const precisions = analyze(FRAGMENT, { path: "a.frag" }).shader!.precisions();
  assert.equal(await printed("precision a.frag"), drawPrecisions(FRAGMENT, "a.frag", precisions));
  const { status, stderr } = await sandbox.run("precision a.wgsl");
  assert.deepEqual([status, stderr], [2, "shaderc: error: only GLSL has precisions, and 'a.wgsl' is not GLSL\n"]);
});

Deno.test("no output replaces an included file", async () => {
  await using sandbox = new Sandbox({
    "a.frag": `${FRAGMENT}\n#include "a.frag.main.glsl"\n`,
    "a.frag.main.glsl": "// Mine.",
  });
  assert.match((await sandbox.run("build a.frag -t glsl -o .")).stderr, /would overwrite an input/);
  assert.equal(sandbox.read("a.frag.main.glsl"), "// Mine.");
});

testWith({}, "the modules of a pair have one layout, and take std140 arrays as plain ones", async () => {
  const vertex = await importBindings(VERTEX, { path: "a.vert", linkWith: { source: FRAGMENT } });
  const fragment = await importBindings(FRAGMENT, { path: "a.frag", linkWith: { source: VERTEX } });
  const { entries } = vertex.group0.descriptor();
  assert.deepEqual(entries.map(({ visibility }: GPUBindGroupLayoutEntry) => visibility), [1, 2, 2]);
  assert.deepEqual(fragment.group0.descriptor(), { entries });

  const device = await dawnDevice();
  const error = await validationError(device, () => {
    const [first, second] = [vertex, fragment].map(({ code, entryPoints }) => ({
      module: device.createShaderModule({ code }),
      ...entryPoints.main,
    }));
    const layout = device.createPipelineLayout({ bindGroupLayouts: [vertex.group0.createLayout(device)] });
    device.createRenderPipeline({
      layout,
      vertex: first,
      fragment: { ...second, targets: [{ format: "rgba8unorm" }] },
    });
  });
  assert.equal(error, undefined);

  const floats = new Float32Array(vertex.Uniforms.size / 4);
  const value = { weights: [1, 2], turn: [[3, 4], [5, 6]] };
  vertex.Uniforms.write(new DataView(floats.buffer), value);
  assert.deepEqual([...floats], [1, 0, 0, 0, 2, 0, 0, 0, 3, 4, 0, 0, 5, 6, 0, 0]);
  assert.deepEqual(vertex.Uniforms.read(new DataView(floats.buffer)), value);
  const added = await importBindings("void main() { gl_FragColor = gl_FragCoord; }", { path: "a.frag" });
  assert.deepEqual(added.buffers.uniforms.offsets, { framebuffer_height: 0 });
  assert("Padded_f32" in await importBindings("struct Padded_f32 { @size(16) value: f32 }"));
});

Deno.test("a plugin pairs a shader with its sibling, and watches that file", async () => {
  await using app = new Sandbox({ "a.frag": FRAGMENT });
  const loadShader = shaderLoader({ halfFloats: true });
  const alone = loadShader(app.path("a.frag"));
  assert.match(alone.code!, /"shader-f16"[^]*const group1/);
  assert.deepEqual(alone.missed, [app.path("a.vert")]);
  app.write("a.vert", VERTEX);
  assert.match(loadShader(app.path("a.frag")).code!, /const group0/);
});
