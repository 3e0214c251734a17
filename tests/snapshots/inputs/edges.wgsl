// Where WGSL promises more than C does: order of evaluation, loop shapes, guards and layout.

struct Settings {
  turn: mat2x2f,
  divisor: i32,
  @align(16) shift: u32,
}

@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(1) var<storage, read_write> results: array<i32, 4>;
var<private> counter: i32;

override steps = 3;

fn next() -> i32 {
  counter++;
  return counter;
}

@compute @workgroup_size(1)
fn main() {
  results[0] = counter - next();
  results[next()] = results[1] / settings.divisor + (counter << settings.shift);

  var float = 0;
  loop {
    switch float {
      case 0, 2: {
        continue;
      }
      default: {
        results[3] += i32((settings.turn * vec2(1, 2)).y % 2);
      }
    }
    continuing {
      float++;
      break if float > steps;
    }
  }
}
