// workgroups: 2
// before 0: u32 0 0 0xff i32 0 0 u32 5 2*0
// after 0: u32 16 0xff 0 i32 -3 4 u32 9 5 0
struct Counters {
  sum: atomic<u32>, set_bits: atomic<u32>, cleared: atomic<u32>, lowest: atomic<i32>, highest: atomic<i32>,
  swapped: atomic<u32>, seen: u32, missed: u32,
}
@group(0) @binding(0) var<storage, read_write> counters: Counters;
var<workgroup> arrived: atomic<u32>;

@compute @workgroup_size(4)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  atomicAdd(&arrived, 3);
  atomicSub(&arrived, 1);
  workgroupBarrier();
  if lane == 0 {
    atomicAdd(&counters.sum, atomicLoad(&arrived));
  }
  atomicOr(&counters.set_bits, 1u << id.x);
  atomicAnd(&counters.cleared, ~(1u << id.x));
  atomicMin(&counters.lowest, i32(id.x) - 3);
  atomicMax(&counters.highest, i32(id.x) - 3);
  if id.x == 0 {
    counters.missed = u32(atomicCompareExchangeWeak(&counters.swapped, 6, 1).exchanged);
    loop {
      let result = atomicCompareExchangeWeak(&counters.swapped, 5, 9);
      counters.seen = result.old_value;
      if result.exchanged {
        break;
      }
    }
  }
}
