import {
  type Declaration,
  forEachNode,
  forEachStatement,
  type Global,
  type Module,
  Trait,
  type Type,
} from "../../ir/mod.ts";
import { useHalfFloats } from "../../lower/half-floats.ts";
import { prune } from "../../lower/prune.ts";
import { proveBarriersUniform } from "../../lower/uniform-barriers.ts";
import { abandon, type Reporter, stopOnErrors } from "../../text/diagnostics.ts";
import type { Span } from "../../text/source.ts";
import type { Program } from "../front-end.ts";

/** Something valid that some or all targets cannot express. It counts only if an entry point reaches its `owner`. */
export interface Obstacle {
  readonly at: Span;
  readonly owner: Global | undefined;
  /** Those that can express it. */
  readonly targets: readonly string[];
  readonly message: string;
}

/** A language that has types and instructions of SPIR-V gives a way to `spell` its types. */
export function adapterFor(obstacles: readonly Obstacle[], spell?: (type: Type) => string): Program["adapt"] {
  return (whole, target, { halfFloats }, reporter) => {
    if (target === "json") return whole;
    const isWgsl = target === "wgsl" || target === "ts";
    let module = target === "ir" ? whole : pastObstacles(whole, obstacles, isWgsl ? "wgsl" : target, reporter);
    if (spell !== undefined && target !== "spirv" && target !== "ir") module = withoutSpirv(module, spell, reporter);
    // SPIR-V and GLSL say the precision, and leave the choice to the driver.
    if (halfFloats && target !== "spirv" && target !== "glsl") module = useHalfFloats(module);
    return isWgsl ? proveBarriersUniform(module, reporter.locator) : module;
  };
}

/** Refuses what the target cannot express. What no entry point reaches is left out instead. */
function pastObstacles(whole: Module, obstacles: readonly Obstacle[], target: string, reporter: Reporter): Module {
  const inTheWay = obstacles.filter(({ targets }) => !targets.includes(target));
  if (inTheWay.length === 0) return whole;
  const module = prune(whole, whole.entryPoints);
  const reached = new Set([...module.functions, ...module.globals].map(({ id }) => id));
  for (const { at, owner, message } of inTheWay) {
    if (owner === undefined || reached.has(owner.id)) reporter.error("unsupported", at, message);
  }
  stopOnErrors(reporter);
  return module;
}

/** Refuses the first thing in each declaration that only SPIR-V has. */
function withoutSpirv(whole: Module, spell: (type: Type) => string, reporter: Reporter): Module {
  const faultIn = (type: Type): string | false => {
    const { space, element } = type;
    if (space !== undefined) {
      return space === "input" || space === "output" ? "this builtin variable" : faultIn(element!);
    }
    return (type.traits & Trait.SpirvOnly) !== 0 && `the type ${spell(type)}`;
  };
  const faultOf = ({ type, binding }: Declaration): string | false =>
    binding?.array ? "an array of resources" : faultIn(type);
  const refuse = (at: Span, what: string | false): boolean => {
    if (what) reporter.error("unsupported", at, `${what} can be written only for spirv`);
    return what !== false;
  };
  const module = prune(whole, whole.entryPoints);
  if (module.globals.filter((global) => refuse(global, faultOf(global))).length > 0) abandon();
  for (const func of module.functions) {
    let isRefused = refuse(func, faultIn(func.result)) ||
      func.parameters.some((parameter) => refuse(parameter, faultOf(parameter)));
    forEachStatement(
      func.body,
      (node) => isRefused ||= node.kind === "declare" && refuse(node.declaration, faultOf(node.declaration)),
    );
    forEachNode(func.body, (node) => {
      const isInline = node.kind === "builtin" && node.callee.instruction !== undefined;
      isRefused ||= refuse(node.end === 0 ? func : node, isInline ? "this operation" : faultIn(node.type));
    });
  }
  stopOnErrors(reporter);
  return { ...module, structs: module.structs.filter((struct) => !faultIn(struct)) };
}
