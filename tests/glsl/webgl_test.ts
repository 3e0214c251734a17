import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { findChromium, withPage } from "../support/chromium.ts";
import { SNAPSHOTS } from "../support/snapshot.ts";
import { hasVulkan, testWith } from "../support/tools.ts";
import { drawInWebGl, drawOnDawn, type Scene, SIZE } from "./draw.ts";

/** Colours that differ in each row and column, with a hole near one corner. */
const TEXELS = Array.from({ length: 16 }, (_, i) => [80 * (i % 4), 80 * (i >> 2), 250 - 15 * i, i === 1 ? 0 : 255])
  .flat();

/** A cube in perspective, whose inside shows through the holes in its texture. */
function litCube(): Scene {
  const attributes: number[][] = [[], [], []];
  for (const axis of [0, 1, 2]) {
    for (const side of [-1, 1]) {
      const turned = (...xyz: number[]) => xyz.map((_, i) => xyz[(i + 3 - axis) % 3]);
      for (const [u, v] of [[0, 0], [1, 0], [1, 1], [0, 0], [1, 1], [0, 1]]) {
        attributes[0].push(...turned(side, side * (2 * u - 1), 2 * v - 1));
        attributes[1].push(...turned(side, 0, 0));
        attributes[2].push(u, v);
      }
    }
  }
  const [cy, sy, cx, sx] = [Math.cos(0.6), Math.sin(0.6), Math.cos(0.5), Math.sin(0.5)];
  const model = [cy, sx * sy, -cx * sy, 0, 0, cx, sx, 0, sy, -sx * cy, cx * cy, 0, 0, 0, -5, 1];
  const projection = [2.6, 0, 0, 0, 0, 2.6, 0, 0, 0, 0, -10 / 9, -1, 0, 0, -10 / 9, 0];
  const source = readFileSync(join(SNAPSHOTS, "inputs", "lit.wgsl"), "utf8");
  return {
    source,
    vertexCount: 36,
    attributes,
    uniforms: [...projection, ...model, 0.48, 0.6, 0.64, 0.25],
    texels: TEXELS,
  };
}

/** One triangle that covers the picture, with this fragment shader. */
function covering(fragment: string, uniforms: number[] = []): Scene {
  const source = `
    @vertex fn cover(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
      return vec4(array(vec2f(-1, -1), vec2(3, -1), vec2(-1, 3))[i], 0.5, 1);
    }
    ${fragment}`;
  return { source, vertexCount: 3, attributes: [], uniforms, texels: TEXELS };
}

const SCENES: Record<string, Scene> = {
  "a textured, lit cube": litCube(),

  "position, facing, derivatives, depth clipping and instances": {
    source: `
      struct Out { @builtin(position) at: vec4f, @location(3) height: f32, @location(1) @interpolate(flat) id: u32 }
      @vertex fn main(@builtin(vertex_index) i: u32, @builtin(instance_index) id: u32) -> Out {
        let corner = array(vec3f(0, -0.9, -0.3), vec3(0.9, -0.6, 0.9), vec3(0.2, 0.9, 1.2))[i];
        return Out(vec4(corner * vec3(select(1.0, -1.0, id == 6), 1, 1), 1) * f32(i + 1), corner.y, id);
      }
      @fragment fn paint(in: Out, @builtin(front_facing) front: bool) -> @location(0) vec4f {
        let rises = dpdy(in.height) > 0;
        return vec4(in.at.y / 64, in.at.z * in.at.w * 2, f32(in.id * 2 + u32(front)) / 16, select(0.5, 1, rises));
      }`,
    vertexCount: 3,
    attributes: [],
    uniforms: [],
    texels: [],
    instances: { first: 5, count: 2 },
  },

  "derivatives beside a discarded fragment": covering(`
    fn drop_odd(x: f32) { if u32(x) % 2 == 1 { discard; } }
    @fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
      drop_odd(at.x);
      let square = at.xy * at.xy;
      return vec4(dpdx(square.x) / 128, dpdy(square.y) / 128, 0, 1);
    }`),

  "uniforms that std140 lays out differently": covering(
    `struct Inner { a: f32, @align(8) b: f32 }
     struct Data { x: f32, turn: mat3x2f, @size(32) inner: Inner, list: array<Inner, 2>, last: vec3f, end: f32 }
     @group(0) @binding(0) var<uniform> data: Data;
     @fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
       let i = u32(at.x / 8);
       let copy = data;
       let picked = array(data.x, data.turn[i % 3].y, copy.inner.b, data.list[i % 2].b, copy.last.z, data.end);
       return vec4(picked[u32(at.y / 10)] / 32, at.xy / 64, 1);
     }`,
    Array.from({ length: 28 }, (_, i) => i + 1),
  ),

  "builtins that 3.00 lacks": covering(`
    @group(0) @binding(0) var image: texture_2d<f32>;
    @fragment fn main(@builtin(position) at: vec4f) -> @location(0) vec4f {
      let n = (vec2u(at.xy) * vec2(0x9e3779b9u, 0x85ebca6bu)) >> vec2u(at.yx / 2);
      let counts = countOneBits(n) + firstLeadingBit(n) * 3 + firstTrailingBit(n) * 5 + countLeadingZeros(n) * 7;
      let fields = extractBits(vec2i(n), u32(at.x), 9) + vec2i(insertBits(reverseBits(n), n, 3, u32(at.y)));
      let parts = frexp(ldexp(at.x, i32(at.y) - 30));
      let texel = pack4x8unorm(textureLoad(image, n % 4, u32(at.x) / 64));
      let picked = select(fields, vec2i(counts), n % 2 == vec2(0));
      let sum = texel + u32(dot(picked, vec2(31, parts.exp))) + u32(parts.fract * 256);
      return unpack4x8unorm((sum * 0x2545f491) | 0xff000000);
    }`),
};

testWith(
  { chromium: findChromium(), Vulkan: hasVulkan() },
  "WebGL 2 draws what Dawn draws",
  (test) =>
    withPage(async (page) => {
      for (const [name, scene] of Object.entries(SCENES)) {
        await test.step(name, async () => {
          const [expected, actual] = [await drawOnDawn(scene), await drawInWebGl(page, scene)];
          const pixels = (bytes: number[]) =>
            Array.from({ length: SIZE * SIZE }, (_, i) => bytes.slice(4 * i, 4 * i + 4));
          assert(new Set(pixels(expected).map(String)).size > 200, "the picture is too plain to prove anything");
          // The two rasterizers may disagree on a pixel whose centre lies on an edge.
          const wrong = pixels(actual).filter((pixel, i) =>
            pixel.some((byte, j) => Math.abs(byte - expected[4 * i + j]) > 2)
          );
          assert(wrong.length <= 12, `${wrong.length} pixels differ`);
        });
      }
    }),
);
