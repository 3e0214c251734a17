// Scalars of 16 and 64 bits.
// before 1: u32 0x80000001
// after 0: u32 3 0x80000000 1 0xfffe 1
RWStructuredBuffer<uint> results : register(u0);
StructuredBuffer<uint> given : register(t1);

[numthreads(1, 1, 1)]
void main() {
  uint64_t wide = (uint64_t)given[0] * 3;
  results[0] = wide & 0xff;
  results[1] = wide & 0xffffff00;
  results[2] = wide >> 32;
  uint16_t narrow = given[0];
  narrow -= 3;
  results[3] = narrow;
  results[4] = (double)given[0] - 2147483648.0L;
}
