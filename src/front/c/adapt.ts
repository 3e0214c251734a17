import type { FunctionDeclaration, Module } from "../../ir/mod.ts";
import { useHalfFloats } from "../../lower/half-floats.ts";
import { prune } from "../../lower/prune.ts";
import { proveBarriersUniform } from "../../lower/uniform-barriers.ts";
import { abandon, type Reporter } from "../../text/diagnostics.ts";
import type { Span } from "../../text/source.ts";
import type { Program } from "../front-end.ts";

/** Something valid that some or all targets cannot express. It counts only if an entry point reaches its `owner`. */
export interface Obstacle {
  readonly at: Span;
  readonly owner: FunctionDeclaration | undefined;
  /** The error to give for a target, if any. */
  refusal(target: string): string | undefined;
}

export function adapterFor(obstacles: readonly Obstacle[]): Program["adapt"] {
  return (whole, target, { halfFloats }, reporter) => {
    if (target === "json") return whole;
    const isWgsl = target === "wgsl" || target === "ts";
    let module = target === "ir" ? whole : pastObstacles(whole, obstacles, isWgsl ? "wgsl" : target, reporter);
    // SPIR-V and GLSL say the precision, and leave the choice to the driver.
    if (halfFloats && target !== "spirv" && target !== "glsl") module = useHalfFloats(module);
    return isWgsl ? proveBarriersUniform(module, reporter.locator) : module;
  };
}

/** Refuses what the target cannot express. What no entry point reaches is left out instead. */
function pastObstacles(whole: Module, obstacles: readonly Obstacle[], target: string, reporter: Reporter): Module {
  const inTheWay = obstacles.filter(({ refusal }) => refusal(target) !== undefined);
  if (inTheWay.length === 0) return whole;
  const module = prune(whole, whole.entryPoints);
  const reached = new Set(module.functions.map(({ id }) => id));
  for (const { at, owner, refusal } of inTheWay) {
    if (owner === undefined || reached.has(owner.id)) reporter.error("unsupported", at, refusal(target)!);
  }
  return reporter.errorCount > 0 ? abandon() : module;
}
