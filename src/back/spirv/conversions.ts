import { shapedLike, type Type, U16, U32, U64 } from "../../ir/mod.ts";
import { saturationRange } from "../../semantics/constants/convert.ts";
import { Glsl, Op } from "./vocabulary.ts";
import type { Writer } from "./writer.ts";

/** Changes the scalar type of a scalar, a vector or a matrix, by value. */
export function convert(writer: Writer, value: number, from: Type, to: Type): number {
  if (from === to) return value;
  if (to.kind === "matrix") {
    return byColumn(
      writer,
      to,
      (i) => convert(writer, writer.extract(from.element!, value, i), from.element!, to.element),
    );
  }
  const { constants } = writer;
  const source = from.scalar!;
  const target = to.scalar!;
  if (source.family === "bool") {
    return writer.op(Op.Select, to, value, constants.filled(to, 1), constants.filled(to, 0));
  }
  if (target.family === "bool") {
    return writer.op(
      source.family === "float" ? Op.FUnordNotEqual : Op.INotEqual,
      to,
      value,
      constants.filled(from, 0),
    );
  }
  if (target.family === "float") {
    if (source.family === "float") return writer.op(Op.FConvert, to, value);
    return writer.op(source.family === "sint" ? Op.ConvertSToF : Op.ConvertUToF, to, value);
  }
  if (source.family === "float") {
    if (writer.guarded) {
      const [low, high] = saturationRange(source, target);
      value = writer.glsl(Glsl.NClamp, from, value, constants.filled(from, low), constants.filled(from, high));
    }
    return writer.op(target.family === "sint" ? Op.ConvertFToS : Op.ConvertFToU, to, value);
  }
  if (source.size === target.size) return writer.op(Op.Bitcast, to, value);
  if (source.family === "sint" || target.family === "uint") {
    return writer.op(source.family === "sint" ? Op.SConvert : Op.UConvert, to, value);
  }
  // OpUConvert gives only unsigned integers.
  const unsigned = shapedLike(target.size === 2 ? U16 : target.size === 4 ? U32 : U64, to.count);
  return writer.op(Op.Bitcast, to, writer.op(Op.UConvert, unsigned, value));
}

/** Builds a matrix, since most instructions take none. */
export function byColumn(writer: Writer, matrix: Type, column: (index: number) => number): number {
  const columns: number[] = [];
  while (columns.length < matrix.count) columns.push(column(columns.length));
  return writer.listOp(Op.CompositeConstruct, matrix, columns);
}
