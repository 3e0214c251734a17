// before 1: i32 -200 200 -1 1
// after 0: u32 0x01ffc838 0x01ff7f80 0x01ffc8ff 0xffffff80 0x80 32515 97539 0xff00ff00 0x7f817f81 0xbc003c00 0x7fff8001
@group(0) @binding(0) var<storage, read_write> results: array<u32, 11>;
@group(0) @binding(1) var<storage> given: vec4i;

@compute @workgroup_size(1)
fn main() {
  let clamped = pack4xI8Clamp(given);
  let floats = vec4f(given);
  results = array(
    pack4xI8(given), clamped, pack4xU8Clamp(vec4u(given)), u32(unpack4xI8(clamped).x), unpack4xU8(clamped).x,
    u32(dot4I8Packed(clamped, clamped)), dot4U8Packed(clamped, clamped),
    pack4x8unorm(floats), pack4x8snorm(floats), pack2x16float(floats.wz), pack2x16snorm(floats.xy),
  );
}
