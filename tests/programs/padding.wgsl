// Storing a struct, an array or a matrix leaves its padding alone.
// after 0: f32 1 3*pad 2 3 4 5 6 3*pad 7 8 9 pad 10 11 12 pad 13 14 15 pad 16 17 18 pad 19 3*pad
struct Inner { first: f32, direction: vec3f, packed: f32, @size(8) wide: f32 }
struct Outer { inner: Inner, points: array<vec3f, 2>, basis: mat2x3f, @align(16) last: f32 }
@group(0) @binding(0) var<storage, read_write> outer: Outer;

@compute @workgroup_size(1)
fn main() {
  let points = array(vec3f(7, 8, 9), vec3f(10, 11, 12));
  outer = Outer(Inner(1, vec3(2, 3, 4), 5, 6), points, mat2x3f(13, 14, 15, 16, 17, 18), 19);
}
