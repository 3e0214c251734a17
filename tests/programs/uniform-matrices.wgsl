// The columns of a two-row matrix are 8 bytes apart in a uniform too, however it is reached.
// before 1: f32 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 u32 1 3*0
// after 0: f32 2 5 6 11 13 18 3 15 19
struct Sprite { placement: mat3x2f, depth: f32, shear: mat2x2f }
struct Scene { sprite: Sprite, turns: array<mat2x2f, 2>, one: u32 }
@group(0) @binding(0) var<storage, read_write> results: array<f32, 9>;
@group(0) @binding(1) var<uniform> scene: Scene;

fn corner(matrix: ptr<uniform, mat2x2f>) -> f32 {
  return (*matrix)[1].y;
}

@compute @workgroup_size(1)
fn main() {
  let one = scene.one;
  let whole = scene;
  let sprite = &scene.sprite;
  results = array(
    sprite.placement[one].x, sprite.placement[2][one], sprite.depth, whole.sprite.shear[1].y,
    whole.turns[0][0].y, scene.turns[one][one].x, (sprite.placement * vec3(0, 1, 0)).y,
    corner(&scene.turns[0]), corner(&scene.turns[one]),
  );
}
