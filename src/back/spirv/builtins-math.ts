import { BOOL, type BuiltinCall, componentsOf, type Expression, shapedLike, type Type } from "../../ir/mod.ts";
import type { BuiltinWriter } from "./builtins.ts";
import { byFamily, forType } from "./operators.ts";
import { Glsl, Op } from "./vocabulary.ts";
import type { Writer } from "./writer.ts";

// The logical and numeric builtins that are not simply one instruction.

export function vote(op: Op): BuiltinWriter {
  return (writer, call, [flags]) => call.args[0].type === BOOL ? flags : writer.op(op, BOOL, flags);
}

export function select(writer: Writer, call: BuiltinCall, args: readonly number[]): number {
  const condition = call.args[2].type === BOOL ? writer.splat(shapedLike(BOOL, call.type.count), args[2]) : args[2];
  return writer.op(Op.Select, call.type, condition, args[1], args[0]);
}

export function abs(writer: Writer, { type }: BuiltinCall, args: readonly number[]): number {
  const { family } = type.scalar!;
  return family === "uint" ? args[0] : writer.glsl(family === "sint" ? Glsl.SAbs : Glsl.FAbs, type, args[0]);
}

export function mix(writer: Writer, call: BuiltinCall, args: readonly number[]): number {
  const weight = call.args[2].type === call.type ? args[2] : writer.splat(call.type, args[2]);
  return writer.glsl(Glsl.FMix, call.type, args[0], args[1], weight);
}

/** `clamp` and `smoothstep` are undefined in SPIR-V, unlike in WGSL, if their bounds are out of order. */
function mayBeOutOfOrder(writer: Writer, low: Expression, high: Expression): boolean {
  if (!writer.guarded) return false;
  if (low.kind !== "constant" || high.kind !== "constant") return true;
  const highs = componentsOf(high.value);
  return componentsOf(low.value).some((value, i) => value > highs[i]);
}

const CLAMP = byFamily(Glsl.FClamp, Glsl.SClamp, Glsl.UClamp);
const MIN = byFamily(Glsl.FMin, Glsl.SMin, Glsl.UMin);
const MAX = byFamily(Glsl.FMax, Glsl.SMax, Glsl.UMax);

export function clamp(writer: Writer, call: BuiltinCall, args: readonly number[]): number {
  const { type } = call;
  if (!mayBeOutOfOrder(writer, call.args[1], call.args[2])) {
    return writer.glsl(forType(CLAMP, type), type, args[0], args[1], args[2]);
  }
  return writer.glsl(forType(MIN, type), type, writer.glsl(forType(MAX, type), type, args[0], args[1]), args[2]);
}

export function saturate(writer: Writer, type: Type, value: number): number {
  return writer.glsl(Glsl.FClamp, type, value, writer.constants.filled(type, 0), writer.constants.filled(type, 1));
}

export function smoothstep(writer: Writer, call: BuiltinCall, [low, high, x]: readonly number[]): number {
  const { type } = call;
  if (!mayBeOutOfOrder(writer, call.args[0], call.args[1])) return writer.glsl(Glsl.SmoothStep, type, low, high, x);
  const ratio = writer.op(Op.FDiv, type, writer.op(Op.FSub, type, x, low), writer.op(Op.FSub, type, high, low));
  const t = saturate(writer, type, ratio);
  const slope = writer.op(Op.FSub, type, writer.constants.filled(type, 3), writer.op(Op.FAdd, type, t, t));
  return writer.op(Op.FMul, type, writer.op(Op.FMul, type, t, t), slope);
}

export function dot(writer: Writer, vector: Type, left: number, right: number): number {
  if (vector.scalar!.family === "float") return writer.op(Op.Dot, vector.scalar!, left, right);
  return combineComponents(writer, Op.IAdd, vector, writer.op(Op.IMul, vector, left, right));
}

export function combineComponents(writer: Writer, op: Op, vector: Type, value: number): number {
  const scalar = vector.scalar!;
  let result = writer.extract(scalar, value, 0);
  for (let i = 1; i < vector.count; i++) result = writer.op(op, scalar, result, writer.extract(scalar, value, i));
  return result;
}
