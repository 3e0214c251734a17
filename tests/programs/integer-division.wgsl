// Dividing by zero, or the lowest integer by -1, gives the dividend and no remainder. `%` has the dividend's sign.
// before 1: i32 0 -1 -2147483648 -13 5
// after 0: i32 -13 0 -2147483648 0 -2 -3 3 5 0 -13 -2 -3 0
@group(0) @binding(0) var<storage, read_write> results: array<i32, 13>;
@group(0) @binding(1) var<storage> given: array<i32, 5>;

@compute @workgroup_size(1)
fn main() {
  let zero = given[0];
  let quotients = given[3] / vec2(zero, given[4]);
  var remainders = vec2(given[3], given[2]);
  remainders %= vec2(given[4], given[1]);
  results = array(
    given[3] / zero, given[3] % zero, given[2] / given[1], given[2] % given[1],
    given[3] / given[4], given[3] % 5, -given[3] % -given[4],
    i32(u32(given[4]) / u32(zero)), i32(u32(given[4]) % u32(zero)),
    quotients.x, quotients.y, remainders.x, remainders.y,
  );
}
