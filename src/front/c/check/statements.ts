import * as ir from "../../../ir/mod.ts";
import type { Expression } from "../../../ir/mod.ts";
import { Behavior, followedBy, loopBehavior, repeats } from "../../../semantics/behavior.ts";
import { BREAK, not, number, when, zero } from "../../../semantics/build.ts";
import { recover } from "../../../text/diagnostics.ts";
import { fold } from "../lower/fold.ts";
import { evaluate, lower } from "../lower/hoist.ts";
import type * as syntax from "../syntax/tree.ts";
import type { Checker } from "./checker.ts";
import { checkSwitch } from "./switch.ts";

// Each function here adds IR to the checker's block, and gives the `Behavior` bits of what it added.

/** In the scope at hand. Those that cannot be reached are checked and dropped. */
export function checkStatements(checker: Checker, nodes: readonly syntax.Statement[]): number {
  let behavior: number = Behavior.Next;
  for (let i = 0; i < nodes.length; i++) {
    if (behavior & Behavior.Next) behavior = followedBy(behavior, checkRecovering(checker, nodes[i]));
    else checker.gather(() => checkRecovering(checker, nodes[i]));
  }
  return behavior;
}

function checkRecovering(checker: Checker, node: syntax.Statement): number {
  try {
    return checkStatement(checker, node);
  } catch (thrown) {
    recover(thrown);
    checker.expressionDepth = 0;
    return Behavior.Next;
  }
}

/** Statements that have become a block of their own. */
export interface Checked {
  readonly block: ir.Statement[];
  readonly behavior: number;
}

export function checkApart(checker: Checker, check: () => number, hoisted?: ir.Statement[]): Checked {
  const state = checker.function!;
  const outer = state.hoisted;
  let behavior = 0;
  state.hoisted = hoisted;
  try {
    return { block: checker.gather(() => behavior = check()), behavior };
  } finally {
    state.hoisted = outer;
  }
}

function checkBranch(checker: Checker, node: syntax.Statement, sharesScope = false): Checked {
  const check = (): number => checkStatements(checker, node.kind === "block" ? node.statements : [node]);
  return checkApart(checker, sharesScope ? check : () => checker.scopes.within(check));
}

function isLoop(node: syntax.Statement): node is syntax.Loop {
  return node.kind === "for" || node.kind === "while" || node.kind === "do";
}

function checkStatement(checker: Checker, node: syntax.Statement): number {
  if (isLoop(node)) {
    const { block, behavior } = checkApart(checker, () => checker.scopes.within(() => checkLoop(checker, node)));
    checker.emit(block.length === 1 ? block[0] : { kind: "scope", body: block });
    return behavior;
  }
  checker.restrict(node);
  switch (node.kind) {
    case "declaration":
      checker.checkDeclaration(node);
      return Behavior.Next;
    case "evaluate":
      evaluate(checker, checker.checkEffect(node.expression));
      return Behavior.Next;
    case "block": {
      const { block, behavior } = checkBranch(checker, node);
      if (block.length > 0) checker.emit({ kind: "scope", body: block });
      return behavior;
    }
    case "if":
      return checkIf(checker, node);
    case "switch":
      return checkSwitch(checker, node);
    case "label":
      return checker.reporter.fail("invalid-switch", node, "a label must be directly inside a switch");
    case "return":
      return checkReturn(checker, node);
    default:
      return checkJump(checker, node);
  }
}

/** An error in a condition does not hide those in the statements that depend on it. */
function checkCondition(checker: Checker, node: syntax.Expression): Expression {
  try {
    return lower(checker, checker.checkCondition(node));
  } catch (thrown) {
    recover(thrown);
    checker.expressionDepth = 0;
    return zero(ir.BOOL);
  }
}

function checkIf(checker: Checker, node: syntax.If): number {
  const condition = checkCondition(checker, node.condition);
  const accept = checkBranch(checker, node.accept);
  const reject = node.reject && checkBranch(checker, node.reject);
  checker.emit(when(condition, accept.block, reject?.block));
  return accept.behavior | (reject?.behavior ?? Behavior.Next);
}

function checkLoop(checker: Checker, node: syntax.Loop): number {
  const state = checker.function!;
  const header = checker.gather(() => node.initializer && checkRecovering(checker, node.initializer));
  const fitsHeader = header.length === 1 && (header[0].kind === "declare" || header[0].kind === "assign");
  const initializer = fitsHeader ? header.pop() : undefined;
  for (const statement of header) checker.emit(statement);

  let condition: Expression | undefined;
  const test = checker.gather(() => {
    if (node.variable !== undefined) checker.checkDeclaration(node.variable);
    condition = node.condition && checkCondition(checker, node.condition);
  });
  const step = node.step && { ...node, kind: "evaluate", expression: node.step } as const;
  const continuing = checker.gather(() => step && checkRecovering(checker, step));
  checker.restrict(node);

  state.loopDepth++;
  let { block: body, behavior } = checkBranch(checker, node.body, checker.loopBodySharesScope && node.kind !== "do");
  state.loopDepth--;
  if (node.kind === "do") {
    const breakIf = fold(not(condition!));
    checker.emit({ kind: "loop", initializer, condition: undefined, body, continuing: test, breakIf });
    return loopBehavior(repeats(behavior) ? behavior | Behavior.Break : behavior);
  }
  if (test.length > 0) {
    body = [...test, when(fold(not(condition!)), [BREAK]), ...body];
    behavior |= Behavior.Break;
    condition = undefined;
  }
  if (!(behavior & (Behavior.Break | Behavior.Return))) {
    // WGSL refuses a loop that plainly never ends.
    condition ??= number(ir.BOOL, 1);
    if (condition.kind === "constant" && condition.value) checker.noteEndlessLoop(node);
  }
  checker.emit({ kind: "loop", initializer, condition, body, continuing, breakIf: undefined });
  return loopBehavior(condition === undefined ? behavior : behavior | Behavior.Break);
}

function checkReturn(checker: Checker, node: syntax.Return): number {
  const { name, result } = checker.function!.declaration;
  if (node.value === undefined && result !== ir.VOID) {
    checker.reporter.fail("missing-return", node, `'${name}' must return a value`);
  }
  const value = node.value && checker.checkResult(node.value, result);
  if (value !== undefined && result === ir.VOID) evaluate(checker, value);
  checker.emit({ kind: "return", value: result === ir.VOID ? undefined : lower(checker, value!) });
  return Behavior.Return;
}

/** Returns zero, where the source leaves the result open. */
export function returnAnything(checker: Checker): void {
  const { result } = checker.function!.declaration;
  checker.emit({ kind: "return", value: result === ir.VOID ? undefined : zero(result) });
}

function checkJump(checker: Checker, { kind, start, end }: syntax.Jump): number {
  const { loopDepth, switchDepth } = checker.function!;
  const jump = { kind, start, end };
  if (kind !== "discard" && loopDepth === 0 && (kind === "continue" || switchDepth === 0)) {
    const where = kind === "break" ? "a loop or a switch" : "a loop";
    checker.reporter.fail("control-flow", jump, `'${kind}' must be inside ${where}`);
  }
  checker.emit(jump);
  if (kind !== "discard") return kind === "break" ? Behavior.Break : Behavior.Continue;
  // The IR's `discard` goes on, and a loop may rely on it to end.
  if (loopDepth === 0) return Behavior.Next;
  returnAnything(checker);
  return Behavior.Return;
}
