#version 310 es
// Assignments within expressions, out and inout, fall-through and short circuits.
// after 0: i32 7 2 21 12 111 110 100 3 5 9 4
layout(local_size_x = 1) in;
layout(std430, binding = 0) buffer Out { int results[]; };
int calls = 0;

int next() { return ++calls; }
void swap(inout int a, inout int b) { int t = a; a = b; b = t; }
void both(out int a, out int b) { a = 1; b = 2; }

int cascade(int start) {
  int sum = 0;
  switch (start) {
    case 0: sum += 1;
    default: sum += 10;
    case 2: sum += 100; break;
    case 3: sum = -1;
  }
  return sum;
}

void main() {
  int x = 1;
  results[0] = x + (x = 3) + x++;
  int same;
  both(same, same);
  results[1] = same;
  ivec2 pair = ivec2(1, 2);
  swap(pair.x, pair.y);
  results[2] = pair.x * 10 + pair.y;
  results[3] = next() * 10 + next();
  for (int i = 0; i < 3; i++) results[4 + i] = cascade(i);
  if (calls > 5 && (calls = 9) > 0 || next() > 0) results[7] = calls;
  int i = 0;
  do { if (i == 2) continue; } while (++i < 5);
  results[8] = i;
  int items[3] = int[](4, 5, 6);
  i = 0;
  items[i++] += i > 0 ? 5 : (items[1] = 0);
  results[9] = items[0];
  results[10] = (items == int[](9, 5, 6) ? x : 0);
}
