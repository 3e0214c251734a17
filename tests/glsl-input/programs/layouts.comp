#version 310 es
// std140 and std430, row-major matrices and booleans.
// before 1: f32 1 0 0 0 2 0 0 0   1 2 3 0 4 5 6 0   u32 7 f32 0 0 0   8 9 0 0 10 11 0 0
// after 0: f32 3 6 1 10   1 2 3 4 5 6   u32 1 pad f32 7 8 9 pad
layout(local_size_x = 1) in;
layout(std140, binding = 1) uniform In {
  float weights[2];
  layout(row_major) mat3x2 rows;
  bool flag;
  mat2 small;
} given;
layout(std430, binding = 0) buffer Out {
  vec4 picked;
  float copied[6];
  bool flag;
  vec3 tail[];
};

void main() {
  picked = vec4(given.weights[0] + given.weights[1], given.rows[2].y, given.flag, given.small[1][0]);
  mat2x3 turned = transpose(given.rows);
  for (int i = 0; i < 6; i++) copied[i] = turned[i / 3][i % 3];
  flag = given.flag;
  tail[tail.length() - 1] = vec3(7, given.small[0]);
}
