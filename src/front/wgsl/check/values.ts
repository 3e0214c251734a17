import * as ir from "../../../ir/mod.ts";
import { Effect, type Expression, Trait, type Type } from "../../../ir/mod.ts";
import { FoldFailure } from "../../../semantics/constants/arithmetic.ts";
import { convertValue } from "../../../semantics/constants/convert.ts";
import { foldValue } from "../../../semantics/constants/fold.ts";
import { concreteType, literalRank, NO_CONVERSION } from "../../../semantics/conversions.ts";
import type { Span } from "../../../text/source.ts";
import type { Checker } from "./checker.ts";

// What happens to an expression because of where it stands: it is loaded, folded or committed to a type.

export function isConstExpression({ effects }: Expression): boolean {
  return (effects & (Effect.Override | Effect.Runtime)) === 0;
}

export function areConstExpressions(values: readonly Expression[]): boolean {
  for (let i = 0; i < values.length; i++) if (!isConstExpression(values[i])) return false;
  return true;
}

/** A reference gives way to the value behind it. */
export function loaded(checker: Checker, expression: Expression): Expression {
  const { type } = expression;
  if (type.kind !== "reference") return expression;
  if (!(type.element.traits & Trait.Constructible) && type.space !== "handle") {
    const help = type.element.traits & Trait.HasAtomic ? "read an atomic with 'atomicLoad(&…)'" : undefined;
    checker.reporter.fail("invalid-access", expression, `${type.element.name} cannot be used as a value`, { help });
  }
  if (expression.kind !== "swizzle" || expression.selector.length === 1) return ir.load(expression);
  return ir.swizzle(expression, ir.load(expression.operand), expression.selector);
}

/** The node itself, or the constant that it comes to. */
export function folded(checker: Checker, node: Expression): Expression {
  try {
    const value = foldValue(node);
    return value === undefined ? node : ir.constant(node, node.type, value, node.effects);
  } catch (thrown) {
    return foldFailed(checker, thrown, node, node.type);
  }
}

function foldFailed(checker: Checker, thrown: unknown, node: Expression, type: Type): Expression {
  if (!(thrown instanceof FoldFailure)) throw thrown;
  if (checker.isUnevaluated) return standIn(node, type);
  const help = node.effects & Effect.Override ? "this follows from the values of the overrides" : undefined;
  const message = node.kind === "builtin" && !thrown.message.includes(node.callee.name)
    ? `in this call to '${node.callee.name}', ${thrown.message}`
    : thrown.message;
  return checker.reporter.fail("constant-evaluation", node, message, { help });
}

/** Takes the place of a failed operation that will never run, so that the IR stays valid. */
function standIn(node: Expression, type: Type): Expression {
  if (node.kind === "index" && node.operand.kind !== "constant") {
    return ir.index(node, node.operand, ir.constant(node, ir.U32, 0));
  }
  return ir.constant(node, type, ir.zeroValue(type), node.effects);
}

/** Gives a literal the type that its context has chosen, which it must be able to take. */
export function commit(checker: Checker, expression: Expression, type: Type): Expression {
  if (expression.type === type) return expression;
  const { value, effects, declaration } = expression as ir.Constant;
  try {
    const converted = type.kind === "array"
      ? commitArray(checker, value, expression.type, type)
      : convertValue(value, expression.type, type);
    return ir.constant(expression, type, converted, effects, declaration);
  } catch (thrown) {
    return foldFailed(checker, thrown, expression, type);
  }
}

function commitArray({ committedArrays }: Checker, value: ir.Value, from: Type, type: Type): ir.Value {
  let last = committedArrays.get(value);
  if (last?.type !== type) committedArrays.set(value, last = { type, value: convertValue(value, from, type) });
  return last.value;
}

export function concrete(checker: Checker, expression: Expression): Expression {
  return expression.type.traits & Trait.Abstract
    ? commit(checker, expression, concreteType(expression.type))
    : expression;
}

/** `what` is the subject of "… must be". */
export function coerce(checker: Checker, expression: Expression, type: Type, what: string): Expression {
  if (expression.type === type) return expression;
  if (literalRank(expression.type, type) === NO_CONVERSION) {
    refuseType(checker, expression, expression.type, type, what);
  }
  return commit(checker, expression, type);
}

export function refuseType(checker: Checker, at: Span, found: Type, expected: Type, what: string): never {
  let help: string | undefined;
  if (
    found.kind === expected.kind && found.count === expected.count &&
    (found.kind === "scalar" || found.kind === "vector")
  ) {
    help = `convert it with '${expected.name}(…)'`;
  } else if (expected.kind === "pointer" && expected.element === found) help = "take its address with '&'";
  else if (found.kind === "pointer" && found.element === expected) help = "read through the pointer with '*'";
  return checker.reporter.fail("type-mismatch", at, `${what} must be ${expected.name}, but it is ${found.name}`, {
    help,
  });
}

/** Refuses a value that is not known by the given time. */
export function requireKnown(checker: Checker, value: Expression, time: "const" | "override", what: string): void {
  if (time === "const" ? isConstExpression(value) : !(value.effects & Effect.Runtime)) return;
  const expected = time === "const" ? "a constant expression" : "a constant or override expression";
  const cause = firstUnknown(value, time === "const" ? Effect.Override | Effect.Runtime : Effect.Runtime);
  const notes = cause.kind === "name"
    ? [[cause.declaration, `'${cause.declaration.name}' is not a const`] as const]
    : [];
  checker.reporter.fail("not-constant", cause, `${what} must be ${expected}`, { notes });
}

function firstUnknown(node: Expression, effects: number): Expression {
  let cause: Expression | undefined;
  ir.forEachOperand(node, (operand) => {
    if (operand.effects & effects) cause ??= firstUnknown(operand, effects);
  });
  return cause ?? node;
}

/** Commits a count, a size or the like to `i32` or `u32`. */
export function integer(checker: Checker, value: Expression, time: "const" | "override", what: string): Expression {
  if (!ir.isInteger(value.type)) {
    checker.reporter.fail("type-mismatch", value, `${what} must be i32 or u32, but it is ${value.type.name}`);
  }
  requireKnown(checker, value, time, what);
  return concrete(checker, value);
}

/** The number behind an integer expression, if it is known, which must be at least `least`. */
export function atLeast(checker: Checker, value: Expression, least: number, what: string): number | undefined {
  if (value.kind !== "constant") return undefined;
  const number = Number(value.value);
  if (number < least) {
    checker.reporter.fail("out-of-range", value, `${what} must be at least ${least}, but it is ${number}`);
  }
  return number;
}
