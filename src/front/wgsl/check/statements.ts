import * as ir from "../../../ir/mod.ts";
import type { Expression, Statement } from "../../../ir/mod.ts";
import { Behavior, followedBy, switchBehavior } from "../../../semantics/behavior.ts";
import { commonType, concreteType } from "../../../semantics/conversions.ts";
import { abandon, recover } from "../../../text/diagnostics.ts";
import { LIMITS } from "../../../text/limits.ts";
import type { Span } from "../../../text/source.ts";
import type * as syntax from "../syntax/tree.ts";
import { checkAssign } from "./assignments.ts";
import { checkCall } from "./calls.ts";
import type { Checker } from "./checker.ts";
import { checkAssert, checkValueDeclaration } from "./declarations.ts";
import { enterFilters } from "./directives.ts";
import { checkValue, checkValues } from "./expressions.ts";
import { checkJump, checkLoop } from "./loops.ts";
import { coerce, requireKnown } from "./values.ts";

// Each of these adds its IR to `out` and gives its `Behavior`.

export function checkBlock(checker: Checker, block: syntax.Block, out: Statement[]): number {
  const filters = enterFilters(checker, block.attributes, "a statement");
  const behavior = checkStatements(checker, block.statements, out);
  checker.filters = filters;
  return behavior;
}

export function checkStatements(checker: Checker, statements: readonly syntax.Statement[], out: Statement[]): number {
  let behavior: number = Behavior.Next;
  let i = 0;
  for (; i < statements.length && behavior & Behavior.Next; i++) {
    behavior = followedBy(behavior, checkStatement(checker, statements[i], out));
  }
  if (i === statements.length) return behavior;
  checker.reporter.report("warning", "unreachable", statements[i], "this code is never reached");
  const dropped = checker.function!.unreachable(checker);
  for (; i < statements.length; i++) checkStatement(checker, statements[i], dropped);
  return behavior;
}

/** Goes on after an error. */
export function checkStatement(checker: Checker, node: syntax.Statement, out: Statement[]): number {
  const state = checker.function!;
  const { filters } = checker;
  const { enclosing, bypassed } = state;
  try {
    return checkAnyStatement(checker, node, out);
  } catch (thrown) {
    recoverInFunction(checker, thrown);
    checker.filters = filters;
    state.enclosing = enclosing;
    state.bypassed = bypassed;
    if ("slot" in node) checker.locals[node.slot] = null;
    return Behavior.Next;
  }
}

function recoverInFunction(checker: Checker, thrown: unknown): void {
  recover(thrown);
  checker.expressionDepth = 0;
  checker.function!.isWhole = false;
}

function checkAnyStatement(checker: Checker, node: syntax.Statement, out: Statement[]): number {
  switch (node.kind) {
    case "assign":
      out.push(checkAssign(checker, node));
      return Behavior.Next;
    case "if":
      return checkIf(checker, node, out);
    case "return":
      out.push({ kind: "return", value: checkReturn(checker, node) });
      return Behavior.Return;
    case "call":
      out.push({ kind: "evaluate", expression: checkCallStatement(checker, node.expression as syntax.Call) });
      return Behavior.Next;
    case "loop":
      return checkLoop(checker, node, out);
    case "switch":
      return checkSwitch(checker, node, out);
    case "block": {
      const body: Statement[] = [];
      out.push({ kind: "scope", body });
      return checkBlock(checker, node, body);
    }
    case "break":
    case "continue":
    case "discard":
      return checkJump(checker, node, out);
    case "phony": {
      const value = checkValue(checker, node.expression);
      // An abstract value is not committed here, so it cannot be out of range.
      if (value.kind !== "constant") out.push({ kind: "evaluate", expression: value });
      return Behavior.Next;
    }
    case "assert":
      checkAssert(checker, node);
      return Behavior.Next;
    default:
      out.push({ kind: "declare", declaration: checker.locals[node.slot] = checkValueDeclaration(checker, node) });
      return Behavior.Next;
  }
}

function checkCallStatement(checker: Checker, node: syntax.Call): Expression {
  const call = checkCall(checker, node);
  const callee = checker.resolve(node);
  const mustUse = callee.kind === "function"
    ? checker.functionStates[callee.id].mustUse
    : callee.kind !== "builtin" || callee.is.mustUse;
  if (mustUse) {
    const help = "to drop it on purpose, write '_ = …'";
    checker.reporter.error("unused-result", node, `the result of '${checker.names[node.symbol]}' must be used`, {
      help,
    });
  }
  return call;
}

function checkReturn(checker: Checker, node: syntax.Return): Expression | undefined {
  const { declaration: { name }, result, enclosing } = checker.function!;
  const value = node.value && checkValue(checker, node.value);
  if (enclosing?.isInContinuing) checker.reporter.fail("control-flow", node, "a continuing block cannot return");
  if (result === null) abandon();
  if ((value === undefined) !== (result === ir.VOID)) {
    const message = value === undefined
      ? `'${name}' must return ${result.name}`
      : `'${name}' has no result type, so it returns no value`;
    checker.reporter.fail("type-mismatch", value ?? node, message);
  }
  return value === undefined || value.type === result
    ? value
    : coerce(checker, value, result, `the result of '${name}'`);
}

/** After an error it gives a stand-in, so that the blocks under the condition are still checked. */
export function checkCondition(checker: Checker, node: syntax.Expression): Expression {
  try {
    return coerce(checker, checkValue(checker, node), ir.BOOL, "a condition");
  } catch (thrown) {
    recoverInFunction(checker, thrown);
    return ir.constant(node, ir.BOOL, 0);
  }
}

function checkIf(checker: Checker, node: syntax.If, out: Statement[]): number {
  const filters = enterFilters(checker, node.attributes, "a statement");
  const condition = checkCondition(checker, node.condition);
  const accept: Statement[] = [];
  const reject: Statement[] = [];
  let behavior = checkBlock(checker, node.accept, accept);
  if (node.reject === undefined) behavior |= Behavior.Next;
  else if (node.reject.kind === "if") behavior |= checkIf(checker, node.reject, reject);
  else behavior |= checkBlock(checker, node.reject, reject);
  out.push({ kind: "if", condition, accept, reject });
  checker.filters = filters;
  return behavior;
}

function checkSwitch(checker: Checker, node: syntax.Switch, out: Statement[]): number {
  const state = checker.function!;
  const filters = enterFilters(checker, node.attributes, "a statement");
  let header: { selector: Expression; values: number[][] } | undefined;
  try {
    header = checkSelectors(checker, node);
  } catch (thrown) {
    recoverInFunction(checker, thrown);
  }
  enterFilters(checker, node.bodyAttributes, "a statement");
  const outer = state.enclosing;
  state.enclosing = { loop: outer?.loop, canBreak: true, isInContinuing: outer?.isInContinuing ?? false };
  let behavior = 0;
  const cases = node.cases.map((clause, i): ir.Case => {
    const body: Statement[] = [];
    behavior |= checkBlock(checker, clause.body, body);
    return { values: header?.values[i] ?? [], isDefault: clause.defaults.length > 0, body };
  });
  state.enclosing = outer;
  checker.filters = filters;
  if (header === undefined) return Behavior.Next;
  out.push({ kind: "switch", selector: header.selector, cases });
  return switchBehavior(behavior);
}

function checkSelectors(checker: Checker, node: syntax.Switch): { selector: Expression; values: number[][] } {
  const { reporter } = checker;
  const [selector, ...labels] = checkValues(checker, [node.selector, ...node.cases.flatMap(({ values }) => values)]);
  const defaults = node.cases.flatMap(({ defaults }) => defaults);
  if (labels.length + defaults.length > LIMITS.caseSelectors) {
    reporter.fail("limit", node, `a switch can have at most ${LIMITS.caseSelectors} case selectors`);
  }
  if (defaults.length === 0) reporter.error("invalid-switch", node, "a switch needs a default case");
  if (defaults.length > 1) {
    reporter.error("invalid-switch", defaults[1], "a switch has just one default case", {
      notes: [[defaults[0], "the first is here"]],
    });
  }
  const type = concreteType(labels.reduce((type, label) => commonType(type, label.type) ?? type, selector.type));
  if (!ir.isInteger(type)) {
    reporter.fail("type-mismatch", selector, `a switch works on i32 or u32, not on ${type.name}`);
  }

  const seen = new Map<number, Span>();
  const numbers = labels.map((label) => {
    requireKnown(checker, label, "const", "a case selector");
    const value = (coerce(checker, label, type, "a case selector") as ir.Constant).value as number;
    const first = seen.get(value);
    if (first !== undefined) {
      reporter.error("invalid-switch", label, `the case ${value} comes twice`, {
        notes: [[first, "the first is here"]],
      });
    }
    seen.set(value, label);
    return value;
  });
  let next = 0;
  const values = node.cases.map(({ values: { length } }) => numbers.slice(next, next += length));
  return { selector: coerce(checker, selector, type, "the selector"), values };
}
