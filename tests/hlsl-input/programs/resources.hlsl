// Resources in parameters, results, locals and structs, and atomics on plain variables.
// before 0: u32 5*0
// before 1: u32 10 20
// before 2: u32 30 40
// after 0: u32 40 120 160 6 3
RWStructuredBuffer<uint> results : register(u0);
StructuredBuffer<uint> small : register(t1);
StructuredBuffer<uint> large : register(t2);
groupshared uint total;

struct Reader {
  StructuredBuffer<uint> source;
  uint read(uint i) { return source[i]; }
};
static const Reader gathered = { large };

StructuredBuffer<uint> same(StructuredBuffer<uint> given) { return given; }
void add(RWStructuredBuffer<uint> into, uint at, uint amount) { InterlockedAdd(into[at], amount); }

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
  if (lane == 0) total = 0;
  GroupMemoryBarrierWithGroupSync();
  StructuredBuffer<uint> local = same(small);
  add(results, 0, local[0]);
  local = large;
  add(results, 1, local[0]);
  add(results, 2, gathered.read(1));
  InterlockedAdd(total, lane);
  InterlockedMax(results[4], lane);
  GroupMemoryBarrierWithGroupSync();
  if (lane == 0) results[3] = total;
}
