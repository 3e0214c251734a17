import assert from "node:assert/strict";
import { glslangToSpirv } from "../support/glslang.ts";
import { testWith } from "../support/tools.ts";
import { draw } from "../support/vulkan-draw.ts";
import { GLSLANG_ON_VULKAN } from "./run.ts";
import { toHlsl } from "./support.ts";

const COMMON = `
  @group(0) @binding(1) var image: texture_2d<f32>;
  @group(0) @binding(2) var written: texture_storage_2d<rgba32float, write>;
  @group(0) @binding(3) var linear: sampler;
  struct Out { @location(1) @interpolate(flat) count: u32, @builtin(position) at: vec4f, @location(0) uv: vec2f }
  @vertex fn vs() -> Out { return Out(7, vec4(0, 0, 0, 1), vec2(0.25, 0.75)); }`;

/** Four texels with reds of 10 to 40 and greens of 1 to 4, then a level of one. */
const TEXTURE = [[1, 2, 3, 4], [5]].map((level) => Float32Array.from(level.flatMap((n) => [10 * n, n, 0, 1])));

/** Draws one point with this as the body of the fragment shader. */
function drawPoint(body: string) {
  const { code } = toHlsl(`${COMMON}
    @fragment fn fs(@location(1) @interpolate(flat) count: u32, @location(0) uv: vec2f) -> @location(0) vec4f { ${body} }`);
  const [vertex, fragment] = ([["vertex", "vs"], ["fragment", "fs"]] as const).map(([stage, entry]) => {
    const { words, error } = glslangToSpirv({ code, lang: "hlsl", stage, entry });
    assert(words, error);
    return words;
  });
  const { pixels, texels } = draw(vertex, {
    size: 1,
    vertices: 1,
    isPoints: true,
    fragmentCode: fragment,
    texture: TEXTURE,
  });
  return { color: pixels[0][0], texels };
}

const COLORS: Record<string, number[]> = {
  "vec4(uv, f32(count), 0)": [0.25, 0.75, 7, 0],
  "textureSample(image, linear, uv, vec2(1, 0))": [40, 4, 0, 1],
  "textureSampleLevel(image, linear, uv, 1)": [50, 5, 0, 1],
  "textureSampleGrad(image, linear, uv, vec2(1, 0), vec2(0, 1))": [50, 5, 0, 1],
  "textureSampleBaseClampToEdge(image, linear, uv * 4)": [40, 4, 0, 1],
  "textureGather(1, image, linear, vec2(0.5))": [3, 4, 2, 1],
  "textureLoad(image, vec2(count - 6, 0), 0) + textureLoad(image, vec2(0), count - 6)": [70, 7, 0, 2],
  "vec4f(vec4(textureDimensions(image), textureDimensions(image, 1).x, textureNumLevels(image)))": [2, 2, 1, 2],
};

testWith(GLSLANG_ON_VULKAN, "hlsl: varyings and texture reads give the right colours", () => {
  for (const [color, expected] of Object.entries(COLORS)) {
    assert.deepEqual(drawPoint(`return ${color};`).color, expected, color);
  }
});

testWith(GLSLANG_ON_VULKAN, "hlsl: a texel can be stored", () => {
  assert.deepEqual(drawPoint("textureStore(written, vec2(0), uv.xyyx); return vec4(0);").texels, [
    0.25,
    0.75,
    0.75,
    0.25,
  ]);
});
