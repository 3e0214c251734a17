import type { EntryPoint, Global, Module } from "../../../ir/mod.ts";
import type { Reporter } from "../../../text/diagnostics.ts";
import type { SymbolId } from "../../../text/symbols.ts";
import type { TranslationUnit } from "../syntax/tree.ts";
import { Checker, type Settings } from "./checker.ts";
import { FunctionState } from "./functions.ts";
import { checkItems } from "./module.ts";

/**
 * The module that the unit gave `earlier`, with values for its overrides. Only what reaches an override is checked
 * again, and it keeps its ids. The two modules share all the rest.
 */
export function recheckModule(unit: TranslationUnit, reporter: Reporter, settings: Settings, earlier: Module): Module {
  const checker = new Checker(unit, reporter, settings);
  const parts = checkItems(checker, keepSettled(checker, earlier));

  const changed = new Map([...parts.globals, ...parts.functions].map((global) => [global.id, global]));
  const current = <Of extends Global>(old: Of): Of => changed.get(old.id) as Of | undefined ?? old;
  const entryPointOf = new Map(parts.entryPoints.map((entryPoint) => [entryPoint.function, entryPoint]));
  const entryPoints = earlier.entryPoints.map((old) => entryPointOf.get(current(old.function)) ?? old);
  const { pipeline } = settings;
  if (pipeline !== undefined) {
    return reachedBy(entryPoints.filter((entry) => pipeline.has(entry.function.name)), earlier);
  }
  return { ...earlier, globals: earlier.globals.map(current), functions: earlier.functions.map(current), entryPoints };
}

/** The module of these entry points, in which each declaration comes just before the first that needs it. */
function reachedBy(roots: readonly EntryPoint[], earlier: Module): Module {
  const places = new Map<Global, number>();
  const path = roots.map((root): { global: Global; followed: number } => ({ global: root.function, followed: 0 }));
  for (path.reverse(); path.length > 0;) {
    const step = path[path.length - 1];
    const used = step.global.uses![step.followed++];
    if (used === undefined) places.set(path.pop()!.global, places.size);
    else if (!places.has(used)) path.push({ global: used, followed: 0 });
  }
  const reached = [...places.keys()];
  return {
    ...earlier,
    globals: reached.filter((global) => global.kind !== "function"),
    functions: reached.filter((global) => global.kind === "function"),
    entryPoints: roots.map((root) => ({
      ...root,
      globals: root.globals.toSorted((a, b) => places.get(a)! - places.get(b)!),
    })),
  };
}

/** Gives the checker all that no override can change. For each other declaration, it gives the first id within it. */
function keepSettled(checker: Checker, { structs, globals, functions }: Module): Map<SymbolId, number> {
  const symbols = new Map<string, SymbolId>();
  for (const { declaration } of checker.unit.items) {
    if (declaration.kind !== "assert") symbols.set(checker.names[declaration.symbol], declaration.symbol);
  }
  for (const struct of structs) checker.globals[symbols.get(struct.name)!] = { kind: "type", is: struct };

  const unsettled = new Set<Global>();
  const firstIds = new Map<SymbolId, number>();
  for (const global of [...globals, ...functions]) {
    const symbol = symbols.get(global.name)!;
    const isFunction = global.kind === "function";
    // The size that the views into a buffer need can depend on overrides.
    const isOpen = global.kind === "override" || global.kind === "var" && global.type.element!.kind === "buffer";
    if (isOpen || global.uses!.some((used) => unsettled.has(used))) {
      unsettled.add(global);
      firstIds.set(symbol, (isFunction && global.parameters[0] || global).id);
      continue;
    }
    checker.globals[symbol] = global;
    if (isFunction) checker.functionStates[global.id] = new FunctionState(global, undefined, false, global.result);
  }
  return firstIds;
}
