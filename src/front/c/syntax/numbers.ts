import type { Scalar } from "../../../ir/mod.ts";

/** A number as C spells it. Each language says what its suffixes mean and how large it may be. */
export interface NumberText {
  /** An integer is a `bigint` only outside the safe range. */
  readonly value: Scalar;
  readonly isFloat: boolean;
  readonly isDecimal: boolean;
  readonly suffix: string;
}

const FLOAT = /^((?:\d+\.\d*|\.\d+)(?:e[+-]?\d+)?|\d+e[+-]?\d+)([a-z]*)$/i;
const INTEGER = /^(?:(0x[\da-f]+|0b[01]+)|0([0-7]+)|(0|[1-9]\d*))([a-z]*)$/i;
/** Far past 64 bits. Reading a `bigint` takes more than linear time. */
const MOST_DIGITS = 1024;

export function readNumber(text: string, hasBinary = false): NumberText | undefined {
  const float = FLOAT.exec(text);
  if (float !== null) return { value: Number(float[1]), isFloat: true, isDecimal: true, suffix: float[2] };
  const integer = text.length > MOST_DIGITS ? null : INTEGER.exec(text);
  if (integer === null || !hasBinary && /^0b/i.test(text)) return undefined;
  const [, prefixed, octal, decimal, suffix] = integer;
  const digits = prefixed ?? decimal ?? `0o${octal}`;
  const value = Number.isSafeInteger(Number(digits)) ? Number(digits) : BigInt(digits);
  return { value, isFloat: false, isDecimal: decimal !== undefined, suffix };
}
