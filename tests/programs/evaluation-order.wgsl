// Operands go from left to right, the target of an assignment comes first and once, and `&&` and `||` skip.
// after 0: i32 -1 345 6 7 0 18 9 11 15
@group(0) @binding(0) var<storage, read_write> results: array<i32, 9>;
var<private> ticks = 0;

fn tick() -> i32 {
  ticks++;
  return ticks;
}

fn digits(a: i32, b: i32, c: i32) -> i32 {
  return a * 100 + b * 10 + c;
}

fn spoil(value: ptr<function, i32>) -> i32 {
  *value = 100;
  return 1;
}

@compute @workgroup_size(1)
fn main() {
  results[0] = tick() - tick();
  results[1] = digits(tick(), tick(), tick());
  results[2] = ticks + tick() - 5;
  var cells = array(0, 10);
  results[tick() - 4] = tick() - 1;
  cells[tick() - 8] += ticks - 1;
  results[4] = cells[0];
  results[5] = cells[1];
  if (ticks < 0 && tick() > 0) || ticks > 0 || tick() > 0 {
    results[6] = ticks;
  }
  var spoiled = 10;
  spoiled += spoil(&spoiled);
  results[7] = spoiled;
  results[8] = select(tick(), tick(), tick() < 0) + ticks - 7;
}
