// Arrays of arrays of matrices start at zero.
// before 0: u32 1 2
// after 0: f32 0 0

@group(0) @binding(0) var<storage, read_write> words: array<u32, 2>;
var<private> kept: array<array<mat2x2f, 3>, 1>;

@compute @workgroup_size(1)
fn main() {
  var local: array<array<mat2x2f, 3>, 1>;
  words = array(bitcast<u32>(local[0][words[0]][0].x), bitcast<u32>(kept[0][words[1]][1].y));
}
