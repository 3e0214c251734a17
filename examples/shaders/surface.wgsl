// A textured surface under a few point lights, with a GGX highlight.

const PI = 3.14159265;
const MOST_LIGHTS = 4u;

struct Light {
  position: vec3f,
  range: f32,
  color: vec3f,
}

struct Scene {
  viewProjection: mat4x4f,
  eye: vec3f,
  lightCount: u32,
  lights: array<Light, MOST_LIGHTS>,
}

struct Object {
  roughness: f32,
  model: mat4x4f,
  normalMatrix: mat3x3f,
  cutoff: f32,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(1) @binding(0) var<uniform> object: Object;
@group(1) @binding(1) var albedo: texture_2d<f32>;
@group(1) @binding(2) var albedoSampler: sampler;

struct Varyings {
  @builtin(position) clip: vec4f,
  @location(0) world: vec3f,
  @location(1) normal: vec3f,
  @location(2) uv: vec2f,
}

@vertex
fn place(@location(0) position: vec3f, @location(1) normal: vec3f, @location(2) uv: vec2f) -> Varyings {
  let world = object.model * vec4f(position, 1.0);
  return Varyings(scene.viewProjection * world, world.xyz, object.normalMatrix * normal, uv);
}

fn highlight(normal: vec3f, halfway: vec3f, roughness: f32) -> f32 {
  let alphaSquared = pow(roughness, 4.0);
  let cosine = max(dot(normal, halfway), 0.0);
  let spread = cosine * cosine * (alphaSquared - 1.0) + 1.0;
  return alphaSquared / (PI * spread * spread);
}

@fragment
fn shade(in: Varyings) -> @location(0) vec4f {
  let base = textureSample(albedo, albedoSampler, in.uv);
  if base.a < object.cutoff {
    discard;
  }
  let normal = normalize(in.normal);
  let toEye = normalize(scene.eye - in.world);
  var color = 0.03 * base.rgb;
  for (var i = 0u; i < min(scene.lightCount, MOST_LIGHTS); i++) {
    let light = scene.lights[i];
    let toLight = normalize(light.position - in.world);
    let falloff = 1.0 - smoothstep(0.0, light.range, distance(light.position, in.world));
    let reflected = base.rgb / PI + 0.04 * highlight(normal, normalize(toLight + toEye), object.roughness);
    color += reflected * light.color * falloff * max(dot(normal, toLight), 0.0);
  }
  return vec4f(color, base.a);
}
