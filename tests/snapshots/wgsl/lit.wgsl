struct Scene {
  view_projection: mat4x4f,
  model: mat4x4f,
  to_light: vec3f,
  ambient: f32,
}

struct Varyings {
  @builtin(position) position: vec4f,
  @location(0) normal: vec3f,
  @location(1) uv: vec2f,
}

const CUTOFF = 0.5;

@group(0) @binding(0) var<uniform> scene: Scene;
@group(1) @binding(0) var albedo: texture_2d<f32>;
@group(1) @binding(1) var smoothly: sampler;

@vertex
fn place(@location(0) position: vec3f, @location(1) normal: vec3f, @location(2) uv: vec2f) -> Varyings {
  let world = scene.model * vec4f(position, 1.0);
  return Varyings(scene.view_projection * world, (scene.model * vec4f(normal, 0.0)).xyz, uv);
}

fn lambert(normal: vec3f) -> f32 {
  return mix(saturate(dot(normal, scene.to_light)), 1.0, scene.ambient);
}

@fragment
fn shade(in: Varyings, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
  let color = textureSample(albedo, smoothly, in.uv);
  if color.w < CUTOFF {
    discard;
  }
  let normal = normalize(select(-in.normal, in.normal, is_front));
  return vec4f(color.xyz * lambert(normal), color.w);
}
