/// From 0 for an old, orange star to 1 for a young, blue one.
fn starlight(heat: f32) -> vec3f {
  let warm = mix(vec3f(1.0, 0.5, 0.2), vec3f(1.0, 0.85, 0.7), saturate(heat * 2));
  return mix(warm, vec3f(0.25, 0.45, 1.0), saturate(heat * 2 - 1));
}

const NEBULA = vec3f(1.0, 0.16, 0.36);
const SPACE = vec3f(0.001, 0.0015, 0.005);

/// Fits any amount of light into what a screen can show.
fn develop(light: vec3f) -> vec3f {
  return pow(1 - exp(-light), vec3f(1 / 2.2));
}
