import type { Language } from "../src/ir/mod.ts";
import { largeShader } from "./inputs.ts";

/** Makes valid shaders of any length in one language. */
export interface Generator {
  readonly extension: string;
  /** Where a shader has many entry points, the one for a target that takes one at a time. */
  readonly entry?: string;
  generate(length: number): string;
}

/** Copies of `part`, with a number for each `$`, up to a length. `end` gets the statements that run them all. */
function copies(length: number, part: string, call: string, end: (calls: string) => string): string {
  const count = Math.ceil(length / (part.length + call.length));
  const numbered = (text: string): string =>
    Array.from({ length: count }, (_, i) => text.replaceAll("$", String(i))).join("");
  return numbered(part) + end(numbered(call));
}

const GLSL_HEAD = `#version 300 es
precision highp float;
uniform sampler2D albedo;
uniform Scene { vec4 lights[4]; vec3 eye; int lightCount; };
in vec3 world;
in vec3 normal;
in vec2 uv;
out vec4 color;
`;

const GLSL_PART = `
// A textured surface under a few point lights, with a GGX highlight.

#define RANGE_$ 12.5
const float PI_$ = 3.14159265;

struct Surface_$ {
  vec3 base;
  vec3 normal;
  mediump float roughness;
};

float highlight_$(Surface_$ surface, vec3 halfway) {
  float alphaSquared = pow(surface.roughness, 4.0);
  float cosine = max(dot(surface.normal, halfway), 0.0);
  float spread = cosine * cosine * (alphaSquared - 1.0) + 1.0;
  return alphaSquared / (PI_$ * spread * spread);
}

void shade_$(inout vec3 sum) {
  vec4 texel = texture(albedo, uv);
  Surface_$ surface = Surface_$(texel.rgb, normalize(normal), texel.a);
  vec3 toEye = normalize(eye - world);
  for (int i = 0; i < min(lightCount, 4); i++) {
    vec3 toLight = normalize(lights[i].xyz - world);
    float falloff = 1.0 - smoothstep(0.0, RANGE_$, distance(lights[i].xyz, world));
    if (falloff <= 0.0) {
      continue;
    }
    vec3 reflected = surface.base / PI_$ + 0.04 * highlight_$(surface, normalize(toLight + toEye));
    sum += reflected * lights[i].w * falloff * max(dot(surface.normal, toLight), 0.0);
  }
}
`;

function largeGlsl(length: number): string {
  const main = (calls: string): string =>
    `\nvoid main() {\n  vec3 sum = vec3(0.0);\n${calls}  color = vec4(sum, 1.0);\n}\n`;
  return GLSL_HEAD + copies(length, GLSL_PART, "  shade_$(sum);\n", main);
}

const HLSL_HEAD = `Texture2D albedo : register(t0);
SamplerState albedoSampler : register(s1);
cbuffer Scene : register(b2) { float4 lights[4]; float3 eye; int lightCount; };
struct Varyings { float3 world : POSITION; float3 normal : NORMAL; float2 uv : TEXCOORD0; };
`;

const HLSL_PART = `
// A textured surface under a few point lights, with a GGX highlight.

#define RANGE_$ 12.5
static const float PI_$ = 3.14159265;

struct Surface_$ {
  float3 base;
  float3 normal;
  float roughness;
};

float highlight_$(Surface_$ surface, float3 halfway) {
  float alphaSquared = pow(surface.roughness, 4.0);
  float cosine = max(dot(surface.normal, halfway), 0.0);
  float spread = cosine * cosine * (alphaSquared - 1.0) + 1.0;
  return alphaSquared / (PI_$ * spread * spread);
}

void shade_$(Varyings input, inout float3 sum) {
  float4 texel = albedo.Sample(albedoSampler, input.uv);
  Surface_$ surface = { texel.rgb, normalize(input.normal), texel.a };
  float3 toEye = normalize(eye - input.world);
  for (int i = 0; i < min(lightCount, 4); i++) {
    float3 toLight = normalize(lights[i].xyz - input.world);
    float falloff = 1.0 - smoothstep(0.0, RANGE_$, distance(lights[i].xyz, input.world));
    if (falloff <= 0.0) {
      continue;
    }
    float3 reflected = surface.base / PI_$ + 0.04 * highlight_$(surface, normalize(toLight + toEye));
    sum += reflected * lights[i].w * falloff * max(dot(surface.normal, toLight), 0.0);
  }
}
`;

function largeHlsl(length: number): string {
  const header = `[shader("pixel")]\nfloat4 main(Varyings input) : SV_Target`;
  const main = (calls: string): string => `\n${header} {\n  float3 sum = 0;\n${calls}  return float4(sum, 1);\n}\n`;
  return HLSL_HEAD + copies(length, HLSL_PART, "  shade_$(input, sum);\n", main);
}

const WHLSL_PART = `
// A surface under a few point lights, with a GGX highlight.

struct Surface_$ {
  float3 normal;
  float roughness;
}

float highlight_$(Surface_$ surface, float3 halfway) {
  float alphaSquared = pow(surface.roughness, 4.0);
  float cosine = max(dot(surface.normal, halfway), 0.0);
  float spread = cosine * cosine * (alphaSquared - 1.0) + 1.0;
  return alphaSquared / (3.14159265 * spread * spread);
}

void shade_$(float3 world, thread float3* sum) {
  Surface_$ surface;
  surface.normal = normalize(world);
  surface.roughness = 0.5;
  for (int i = 0; i < 4; i++) {
    float3 toLight = normalize(float3(float(i), 1.0, 2.0) - world);
    float facing = dot(surface.normal, toLight);
    if (facing <= 0.0) {
      continue;
    }
    *sum += toLight * highlight_$(surface, normalize(toLight - world)) * facing;
  }
}
`;

function largeWhlsl(length: number): string {
  const header = "fragment float4 main(float3 world : attribute(0)) : SV_Target0";
  const main = (calls: string): string => `\n${header} {\n  float3 sum;\n${calls}  return float4(sum, 1.0);\n}\n`;
  return copies(length, WHLSL_PART, "  shade_$(world, &sum);\n", main);
}

export const GENERATORS: Record<Language, Generator> = {
  wgsl: { extension: ".wgsl", entry: "main_0", generate: largeShader },
  glsl: { extension: ".frag", generate: largeGlsl },
  hlsl: { extension: ".hlsl", generate: largeHlsl },
  whlsl: { extension: ".whlsl", generate: largeWhlsl },
};
