// One struct is changed atomically in one buffer, and only read from two others.
// before 0: u32 1 2
// before 1: u32 10 20
// before 2: u32 100 200 0 0
// after 0: u32 111 225
struct Cell { uint count; uint offset; };
RWStructuredBuffer<Cell> cells : register(u0);
StructuredBuffer<Cell> earlier : register(t1);
cbuffer Start : register(b2) { Cell start; };

[numthreads(1, 1, 1)]
void main() {
  Cell old = earlier[0];
  InterlockedAdd(cells[0].count, old.count + start.count);
  cells[0].offset += old.offset + start.offset + 0b11;
}
