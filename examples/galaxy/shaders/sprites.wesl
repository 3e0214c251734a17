import package::lib::scene::{scene, Sprite};

const CORNERS = 4;

struct Glow {
  @builtin(position) position: vec4f,
  @location(0) offset: vec2f,
  @location(1) color: vec3f,
}

fn project(sprite: Sprite, offset: vec2f) -> Glow {
  let seen = scene.view * sprite.position;
  let position = (seen.xy + offset * sprite.radius) * scene.aspect;
  return Glow(vec4f(position, 0, 1 + seen.z * 0.2), offset, sprite.color);
}

@vertex
fn point(sprite: Sprite) -> Glow {
  return project(sprite, vec2f());
}

@vertex
fn cloud(@builtin(vertex_index) corner: u32, sprite: Sprite) -> Glow {
  return project(sprite, vec2f(vec2u(corner % 2, corner / 2)) * 2 - 1);
}

@fragment
fn shine(glow: Glow) -> @location(0) vec4f {
  let falloff = saturate(1 - dot(glow.offset, glow.offset));
  return vec4f(glow.color * falloff * falloff * falloff, 1);
}
