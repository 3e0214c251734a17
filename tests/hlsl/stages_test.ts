import assert from "node:assert/strict";
import { compile } from "../../mod.ts";
import { DXC } from "../support/dxc.ts";
import { testWith } from "../support/tools.ts";
import { listings, toHlsl } from "./support.ts";

/** The semantic, the components, the register and the type of each value in a signature. */
function signature(listing: string, direction: "Input" | "Output") {
  const table = listing.split(`; ${direction} signature:`)[1].split(/\n;\s*\n/)[1];
  return Array.from(table.matchAll(/^; (\w+) +(\d+) +([xyzw]+) +(\d+) +\w+ +(\w+)/gm), (row) => row.slice(1).join(" "));
}

const VERTEX = `enable clip_distances;
  struct Out {
    @location(5) tint: vec3f,
    @builtin(clip_distances) clip: array<f32, 6>,
    @location(1) @interpolate(flat) id: u32,
    @location(0) uv: vec2f,
    @builtin(position) @invariant position: vec4f,
    @location(2) @interpolate(linear, centroid) fog: f32,
    @location(3) lightmap: vec2f,
  }
  @vertex fn place() -> Out { return Out(); }`;

testWith(DXC, "hlsl: what a fragment shader reads lies where the vertex shader wrote it", async () => {
  const fragments = [
    "@builtin(front_facing) front: bool, @location(1) @interpolate(flat) id: u32, @location(0) uv: vec2f",
    "@location(5) tint: vec3f, @builtin(sample_index) index: u32, @builtin(position) position: vec4f",
    "@location(3) lightmap: vec2f, @location(2) @interpolate(linear, centroid) fog: f32",
  ].map((inputs, i) => `@fragment fn shade${i}(${inputs}) -> @location(0) f32 { return 1; }`);
  const [vertex, ...others] = await listings([VERTEX + fragments.join("\n")]);
  const written = signature(vertex, "Output");
  for (const fragment of others) {
    const read = signature(fragment, "Input").filter((row) => /^(TEXCOORD|SV_Position)/.test(row));
    assert(read.length >= 3);
    assert.deepEqual(read.filter((row) => !written.includes(row)), []);
  }
});

Deno.test("hlsl: reflection gives the register of each resource and of each added buffer", () => {
  const { code, reflection } = toHlsl(`
    @group(0) @binding(1) var<uniform> scale: f32;
    @group(1) @binding(0) var<storage> points: array<vec4f>;
    @group(1) @binding(2) var<storage, read_write> groups: vec3u;
    @group(2) @binding(0) var image: texture_storage_2d<r32float, write>;
    @group(2) @binding(1) var given: texture_storage_2d<r32float, read>;
    var<immediate> shift: f32;
    @vertex fn main(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f { return points[i] * scale + shift; }
    @compute @workgroup_size(1) fn sample(@builtin(num_workgroups) count: vec3u) {
      groups = count;
      textureStore(image, vec2(0), textureLoad(given, vec2(0)));
    }`);
  const described = reflection.target!.entryPoints.map(({ writtenName, slots }) => [
    writtenName,
    ...slots.map(({ name, kind, index, space, holds }) => {
      assert(code.includes(`${name} : register(${kind}${index}, space${space})`));
      return `${kind}${index} ${space} ${holds}`;
    }).sort(),
  ]);
  assert.deepEqual(described, [
    ["main", "b0 4 immediate", "b1 0 resource", "b1 4 builtins", "t0 1 resource"],
    ["sample_1", "b2 4 builtins", "t1 2 resource", "u0 2 resource", "u2 1 resource"],
  ]);
});

Deno.test("hlsl: added buffers keep clear of the shader's groups", () => {
  const { code } = toHlsl(`
    @group(4) @binding(2) var<uniform> unit: vec3u;
    @compute @workgroup_size(1) fn main(@builtin(num_workgroups) count: vec3u) { let size = count * unit; }`);
  assert.match(code, /dispatch_builtins : register\(b2, space5\)/);
});

Deno.test("hlsl: indices count from the draw's first vertex and instance, and position.w is a reciprocal", () => {
  const { code } = toHlsl(`
    @vertex fn place(@builtin(vertex_index) v: u32, @builtin(instance_index) i: u32) -> @builtin(position) vec4f {
      return vec4f(f32(v + i));
    }
    @fragment fn shade(@builtin(position) p: vec4f) -> @location(0) vec4f { return p; }`);
  for (const line of ["v += _first_vertex;", "i += _first_instance;", "p.w = 1.0f / p.w;"]) assert(code.includes(line));
});

Deno.test("hlsl: a ninth render target is refused where it is declared", () => {
  const source = "struct Out {\n  @location(8) color: vec4f }\n@fragment fn main() -> Out { return Out(); }";
  const [{ code, line, message }] = compile(source, { target: "hlsl" }).diagnostics;
  assert.deepEqual([code, line], ["unsupported", 2]);
  assert.match(message, /location 7 cannot be written in HLSL/);
});
