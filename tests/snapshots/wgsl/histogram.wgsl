struct Sample {
  position: vec3f,
  weight: u32,
}

struct Samples {
  scale: f32,
  items: array<Sample>,
}

const BINS = 16u;

@group(0) @binding(0) var<storage> samples: Samples;
@group(0) @binding(1) var<storage, read_write> totals: array<atomic<u32>, 16>;
var<workgroup> bins: array<atomic<u32>, 16>;

fn advance(cursor: ptr<function, u32>) -> u32 {
  *cursor += BINS;
  return *cursor;
}

@compute @workgroup_size(BINS)
fn count(@builtin(local_invocation_index) lane: u32) {
  var cursor = lane;
  while cursor < arrayLength(&samples.items) {
    let item = samples.items[cursor];
    atomicAdd(&bins[u32(length(item.position) * samples.scale) % BINS], item.weight);
    advance(&cursor);
  }
  workgroupBarrier();
  atomicAdd(&totals[lane], atomicLoad(&bins[lane]));
}
