// Floats saturate when they become integers. `%` truncates, and `round` takes ties to the even side.
// before 1: f32 3e38 -3e38 -1.75 -7.5 2.5
// after 0: i32 2147483520 -2147483648 -1 u32 4294967040 0 0 f32 -1.5 1.5 2 -8 1 1
struct Results { signed: array<i32, 3>, unsigned: array<u32, 3>, floats: array<f32, 6> }
@group(0) @binding(0) var<storage, read_write> results: Results;
@group(0) @binding(1) var<storage> given: array<f32, 5>;

@compute @workgroup_size(1)
fn main() {
  let unsigned = vec3u(vec3(given[0], given[1], given[2]));
  results.signed = array(i32(given[0]), i32(given[1]), i32(given[2]));
  results.unsigned = array(unsigned.x, unsigned.y, unsigned.z);
  results.floats = array(
    given[3] % 2, -given[3] % -2, round(given[4]), round(given[3]), f32(bool(given[2])), -sign(given[2]),
  );
}
