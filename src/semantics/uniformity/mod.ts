import {
  type BuiltinCall,
  Effect,
  type EntryPoint,
  type FunctionDeclaration,
  type Module,
  reachableFrom,
} from "../../ir/mod.ts";
import type { Reporter, Severity } from "../../text/diagnostics.ts";
import { BUILTIN_VALUES } from "../interface.ts";
import { reportFailure } from "./explain.ts";
import { type Context, Flow } from "./flow.ts";
import { type Cause, type Node, UNIFORM } from "./graph.ts";
import { CALL_SITE, type Dependence, type Requirement, type Summary } from "./summary.ts";

export interface UniformityOptions {
  /** The calls to which a diagnostic filter gives a severity other than that of an error. */
  readonly filtered: ReadonlyMap<BuiltinCall, Severity | "off">;
  /** Whether subgroup builtins need agreement within a subgroup only. */
  readonly hasSubgroupScope: boolean;
}

/** Proves that derivatives, barriers and subgroup operations are reached by all of their invocations together. */
export function checkUniformity(reporter: Reporter, module: Module, options: UniformityOptions): void {
  const collective = module.functions.filter(({ effects }) => effects & Effect.Collective);
  if (collective.length === 0) return;
  const needed = reachableFrom(collective);
  const functions = module.functions.filter((func) => needed.has(func));
  // Nearly every shader passes, and explaining takes several times as long as deciding.
  if (!analyze(module, functions, options, undefined)) analyze(module, functions, options, reporter);
}

/** Tells whether every requirement is met. With a reporter, it explains each that is not. */
function analyze(
  module: Module,
  functions: readonly FunctionDeclaration[],
  options: UniformityOptions,
  reporter: Reporter | undefined,
): boolean {
  const entryPoints = new Map<FunctionDeclaration, EntryPoint>();
  for (const entryPoint of module.entryPoints) entryPoints.set(entryPoint.function, entryPoint);
  const splitsScopes = options.hasSubgroupScope && module.extensions.has("subgroups");
  let isMet = true;
  const fail = (requirement: Requirement, causes: Cause[]): void => {
    isMet = false;
    if (reporter !== undefined) reportFailure(reporter, requirement, causes);
  };

  for (const scope of splitsScopes ? ["workgroup", "subgroup"] as const : ["workgroup"] as const) {
    const summaries = new Map<FunctionDeclaration, Summary>();
    const context: Context = {
      scope,
      summaries,
      isExact: reporter !== undefined,
      values: new Array<Node>(module.declarationCount).fill(UNIFORM),
      contents: new Array<Node>(module.declarationCount).fill(UNIFORM),
      severityOf: (call) => {
        const isForSubgroup = splitsScopes && call.callee.uniformity!.control === "subgroup_uniformity";
        const severity = options.filtered.get(call) ?? "error";
        return severity !== "off" && isForSubgroup === (scope === "subgroup") ? severity : undefined;
      },
    };
    for (const func of functions) {
      const entryPoint = entryPoints.get(func);
      const flow = new Flow(context, func, entryPoint !== undefined);
      if (entryPoint !== undefined) markVaryingInputs(flow, entryPoint);
      flow.run();
      const requirements = solve(flow, fail);
      if (entryPoint === undefined) summaries.set(func, summarize(flow, requirements));
    }
  }
  return isMet;
}

/** A struct of inputs is uniform only if all of its members are. */
function markVaryingInputs({ context, graph }: Flow, { inputs, stage }: EntryPoint): void {
  for (const { io, parameter } of inputs) {
    const uniformIn = io.builtin && stage === "compute" && BUILTIN_VALUES[io.builtin].uniformIn;
    if (uniformIn === "workgroup" || uniformIn === context.scope) continue;
    context.values[parameter!.id] = graph.source({ reason: "input", at: parameter!, name: parameter!.name });
  }
}

const SEVERITIES: readonly Severity[] = ["error", "warning", "note"];

/**
 * Reports what fails here, and gives what callers must see to. No node is searched twice, so no cause is told twice.
 */
function solve(
  { graph, requirements }: Flow,
  fail: (requirement: Requirement, causes: Cause[]) => void,
): Summary["requirements"] {
  const ofCallers: [Node, Requirement][] = [];
  if (requirements.length === 0) return ofCallers;
  const cameFrom = graph.unvisited();
  for (const severity of SEVERITIES) {
    for (const requirement of requirements) {
      if (requirement.severity !== severity) continue;
      const { inputs, source } = graph.search(requirement.node, cameFrom);
      if (source !== undefined) fail(requirement, graph.trace(source, cameFrom));
      if (source === undefined || severity !== "error") {
        for (const input of inputs) ofCallers.push([input, requirement]);
      }
    }
  }
  return ofCallers;
}

function summarize({ graph, result, finalContents }: Flow, requirements: Summary["requirements"]): Summary {
  // Many outputs often come from one value, and then they share one search here and one node at each call.
  const known = new Map<Node, Dependence>();
  const dependence = (output: Node): Dependence => {
    const node = graph.essence(output, CALL_SITE);
    if (!known.has(node)) {
      const { inputs, source } = graph.search(node, graph.unvisited());
      const cause = source === undefined ? undefined : graph.causes[source];
      known.set(node, { inputs: inputs.filter((input) => input !== CALL_SITE), source: cause?.inner ?? cause });
    }
    return known.get(node)!;
  };
  const contents = finalContents.map((node) => node === UNIFORM ? undefined : dependence(node));
  return { requirements, result: dependence(result), contents };
}
