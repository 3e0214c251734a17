// Implicit conversions, outputs that convert, overloads and intrinsics with formulas of their own.
// before 1: f32 -7.5 2
// after 0: f32 -7 1 -1.5 2 3 20 0.5 -1 4 2 255 1
RWStructuredBuffer<float> results : register(u0);
StructuredBuffer<float> given : register(t1);

void halve(inout float value) { value /= 2; }
float which(int value) { return 10; }
float which(float2 value) { return 20; }
float tolerance(half value) { return 0; }
float tolerance(float value) { return 1; }

[numthreads(1, 1, 1)]
void main() {
  int whole = given[0];
  results[0] = whole;
  results[1] = (bool)given[0];
  results[2] = given[0] % given[1];
  int five = 5;
  halve(five);
  results[3] = five;
  float3 spread = given[1];
  results[4] = dot(spread, 0.5);
  results[5] = which(given[1].xx);
  results[6] = frac(given[0]);
  results[7] = sign(given[0]);
  results[8] = countbits(15u << (uint)given[1]);
  results[9] = select(spread > 1, spread, 0).y;
  results[10] = asuint(given[1]) >> 30 ? 255 : 0;
  results[11] = tolerance(given[0]);
}
