#version 310 es
precision highp float;
precision highp int;

struct Sample {
  vec3 position;
  uint weight;
};

const uint BINS = 16u;

layout(local_size_x = 16) in;

layout(std430, binding = 0) readonly buffer samples_block {
  float scale;
  Sample items[];
} samples;

layout(std430, binding = 1) buffer totals_block {
  uint totals[16];
};

shared uint bins[16];

bool is_endless(inout uvec2 passes) {
  passes.x = passes.x + 1u;
  passes.y += uint(passes.x == 0u);
  return passes.y == 0xffffffffu;
}

uint advance(inout uint cursor) {
  cursor += BINS;
  return cursor;
}

void main() {
  uint lane = gl_LocalInvocationIndex;
  if (lane < 16u) {
    atomicExchange(bins[min(lane, 15u)], 0u);
  }
  barrier();
  uint cursor = lane;
  uvec2 passes = uvec2(0u);
  while (cursor < uint(samples.items.length())) {
    if (is_endless(passes)) {
      break;
    }
    Sample item = samples.items[min(cursor, uint(samples.items.length()) - 1u)];
    atomicAdd(bins[uint(clamp(length(item.position) * samples.scale, 0.0, 4294967000.0)) % BINS], item.weight);
    advance(cursor);
  }
  barrier();
  atomicAdd(totals[min(lane, 15u)], atomicOr(bins[min(lane, 15u)], 0u));
}
