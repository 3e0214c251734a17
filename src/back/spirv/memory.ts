import * as ir from "../../ir/mod.ts";
import { type AddressSpace, type Expression, Trait, type Type, U32 } from "../../ir/mod.ts";
import { changeForm, storeInBuffer } from "./aggregates.ts";
import { isRelaxed } from "./builder.ts";
import { pickComponents, writeExpression } from "./expressions.ts";
import { applyBinary } from "./operators.ts";
import { isAggregate, isLaidOut } from "./types.ts";
import { Decoration, Glsl, Op, StorageClass } from "./vocabulary.ts";
import type { Writer } from "./writer.ts";

/** Whether a variable's contents lie inside a block of their own. A struct with a runtime-sized array is its block. */
export function isWrapped({ space, element }: Type): boolean {
  return isLaidOut(space) && !(element!.kind === "struct" && element!.traits & Trait.RuntimeSized);
}

/** Evaluates a reference or a pointer, with one access chain for all of its steps. */
export function pointerTo(writer: Writer, view: Expression): number {
  const mark = writer.stack.length;
  const base = pushSteps(writer, view);
  if (writer.stack.length === mark) return base;
  const pointer = writer.stackOp(Op.AccessChain, writer.types.of(view.type), mark, base);
  if (writer.divergent !== undefined && ir.rootOf(view).binding?.array) writer.markDivergent(pointer);
  return pointer;
}

/** Puts the index of each step on the stack, and gives the pointer that they start from. */
function pushSteps(writer: Writer, node: Expression): number {
  let base: number;
  switch (node.kind) {
    case "member":
      base = pushSteps(writer, node.operand);
      writer.stack.push(writer.constants.u32(node.selector.index));
      return base;
    case "swizzle":
      base = pushSteps(writer, node.operand);
      writer.stack.push(writer.constants.u32(node.selector[0]));
      return base;
    case "index":
      base = pushSteps(writer, node.operand);
      writer.stack.push(guardedIndex(writer, node));
      if (isResourceArray(node.operand) && isWrapped(node.type)) writer.stack.push(writer.constants.u32(0));
      return base;
    case "address":
    case "dereference":
      return pushSteps(writer, node.operand);
  }
  if (node.kind !== "name" || node.type.space === undefined) return copyToMemory(writer, node);
  if (node.type.kind === "reference" && isWrapped(node.type) && !isResourceArray(node)) {
    writer.stack.push(writer.constants.u32(0));
  }
  return writer.ids[node.declaration.id];
}

function isResourceArray(node: Expression): boolean {
  return node.kind === "name" && node.declaration.binding?.array !== undefined;
}

/** Only memory can be indexed at run time. */
function copyToMemory(writer: Writer, node: Expression): number {
  const value = writeExpression(writer, node);
  const type = writer.types.of(node.type);
  if (node.kind === "constant") {
    if (!writer.tables.has(value)) writer.tables.set(value, writer.globalVariable(StorageClass.Private, type, value));
    return writer.tables.get(value)!;
  }
  const copy = writer.temporary(type);
  writer.store(copy, value);
  return copy;
}

/** Indexes an array or a matrix that is a value. */
export function readElement(writer: Writer, node: ir.Index): number {
  let whole = node.operand;
  while (whole.kind === "member" || whole.kind === "index") whole = whole.operand;
  const storageClass = whole.kind === "constant" ? StorageClass.Private : StorageClass.Function;
  const mark = writer.stack.length;
  const base = pushSteps(writer, node);
  const pointerType = writer.types.pointer(storageClass, writer.types.of(node.type));
  return writer.op(Op.Load, node.type, writer.stackOp(Op.AccessChain, pointerType, mark, base));
}

/** An unsigned minimum brings a negative index into bounds too. */
export function guardedIndex(writer: Writer, { operand, selector }: ir.Index): number {
  const index = writeExpression(writer, selector);
  const { count } = ir.valueType(operand.type);
  if (!writer.guarded || selector.kind === "constant" && (count > 0 || selector.value === 0)) return index;
  const { constants } = writer;
  const last = count > 0
    ? constants.u32(count - 1)
    : writer.op(Op.ISub, U32, lengthOf(writer, operand), constants.u32(1));
  return writer.glsl(Glsl.UMin, U32, index, last);
}

/** The length of an array whose type does not state it, given a reference or a pointer to it. */
export function lengthOf(writer: Writer, array: Expression): number {
  const { overrideCount } = array.type.element!;
  if (overrideCount !== undefined) return writeExpression(writer, overrideCount);
  const variable = ir.rootOf(array);
  if (variable.binding?.array) {
    const { selector } = (array as ir.Operation).operand as ir.Index;
    const type = writer.types.pointer(StorageClass.StorageBuffer, writer.blocks.get(variable)!);
    const block = writer.typedOp(Op.AccessChain, type, writer.ids[variable.id], writeExpression(writer, selector));
    if (writer.divergent !== undefined) writer.markDivergent(block);
    return writer.op(Op.ArrayLength, U32, block, 0);
  }
  const lastMember = isWrapped(variable.type) ? 0 : variable.type.element!.members!.length - 1;
  return writer.op(Op.ArrayLength, U32, writer.ids[variable.id], lastMember);
}

export function loadFrom(writer: Writer, pointer: number, type: Type, space: AddressSpace): number {
  if (writer.divergent !== undefined && space === "handle") {
    return writer.inheritDivergence(writer.op(Op.Load, type, pointer), [pointer]);
  }
  if (!isAggregate(type) || !isLaidOut(space)) return writer.op(Op.Load, type, pointer);
  return changeForm(writer, writer.typedOp(Op.Load, writer.types.inForm(type, true), pointer), type, false);
}

export function writeAssignment(writer: Writer, { target, operator, value }: ir.Assign): void {
  if (target.kind === "swizzle" && target.selector.length > 1) return assignComponents(writer, target, operator, value);
  const { element: type, space } = target.type as ir.ReferenceType;
  const pointer = pointerTo(writer, target);
  const result = operator === undefined
    ? writeExpression(writer, value)
    : update(writer, target, operator, loadFrom(writer, pointer, type, space), value);
  if (space === "storage") storeInBuffer(writer, pointer, result, type);
  else writer.store(pointer, result);
}

/** The operation of a compound assignment, which has the precision of its target. */
function update(
  writer: Writer,
  target: Expression,
  operator: ir.BinaryOperator,
  old: number,
  value: Expression,
): number {
  const type = target.type.element!;
  const result = applyBinary(writer, operator, type, type, old, value);
  if (isRelaxed(target.precision)) writer.builder.decorate(result, Decoration.RelaxedPrecision);
  return result;
}

function assignComponents(
  writer: Writer,
  target: ir.Swizzle,
  operator: ir.BinaryOperator | undefined,
  value: Expression,
): void {
  const { element: type, space, access } = target.type as ir.ReferenceType;
  const vector = pointerTo(writer, target.operand);
  let result: number;
  if (operator === undefined) result = writeExpression(writer, value);
  else {
    const old = pickComponents(writer, target, writer.op(Op.Load, target.operand.type.element!, vector));
    result = update(writer, target, operator, old, value);
  }
  const reference = ir.referenceTo(type.scalar!, space, access);
  target.selector.forEach((component, i) => {
    const pointer = writer.op(Op.AccessChain, reference, vector, writer.constants.u32(component));
    writer.store(pointer, writer.extract(type.scalar!, result, i));
  });
}
