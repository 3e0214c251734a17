// One direction of a Gaussian blur. Each workgroup reads its row of texels into shared memory once.

struct Blur {
  direction: vec2i,
  sigma: f32,
}

const WIDTH = 64;
const RADIUS = 8;

@group(0) @binding(0) var<uniform> blur: Blur;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var result: texture_storage_2d<rgba8unorm, write>;

var<workgroup> row: array<vec4f, WIDTH + 2 * RADIUS>;

fn texelAt(along: i32, across: i32) -> vec2i {
  return blur.direction * along + blur.direction.yx * across;
}

@compute @workgroup_size(WIDTH)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let first = i32(group.x) * WIDTH;
  let last = vec2i(textureDimensions(source)) - 1;
  for (var i = i32(lane); i < WIDTH + 2 * RADIUS; i += WIDTH) {
    row[i] = textureLoad(source, clamp(texelAt(first + i - RADIUS, i32(group.y)), vec2i(), last), 0);
  }
  workgroupBarrier();

  var sum = vec4f();
  var total = 0.0;
  for (var offset = -RADIUS; offset <= RADIUS; offset++) {
    let weight = exp(-f32(offset * offset) / (2.0 * blur.sigma * blur.sigma));
    sum += weight * row[i32(lane) + RADIUS + offset];
    total += weight;
  }
  textureStore(result, texelAt(first + i32(lane), i32(group.y)), sum / total);
}
