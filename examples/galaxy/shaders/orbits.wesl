// Each star follows an ellipse, and each larger ellipse is turned a little further. Arms appear where they crowd.
import package::lib::{color, scene::{scene, Sprite}};

const FLATTENING = 0.7;
/// So many sprites are clouds, and come first. The rest are points.
const CLOUDS = 1500;

/// How far the outermost ellipse is turned, in radians.
override winding = 6.0;

struct Star {
  orbit: f32,
  phase: f32,
  height: f32,
  /// From 0 to 1. It decides size and brightness.
  lot: f32,
}

@group(0) @binding(1) var<storage> stars: array<Star>;
@group(0) @binding(2) var<storage, read_write> sprites: array<Sprite>;

@compute @workgroup_size(64)
fn advance(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= arrayLength(&stars) { return; }
  let star = stars[id.x];
  let angle = star.phase - scene.seconds * 0.05 / (star.orbit + 0.15);
  let flattening = mix(1, FLATTENING, smoothstep(0, 0.2, star.orbit));
  let tilt = star.orbit * winding + (fract(star.lot * 31) - fract(star.lot * 57)) * 0.4;
  let turn = vec2f(cos(tilt), sin(tilt));
  let place = mat2x2f(turn, vec2f(-turn.y, turn.x)) * vec2f(cos(angle), sin(angle) * flattening) * star.orbit;
  // Young stars shine where the ellipses crowd.
  let in_arm = pow(0.5 - 0.5 * sin(2 * angle), 6) * smoothstep(0.1, 0.3, star.orbit);
  let in_core = exp(-12 * star.orbit);

  var sprite = Sprite(vec3f(place, star.height), 0, color::starlight(star.orbit + fract(star.lot * 97) * 0.6));
  if id.x < CLOUDS {
    sprite.radius = 0.05 + 0.05 * star.lot + 0.2 * star.orbit;
    sprite.color = color::starlight(star.orbit * 2.2) * (0.03 + 0.17 * in_arm + 0.3 * in_core) * exp(-2 * star.orbit);
  } else {
    sprite.color *= 0.025 + 0.9 * pow(star.lot, 80) + 0.2 * in_arm;
  }
  @if(NEBULAE)
  if id.x < CLOUDS / 5 {
    sprite.radius = 0.01 + 0.025 * star.lot;
    sprite.color = color::NEBULA * in_arm * 0.7;
  }
  sprites[id.x] = sprite;
}
