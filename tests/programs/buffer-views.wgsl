// Views give the same bytes several types, keep their padding, and know their length through calls.
// before 1: u32 1 2 3 4 5 6 7 8
// after 0: u32 2 3*pad 5 6 7 pad f32 1.5 u32 32 16 6 2 12
requires buffer_view;

struct Padded { first: u32, vector: vec3u }
@group(0) @binding(0) var<storage, read_write> bytes: buffer;
@group(0) @binding(1) var<uniform> given: buffer<32>;
var<workgroup> scratch: buffer<16>;

fn shortened(whole: ptr<uniform, buffer<16>>) -> u32 {
  return bufferLength(whole);
}

fn count(words: ptr<storage, array<u32>, read_write>) -> u32 {
  return arrayLength(words);
}

@compute @workgroup_size(1)
fn main() {
  let one = *bufferView<u32>(&given, 0);
  *bufferView<Padded>(&bytes, 0) = *bufferView<Padded>(&given, 0);
  bufferView<Padded>(&bytes, 0).first += one;
  *bufferView<u32>(&scratch, 4 * one) = 0x3fc00000;
  *bufferView<f32>(&bytes, 32) = bufferView<vec2f>(&scratch, 0).y;

  let words = bufferView<array<u32>>(&bytes, 32 * one);
  words[1] = bufferLength(&given);
  words[2] = shortened(&given);
  words[3] = count(words);
  words[4] = count(bufferArrayView<array<u32>>(&bytes, 4, 8 * one + 3));
  words[5] = 4;
  words[4 + one] *= 3;
}
