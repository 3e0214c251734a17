import * as ir from "../../../ir/mod.ts";
import { Effect, type Expression } from "../../../ir/mod.ts";
import { assign, not, when } from "../../../semantics/build.ts";
import { inherit } from "../../../semantics/precision.ts";
import { isSimple, valueOf } from "./access.ts";
import type { Builder } from "./builder.ts";
import { DEFERRED, isDeferred } from "./deferred.ts";
import { spellOut } from "./fold.ts";
import { load, placeOf, rawReference } from "./places.ts";

/** Turns a checked expression into IR. What has to be a statement goes into the builder's block first. */
export function lower(builder: Builder, node: Expression): Expression {
  if (!(node.effects & DEFERRED)) return node;
  if (isDeferred(node)) {
    const value = inherit(node.lowering(builder, node, true)!, node.precision);
    // The nodes above were not folded, and the IR has no operation on constants alone.
    return value.kind === "constant" ? builder.block.let("value", value) : value;
  }
  switch (node.kind) {
    case "constant":
      return inherit(spellOut(builder, node, node.type, node.value), node.precision);
    case "load":
      return inherit(load(builder, placeOf(builder, node.operand, Effect.None)), node.precision);
    case "address":
      return lowerBefore(builder, node, Effect.None);
    case "binary":
      if (node.operator === "&&" || node.operator === "||") return lowerShortCircuit(builder, node);
  }
  const operands: Expression[] = [];
  ir.forEachOperand(node, (operand) => operands.push(operand));
  const later = hoistedAfter(operands);
  let i = 0;
  return ir.mapOperands(node, (operand) => lowerBefore(builder, operand, later[i++]));
}

/** For each operand, the effects of those after it that may be moved ahead of it. */
function hoistedAfter(operands: readonly Expression[]): number[] {
  const later = new Array<number>(operands.length).fill(Effect.None);
  for (let i = operands.length - 2; i >= 0; i--) {
    const effects = later[i + 1] | operands[i + 1].effects;
    if (effects & DEFERRED) later[i] = effects;
  }
  return later;
}

/**
 * Lowers an operand, and evaluates it here and now if statements with the effects `later` could tell the difference.
 */
export function lowerBefore(builder: Builder, node: Expression, later: number): Expression {
  if (node.kind === "address") return ir.address(node, rawReference(placeOf(builder, node.operand, later)));
  const lowered = lower(builder, node);
  return ir.conflict(lowered.effects, later) ? builder.block.let("value", lowered) : lowered;
}

/** A form of a lowered value that is cheap and safe to write more than once. */
export function share(builder: Builder, value: Expression, name = "value"): Expression {
  return isSimple(value) || value.type.kind === "pointer" ? value : builder.block.let(name, value);
}

/** Lowers an expression whose value is not needed. */
export function evaluate(builder: Builder, node: Expression): void {
  if (!(node.effects & Effect.Writes)) return;
  if (node.type.kind === "reference") return evaluate(builder, valueOf(node));
  const expression = isDeferred(node) ? node.lowering(builder, node, false) : lower(builder, node);
  if (expression !== undefined && expression.effects & Effect.Writes) builder.emit({ kind: "evaluate", expression });
}

function lowerShortCircuit(builder: Builder, node: ir.Binary): Expression {
  const left = lower(builder, node.left);
  let { right } = node;
  const before = builder.gather(() => right = lower(builder, right));
  if (before.length === 0) return ir.binary(node, node.type, node.operator, left, right);
  const result = builder.block.var("holds", left);
  const value = ir.load(result);
  builder.emit(when(node.operator === "&&" ? value : not(value), [...before, assign(result, right)]));
  return value;
}
