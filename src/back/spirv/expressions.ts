import type { Call, Construct, Expression, Index, Swizzle } from "../../ir/mod.ts";
import { isRelaxed } from "./builder.ts";
import { writeBuiltinCall } from "./builtins.ts";
import { convert } from "./conversions.ts";
import { guardedIndex, loadFrom, pointerTo, readElement } from "./memory.ts";
import { applyBinary, writeShortCircuit, writeUnary } from "./operators.ts";
import { Decoration, Op } from "./vocabulary.ts";
import type { Writer } from "./writer.ts";

/** Adds the instructions that evaluate an expression, and gives the id of its value. */
export function writeExpression(writer: Writer, node: Expression): number {
  if (node.precision === undefined) return evaluate(writer, node);
  const firstId = writer.builder.nextId;
  const id = evaluate(writer, node);
  if (isRelaxed(node.precision) && node.type.space === undefined && claim(writer, id, firstId)) {
    writer.builder.decorate(id, Decoration.RelaxedPrecision);
  }
  return id;
}

/** Whether a value has been computed since `firstId` and nothing has decorated it, unlike a constant or a name. */
export function claim(writer: Writer, id: number, firstId: number): boolean {
  if (id !== writer.lastResult || id < firstId) return false;
  writer.lastResult = 0;
  return true;
}

function evaluate(writer: Writer, node: Expression): number {
  switch (node.kind) {
    case "constant":
      return writer.constants.of(node.type, node.value);
    case "name": {
      const { declaration } = node;
      if (declaration.kind === "var") return pointerTo(writer, node);
      const id = writer.ids[declaration.id];
      const isComputed = declaration.kind === "override" && writer.computedOverrides.has(declaration);
      return isComputed ? writer.op(Op.Load, node.type, id) : id;
    }
    case "load":
      return loadFrom(writer, pointerTo(writer, node.operand), node.type, node.operand.type.space!);
    case "binary": {
      const { operator, left } = node;
      if (operator === "&&" || operator === "||") return writeShortCircuit(writer, node);
      return applyBinary(writer, operator, node.type, left.type, writeExpression(writer, left), node.right);
    }
    case "builtin":
      return writeBuiltinCall(writer, node);
    case "address":
    case "dereference":
      return pointerTo(writer, node);
    case "member":
      if (node.type.kind === "reference") return pointerTo(writer, node);
      return writer.extract(node.type, writeExpression(writer, node.operand), node.selector.index);
    case "swizzle":
      if (node.type.kind === "reference") return pointerTo(writer, node);
      return pickComponents(writer, node, writeExpression(writer, node.operand));
    case "index":
      return node.type.kind === "reference" ? pointerTo(writer, node) : writeIndex(writer, node);
    case "construct":
      return writeConstruct(writer, node);
    case "call":
      return writeWithArguments(writer, Op.FunctionCall, node, writer.ids[node.callee.id]);
    case "convert":
      return convert(writer, writeExpression(writer, node.operand), node.operand.type, node.type);
    case "bitcast": {
      const operand = writeExpression(writer, node.operand);
      return node.type === node.operand.type ? operand : writer.op(Op.Bitcast, node.type, operand);
    }
    case "unary":
      return writeUnary(writer, node);
  }
}

/** The components of a vector that a swizzle names. */
export function pickComponents(writer: Writer, { type, selector }: Swizzle, vector: number): number {
  const result = type.kind === "reference" ? type.element : type;
  if (selector.length === 1) return writer.extract(result, vector, selector[0]);
  const start = writer.code.length;
  const id = writer.op(Op.VectorShuffle, result, vector, vector);
  writer.code.extend(start, selector);
  return id;
}

function writeIndex(writer: Writer, node: Index): number {
  const { type, operand, selector } = node;
  if (selector.kind === "constant") {
    return writer.extract(type, writeExpression(writer, operand), Number(selector.value));
  }
  if (operand.type.kind !== "vector") return readElement(writer, node);
  const vector = writeExpression(writer, operand);
  return writer.op(Op.VectorExtractDynamic, type, vector, guardedIndex(writer, node));
}

function writeConstruct(writer: Writer, node: Construct): number {
  const { type, args } = node;
  if (type.kind !== "vector" || args.length > 1) return writeWithArguments(writer, Op.CompositeConstruct, node);
  const only = writeExpression(writer, args[0]);
  return args[0].type === type ? only : writer.splat(type, only);
}

function writeWithArguments(writer: Writer, op: Op, { type, args }: Call | Construct, first?: number): number {
  const mark = writer.stack.length;
  for (let i = 0; i < args.length; i++) writer.stack.push(writeExpression(writer, args[i]));
  return writer.stackOp(op, writer.types.of(type), mark, first);
}
