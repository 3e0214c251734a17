import * as ir from "../../../ir/mod.ts";
import { type BinaryOperator, Effect, type Expression } from "../../../ir/mod.ts";
import { apply, assign, op, when } from "../../../semantics/build.ts";
import { higher, inherit } from "../../../semantics/precision.ts";
import type { Span } from "../../../text/source.ts";
import { isSimple } from "./access.ts";
import type { Builder } from "./builder.ts";
import { defer, DEFERRED, type Deferred } from "./deferred.ts";
import { fold } from "./fold.ts";
import { placed } from "./formulas.ts";
import { evaluate, lower } from "./hoist.ts";
import { load, placeOf, plainReference, store } from "./places.ts";

// The operators of C that are statements in the IR.

const WRITES = Effect.Reads | Effect.Writes;

/** `target = value` */
export function assignment(at: Span, target: Expression, value: Expression): Expression {
  return defer(at, value.type, WRITES, [target, value], lowerAssignment);
}

function lowerAssignment(
  builder: Builder,
  { args: [target, value] }: Deferred,
  isUsed: boolean,
): Expression | undefined {
  const isSplit = isUsed || (target.effects | value.effects) & DEFERRED;
  const place = placeOf(builder, target, isSplit ? value.effects : Effect.None);
  const lowered = lower(builder, value);
  const kept = isUsed ? keep(builder, "assigned", lowered, target) : undefined;
  store(builder, place, kept ?? lowered);
  return kept;
}

/** How a compound assignment makes its new value: with an operator of the IR, or in any other way. */
export type Update = BinaryOperator | ((old: Expression, value: Expression) => Expression);

/** `target += value` and the like. `x++` is `x += 1` that `givesOld`. */
export function update(at: Span, target: Expression, how: Update, value: Expression, givesOld = false): Expression {
  return defer(at, target.type.element!, WRITES, [target, value], (builder, _, isUsed) => {
    const effects = target.effects | value.effects;
    const fits = typeof how === "string" && !isUsed && !(effects & DEFERRED && effects & Effect.Writes);
    const place = placeOf(builder, target, fits ? Effect.None : WRITES);
    const reference = plainReference(place);
    if (fits && reference !== undefined) return void builder.emit(assign(reference, lower(builder, value), how));

    let old = load(builder, place);
    if (isUsed && givesOld || value.effects & Effect.Writes) old = keep(builder, "old", old, target);
    const combined = typeof how === "string" ? fold(op(old, how, value)) : how(old, value);
    let result = lower(builder, inherit(combined, higher(target.precision, value.precision)));
    if (isUsed && !givesOld) result = keep(builder, "assigned", result, target);
    store(builder, place, result);
    return !isUsed ? undefined : givesOld ? old : result;
  });
}

/** A `let` with the precision of the target. */
function keep(builder: Builder, name: string, value: Expression, target: Expression): Expression {
  const kept = builder.block.let(name, value);
  kept.precision = kept.declaration.precision = target.precision;
  return kept;
}

/** `first, second`, both of them values. */
export function sequence(at: Span, first: Expression, second: Expression): Expression {
  return defer(at, second.type, 0, [first, second], (builder, _, isUsed) => {
    evaluate(builder, first);
    return isUsed ? lower(builder, second) : void evaluate(builder, second);
  });
}

/** `condition ? accept : reject`, which evaluates one arm only. The arms are values of one type. */
export function choice(at: Span, condition: Expression, accept: Expression, reject: Expression): Expression {
  const { type } = accept;
  if (condition.kind === "constant" && accept.kind === "constant" && reject.kind === "constant") {
    const { value, effects } = condition.value ? accept : reject;
    return ir.constant(at, type, value, effects);
  }
  // `select` takes its condition last.
  const canSelect = (type.kind === "scalar" || type.kind === "vector") && !(condition.effects & Effect.Writes);
  if (canSelect && cost(accept) + cost(reject) <= MOST_SELECTED) {
    return placed(at, apply("select", reject, accept, condition));
  }
  return defer(at, type, 0, [condition, accept, reject], lowerChoice);
}

/** Up to so many operations, working out both arms is no slower than a branch. */
const MOST_SELECTED = 4;

/** It is infinite for what must not be evaluated in vain. */
function cost(node: Expression, budget = MOST_SELECTED): number {
  if (isSimple(node)) return 0;
  if (budget === 0 || node.effects & DEFERRED) return Infinity;
  const isHarmless = node.kind === "binary"
    ? node.operator !== "/" && node.operator !== "%" || node.type.scalar!.family === "float"
    : node.kind === "unary" || node.kind === "swizzle" || node.kind === "construct" || node.kind === "convert";
  if (!isHarmless) return Infinity;
  let total = 1;
  ir.forEachOperand(node, (operand) => total += cost(operand, budget - 1));
  return total;
}

function lowerChoice(builder: Builder, node: Deferred, isUsed: boolean): Expression | undefined {
  const condition = lower(builder, node.args[0]);
  const result = isUsed ? builder.temporary("chosen", node.type, node.precision) : undefined;
  const arm = (value: Expression): ir.Block =>
    builder.gather(() => result ? builder.emit(assign(result, lower(builder, value))) : evaluate(builder, value));
  builder.emit(when(condition, arm(node.args[1]), arm(node.args[2])));
  return result && ir.load(result);
}
