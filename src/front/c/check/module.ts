import * as ir from "../../../ir/mod.ts";
import type { EntryPoint, FunctionDeclaration, Module } from "../../../ir/mod.ts";
import { inheritSamplings, recordSampling } from "../../../semantics/sampling.ts";
import type { Reporter } from "../../../text/diagnostics.ts";
import type { Span } from "../../../text/source.ts";
import type { Checker } from "./checker.ts";

/** Checks a source once, and again if that made `discoveries`. `check` gives the checkers that it used. */
export function checkUntilSettled<Of extends Checker>(
  reporter: Reporter,
  check: (known: ReadonlySet<number>) => Of[],
): Of[] {
  const first = check(new Set());
  const known = new Set(first.flatMap(({ discoveries }) => [...discoveries]));
  return known.size === 0 ? first : reporter.errorsOnly(() => check(known));
}

/** Orders the functions, and refuses recursion and calls to what has no body. */
export function finishModule(
  checker: Checker,
  entryPoints: readonly EntryPoint[],
  settings: Pick<Module, "language" | "guarded" | "isPrecise" | "spirv">,
): Module {
  const { structs, globals, extensions, languageFeatures, declarationCount } = checker;
  const roots = entryPoints.map((entryPoint) => entryPoint.function);
  const functions = [...checker.helpers, ...inCallOrder(checker), ...roots];
  let isCollective = false;
  for (const func of functions) {
    isCollective ||= (func.effects & ir.Effect.Collective) !== 0;
    for (const call of checker.handleCalls.get(func) ?? []) {
      if (call.kind === "builtin") recordSampling(func, call);
      else inheritSamplings(func, call);
    }
  }
  const relaxedRules = new Set<ir.UniformityRule>();
  if (isCollective && entryPoints.some(({ stage }) => stage === "fragment")) relaxedRules.add("derivative_uniformity");
  if (extensions.has("subgroups")) relaxedRules.add("subgroup_uniformity");
  const completed = entryPoints.map((entryPoint) => {
    const reached = ir.reachableFrom([entryPoint.function]);
    return { ...entryPoint, globals: globals.filter((global) => global.kind !== "const" && reached.has(global)) };
  });
  const parts = { structs, globals, functions, entryPoints: completed };
  return { ...settings, ...parts, extensions, languageFeatures, relaxedRules, declarationCount };
}

/**
 * Each function after those that it calls. A chain of calls can be as long as the source, so this keeps its own stack.
 */
function inCallOrder({ definitions, reporter }: Checker): Set<FunctionDeclaration> {
  const ordered = new Set<FunctionDeclaration>();
  const open = new Set<FunctionDeclaration>();
  const stack: { func: FunctionDeclaration; calls: Iterator<[FunctionDeclaration, Span]> }[] = [];
  const enter = (func: FunctionDeclaration): void => {
    open.add(func);
    stack.push({ func, calls: definitions.get(func)!.calls.entries() });
  };
  for (const root of definitions.keys()) {
    if (!ordered.has(root)) enter(root);
    while (stack.length > 0) {
      const { func, calls } = stack.at(-1)!;
      const next = calls.next();
      if (next.done) {
        stack.pop();
        open.delete(func);
        ordered.add(func);
        continue;
      }
      const [callee, at] = next.value;
      if (ordered.has(callee)) continue;
      const notes = [[callee, `'${callee.name}' is declared here`] as const];
      if (!definitions.has(callee)) reporter.error("unknown-name", at, `'${callee.name}' has no body`, { notes });
      else if (open.has(callee)) {
        const how = callee === func ? "" : ` through '${func.name}'`;
        reporter.error("cycle", at, `'${callee.name}' calls itself${how}, and a shader cannot recurse`, { notes });
      } else enter(callee);
    }
  }
  return ordered;
}
