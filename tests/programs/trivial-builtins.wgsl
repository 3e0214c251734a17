// Builtins that give back their argument for some types, and constants whose bits are stored as another type.
// before 1: u32 0xffffffff 1
// after 0: u32 0xffffffff 1 1 0 i32 -3 4
struct Results { magnitude: u32, every: u32, some: u32, none: u32, pair: vec2i }
@group(0) @binding(0) var<storage, read_write> results: Results;
@group(0) @binding(1) var<storage> given: array<u32, 2>;

@compute @workgroup_size(1)
fn main() {
  results.magnitude = abs(given[0]);
  results.every = u32(all(given[1] == 1));
  results.some = u32(any(given[1] == 1));
  results.none = u32(any(given[1] == 0));
  let pair = vec2(-3, 4);
  results.pair = pair;
}
