import { BOOL, type BuiltinCall, U32 } from "../../ir/mod.ts";
import type { BuiltinWriter } from "./builtins.ts";
import { convert } from "./conversions.ts";
import { byFamily, forType } from "./operators.ts";
import { Capability, Op, Scope, Semantics } from "./vocabulary.ts";
import type { Writer } from "./writer.ts";

// The builtins through which invocations work together: atomics, barriers and subgroup operations.

function scopeOf(writer: Writer, { args: [pointer] }: BuiltinCall): number {
  return writer.constants.u32(pointer.type.space === "workgroup" ? Scope.Workgroup : Scope.Device);
}

function relaxed(writer: Writer): number {
  return writer.constants.u32(Semantics.Relaxed);
}

export function atomic(signed: Op, unsigned = signed): BuiltinWriter {
  return (writer, call, [pointer, value]) => {
    const op = call.type.family === "sint" ? signed : unsigned;
    return writer.op(op, call.type, pointer, scopeOf(writer, call), relaxed(writer), value);
  };
}

export function atomicStore(writer: Writer, call: BuiltinCall, [pointer, value]: readonly number[]): number {
  writer.code.add(Op.AtomicStore, pointer, scopeOf(writer, call), relaxed(writer), value);
  return 0;
}

export function compareExchange(
  writer: Writer,
  call: BuiltinCall,
  [pointer, expected, value]: readonly number[],
): number {
  const operands = [pointer, scopeOf(writer, call), relaxed(writer), relaxed(writer), value, expected];
  const old = writer.listOp(Op.AtomicCompareExchange, call.args[1].type, operands);
  return writer.op(Op.CompositeConstruct, call.type, old, writer.op(Op.IEqual, BOOL, old, expected));
}

const ORDERED_MEMORY = {
  workgroup: Semantics.WorkgroupMemory,
  storage: Semantics.UniformMemory,
  handle: Semantics.ImageMemory,
};

export function barrier(writer: Writer, space: keyof typeof ORDERED_MEMORY): number {
  if (space !== "workgroup") writer.barriers[space] = true;
  const scope = writer.constants.u32(Scope.Workgroup);
  const semantics = writer.constants.u32(Semantics.AcquireRelease | ORDERED_MEMORY[space]);
  writer.code.add(Op.ControlBarrier, scope, scope, semantics);
  return 0;
}

export function uniformLoad(writer: Writer, { type }: BuiltinCall, [pointer]: readonly number[]): number {
  barrier(writer, "workgroup");
  const value = writer.op(Op.Load, type, pointer);
  barrier(writer, "workgroup");
  return value;
}

function groupOp(writer: Writer, op: Op, capability: Capability, call: BuiltinCall, a?: number, b?: number): number {
  writer.builder.capabilities.add(capability);
  return writer.op(op, call.type, writer.constants.u32(Scope.Subgroup), a, b);
}

/** A second argument names an invocation. It must be unsigned, and a constant must stay one. */
export function group(op: Op, capability: Capability): BuiltinWriter {
  return (writer, call, [value, lane]) => {
    const laneNode = call.args.at(1);
    if (laneNode?.kind === "constant") lane = writer.constants.of(U32, laneNode.value);
    else if (laneNode !== undefined) lane = convert(writer, lane, laneNode.type, U32);
    return groupOp(writer, op, capability, call, value, lane);
  };
}

export const enum Scan {
  Whole,
  Inclusive,
  Exclusive,
}

export function reduce(scan: Scan, float: Op, sint = float, uint = sint): BuiltinWriter {
  const ops = byFamily(float, sint, uint);
  return (writer, call, [value]) =>
    groupOp(writer, forType(ops, call.type), Capability.GroupNonUniformArithmetic, call, scan, value);
}

export function quadSwap(direction: number): BuiltinWriter {
  return (writer, call, [value]) =>
    groupOp(
      writer,
      Op.GroupNonUniformQuadSwap,
      Capability.GroupNonUniformQuad,
      call,
      value,
      writer.constants.u32(direction),
    );
}
