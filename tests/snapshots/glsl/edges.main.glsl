#version 310 es
precision highp float;
precision highp int;

const int steps = 3;

layout(local_size_x = 1) in;

layout(std430, binding = 0) buffer results_block {
  int results[4];
};

int counter = 0;

layout(std140, binding = 0) uniform settings_block {
  vec2 turnColumn0, turnColumn1;
  int divisor;
  uint pad, pad_1, pad_2;
  uint shift;
} settings;

int divide_i32(int a, int b) {
  int divisor = b == 0 || (a == (-2147483647 - 1) && b == -1) ? 1 : b;
  return a / divisor;
}

bool is_endless(inout uvec2 passes) {
  passes.x = passes.x + 1u;
  passes.y += uint(passes.x == 0u);
  return passes.y == 0xffffffffu;
}

float remainder_f32(float a, float b) {
  return a - b * trunc(a / b);
}

int next() {
  counter++;
  return counter;
}

void main() {
  int value = counter;
  results[0] = value - next();
  int result = next();
  results[min(uint(result), 3u)] = divide_i32(results[1], settings.divisor) + (counter << (settings.shift & 31u));
  int float_1 = 0;
  uvec2 passes = uvec2(0u);
  for (;;) {
    if (is_endless(passes)) {
      break;
    }
    do {
      switch (float_1) {
        case 0:
        case 2: {
          continue;
        }
        default: {
          results[3] += int(clamp(remainder_f32((mat2(settings.turnColumn0, settings.turnColumn1) * vec2(1.0, 2.0)).y, 2.0), -2147483600.0, 2147483500.0));
          break;
        }
      }
    } while (false);
    float_1++;
    if (float_1 > steps) {
      break;
    }
  }
}
