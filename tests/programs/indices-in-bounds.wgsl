// An index that is out of bounds reads and writes within its own array, and nothing around it.
// before 0: u32 1 7 7 2 7 7
// before 1: i32 1000000 -1
// after 0: u32 1 7 7 2 7 7
// after 2: u32 8*1
struct Fenced { left: u32, items: array<u32, 2>, right: u32, rest: array<u32> }
@group(0) @binding(0) var<storage, read_write> fenced: Fenced;
@group(0) @binding(1) var<storage> given: array<i32, 2>;
@group(0) @binding(2) var<storage, read_write> results: array<u32, 8>;
var<workgroup> team: array<u32, 2>;
const TABLE = array(7u, 7u, 7u);

fn isInside(value: u32) -> u32 {
  return u32(value == 7 || value == 0);
}

@compute @workgroup_size(1)
fn main() {
  let far = given[0];
  let negative = given[1];
  fenced.items[far] = 7;
  fenced.items[negative] = 7;
  fenced.rest[negative] = 7;
  fenced.rest[far] = 7;
  team[far] = 7;
  var local = array(7u, 7u);
  let columns = mat2x2f(7, 7, 7, 7);
  results = array(
    isInside(fenced.items[far]), isInside(fenced.rest[negative]), isInside(fenced.rest[2]), isInside(team[negative]),
    isInside(local[far]), isInside(TABLE[negative]), isInside(vec3(7u)[far]), isInside(u32(columns[far][negative])),
  );
}
