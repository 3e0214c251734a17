import * as ir from "../../../ir/mod.ts";
import { type Declaration, Effect, type FunctionDeclaration, type Type } from "../../../ir/mod.ts";
import { Behavior } from "../../../semantics/behavior.ts";
import type { Span } from "../../../text/source.ts";
import type { SymbolId } from "../../../text/symbols.ts";
import { refer } from "../lower/access.ts";
import { summarize } from "../lower/summary.ts";
import type * as syntax from "../syntax/tree.ts";
import type { Checker } from "./checker.ts";
import { returnAnything } from "./statements.ts";
import { declareVariable } from "./variables.ts";

/** A function that can be called before it has a body. Until then it is taken to do anything. */
export function declarePrototype(
  checker: Checker,
  at: Span,
  name: string,
  parameters: readonly Declaration[],
  result: Type,
): FunctionDeclaration {
  const func = ir.declareFunction(checker, at, name, parameters, result);
  func.effects = Effect.Reads | Effect.Writes | Effect.Collective;
  return func;
}

/**
 * Gives a function its body, and the parameters of its definition in place of those of its prototype. `check` runs in
 * a new scope: it declares the parameters there and returns what `checkStatements` gives. This may be called while
 * another function is being checked, as for a template.
 */
export function defineFunction(
  checker: Checker,
  func: FunctionDeclaration,
  parameters: readonly Declaration[],
  check: () => number,
): void {
  const { function: outer, expressionDepth } = checker;
  Object.assign(func, { parameters });
  checker.function = { declaration: func, calls: new Map(), loopDepth: 0, switchDepth: 0, hoisted: undefined };
  checker.definitions.set(func, checker.function);
  try {
    func.body = checker.gather(() => {
      if (checker.scopes.within(check) & Behavior.Next && func.result !== ir.VOID) returnAnything(checker);
    });
  } finally {
    checker.function = outer;
    checker.expressionDepth = expressionDepth;
  }
  summarize(checker, func);
}

/** Notes a call, so that `finishModule` can find recursion and missing bodies. */
export function noteCall({ function: state }: Checker, at: Span, callee: FunctionDeclaration): void {
  if (state !== undefined && !state.calls.has(callee)) state.calls.set(callee, at);
}

/**
 * The names that a body may change: those assigned to, and the object and the arguments of each call that `mayWrite`.
 */
export function changedNames(body: syntax.Body, mayWrite: (call: syntax.Call) => boolean): Set<SymbolId> {
  const changed = new Set<SymbolId>();
  const add = (target: syntax.Expression): void => {
    while ("operand" in target) target = target.operand;
    if (target.kind === "name") changed.add(target.symbol);
  };
  body.targets.forEach(add);
  for (const call of body.calls) if (mayWrite(call)) [call.callee, ...call.args].forEach(add);
  return changed;
}

/** A variable that starts as the parameter, for one that the function changes. */
export function assignableCopy(checker: Checker, parameter: Declaration): Declaration {
  return declareVariable(checker, parameter, refer(parameter, parameter));
}
