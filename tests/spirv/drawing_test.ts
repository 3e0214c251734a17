import assert from "node:assert/strict";
import { testWith } from "../support/tools.ts";
import { draw } from "../support/vulkan-draw.ts";
import { VULKAN } from "../support/vulkan-judge.ts";
import { valid } from "./support.ts";

const RESOURCES = `
  @group(0) @binding(0) var<storage, read_write> words: array<atomic<u32>, 4>;
  @group(0) @binding(1) var picture: texture_2d<f32>;
  @group(0) @binding(2) var canvas: texture_storage_2d<rgba32float, write>;
  @group(0) @binding(3) var filtering: sampler;`;

const COVER = `${RESOURCES}
  @vertex fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
    return vec4(array(vec2(-1.0, -1), vec2(3, -1), vec2(-1, 3))[i], 0, 1);
  }`;

/** Two by two texels whose reds are 1 to 4, and a second level whose red is 9. */
const TEXTURE = [[1, 2, 3, 4], [9]].map((reds) => Float32Array.from(reds.flatMap((red) => [red, 0, 0, 1])));

const reds = (pixels: number[][][]) => pixels.map((row) => row.map(([red]) => red));

/** What a fragment shader gives for one pixel. `far` is an integer that the compiler cannot see. */
function shade(body: string, declarations = "") {
  const { code } = valid(`${COVER} ${declarations}
    @fragment fn fs(@builtin(position) at: vec4f) -> @location(0) vec4f { let far = i32(at.x) + 1000; ${body} }`);
  return draw(code, { size: 1, vertices: 3, texture: TEXTURE });
}

testWith(VULKAN, "clip space has Y up, so that the picture and its front faces are WebGPU's", () => {
  const source = `
    @vertex fn vs(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
      return vec4(array(vec2(-1.0, 0), vec2(3, 0), vec2(-1, 2))[i], 0, 1);
    }
    @fragment fn fs(@builtin(front_facing) isFront: bool) -> @location(0) vec4f { return vec4(select(-1.0, 1, isFront)); }`;
  assert.deepEqual(reds(draw(valid(source).code, { size: 2, vertices: 3 }).pixels), [[1, 1], [0, 0]]);
  const unflipped = valid(source, { flipY: false }).code;
  assert.deepEqual(reds(draw(unflipped, { size: 2, vertices: 3 }).pixels), [[0, 0], [-1, -1]]);
});

testWith(VULKAN, "values cross between stages by their locations and their interpolation", () => {
  const { code } = valid(`enable f16;
    struct Varyings {
      @builtin(position) at: vec4f,
      @location(3) @interpolate(flat) instance: u32,
      @location(1) @interpolate(linear) x: f32,
      @location(0) half: vec2h,
    }
    @vertex fn vs(@builtin(vertex_index) i: u32, @builtin(instance_index) instance: u32) -> Varyings {
      let corner = array(vec2(-1.0, -1), vec2(1, 1), vec2(-1, 1))[i];
      return Varyings(vec4(corner, 0, 1) * f32(i + 1), instance, corner.x, vec2(0.25));
    }
    @fragment fn fs(in: Varyings) -> @location(0) vec4f {
      return round(vec4(f32(in.instance), in.x, f32(in.half.y), in.at.y) * 100) / 100;
    }`);
  const { pixels } = draw(code, { size: 4, vertices: 3, firstInstance: 7 });
  assert.deepEqual([pixels[0][2], pixels[2][0]], [[7, 0.25, 0.25, 0.5], [7, -0.75, 0.25, 2.5]]);
});

testWith(VULKAN, "a point covers one pixel", () => {
  const { code } = valid(`
    @vertex fn vs() -> @builtin(position) vec4f { return vec4(0.5, 0.5, 0, 1); }
    @fragment fn fs() -> @location(0) vec4f { return vec4(1); }`);
  assert.deepEqual(reds(draw(code, { size: 2, vertices: 1, isPoints: true }).pixels), [[0, 1], [0, 0]]);
});

for (const [name, red] of [["keeps derivatives right", "dpdxFine(value)"], ["works without them", "20.0"]]) {
  testWith(VULKAN, `discard drops later writes and ${name}`, () => {
    const { code } = valid(`${COVER}
      fn dropLeft(x: f32) { if x < 1 { discard; } }
      @fragment fn fs(@builtin(position) at: vec4f) -> @location(0) vec4f {
        atomicAdd(&words[0], 1);
        dropLeft(at.x);
        atomicAdd(&words[1], 1);
        var value = 0.0;
        for (var i = 0.0; i < 20; i += 1) { value += at.x; }
        return vec4(${red});
      }`);
    const { pixels, words } = draw(code, { size: 2, vertices: 3 });
    assert.deepEqual(reds(pixels), [[0, 20], [0, 20]]);
    assert.deepEqual(words, [4, 2, 0, 0]);
  });
}

testWith(VULKAN, "texel coordinates and levels stay in bounds", () => {
  const { pixels } = shade(`return vec4(
    textureLoad(picture, vec2(far, 0), 0).r, textureLoad(picture, vec2(0, -far), 0).r,
    textureLoad(picture, vec2(1, 1), far).r, f32(textureDimensions(picture, far).x));`);
  assert.deepEqual(pixels[0][0], [2, 3, 9, 1]);
});

testWith(VULKAN, "a store outside a texture is dropped", () => {
  const { texels } = shade(`
    textureStore(canvas, vec2(0), vec4(5));
    textureStore(canvas, vec2(far, 0), vec4(6));
    textureStore(canvas, vec2(-far), vec4(7));
    return vec4(0);`);
  assert.deepEqual(texels, [5, 5, 5, 5]);
});

testWith(VULKAN, "sampling takes levels, gradients and offsets, and can stay within the edges", () => {
  assert.deepEqual(
    shade(`return vec4(
    textureSampleLevel(picture, filtering, vec2(0.25), 1).r,
    textureSampleGrad(picture, filtering, vec2(0.25), vec2(1, 0), vec2(0, 1)).r,
    textureSample(picture, filtering, vec2(0.25), vec2(1, 0)).r,
    textureSampleLevel(picture, filtering, vec2(0.25), 0, vec2(0, 1)).r);`).pixels[0][0],
    [9, 9, 2, 3],
  );
  assert.deepEqual(shade("return textureGather(0, picture, filtering, vec2(0.5));").pixels[0][0], [3, 4, 2, 1]);
  const corners = "return vec4(corner(picture, filtering), textureSampleLevel(picture, filtering, vec2(0), 0).rrr);";
  const corner =
    "fn corner(t: texture_2d<f32>, s: sampler) -> f32 { return textureSampleBaseClampToEdge(t, s, vec2(0)).r; }";
  assert.deepEqual(shade(corners, corner).pixels[0][0], [1, 2.5, 2.5, 2.5]);
});
