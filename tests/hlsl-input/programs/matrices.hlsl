// Both orders in memory, products, element access and matrices that no target has.
// before 1: f32 1 2 0 0 3 4 0 0 1 2 0 0 3 4 0 0
// after 0: f32 3 2 7 10 5 11 4 16 2 3 9 -2 12 1
RWStructuredBuffer<float> results : register(u0);
cbuffer Matrices : register(b1) {
  column_major float2x2 byColumn;
  row_major float2x2 byRow;
};

[numthreads(1, 1, 1)]
void main() {
  results[0] = byColumn[0][1];
  results[1] = byRow[0][1];
  float2 left = mul(float2(1, 2), byRow), right = mul(byRow, float2(1, 2));
  results[2] = left.x;
  results[3] = left.y;
  results[4] = right.x;
  results[5] = right.y;
  float2x2 squares = byRow * byRow;
  results[6] = squares._m01;
  results[7] = squares._22;
  float2x2 swapped = byRow;
  swapped._m00_m01 = swapped._m01_m10;
  results[8] = swapped[0].x;
  results[9] = swapped[0].y;
  int2x3 whole = { 1, 2, 3, 4, 5, 6 };
  results[10] = (whole + 3)[1][2];
  results[11] = determinant(byRow);
  results[12] = mul(transpose(whole), int2(2, 1)).z;
  results[13] = ((float1x1)byColumn)._11;
}
