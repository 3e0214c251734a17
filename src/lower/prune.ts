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

/** The same for the entry points of these names. Without names, it is the whole module. */
export function pruneToPipeline(module: Module, names: ReadonlySet<string> | undefined): Module {
  return names === undefined ? module : prune(module, module.entryPoints.filter((own) => names.has(own.function.name)));
}
