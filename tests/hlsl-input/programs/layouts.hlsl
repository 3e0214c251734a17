// DXC's Vulkan layouts, `packoffset`, and buffers of bytes.
// before 1: f32 1 2 3 4 5 0 0 0 6 0 0 0 u32 1 0 0 0
// before 2: f32 0 0 0 0 0 7 0 0
// before 3: f32 8 9 10 11 12 13 14 15
// before 4: u32 16 17 18 19
// after 0: f32 1 4 6 1 7 15 12 18 4 17
RWStructuredBuffer<float> results : register(u0);
cbuffer Packed : register(b1) { float first; float3 rest; float list[2]; bool isOn; };
cbuffer Placed : register(b2) { float late : packoffset(c1.y); };
struct Item { float weight; float3 at; };
StructuredBuffer<Item> items : register(t3);
ByteAddressBuffer bytes : register(t4);
struct Pair { uint a, b; };

[numthreads(1, 1, 1)]
void main() {
  results[0] = first;
  results[1] = rest.z;
  results[2] = list[1];
  results[3] = isOn;
  results[4] = late;
  results[5] = items[1].at.z;
  results[6] = items.Load(1).weight;
  results[7] = bytes.Load<Pair>(4).b;
  uint size;
  bytes.GetDimensions(size);
  results[8] = size / 4;
  results[9] = bytes.Load2(0).y;
}
