// Every variable starts at zero: a local each time it is declared, and workgroup memory in each workgroup.
// workgroups: 4
// before 0: u32 4*0
// after 0: u32 4*18
struct Mixed { count: atomic<u32>, cells: array<array<u32, 5>, 7>, flag: bool }
@group(0) @binding(0) var<storage, read_write> totals: array<atomic<u32>, 4>;
var<workgroup> mixed: Mixed;
var<workgroup> single: vec2u;
var<private> own: array<u32, 3>;

@compute @workgroup_size(3, 2)
fn main(@builtin(workgroup_id) group: vec3u) {
  var sum = atomicLoad(&mixed.count) + u32(mixed.flag) + single.y + own[2];
  for (var i = 0u; i < 35; i++) {
    sum += mixed.cells[i / 5][i % 5];
  }
  for (var i = 0; i < 3; i++) {
    var fresh: array<u32, 2>;
    fresh[1]++;
    sum += fresh[1];
  }
  atomicAdd(&totals[group.x], sum);

  workgroupBarrier();
  atomicStore(&mixed.count, 100);
  for (var i = 0u; i < 35; i++) {
    mixed.cells[i / 5][i % 5] = 100;
  }
  mixed.flag = true;
  single.y = 100;
  own[2] = 100;
}
