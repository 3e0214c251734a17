import { ABSTRACT_FLOAT, ABSTRACT_INT, F16, F32, I32, type Scalar, type ScalarType, U32 } from "../../../ir/mod.ts";
import { ldexp } from "../../../semantics/builtins/fold-math.ts";
import { fitAbstractInt, FoldFailure, refuse } from "../../../semantics/constants/arithmetic.ts";
import { convertScalar } from "../../../semantics/constants/convert.ts";
import type { Parser } from "./parser.ts";
import type { Literal } from "./tree.ts";

/** Up to this many digits make an exact double, and so does a power of ten that they are divided by. */
const EXACT_DIGITS = 15;
const POWERS_OF_TEN = Array.from({ length: EXACT_DIGITS + 1 }, (_, n) => Number(`1e${n}`));

export function literal(start: number, end: number, type: ScalarType, value: Scalar): Literal {
  return { kind: "literal", start, end, type, value };
}

export function parseNumber(parser: Parser): Literal {
  const { start } = parser;
  parser.advance();
  const { end } = parser;
  try {
    const { bytes } = parser.tokens;
    return plainNumber(bytes, start, end) ?? plainHexInteger(bytes, start, end) ??
      anyNumber(parser.tokens.text.slice(start, end), start, end);
  } catch (thrown) {
    if (thrown instanceof FoldFailure) parser.reporter.fail("invalid-literal", { start, end }, thrown.message);
    throw thrown;
  }
}

/** Reads the short decimal forms that nearly all literals have, such as `12`, `3u` and `0.5`. */
function plainNumber(bytes: Uint8Array, start: number, end: number): Literal | undefined {
  if (end - start > EXACT_DIGITS) return undefined;
  let digits = 0;
  let point = -1;
  let at = start;
  for (; at < end; at++) {
    const byte = bytes[at];
    if (byte >= 0x30 && byte <= 0x39) digits = digits * 10 + byte - 0x30;
    else if (byte === 0x2e && point < 0) point = at;
    else break;
  }
  const suffix = at === end ? 0 : at === end - 1 ? bytes[at] : -1;
  if (point >= 0) {
    const value = digits / POWERS_OF_TEN[at - point - 1];
    if (suffix === 0) return literal(start, end, ABSTRACT_FLOAT, value);
    return suffix === 0x66 ? literal(start, end, F32, Math.fround(value)) : undefined;
  }
  if (bytes[start] === 0x30 && at - start > 1 || digits > 0x7fff_ffff) return undefined;
  if (suffix === 0) return literal(start, end, ABSTRACT_INT, digits);
  if (suffix === 0x66) return literal(start, end, F32, Math.fround(digits));
  return suffix === 0x75 || suffix === 0x69 ? literal(start, end, suffix === 0x75 ? U32 : I32, digits) : undefined;
}

/** Reads the likes of `0xff` and `0xffff0000u`. */
function plainHexInteger(bytes: Uint8Array, start: number, end: number): Literal | undefined {
  const isUnsigned = bytes[end - 1] === 0x75;
  const count = end - Number(isUnsigned) - start - 2;
  if (bytes[start] !== 0x30 || bytes[start + 1] !== 0x78 || count < 1 || count > 8) return undefined;
  let value = 0;
  for (let at = start + 2; at < start + 2 + count; at++) {
    const byte = bytes[at];
    const letter = byte | 0x20;
    if (byte >= 0x30 && byte <= 0x39) value = value * 16 + byte - 0x30;
    else if (letter >= 0x61 && letter <= 0x66) value = value * 16 + letter - 0x57;
    else return undefined;
  }
  return literal(start, end, isUnsigned ? U32 : ABSTRACT_INT, value);
}

const SUFFIXES: Readonly<Record<string, ScalarType>> = { i: I32, u: U32, f: F32, h: F16 };
const INTEGER = /^(0|[1-9]\d*|0[xX][\da-fA-F]+)([iu]?)$/;
const DECIMAL_FLOAT = /^((?:\d+\.\d*|\.\d+)(?:[eE][+-]?\d+)?|\d+[eE][+-]?\d+|0|[1-9]\d*)([fh]?)$/;
const HEX_FLOAT = /^0[xX](?=\.?[\da-fA-F])([\da-fA-F]*)(?:\.([\da-fA-F]*))?(?:[pP]([+-]?\d+)([fh]?))?$/;

function anyNumber(text: string, start: number, end: number): Literal {
  let match = INTEGER.exec(text);
  if (match !== null) {
    const rough = Number(match[1]);
    if (rough > 2 ** 64) refuse("this integer does not fit in 64 bits");
    const type = SUFFIXES[match[2]] ?? ABSTRACT_INT;
    const exact = Number.isSafeInteger(rough) ? rough : fitAbstractInt(BigInt(match[1]));
    return literal(start, end, type, convertScalar(exact, ABSTRACT_INT, type));
  }
  if ((match = DECIMAL_FLOAT.exec(text)) !== null) {
    const type = SUFFIXES[match[2]] ?? ABSTRACT_FLOAT;
    return literal(start, end, type, convertScalar(Number(match[1]), ABSTRACT_FLOAT, type));
  }
  if ((match = HEX_FLOAT.exec(text)) === null) {
    refuse(
      /^0\d+[iufh]?$/.test(text) ? "a number without a point cannot start with a zero" : "this is not a valid number",
    );
  }
  const [, whole, fraction = "", exponent = "0", suffix = ""] = match;
  const type = SUFFIXES[suffix] ?? ABSTRACT_FLOAT;
  const significant = (whole + fraction).replace(/^0+/, "");
  const kept = significant.slice(0, 16);
  const scale = Number(exponent) + 4 * (significant.length - kept.length - fraction.length);
  const exact = ldexp(Number(`0x0${kept}`), scale);
  const value = convertScalar(exact, ABSTRACT_FLOAT, type);
  if (value !== exact) refuse(`this hexadecimal number cannot be represented exactly as ${type.name}`);
  return literal(start, end, type, value);
}
