// A vec3 with a neighbour in its last four bytes, and one that is all of its buffer, reached in every way.
// before 0: f32 1 2 3 4  5 6 7 pad
// after 0: f32 33 6 22 4  5 9 7 pad
// before 1: f32 10 20 30
// after 1: f32 20 40 60
// after 2: f32 2 4 6 9  0 0 3 0

struct Pair { tight: vec3f, next: f32, loose: vec3f }

@group(0) @binding(0) var<storage, read_write> pair: Pair;
@group(0) @binding(1) var<storage, read_write> alone: vec3f;
@group(0) @binding(2) var<storage, read_write> out: array<vec4f, 2>;
var<workgroup> together: Pair;

fn double(v: ptr<function, vec3f>) { *v *= 2; }
fn double_stored(v: ptr<storage, vec3f, read_write>) { *v += *v; }

@compute @workgroup_size(1)
fn main(@builtin(local_invocation_index) zero: u32) {
  var copy = pair;
  double(&copy.tight);
  copy.next = 9;
  out[0] = vec4(copy.tight, copy.next);

  pair.tight += alone;
  pair.tight = vec3(pair.tight.zx, pair.tight.y);
  let tight = &pair.tight;
  tight[zero + 1] -= 5;
  pair.loose[zero + 1] += 3;
  double_stored(&alone);

  together.tight.z = 3;
  out[1] = vec4(workgroupUniformLoad(&together.tight), together.next);
}
