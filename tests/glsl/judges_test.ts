import assert from "node:assert/strict";
import { compile, reflect, type Stage } from "../../mod.ts";
import { findChromium } from "../support/chromium.ts";
import { findGlslang, glslangError } from "../support/glslang.ts";
import { testWith } from "../support/tools.ts";
import { webGlErrors } from "../support/webgl.ts";

// Corners of the language that glslang and ANGLE must accept, where nothing here can run them.

const NAMES = `gl_Position webgl_x GL_ES _webgl_y a__b main_1 varying_0 in_x out_result result texture sampler2D
  texelFetchOffset subgroupAdd2 float16_t mat2x2_ input output half length_ inverse é ${"n".repeat(1100)}`.split(/\s+/);

const IN_BOTH = [
  `struct S { ${NAMES.map((name) => `${name}: f32`)}, length: f32, sin: f32, turn: mat2x2f, turnColumn0: f32 }
   @group(0) @binding(0) var<uniform> s: S;
   ${NAMES.map((name) => `fn ${name}() -> f32 { return s.${name}; }`).join("\n")}
   @fragment fn main(@location(0) x: f32) -> @location(0) f32 {
     return x + ${NAMES.map((name) => `${name}()`).join(" + ")} + s.length + s.turn[1].x + s.turnColumn0;
   }`,
  `var<private> n: i32;
   fn bump() { n++; }
   fn pair() -> array<i32, 2> { return array(n, n); }
   @fragment fn main() {
     var a: array<i32, 2>;
     loop { if n > 9 { break; } if n > 4 { continue; } continuing { bump(); a = pair(); } }
   }`,
  `@fragment fn main(
     @location(0) @interpolate(linear, centroid) a: f32,
     @location(1) @interpolate(perspective, sample) b: f32,
   ) -> @builtin(frag_depth) f32 { return a + b; }`,
  `@group(0) @binding(0) var layers: texture_depth_2d_array;
   @group(0) @binding(1) var than: sampler_comparison;
   @group(0) @binding(2) var line: texture_1d<f32>;
   @group(0) @binding(3) var plain: sampler;
   @group(0) @binding(4) var video: texture_external;
   @fragment fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
     let lit = textureSampleCompare(layers, than, uv, 1, 0.5, vec2(1)) + textureSampleCompareLevel(layers, than, uv, 2u, 0.5);
     return lit * textureSample(line, plain, uv.x) + textureSampleBaseClampToEdge(video, plain, uv);
   }`,
];

const ONLY_IN_WEBGL = [
  `enable clip_distances;
   struct Out { @builtin(position) @invariant at: vec4f, @builtin(clip_distances) planes: array<f32, 2> }
   @vertex fn main() -> Out { return Out(); }`,
  "@fragment fn main(@builtin(sample_index) i: u32) -> @builtin(sample_mask) u32 { return 1u << i; }",
];

const ONLY_IN_GLSLANG = [
  ONLY_IN_WEBGL[1],
  `enable dual_source_blending;
   struct Out { @location(0) @blend_src(0) color: vec4f, @location(0) @blend_src(1) weight: vec4f }
   @fragment fn main() -> Out { return Out(); }`,
  `@group(0) @binding(0) var canvas: texture_storage_2d_array<rgba8unorm, read_write>;
   @group(0) @binding(1) var screen: texture_storage_1d<bgra8unorm, write>;
   @compute @workgroup_size(8) fn main(@builtin(local_invocation_index) i: u32) {
     textureStore(canvas, vec2(i), 1, vec4(1));
     textureBarrier();
     textureStore(screen, i, textureLoad(canvas, vec2(7 - i), 1) * 0.5);
   }`,
  `@group(0) @binding(0) var image: texture_storage_2d<r32float, write>;
   @group(0) @binding(1) var<storage, read_write> lock: atomic<i32>;
   @fragment fn main(@location(0) x: f32) {
     if atomicCompareExchangeWeak(&lock, 0, 1).exchanged { discard; }
     textureStore(image, vec2(0), vec4(fwidth(x)));
   }`,
];

function written(sources: string[], glslVersion?: 300): { code: string; stage: Stage }[] {
  return sources.map((source) => {
    const { code, diagnostics } = compile(source, { target: "glsl", glslVersion });
    assert.deepEqual(diagnostics, []);
    return { code: code!, stage: reflect(source).reflection!.entryPoints[0].stage };
  });
}

testWith({ glslang: findGlslang() }, "glsl: glslang accepts the corners", () => {
  for (const shader of written([...IN_BOTH, ...ONLY_IN_GLSLANG])) {
    assert.equal(glslangError(shader), undefined, shader.code);
  }
});

testWith({ chromium: findChromium() }, "glsl: ANGLE accepts the corners", async () => {
  const errors = await webGlErrors(written([...IN_BOTH, ...ONLY_IN_WEBGL], 300));
  assert.deepEqual(errors.filter((error) => error !== undefined), []);
});
