import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import * as fc from "fast-check";
import { check, compile, reflect } from "../../mod.ts";
import wgsl from "../../scripts/fuzz/languages/wgsl.ts";
import { mutate, pick, seededRandom } from "../../scripts/fuzz/mutate.ts";
import { floatText } from "../../src/back/text/numbers.ts";
import { F32 } from "../../src/ir/mod.ts";
import { f16FromBits, f16ToBits, roundToF16 } from "../../src/semantics/constants/float16.ts";
import { PROGRAMS } from "../programs/mod.ts";
import { tintError } from "../support/dawn.ts";
import { testWith } from "../support/tools.ts";

const SEEDED = { seed: 1, numRuns: 300 };

Deno.test("abstract integers are exact 64-bit arithmetic that refuses overflow", () => {
  const OPERATORS = {
    "+": (a, b) => a + b,
    "-": (a, b) => a - b,
    "*": (a, b) => a * b,
    "/": (a, b) => a / b,
    "%": (a, b) => a % b,
    "^": (a, b) => a ^ b,
  };
  const operand = fc.oneof(...[8n, 33n, 54n, 63n].map((bits) => fc.bigInt(1n - 2n ** bits, 2n ** bits - 1n))).filter((
    x,
  ) => x !== 0n);
  fc.assert(
    fc.property(operand, fc.constantFrom(...Object.keys(OPERATORS)), operand, (a, operator, b) => {
      const exact = OPERATORS[operator](a, b);
      const fits = BigInt.asIntN(64, exact) === exact;
      const assertion = fits ? `const_assert c == ${exact / 2n} * 2 + ${exact % 2n};` : "";
      return check(`const c = (${a}) ${operator} (${b}); ${assertion}`).ok === fits;
    }),
    SEEDED,
  );
});

Deno.test("f16 rounding agrees with the runtime's, and every f16 survives its bits", () => {
  fc.assert(
    fc.property(fc.double({ min: -70000, max: 70000 }), (x) => Object.is(roundToF16(x), Math.f16round(x))),
    SEEDED,
  );
  const halves = new Float16Array(Uint16Array.from({ length: 0x7c00 }, (_, bits) => bits).buffer);
  halves.forEach((half, bits) => assert.deepEqual([f16FromBits(bits), f16ToBits(-half)], [half, bits | 0x8000]));
});

Deno.test("a printed f32 reads back as the same bits", () => {
  const edges = fc.constantFrom(0x7f7fffff, 1, 0x00800000, 0x80000000, 0x4b800000);
  fc.assert(
    fc.property(fc.oneof(edges, fc.nat(0x7f7fffff)), (bits) => {
      const value = Buffer.from(Uint32Array.of(bits).buffer).readFloatLE();
      return check(`const_assert bitcast<u32>(f32(${floatText(value, F32)})) == ${bits};`).ok;
    }),
    SEEDED,
  );
});

Deno.test("members are aligned, in order, and fill their struct with their padding", () => {
  const leaf = fc.constantFrom("f32", "f16", "vec2u", "vec3f", "vec3h", "mat2x3f", "mat3x2h", "atomic<u32>");
  const type = fc.oneof(leaf, fc.tuple(leaf, fc.integer({ min: 1, max: 5 })).map(([of, n]) => `array<${of}, ${n}>`));
  const member = fc.tuple(fc.constantFrom("", "", "@align(64)", "@size(300)"), type);
  fc.assert(
    fc.property(fc.array(member, { minLength: 1 }), (list) => {
      const text = list.map(([attribute, type], i) => `${attribute} m${i}: ${type}`).join(", ");
      const [{ size, align, members }] = reflect(`enable f16; struct S { ${text} }`).reflection.structs;
      members.forEach((member, i) => {
        const gap = (members[i + 1]?.offset ?? size) - member.offset - member.size;
        assert(member.offset % member.align === 0 && align % member.align === 0);
        assert(gap >= 0 && gap < (members[i + 1]?.align ?? align) && member.padding >= gap);
      });
    }),
    SEEDED,
  );
});

testWith({}, "mutants get Tint's verdict, and the valid ones print as WGSL that is valid too", async () => {
  const random = seededRandom(1);
  for (let i = 0; i < 1500; i++) {
    const source = mutate(random, pick(random, PROGRAMS).source, wgsl.vocabulary);
    const { ok, code, diagnostics } = compile(source, { target: "wgsl", minify: i % 2 === 0 });
    assert(diagnostics.every(({ code }) => code !== "internal"), source);
    assert.equal(await tintError(source) === undefined, ok, source);
    if (ok) assert.equal(await tintError(code), undefined, source);
  }
});
