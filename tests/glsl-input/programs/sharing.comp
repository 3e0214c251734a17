#version 310 es
// Atomics on plain variables, shared memory, barriers and counters.
// before 0: u32 0 0 5 0 0
// after 0: u32 28 7 9 1 12
// before 1: u32 0 10
// after 1: u32 0 18
// workgroups: 2
layout(local_size_x = 4) in;
struct Totals { uint sum; int most; };
layout(std430, binding = 0) buffer Out { Totals totals; uint slot; uint swaps; uint reduced; };
layout(binding = 1, offset = 4) uniform atomic_uint visits;
shared uint partial;

void main() {
  uint id = gl_GlobalInvocationID.x;
  atomicAdd(totals.sum, id);
  atomicMax(totals.most, int(id));
  if (atomicCompSwap(slot, 5u, 9u) == 5u) atomicAdd(swaps, 1u);
  atomicCounterIncrement(visits);
  if (gl_LocalInvocationIndex == 0u) partial = 0u;
  memoryBarrierShared();
  if (gl_WorkGroupID.x < 2u) barrier();
  atomicAdd(partial, gl_LocalInvocationIndex);
  barrier();
  if (gl_LocalInvocationIndex == 0u) atomicAdd(reduced, partial);
}
