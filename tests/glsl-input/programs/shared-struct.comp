#version 310 es
// One struct is changed atomically in one buffer, and only read from two others.
// before 0: u32 1 2
// before 1: u32 10 20
// before 2: u32 100 200 0 0
// after 0: u32 111 2
layout(local_size_x = 1) in;
struct Cell { uint count; uint offset; };
layout(std430, binding = 0) buffer Cells { Cell cell; };
layout(std430, binding = 1) readonly buffer Earlier { Cell earlier; };
layout(std140, binding = 2) uniform Start { Cell start; };

void main() {
  Cell old = earlier;
  atomicAdd(cell.count, old.count + start.count);
}
