import type { Scalar, ScalarType } from "../../ir/mod.ts";
import { f16ToBits } from "./float16.ts";

const bytes = new DataView(new ArrayBuffer(8));

/** The word or the two words that hold the bits of a number, low word first. */
export function literalOf({ family, size }: ScalarType, value: Scalar): number | readonly number[] {
  if (size === 8) {
    if (family === "float") bytes.setFloat64(0, value as number);
    else bytes.setBigInt64(0, BigInt(value));
    return [bytes.getInt32(4), bytes.getInt32(0)];
  }
  if (family !== "float") return value as number;
  if (size === 2) return f16ToBits(value as number);
  bytes.setFloat32(0, value as number);
  return bytes.getInt32(0);
}
