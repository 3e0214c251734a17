// before 0: f32 1 2 3 4 4*0
// after 0: f32 20 2 10 7 6 2 15 9
requires swizzle_assignment;

@group(0) @binding(0) var<storage, read_write> vectors: array<vec4f, 2>;
var<private> calls = 0;

fn next() -> i32 {
  calls++;
  return calls;
}

@compute @workgroup_size(1)
fn main() {
  vectors[0].zx = vec2(10, 20);
  vectors[0].wy += vec2(3, 0);
  var local = vec4f(1, 2, 3, 4);
  local.xz = local.zx;
  local.wzx *= vec3(2, 15, 2);
  vectors[1] = local;
  vectors[next()].wx += vec2(1, 0);
}
