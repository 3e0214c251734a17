import { Effect, type Statement } from "../../../ir/mod.ts";
import { Behavior, loopBehavior, repeats } from "../../../semantics/behavior.ts";
import type { Span } from "../../../text/source.ts";
import type * as syntax from "../syntax/tree.ts";
import type { Checker } from "./checker.ts";
import { enterFilters } from "./directives.ts";
import { checkCondition, checkStatement, checkStatements } from "./statements.ts";

/** What a jump may do where it stands. */
export interface Enclosing {
  /** The loop that `continue` goes to. There is none directly within a continuing block. */
  readonly loop: { firstContinue: Span | undefined } | undefined;
  readonly canBreak: boolean;
  readonly isInContinuing: boolean;
}

/** The part of a loop body that a `continue` can skip, while its continuing block is being checked. */
export interface Bypassed {
  readonly jump: Span;
  readonly end: number;
  readonly outer: Bypassed | undefined;
}

const CONTINUING: Enclosing = { loop: undefined, canBreak: false, isInContinuing: true };

export function checkLoop(checker: Checker, node: syntax.Loop, out: Statement[]): number {
  const state = checker.function!;
  const { enclosing, bypassed } = state;
  const filters = enterFilters(checker, node.attributes, "a statement");
  const header: Statement[] = [];
  const body: Statement[] = [];
  const continuing: Statement[] = [];
  if (node.initializer !== undefined) checkStatement(checker, node.initializer, header);
  const condition = node.condition && checkCondition(checker, node.condition);
  if (node.update !== undefined) checkStatement(checker, node.update, continuing);

  const loop = { firstContinue: undefined as Span | undefined };
  state.enclosing = { loop, canBreak: true, isInContinuing: enclosing?.isInContinuing ?? false };
  enterFilters(checker, node.body.attributes, "a statement");
  const ofBody = checkStatements(checker, node.body.statements, body) | (condition === undefined ? 0 : Behavior.Break);

  let breakIf;
  if (node.continuing !== undefined) {
    state.enclosing = CONTINUING;
    if (loop.firstContinue !== undefined) {
      state.bypassed = { jump: loop.firstContinue, end: node.continuing.start, outer: bypassed };
    }
    enterFilters(checker, node.continuing.attributes, "a statement");
    checkStatements(checker, node.continuing.statements, continuing);
    breakIf = node.breakIf && checkCondition(checker, node.breakIf);
  }
  state.enclosing = enclosing;
  state.bypassed = bypassed;
  checker.filters = filters;

  if (!repeats(ofBody)) {
    state.unreachable(checker).push(...continuing.splice(0));
    breakIf = undefined;
  }
  out.push({ kind: "loop", initializer: header[0], condition, body, continuing, breakIf });
  const behavior = loopBehavior(ofBody | (breakIf === undefined ? 0 : Behavior.Break));
  if (behavior !== 0) return behavior;
  if (state.isWhole) {
    checker.reporter.error("control-flow", node, "this loop has no way out: it needs a 'break' or a 'return'");
  }
  state.isWhole = false;
  return Behavior.Next;
}

export function checkJump(checker: Checker, node: syntax.Jump, out: Statement[]): number {
  const state = checker.function!;
  const { enclosing } = state;
  if (node.kind === "discard") {
    state.limitStages(["fragment"], node, "'discard'");
    state.declaration.effects |= Effect.Writes;
    out.push(node);
    return Behavior.Next;
  }
  if (node.kind === "break" ? !enclosing?.canBreak : enclosing?.loop === undefined) {
    const help = node.kind === "break" && enclosing !== undefined ? "end the block with 'break if …;'" : undefined;
    const place = node.kind === "break" ? "a loop or a switch" : "a loop";
    const message = enclosing?.isInContinuing
      ? `'${node.kind}' cannot leave a continuing block`
      : `'${node.kind}' must be inside ${place}`;
    checker.reporter.fail("control-flow", node, message, { help });
  }
  out.push(node);
  if (node.kind === "break") return Behavior.Break;
  enclosing!.loop!.firstContinue ??= node;
  return Behavior.Continue;
}

export function noteUseInContinuing(checker: Checker, innermost: Bypassed, name: syntax.Name): void {
  const local = checker.locals[name.slot];
  for (let bypassed: Bypassed | undefined = innermost; bypassed !== undefined && local; bypassed = bypassed.outer) {
    if (local.start < bypassed.jump.start || local.start > bypassed.end) continue;
    checker.reporter.fail("control-flow", bypassed.jump, `this 'continue' skips the declaration of '${local.name}'`, {
      notes: [[local, "it is declared here"], [name, "and the continuing block uses it here"]],
    });
  }
}
