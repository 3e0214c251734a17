#version 310 es
// Builtins that the IR lacks, on values that are not constant.
// before 1: f32 -5.5 2 u32 0xffffffff 2
// after 0: f32 0.5 -0.5 -5 0.5 2   -2 1 1.5 -0.5   -11 -1 -5.5
// after 0: u32 1 1 3 1 1 0xfffffffe 0xffffffff 0xfffffffe 31 1 32 15 2 1
layout(local_size_x = 1) in;
layout(std430, binding = 1) readonly buffer In { float x; float y; uint big; uint two; };
layout(std430, binding = 0) buffer Out { float f[12]; uint u[14]; };

void main() {
  f[0] = mod(x, y);
  f[1] = modf(x, f[2]);
  int exponent;
  f[3] = frexp(y, exponent);
  f[4] = float(exponent);
  mat2 inverted = inverse(mat2(y - 1.0, y, 3, 4));
  for (int i = 0; i < 4; i++) f[5 + i] = inverted[i / 2][i % 2];
  f[9] = outerProduct(vec2(x, 1), vec3(1, y, 3))[1].x;
  f[10] = normalize(x);
  f[11] = mix(vec2(y), vec2(x), bvec2(y > x, false)).x;
  u[0] = uaddCarry(big, two, u[1]);
  u[2] = usubBorrow(two, big, u[3]);
  umulExtended(big, two, u[4], u[5]);
  int high, low;
  imulExtended(int(big), int(two), high, low);
  u[6] = uint(high);
  u[7] = uint(low);
  u[8] = uint(findMSB(big));
  u[9] = uint(findLSB(two));
  u[10] = uint(bitCount(big));
  u[11] = bitfieldExtract(big, 4, int(two) * 2);
  u[12] = uint(isnan(uintBitsToFloat(big))) + uint(isinf(1.0 / 0.0));
  u[13] = uint(all(not(lessThan(vec2(y), vec2(x)))));
}
