import * as ir from "../../../ir/mod.ts";
import { Effect, type Expression } from "../../../ir/mod.ts";
import type { Operator } from "../../../semantics/builtins/operators.ts";
import type { Overload } from "../../../semantics/overloads.ts";
import { abandon, recover } from "../../../text/diagnostics.ts";
import { LIMITS } from "../../../text/limits.ts";
import type { Span } from "../../../text/source.ts";
import type * as syntax from "../syntax/tree.ts";
import { checkAddress, checkDereference, checkIndex, checkMember } from "./access.ts";
import { checkCall } from "./calls.ts";
import { type Checker, refuseMeaning } from "./checker.ts";
import { noteUseInContinuing } from "./loops.ts";
import { commit, folded, isConstExpression, loaded } from "./values.ts";

/** The result is a reference if the expression names memory. */
export function checkExpression(checker: Checker, node: syntax.Expression): Expression {
  if (node.kind === "name") return checkName(checker, node);
  if (node.kind === "literal") {
    if (node.type === ir.F16) checker.needExtension("f16", node, "an f16 literal");
    return ir.constant(node, node.type, node.value);
  }
  // The parser reads `a + b + c + …` in a loop, so the depth of the tree is only known here.
  if (++checker.expressionDepth > LIMITS.expressionDepth) {
    checker.reporter.halt("limit", node, `expressions can nest at most ${LIMITS.expressionDepth} deep`, {
      help: "each operator in a chain is one level; split the chain with 'let'",
    });
  }
  const result = checkCompound(checker, node);
  checker.expressionDepth--;
  return result;
}

function checkCompound(checker: Checker, node: Exclude<syntax.Expression, syntax.Name | syntax.Literal>): Expression {
  switch (node.kind) {
    case "member":
      return checkMember(checker, node);
    case "binary":
      return checkBinary(checker, node);
    case "call": {
      const call = checkCall(checker, node);
      if (call.type === ir.VOID) {
        checker.reporter.fail("type-mismatch", node, `'${checker.names[node.symbol]}' returns no value`);
      }
      return call;
    }
    case "index":
      return checkIndex(checker, node);
    case "unary":
      return checkUnary(checker, node);
    case "address":
      return checkAddress(checker, node);
    case "dereference":
      return checkDereference(checker, node);
  }
}

export function checkValue(checker: Checker, node: syntax.Expression): Expression {
  return loaded(checker, checkExpression(checker, node));
}

/** An error in one of the values does not hide those in the others. */
export function checkValues(checker: Checker, nodes: readonly syntax.Expression[]): Expression[] {
  const values = new Array<Expression>(nodes.length);
  const { expressionDepth } = checker;
  let i = 0;
  try {
    for (; i < nodes.length; i++) values[i] = checkValue(checker, nodes[i]);
  } catch (thrown) {
    abandonAfterChecking(checker, thrown, expressionDepth, nodes.slice(i + 1));
  }
  return values;
}

/** For a `catch` clause: reports what else is wrong in `rest`, and then gives up. */
export function abandonAfterChecking(
  checker: Checker,
  thrown: unknown,
  depth: number,
  rest: readonly syntax.Expression[],
): never {
  recover(thrown);
  for (const node of rest) {
    checker.expressionDepth = depth;
    try {
      checkExpression(checker, node);
    } catch (next) {
      recover(next);
    }
  }
  abandon();
}

function checkName(checker: Checker, node: syntax.Name): Expression {
  const meaning = checker.resolve(node);
  const { kind } = meaning;
  if (kind !== "let" && kind !== "var" && kind !== "parameter" && kind !== "const" && kind !== "override") {
    return refuseMeaning(checker, node, meaning, "a value");
  }
  if (node.templateArgs !== undefined) refuseMeaning(checker, node, meaning, "a type before a template list");
  const state = checker.function;
  if (state !== undefined && state.bypassed !== undefined) noteUseInContinuing(checker, state.bypassed, node);
  if (kind === "const") {
    const { type, value, effects } = meaning.initializer as ir.Constant;
    return ir.constant(node, type, value, effects, meaning);
  }
  if (kind === "var" && meaning.uses !== undefined) {
    if (state === undefined) {
      checker.reporter.fail("not-constant", node, `the variable '${meaning.name}' can only be used inside a function`);
    }
    state.noteGlobal(node, meaning);
  }
  return ir.name(node, meaning);
}

function checkUnary(checker: Checker, node: syntax.Unary): Expression {
  const operand = checkValue(checker, node.operand);
  const { spelling, overloads } = node.operator;
  if (overloads.resolve([operand], true) === undefined) {
    checker.reporter.fail("no-overload", node, `'${spelling}' cannot be applied to ${operand.type.name}`);
  }
  return folded(checker, ir.unary(node, spelling, operand));
}

function checkBinary(checker: Checker, node: syntax.Binary): Expression {
  const { expressionDepth } = checker;
  let left: Expression;
  try {
    left = checkValue(checker, node.left);
  } catch (thrown) {
    abandonAfterChecking(checker, thrown, expressionDepth, [node.right]);
  }
  const { operator } = node;
  const isSkipped = left.kind === "constant" && operator.spelling === (left.value === 0 ? "&&" : "||");
  return applyBinary(checker, node, operator, left, (isSkipped ? checkUnevaluated : checkValue)(checker, node.right));
}

/** Checks the types in an expression that will not be evaluated. */
export function checkUnevaluated(checker: Checker, node: syntax.Expression): Expression {
  const { isUnevaluated } = checker;
  checker.isUnevaluated = true;
  try {
    return checkValue(checker, node);
  } finally {
    checker.isUnevaluated = isUnevaluated;
  }
}

export function applyBinary(
  checker: Checker,
  at: Span,
  operator: Operator<ir.BinaryOperator>,
  left: Expression,
  right: Expression,
): Expression {
  const { parameters, result } = resolveBinary(checker, at, operator, left, right);
  const node = ir.binary(
    at,
    result,
    operator.spelling,
    commit(checker, left, parameters[0]),
    commit(checker, right, parameters[1]),
  );
  return right.effects & Effect.Runtime ? node : folded(checker, node);
}

function resolveBinary(
  checker: Checker,
  at: Span,
  { spelling, overloads }: Operator<ir.BinaryOperator>,
  left: Expression,
  right: Expression,
): Overload {
  const overload = overloads.resolvePair(left, right, isConstExpression(left) && isConstExpression(right));
  if (overload !== undefined) return overload;
  const [a, b] = [left.type, right.type];
  const needsConversion = a.scalar !== undefined && b.scalar !== undefined && a.scalar !== b.scalar;
  const help = needsConversion
    ? "WGSL never converts a number by itself; use 'f32(…)', 'u32(…)' or the like"
    : undefined;
  return checker.reporter.fail("no-overload", at, `'${spelling}' cannot be applied to ${a.name} and ${b.name}`, {
    help,
  });
}
