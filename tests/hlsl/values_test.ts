import assert from "node:assert/strict";
import { DXC } from "../support/dxc.ts";
import { testWith } from "../support/tools.ts";
import { listings } from "./support.ts";

// DXIL cannot be run here. But DXC folds these expressions, whose operands are variables to us, so its listing shows
// the values that it gives our code.

const DECLARATIONS = `
  struct Padded { a: f32, b: vec3f, m: mat2x3f, list: array<vec4i, 2> }
  @group(0) @binding(0) var<storage, read_write> results: array<i32, 64>;
  @group(0) @binding(1) var<uniform> unused: Padded;
  const TABLE = array(Padded(1, vec3(2), mat2x3(3, 4, 5, 6, 7, 8), array(vec4(9), vec4(10))), Padded());
  fn pair(x: i32) -> array<i32, 2> { return array(x, x + 1); }
  fn bump(p: ptr<function, i32>) -> bool { *p += 1; return true; }`;

const VARIABLES = `
  _ = &unused;
  var zero = 0; var one = 1; var highest = 2147483647; var lowest = -2147483648; var far = 31u; var half = 0.5;
  var yes = true; var m = mat2x3f(1, 2, 3, 4, 5, 6); var count = 0;`;

const EXPECTED: Record<string, number> = {
  "(1 << far) >> far": -1,
  "select(0, 2147483647, yes) + 1": -2147483648,
  "(select(0, 1, yes) << far) >> far": -1,
  "i32(highest + one > highest)": 0,
  "abs(lowest)": -2147483648,
  "-lowest": -2147483648,
  "lowest / -one": -2147483648,
  "-7 % (one + 2)": -1,
  "7 / zero": 7,
  "i32((half - 6) % 2 * 10)": -15,
  "i32(half * 1e20)": 2147483520,
  "i32(u32(-half * 8))": 0,
  "i32(!yes | (yes & yes))": 1,
  "i32((m * vec2(1, 10)).y)": 52,
  "i32((vec3(1, 10, 100) * m).y)": 654,
  "i32((m * mat2x2(1, 10, 100, 1000))[1].x)": 4100,
  "i32(transpose(m)[2].x)": 3,
  "i32(Padded(half, vec3(half), m, array(vec4(one), vec4(zero))).m[1].x)": 4,
  "i32(TABLE[zero].m[one].y)": 7,
  "TABLE[zero].list[one].w + TABLE[one].list[one].w": 10,
  "pair(highest)[one + 5]": -2147483648,
  "firstLeadingBit(-one - 8)": 3,
  "i32(firstLeadingBit(far))": 4,
  "countLeadingZeros(zero) + firstTrailingBit(zero)": 31,
  "extractBits(lowest, far, far)": -1,
  "frexp(half * 24).exp": 4,
  "i32(frexp(half * -24).fract * 100)": -75,
  "i32(round(half) + round(half + 1))": 2,
  "i32(!yes && bump(&count)) + i32(yes && bump(&count)) + 10 * count": 11,
};

testWith(DXC, "hlsl: DXC gives edge cases the values that WGSL does", async () => {
  const expressions = Object.keys(EXPECTED);
  const stores = expressions.map((expression, i) => `results[${i}] = ${expression};`).join("\n");
  const [listing] = await listings([
    `${DECLARATIONS} @compute @workgroup_size(1) fn main() { ${VARIABLES} ${stores} }`,
  ]);
  const stored = listing.matchAll(/bufferStore\.i32\(i32 69, \S+ %\d+, i32 (\d+), i32 undef, i32 (\S+),/g);
  const values = Array.from(stored, ([, offset, value]) => [expressions[Number(offset) / 4], Number(value)]);
  assert.deepEqual(Object.fromEntries(values), EXPECTED);
});
