// The bit builtins at zero, at -1, and with fields that reach past the word.
// before 1: u32 0 0xffffffff 0xf0000010 28 40
// after 0: u32 32 32 0xffffffff 0xffffffff 0xffffffff 27 0 4 5 0x0800000f
// after 0: u32 15 0xffffffff 0 0xf0000010 0xf0000000 0 0xf0000010
@group(0) @binding(0) var<storage, read_write> results: array<u32, 17>;
@group(0) @binding(1) var<storage> given: array<u32, 5>;

@compute @workgroup_size(1)
fn main() {
  let zero = given[0];
  let ones = given[1];
  let bits = given[2];
  let offset = given[3];
  let many = given[4];
  results = array(
    countLeadingZeros(zero), countTrailingZeros(zero), firstLeadingBit(zero), firstTrailingBit(zero),
    u32(firstLeadingBit(i32(ones))), u32(firstLeadingBit(i32(bits))), u32(countLeadingZeros(i32(bits))),
    countTrailingZeros(bits), countOneBits(bits), reverseBits(bits),
    extractBits(bits, offset, many), u32(extractBits(i32(bits), offset, many)), extractBits(bits, many, many),
    extractBits(bits, zero, many), insertBits(zero, ones, offset, many), insertBits(zero, ones, many, offset),
    insertBits(ones, bits, zero, many),
  );
}
