import { ABSTRACT_FLOAT, type ScalarType } from "../../ir/mod.ts";
import { F32_MAX } from "../../semantics/constants/arithmetic.ts";

/** The shortest decimal that reads back as the same finite float. It has a point or an exponent, and no suffix. */
export function floatText(value: number, type: ScalarType): string {
  if (Object.is(value, -0)) return "-0.0";
  const isWhole = Number.isInteger(value) && Math.abs(value) < 1e7;
  if (isWhole && Math.abs(value) < 1e5) return `${value | 0}.0`;
  return (isWhole || type === ABSTRACT_FLOAT ? undefined : fewDecimals(value)) ?? anyFloatText(value, type, isWhole);
}

/** Most literals have a few decimals. Putting those together from integers is much faster than printing a float. */
function fewDecimals(value: number): string | undefined {
  const size = Math.abs(value);
  for (let scale = 10; scale <= 1e6 && size < 1e3; scale *= 10) {
    const digits = Math.round(value * scale);
    if (Math.fround(digits / scale) !== value) continue;
    const fraction = String(scale + Math.abs(digits) % scale | 0).slice(1);
    return `${value < 0 ? "-" : ""}${size | 0}.${fraction}`;
  }
}

function anyFloatText(value: number, type: ScalarType, isWhole: boolean): string {
  const text = String(isWhole || type === ABSTRACT_FLOAT ? value : shortest(value));
  if (text.includes(".") || text.includes("e")) return text;
  return text.endsWith("00000") ? Number(text).toExponential() : `${text}.0`;
}

/** An f16 is written as the f32 that it equals, since compilers round a shorter decimal to f16 in different ways. */
function shortest(value: number): number {
  // Most literals have a few decimals, and trying those is much faster than `toPrecision`.
  for (let scale = 10; scale <= 1e12 && Math.abs(value) < 1e5; scale *= 10) {
    const rounded = Math.round(value * scale) / scale;
    if (Math.fround(rounded) === value) return rounded;
  }
  // Six digits of an f32 always survive, so a shorter decimal that fits shows up here with trailing zeros.
  for (let digits = Math.abs(value) < 1e-37 ? 1 : 6;; digits++) {
    const rounded = Number(value.toPrecision(digits));
    // WGSL refuses a literal above the largest float, even one that would round to it.
    if (Math.fround(rounded) === value && Math.abs(rounded) <= F32_MAX) return rounded;
  }
}

/** Masks and hash constants read better in hexadecimal. */
export function integerText(value: number | bigint): string {
  const isBits = value > 0xff_ffff && Number(value) % 1000 !== 0;
  return isBits ? `0x${value.toString(16)}` : String(value);
}
