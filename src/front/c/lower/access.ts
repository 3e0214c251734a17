import * as ir from "../../../ir/mod.ts";
import type { Declaration, Expression, Member } from "../../../ir/mod.ts";
import { ofDeclared } from "../../../semantics/precision.ts";
import type { Span } from "../../../text/source.ts";
import { DEFERRED } from "./deferred.ts";
import { fold } from "./fold.ts";

// Names, members, swizzles and indices. Each keeps a reference a reference, folds a constant, and carries a precision.

/** What a name stands for: a constant, a value, or the memory of a variable or of an `out` parameter. */
export function refer(at: Span, declaration: Declaration): Expression {
  const { kind, type, precision } = declaration;
  if (kind === "const") {
    const { value, effects } = declaration.initializer as ir.Constant;
    return ofDeclared(ir.constant(at, type, value, effects, effects & DEFERRED ? undefined : declaration), precision);
  }
  const name = ir.name(at, declaration);
  return ofDeclared(type.kind === "pointer" ? ir.dereference(at, name) : name, precision);
}

/** A reference gives way to the value behind it. */
export function valueOf(node: Expression): Expression {
  if (node.type.kind !== "reference") return node;
  const isPicked = node.kind === "swizzle" && node.selector.length > 1;
  return ofDeclared(isPicked ? ir.swizzle(node, valueOf(node.operand), node.selector) : ir.load(node), node.precision);
}

export function memberOf(at: Span, operand: Expression, member: Member): Expression {
  const node = ofDeclared(ir.member(at, operand, member), member.precision);
  return operand.kind === "constant" ? fold(node) : node;
}

function isSwizzledMemory(node: Expression): node is ir.Swizzle {
  return node.kind === "swizzle" && node.type.kind === "reference";
}

export function swizzleOf(at: Span, operand: Expression, components: readonly number[]): Expression {
  if (isSwizzledMemory(operand)) return swizzleOf(at, operand.operand, components.map((i) => operand.selector[i]));
  const node = ofDeclared(ir.swizzle(at, operand, components), operand.precision);
  return operand.kind === "constant" ? fold(node) : node;
}

/** A constant index must be within bounds. */
export function elementOf(at: Span, operand: Expression, index: Expression): Expression {
  if (index.kind === "constant" && ir.valueType(operand.type).kind === "vector") {
    return swizzleOf(at, operand, [Number(index.value)]);
  }
  if (isSwizzledMemory(operand)) {
    const components = ir.constant(at, ir.vectorOf(ir.U32, operand.selector.length), operand.selector);
    return elementOf(at, operand.operand, ir.index(at, components, index));
  }
  const node = ofDeclared(ir.index(at, operand, index), operand.precision);
  return operand.kind === "constant" ? fold(node) : node;
}

/** Component, column, element or member `index`. */
export function partAt(whole: Expression, index: number): Expression {
  const type = ir.valueType(whole.type);
  return type.kind === "struct"
    ? memberOf(whole, whole, type.members[index])
    : elementOf(whole, whole, ir.constant(whole, ir.I32, index));
}

export function partsOf(whole: Expression): Expression[] {
  return Array.from({ length: ir.partCount(ir.valueType(whole.type)) }, (_, i) => partAt(whole, i));
}

/** Whether an expression is only a name or a fixed part of one, and so costs nothing to write twice. */
export function isSimple(node: Expression): boolean {
  switch (node.kind) {
    case "constant":
      return !(node.effects & DEFERRED);
    case "name":
      return true;
    case "index":
      return node.selector.kind === "constant" && isSimple(node.operand);
    case "load":
    case "dereference":
    case "member":
    case "swizzle":
      return isSimple(node.operand);
    default:
      return false;
  }
}
