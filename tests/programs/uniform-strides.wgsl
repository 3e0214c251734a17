// Arrays and structs in a uniform need not fill rows of 16 bytes.
// before 1: u32 0 1 2 3 4 5 6 7 8 9 10 11
// after 0: u32 2 4 5 9 3 10
requires uniform_buffer_standard_layout;

struct Small { value: u32 }
struct Tight { first: u32, words: array<u32, 3>, small: Small, next: u32, pairs: array<vec2u, 3> }
@group(0) @binding(0) var<storage, read_write> results: array<u32, 6>;
@group(0) @binding(1) var<uniform> tight: Tight;

@compute @workgroup_size(1)
fn main() {
  let one = tight.words[0];
  let whole = tight;
  results = array(tight.words[one], tight.small.value, tight.next, tight.pairs[one].y, whole.words[2], whole.pairs[2].x);
}
