// Bounds that are out of order: an integer `clamp` gives the upper one, and `smoothstep` falls.
// before 1: i32 5 9 2
// after 0: i32 2 2 5 f32 0.84375 0.15625 1
struct Results { integers: array<i32, 3>, floats: array<f32, 3> }
@group(0) @binding(0) var<storage, read_write> results: Results;
@group(0) @binding(1) var<storage> given: array<i32, 3>;

@compute @workgroup_size(1)
fn main() {
  let x = given[0];
  results.integers = array(
    clamp(x, given[1], given[2]), i32(clamp(u32(x), u32(given[1]), u32(given[2]))), clamp(x, given[2], given[1]),
  );
  results.floats = array(smoothstep(8.0, 4.0, f32(x)), smoothstep(f32(x - 1), 8.0, f32(x)), saturate(f32(x)));
}
