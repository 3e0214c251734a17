// The largest finite numbers survive being written as literals.
// after 0: u32 0x7f7fffff 0xff7fffff 0x7f000000 0x00800000
// after 1: u32 0xfbff7bff 0x04007800
enable f16;

@group(0) @binding(0) var<storage, read_write> floats: array<f32, 4>;
@group(0) @binding(1) var<storage, read_write> halves: array<f16, 4>;

@compute @workgroup_size(1)
fn main() {
  floats = array(0x1.fffffep127, -0x1.fffffep127, 0x1p127, 0x1p-126);
  halves = array(65504, -65504, 32768, 0x1p-14);
}
