#version 300 es
precision highp float;
precision highp int;

struct Varyings {
  vec4 position;
  vec3 normal;
  vec2 uv;
};

layout(std140) uniform vs_scene_block {
  mat4 view_projection;
  mat4 model;
  vec3 to_light;
  float ambient;
} scene;

layout(location = 0) in vec3 in_position;
layout(location = 1) in vec3 in_normal;
layout(location = 2) in vec2 in_uv;
out vec3 varying_0;
out vec2 varying_1;

Varyings place(vec3 position, vec3 normal, vec2 uv) {
  vec4 world = scene.model * vec4(position, 1.0);
  return Varyings(scene.view_projection * world, (scene.model * vec4(normal, 0.0)).xyz, uv);
}

void main() {
  Varyings result = place(in_position, in_normal, in_uv);
  gl_Position = result.position;
  gl_Position.yz = vec2(-gl_Position.y, 2.0 * gl_Position.z - gl_Position.w);
  gl_PointSize = 1.0;
  varying_0 = result.normal;
  varying_1 = result.uv;
}
