// `continue` inside `switch` still runs `continuing`, `break` there leaves only the switch, and counters may wrap.
// after 0: u32 5 2013 8 3 4
@group(0) @binding(0) var<storage, read_write> results: array<u32, 5>;

fn firstAbove(limit: u32) -> u32 {
  var value = 1u;
  loop {
    if value > limit {
      return value;
    }
    value *= 2;
  }
}

@compute @workgroup_size(1)
fn main() {
  var passes = 0u;
  var trace = 0u;
  loop {
    let step = 1u;
    switch passes {
      case 0, 2: {
        trace += 1000;
        continue;
      }
      case 1: {
        if trace > 0 {
          break;
        }
        trace += 100;
      }
      default: {
        trace += 5;
      }
    }
    trace++;
    continuing {
      passes += step;
      break if passes == 5;
    }
  }
  results[0] = passes;
  results[1] = trace;
  results[2] = firstAbove(passes);

  results[3] = 0;
  for (var i = 0xfffffffeu; i != 1; i++) {
    results[3]++;
  }
  results[4] = 0;
  while firstAbove(results[4]) < 8 {
    results[4]++;
  }
}
