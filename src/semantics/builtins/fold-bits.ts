import { F32 } from "../../ir/mod.ts";
import type { Vector } from "../constants/algebra.ts";
import { arithmeticOf } from "../constants/arithmetic.ts";
import { f16FromBits, f16ToBits } from "../constants/float16.ts";
import type { Folder } from "./builtin.ts";
import { clamp, each, quantizeToF16 } from "./fold-math.ts";

const bitsOf = (x: number): string => (x >>> 0).toString(2).padStart(32, "0");
const lowBits = (count: number): number => 2 ** count - 1;

export const countLeadingZeros: Folder = each(Math.clz32);
export const countOneBits: Folder = each((x) => bitsOf(x).replaceAll("0", "").length);
export const countTrailingZeros: Folder = each((x) => 31 - bitsOf(x).lastIndexOf("1"));
export const firstLeadingBit: Folder = each((x) => 31 - Math.clz32(x < 0 ? ~x : x));
export const firstTrailingBit: Folder = each((x) => 31 - Math.clz32(x & -x));
export const reverseBits: Folder = each((x) => parseInt([...bitsOf(x)].reverse().join(""), 2));

function field(word: number, offset: number, count: number, signed: boolean): number {
  if (count === 0) return 0;
  const top = word << 32 - offset - count;
  return signed ? top >> 32 - count : top >>> 32 - count;
}

export const extractBits: Folder = (args, math) =>
  each((x, offset, count) => field(x, offset, count, math.type.family === "sint"))(args, math);

export const insertBits: Folder = each((x, bits, offset, count) => {
  const mask = lowBits(count) << offset;
  return x & ~mask | bits << offset & mask;
});

function fields(word: number, count: number, signed: boolean): number[] {
  return Array.from({ length: count }, (_, i) => field(word, i * 32 / count, 32 / count, signed));
}

/** Packs the low bits of each encoded component into one word, the first component lowest. */
export function pack(encode: (x: number) => number): Folder {
  return ([value]) => {
    const width = 32 / (value as Vector).length;
    return (value as Vector).reduce((word, x, i) => word | (encode(x) & lowBits(width)) << i * width, 0) >>> 0;
  };
}

export function packNormalized(low: number, scale: number): Folder {
  return pack((x) => Math.floor(0.5 + scale * clamp(x, low, 1)));
}

export function unpackIntegers(signed: boolean): Folder {
  return ([word]) => fields(word as number, 4, signed);
}

export function unpackNormalized(count: number, signed: boolean): Folder {
  const scale = lowBits(32 / count - Number(signed));
  return ([word]) => fields(word as number, count, signed).map((x) => Math.fround(Math.max(x / scale, -1)));
}

export const packHalves: Folder = pack((x) => f16ToBits(quantizeToF16(x)));

export const unpackHalves: Folder = ([word]) =>
  fields(word as number, 2, false).map((bits) => arithmeticOf(F32).fit(f16FromBits(bits)));

export function dotPacked(signed: boolean): Folder {
  return (args) => {
    const [a, b] = args.map((word) => fields(word as number, 4, signed));
    return a.reduce((sum, x, i) => sum + x * b[i], 0);
  };
}
