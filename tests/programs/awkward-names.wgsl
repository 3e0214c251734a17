// Names that are keywords or builtins elsewhere, that shadow, or that are not ASCII.
// after 0: i32 3 12 7
struct float4 { int: i32, sampler2D: i32 }
@group(0) @binding(0) var<storage, read_write> cbuffer: array<i32, 3>;
var<private> gl_Position = 2;

fn lerp(kernel: i32, in: i32) -> i32 {
  return kernel + in;
}

@compute @workgroup_size(1)
fn main() {
  let device = float4(1, gl_Position);
  let größe = lerp(device.int, device.sampler2D);
  cbuffer[0] = größe;
  {
    let größe = größe * 4;
    cbuffer[1] = größe;
  }
  let min = max(größe, 7);
  cbuffer[2] = min;
}
