// `f16` in buffers, with its own strides, and beside a neighbour that must stay.
// before 0: f16 8*9
// before 1: f16 1 2 3 4 5 6 7 8
// after 0: f16 4 6 0.5 9 7 8 13 9
enable f16;

struct Results { sums: vec3h, kept: f16, column: vec2h, last: f16 }
struct Given { matrix: mat2x2h, vector: vec4h }
@group(0) @binding(0) var<storage, read_write> results: Results;
@group(0) @binding(1) var<uniform> given: Given;

@compute @workgroup_size(1)
fn main() {
  results.sums = vec3(given.matrix * vec2h(1), 1 / given.matrix[0].y);
  results.column = bitcast<vec2h>(bitcast<vec2u>(given.vector).y);
  results.last = f16(i32(given.vector.x) + 8);
}
