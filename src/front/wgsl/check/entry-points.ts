import * as ir from "../../../ir/mod.ts";
import type { Declaration, EntryPoint, Expression, FunctionDeclaration } from "../../../ir/mod.ts";
import { commonType, concreteType } from "../../../semantics/conversions.ts";
import { InterfaceBuilder } from "../../../semantics/interface.ts";
import { sortFew } from "../../../semantics/sort.ts";
import type { Span } from "../../../text/source.ts";
import type * as syntax from "../syntax/tree.ts";
import { checkAttributes, checkIo, findAttribute, isPowerOfTwo } from "./attributes.ts";
import type { Checker } from "./checker.ts";
import { checkValue, checkValues } from "./expressions.ts";
import { atLeast, coerce, integer } from "./values.ts";

/** What the header of a function says of it as an entry point. */
export type Signature = Omit<EntryPoint, "globals">;

export function checkStageAttributes(
  checker: Checker,
  node: syntax.Func,
  func: FunctionDeclaration,
): Signature | undefined {
  const { reporter } = checker;
  const { attributes } = node;
  let first: syntax.Attribute | undefined;
  for (const attribute of attributes) {
    if (!ir.STAGES.includes(attribute.name as ir.Stage)) continue;
    if (first !== undefined) {
      reporter.fail("duplicate-attribute", attribute, "a function is the entry point of one stage at most");
    }
    first = attribute;
  }
  const stage = first?.name as ir.Stage | undefined;
  const workgroup = findAttribute(attributes, "workgroup_size");
  const subgroup = findAttribute(attributes, "subgroup_size");
  const computeOnly = workgroup ?? subgroup;
  if (stage !== "compute" && computeOnly !== undefined) {
    reporter.error("misplaced-attribute", computeOnly, `'@${computeOnly.name}' goes on a compute entry point`);
  }
  if (stage === undefined) {
    const stray = node.parameters.find(({ attributes }) => attributes.length > 0)?.attributes[0] ??
      node.resultAttributes[0];
    if (stray !== undefined) {
      reporter.error("misplaced-attribute", stray, `'@${stray.name}' has no meaning outside an entry point`);
    }
    return undefined;
  }
  if (stage === "compute" && workgroup === undefined) {
    reporter.fail("missing-attribute", first!, "a compute entry point needs '@workgroup_size'");
  }

  const { errorCount } = reporter;
  const inputs = new InterfaceBuilder(reporter, stage, "input");
  const outputs = new InterfaceBuilder(reporter, stage, "output");
  func.parameters.forEach((parameter, i) => {
    const { attributes } = node.parameters[i];
    checkAttributes(checker, attributes, "a parameter");
    inputs.add(
      parameter,
      parameter.name,
      parameter.type,
      checkIo(checker, parameter, attributes, parameter.type),
      parameter,
    );
  });
  if (node.result !== undefined) {
    checkAttributes(checker, node.resultAttributes, "a result");
    outputs.add(
      node.result,
      "result",
      func.result,
      checkIo(checker, node.result, node.resultAttributes, func.result),
      undefined,
    );
  }
  if (
    stage === "vertex" && reporter.errorCount === errorCount &&
    !outputs.variables.some(({ io }) => io.builtin === "position")
  ) {
    reporter.error("stage-interface", node, "a vertex entry point must return '@builtin(position)'");
  }
  return {
    function: func,
    stage,
    workgroupSize: workgroup && checkWorkgroupSize(checker, workgroup),
    subgroupSize: subgroup && checkSubgroupSize(checker, subgroup),
    inputs: inputs.variables,
    outputs: outputs.variables,
  };
}

function checkWorkgroupSize(checker: Checker, attribute: syntax.Attribute): Expression[] {
  const what = "a workgroup size";
  const stated = checkValues(checker, attribute.args);
  const type = concreteType(stated.reduce((type, size) => commonType(type, size.type) ?? type, stated[0].type));
  let invocations = 1;
  const sizes = stated.map((size) => integer(checker, coerce(checker, size, type, what), "override", what));
  for (const size of sizes) invocations *= atLeast(checker, size, 1, what) ?? 1;
  if (invocations > 0xffff_ffff) {
    checker.reporter.fail("out-of-range", attribute, "the size of a workgroup must fit in 32 bits");
  }
  while (sizes.length < 3) sizes.push(ir.constant(attribute, type, 1));
  return sizes;
}

function checkSubgroupSize(checker: Checker, attribute: syntax.Attribute): Expression {
  const what = "a subgroup size";
  checker.needExtension("subgroup_size_control", attribute, "'@subgroup_size'");
  const size = integer(checker, checkValue(checker, attribute.args[0]), "override", what);
  if (!isPowerOfTwo(atLeast(checker, size, 1, what) ?? 1)) {
    checker.reporter.fail("out-of-range", size, `${what} must be a power of two`);
  }
  return size;
}

/** Checks what an entry point reaches, once its body and its `uses` are known. */
export function completeEntryPoint(checker: Checker, signature: Signature): EntryPoint {
  const { function: func, stage } = signature;
  let limit = checker.functionStates[func.id].limits[stage];
  if (limit !== undefined) {
    const calls: [Span, string][] = [];
    for (; limit.inner !== undefined; limit = limit.inner) calls.push([limit.at, `'${limit.what}' is called here`]);
    const notes = [...calls.reverse().slice(0, 10), [func, `'${func.name}' is a ${stage} entry point`] as const];
    checker.reporter.error("stage", limit.at, `${limit.what} cannot be used in the ${stage} stage`, { notes });
  }
  const globals: Declaration[] = [];
  for (const global of ir.reachableFrom([func])) {
    if (global.kind === "var" || global.kind === "override") globals.push(global);
  }
  sortFew(globals, (a, b) => a.id - b.id);
  checkCollisions(checker, func, globals);
  const { workgroupSize, subgroupSize, inputs, outputs } = signature;
  return { function: func, stage, workgroupSize, subgroupSize, inputs, outputs, globals };
}

function byPlace({ binding: a }: Declaration, { binding: b }: Declaration): number {
  return (a?.group ?? -1) - (b?.group ?? -1) || (a?.binding ?? 0) - (b?.binding ?? 0);
}

function checkCollisions({ reporter }: Checker, func: FunctionDeclaration, globals: readonly Declaration[]): void {
  const places = globals.filter(({ binding, type }) => binding !== undefined || type.space === "immediate");
  sortFew(places, byPlace).forEach((second, i) => {
    if (i === 0 || byPlace(places[i - 1], second) !== 0) return;
    const first = places[i - 1];
    const { binding } = second;
    const place = binding === undefined
      ? "the immediate data"
      : `@group(${binding.group}) @binding(${binding.binding})`;
    reporter.error(
      "binding-collision",
      second,
      `'${func.name}' uses both '${first.name}' and '${second.name}' as ${place}`,
      {
        notes: [[first, `'${first.name}' is declared here`]],
      },
    );
  });
}
