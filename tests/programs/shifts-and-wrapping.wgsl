// A shift's count is taken modulo 32, and signed arithmetic wraps.
// before 1: i32 33 2147483647 -64 1
// after 0: i32 2 -32 2147483616 -2147483648 0 -2147483648 -2147483648 -2 2147483647 -128
@group(0) @binding(0) var<storage, read_write> results: array<i32, 10>;
@group(0) @binding(1) var<storage> given: array<i32, 4>;

@compute @workgroup_size(1)
fn main() {
  let count = u32(given[0]);
  let highest = given[1];
  let lowest = highest + given[3];
  var shifted = vec2(given[2]);
  shifted <<= vec2(count, count + 32);
  results = array(
    given[3] << count, given[2] >> count, i32(u32(given[2]) >> count),
    lowest, i32(highest + 1 > highest), -lowest, abs(lowest), highest * 2, lowest - 1, shifted.y,
  );
}
