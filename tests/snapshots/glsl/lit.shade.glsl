#version 300 es
precision highp float;
precision highp int;

struct Varyings {
  vec4 position;
  vec3 normal;
  vec2 uv;
};

const float CUTOFF = 0.5;

layout(std140) uniform scene_block {
  mat4 view_projection;
  mat4 model;
  vec3 to_light;
  float ambient;
} scene;

uniform highp sampler2D albedo;
in vec3 varying_0;
in vec2 varying_1;
layout(location = 0) out vec4 out_result;

float lambert(vec3 normal) {
  return mix(clamp(dot(normal, scene.to_light), 0.0, 1.0), 1.0, scene.ambient);
}

vec4 shade(Varyings in_1, bool is_front) {
  vec4 color = texture(albedo, in_1.uv);
  if (color.w < CUTOFF) {
    discard;
  }
  vec3 normal = normalize(is_front ? in_1.normal : -in_1.normal);
  return vec4(color.xyz * lambert(normal), color.w);
}

void main() {
  vec4 result = shade(Varyings(gl_FragCoord, varying_0, varying_1), gl_FrontFacing);
  out_result = result;
}
