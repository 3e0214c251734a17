import { type EntryPoint, type Module, reachableFrom } from "../ir/mod.ts";

/** The module with just these entry points and the values and functions that they reach. It keeps every struct. */
export function prune(module: Module, entryPoints: readonly EntryPoint[]): Module {
  const reached = reachableFrom(entryPoints.map((entryPoint) => entryPoint.function));
  return {
    ...module,
    entryPoints,
    globals: module.globals.filter((global) => reached.has(global)),
    functions: module.functions.filter((func) => reached.has(func)),
  };
}
