import { type Module, reachableFrom } from "../../ir/mod.ts";
import type { Dialect } from "./dialect.ts";
import { FunctionLowering } from "./statements.ts";

export { areAscending, truncatedRemainder } from "./polyfills.ts";
export type { Dialect } from "./dialect.ts";
export type { ExpressionLowering } from "./expressions.ts";

/**
 * Rewrites a module so that printing it as C keeps its meaning: operands whose order matters become statements, loops
 * take C's forms, WGSL's guards are spelled out, and builtins that the target lacks become functions.
 *
 * It is the last lowering before printing, because it guards whatever the earlier ones wrote, and because a local may
 * be replaced by a copy with the same id without its uses following.
 */
export function lowerForC(source: Module, dialect: Dialect): Module {
  const module = { ...source, guarded: false };
  const lowering = new FunctionLowering(module, dialect, source.guarded);
  for (const func of source.functions) lowering.addFunction(func);
  const entryPoints = source.entryPoints.map((entryPoint) => ({
    ...entryPoint,
    function: lowering.loweredCallee(entryPoint.function),
  }));
  // A call that has no effect is dropped, and that may have been the only one.
  const called = reachableFrom(entryPoints.map((entryPoint) => entryPoint.function));
  return { ...module, functions: lowering.functions.filter((func) => called.has(func)), entryPoints };
}
