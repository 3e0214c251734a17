// Floats of 16 bits, which WGSL must enable.
// before 1: f16 1.5 2048
// after 0: f32 3 2048
RWStructuredBuffer<float> results : register(u0);
StructuredBuffer<float16_t2> given : register(t1);

[numthreads(1, 1, 1)]
void main() {
  results[0] = given[0].x * 2;
  results[1] = given[0].y;
}
