import * as ir from "../../../ir/mod.ts";
import type { Declaration, FunctionDeclaration } from "../../../ir/mod.ts";
import { Behavior } from "../../../semantics/behavior.ts";
import { BREAK, typeTag, when } from "../../../semantics/build.ts";
import { recovering } from "../../../text/diagnostics.ts";
import { LIMITS } from "../../../text/limits.ts";
import { groupBy } from "../../../text/group-by.ts";
import { changedNames, declarePrototype, defineFunction, noteCall } from "../../c/check/functions.ts";
import { checkStatements } from "../../c/check/statements.ts";
import { summarize } from "../../c/lower/summary.ts";
import { libraryCasts, libraryOverloads } from "../library/mod.ts";
import type { Func } from "../syntax/tree.ts";
import { type Type, VOID } from "../types.ts";
import { standIn } from "./access.ts";
import { castName, type Overload, REPLACEABLE } from "./calls.ts";
import type { WhlslChecker } from "./checker.ts";
import { checkFlow } from "./control-flow.ts";
import { codeOf, type Operand } from "./operands.ts";
import { checkOperator, isBuiltInAccess, nameInCode } from "./operators.ts";
import { addVariable, declareName, placeOf } from "./variables.ts";

/** Each call tries all that have its name. */
const MOST_OVERLOADS = 1000;

export interface OwnFunction extends Overload {
  readonly node: Func;
  readonly name: string;
  readonly declaration: FunctionDeclaration;
}

/** Declares every function before any body is checked, since they can come in any order. */
export function declareFunctions(checker: WhlslChecker, nodes: readonly Func[]): OwnFunction[] {
  const signatures = new Map<string, Func>();
  const functions = nodes.flatMap((node) => recovering(() => declare(checker, node, signatures)) ?? []);
  for (const func of functions) recovering(() => checkOperator(checker, func));
  return functions;
}

function declare(checker: WhlslChecker, node: Func, signatures: Map<string, Func>): OwnFunction {
  const { types, reporter, overloads } = checker;
  if (node.parameters.length > LIMITS.parameters) {
    reporter.fail("limit", node, `a function can have at most ${LIMITS.parameters} parameters`);
  }
  const result = types.resolve(node.result);
  const parameters = node.parameters.map(({ type }) => types.resolveStored(type));
  const name = node.name ?? castName(result);
  const stage = node.stage === "test" ? undefined : node.stage;
  types.refuseName(node, name);

  if (overloads.get(name)?.length === MOST_OVERLOADS) {
    reporter.halt("limit", node, `a name can have at most ${MOST_OVERLOADS} overloads`);
  }
  const signature = `${name}(${parameters.map(({ name }) => name).join(", ")})`;
  for (const key of stage === undefined ? [signature] : [signature, `${stage} ${name}`]) {
    const first = signatures.get(key);
    const notes = first && [[first, "it is first declared here"] as const];
    if (first !== undefined) reporter.fail("redeclaration", node, `'${key}' is already declared`, { notes });
    signatures.set(key, node);
  }
  const args = parameters.map(standIn);
  const library = node.name === undefined ? libraryCasts(result, args) : libraryOverloads(name, args);
  const isInLibrary = name !== REPLACEABLE && library?.some((other) => areSame(other.parameters, parameters));
  if (isInLibrary || isBuiltInAccess(name, parameters)) {
    reporter.fail("redeclaration", node, `'${signature}' is built in, and cannot be declared again`);
  }

  const written = node.name === undefined ? `to_${typeTag(result.ir)}` : nameInCode(name);
  const declaration = declarePrototype(checker, node, stage === undefined ? written : `${written}_body`, [], result.ir);
  const func: OwnFunction = { node, name, declaration, parameters, result, stage, build: callOwn };
  checker.notes.set(declaration, { exposed: new Set(), stageCalls: [], result });
  overloads.get(name)?.push(func) ?? overloads.set(name, [func]);
  return func;
}

const callOwn: Overload["build"] = function (this: OwnFunction, args, checker, at) {
  noteCall(checker, at, this.declaration);
  return ir.call(at, this.declaration, args);
};

function areSame(a: readonly Type[], b: readonly Type[]): boolean {
  return a.length === b.length && a.every((type, i) => type === b[i]);
}

/**
 * Operators first, and then callees before their callers, as far as names tell. Any order is right, but a call to what
 * has not been checked must be taken to write anywhere, which costs variables in the output.
 */
export function inCheckingOrder({ names }: WhlslChecker, functions: readonly OwnFunction[]): OwnFunction[] {
  const waiting = groupBy(functions, ({ name }) => name);
  const isOperator = (name: string): number => Number(/\W/.test(name));
  const stack: (string | OwnFunction)[] = [...waiting.keys()].sort((a, b) => isOperator(b) - isOperator(a)).reverse();
  const ordered: OwnFunction[] = [];
  for (let top; (top = stack.pop()) !== undefined;) {
    if (typeof top !== "string") {
      ordered.push(top);
      continue;
    }
    const overloads = waiting.get(top) ?? [];
    waiting.delete(top);
    for (const func of overloads.reverse()) {
      stack.push(func);
      for (const { callee } of func.node.body.calls) if (callee.kind === "name") stack.push(names[callee.symbol]);
    }
  }
  return ordered;
}

/** `given` runs within the function. It gives what is known of each parameter that is not to be passed. */
export function checkBody(
  checker: WhlslChecker,
  func: OwnFunction,
  given?: () => readonly (Operand | undefined)[],
): void {
  const { node, declaration } = func;
  const { body } = node;
  const passed: Declaration[] = [];
  defineFunction(checker, declaration, passed, () => {
    const known = given?.();
    const changed = changedNames(body, () => false);
    // What is changed through a reference is not the reference.
    const replaced = new Set(body.targets.map((target) => target.kind === "name" && target.symbol));
    node.parameters.forEach((parameter, i) => {
      const { name } = parameter;
      const type = func.parameters[i];
      let operand = known?.[i];
      if (operand === undefined) {
        const text = name === undefined ? "unused" : checker.names[name.symbol];
        passed.push(ir.declare(checker, parameter, "parameter", text, type.ir));
        operand = placeOf(checker, passed.at(-1)!, type);
      }
      if (name === undefined) return;
      const isCopied = (type.isReference ? replaced : changed).has(name.symbol) ||
        operand.kind === "place" && checker.known.has(name.start);
      const own = isCopied ? addVariable(checker, name, type, codeOf(checker, operand)) : operand;
      declareName(checker, name, () => own);
    });
    return checker.scopes.within(() => checkStatements(checker, body.statements));
  });
  if (checkFlow(checker.reporter, body.statements) !== Behavior.Return && func.result !== VOID) {
    checker.reporter.error("missing-return", node, `'${func.name}' can end without returning a value`);
  }
  if (checker.trapped !== undefined) endLoopsOnTrap(checker, declaration, checker.trapped);
}

/** After a trap an invocation runs on with no effects, and a loop must not wait for one of those. */
function endLoopsOnTrap(checker: WhlslChecker, func: FunctionDeclaration, trapped: ir.Expression): void {
  ir.forEachStatement(func.body, (loop) => {
    if (loop.kind === "loop") Object.assign(loop, { body: [when(ir.load(trapped), [BREAK]), ...loop.body] });
  });
  summarize(checker, func);
}
