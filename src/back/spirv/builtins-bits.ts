import { type BuiltinCall, type Type, U32, vectorOf } from "../../ir/mod.ts";
import { combineComponents, dot } from "./builtins-math.ts";
import type { BuiltinWriter } from "./builtins.ts";
import { convert } from "./conversions.ts";
import { Glsl, Op } from "./vocabulary.ts";
import type { Writer } from "./writer.ts";

const FOUR_WORDS = vectorOf(U32, 4);

function widthOf(type: Type): number {
  return type.scalar!.size * 8;
}

// The instructions that find a bit give -1 if there is none, which comes out as the width in both counts.

export function countLeadingZeros(writer: Writer, { type }: BuiltinCall, [value]: readonly number[]): number {
  const highest = writer.glsl(Glsl.FindUMsb, type, value);
  return writer.op(Op.ISub, type, writer.constants.filled(type, widthOf(type) - 1), highest);
}

export function countTrailingZeros(writer: Writer, { type }: BuiltinCall, [value]: readonly number[]): number {
  const lowest = writer.glsl(Glsl.FindILsb, type, value);
  return writer.glsl(Glsl.UMin, type, lowest, writer.constants.filled(type, widthOf(type)));
}

/** The last two arguments are an offset and a count, which WGSL cuts to the word and SPIR-V does not. */
export function bitField(signed: Op, unsigned: Op): BuiltinWriter {
  return (writer, call, args) => {
    const { type } = call;
    let [offset, count] = args.slice(-2);
    if (writer.guarded && call.args.slice(-2).some(({ kind }) => kind !== "constant")) {
      const width = writer.constants.u32(widthOf(type));
      offset = writer.glsl(Glsl.UMin, U32, offset, width);
      count = writer.glsl(Glsl.UMin, U32, count, writer.op(Op.ISub, U32, width, offset));
    }
    return writer.listOp(type.scalar!.family === "sint" ? signed : unsigned, type, [
      ...args.slice(0, -2),
      offset,
      count,
    ]);
  };
}

export function packBytes(bounds?: readonly [clamp: Glsl, low: number, high: number]): BuiltinWriter {
  return (writer, call, [value]) => {
    const { constants } = writer;
    const { type } = call.args[0];
    if (bounds !== undefined) {
      value = writer.glsl(bounds[0], type, value, constants.filled(type, bounds[1]), constants.filled(type, bounds[2]));
    }
    const bytes = writer.op(Op.BitwiseAnd, FOUR_WORDS, value, constants.filled(type, 0xff));
    const placed = writer.op(Op.ShiftLeftLogical, FOUR_WORDS, bytes, constants.of(FOUR_WORDS, [0, 8, 16, 24]));
    return combineComponents(writer, Op.BitwiseOr, FOUR_WORDS, placed);
  };
}

export function unpackBytes(writer: Writer, { type }: BuiltinCall, [word]: readonly number[]): number {
  return bytesOf(writer, type, word);
}

export function dotPacked(writer: Writer, { type }: BuiltinCall, [left, right]: readonly number[]): number {
  const vector = vectorOf(type.scalar!, 4);
  return dot(writer, vector, bytesOf(writer, vector, left), bytesOf(writer, vector, right));
}

/** Each byte is moved to the top and back, which extends its sign if it has one. */
function bytesOf(writer: Writer, vector: Type, word: number): number {
  const { constants } = writer;
  const copies = writer.splat(vector, convert(writer, word, U32, vector.scalar!));
  const raised = writer.op(Op.ShiftLeftLogical, vector, copies, constants.of(FOUR_WORDS, [24, 16, 8, 0]));
  const shift = vector.scalar!.family === "sint" ? Op.ShiftRightArithmetic : Op.ShiftRightLogical;
  return writer.op(shift, vector, raised, constants.filled(FOUR_WORDS, 24));
}
