// Node 20 has neither `Math.f16round` nor `Float16Array`.

export const F16_MAX = 65504;

export function roundToEven(x: number): number {
  const rounded = Math.round(x);
  return rounded - x === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded;
}

const float64 = new DataView(new ArrayBuffer(8));

/** The `e` for which `2 ** e <= |x| < 2 ** (e + 1)`, for a finite `x` other than zero. */
export function binaryExponent(x: number): number {
  float64.setFloat64(0, x);
  const biased = float64.getUint16(0) >> 4 & 0x7ff;
  return biased === 0 ? binaryExponent(x * 2 ** 64) - 64 : biased - 1023;
}

/** The nearest f16, or an infinity. */
export function roundToF16(x: number): number {
  if (x === 0 || !Number.isFinite(x)) return x;
  const step = 2 ** (Math.max(binaryExponent(x), -14) - 10);
  const rounded = roundToEven(x / step) * step;
  return Math.abs(rounded) > F16_MAX ? x * Infinity : rounded;
}

/** The bits of a finite f16. */
export function f16ToBits(x: number): number {
  const sign = x < 0 || Object.is(x, -0) ? 0x8000 : 0;
  if (x === 0) return sign;
  const exponent = Math.max(binaryExponent(x), -14);
  return sign | ((exponent + 14) << 10) + Math.abs(x) * 2 ** (10 - exponent);
}

export function f16FromBits(bits: number): number {
  const [exponent, fraction] = [bits >> 10 & 0x1f, bits & 0x3ff];
  const sign = bits & 0x8000 ? -1 : 1;
  if (exponent === 0x1f) return fraction === 0 ? sign * Infinity : NaN;
  return sign * (exponent === 0 ? fraction * 2 ** -24 : (fraction + 0x400) * 2 ** (exponent - 25));
}
