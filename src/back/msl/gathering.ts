import * as ir from "../../ir/mod.ts";
import type { Declaration, Expression, Module } from "../../ir/mod.ts";
import { Rewriter } from "../../lower/rewrite.ts";
import { StructBuilder } from "../../semantics/layout.ts";
import { groupBy } from "../../text/group-by.ts";
import { NOWHERE } from "../../text/source.ts";
import { isUnsized } from "./pointers.ts";

/** With more variables than this in one address space, lists of parameters would grow faster than the source. */
const MOST_PASSED = 32;

type Space = "private" | "workgroup";

/** Where an entry point reaches very many private or workgroup variables, makes them the members of one. */
export function gatherVariables(module: Module): Module {
  if (module.entryPoints.every(({ globals }) => globals.length <= MOST_PASSED)) return module;
  const groups = [...groupsIn(module, "private"), ...groupsIn(module, "workgroup")];
  return groups.length === 0 ? module : new Gatherer(module).run(groups);
}

/** Entry points share a group only if they share a variable, since each declares all of the groups that it touches. */
function groupsIn({ entryPoints, globals }: Module, space: Space): Declaration[][] {
  const parents = new Map<Declaration, Declaration>();
  const leaderOf = (variable: Declaration): Declaration => {
    let leader = variable;
    while ((parents.get(leader) ?? leader) !== leader) leader = parents.get(leader)!;
    parents.set(variable, leader);
    return leader;
  };
  for (const entryPoint of entryPoints) {
    const reached = entryPoint.globals.filter(({ type }) => type.space === space && !isUnsized(type));
    if (reached.length <= MOST_PASSED) continue;
    const leader = leaderOf(reached[0]);
    for (const variable of reached) parents.set(leaderOf(variable), leader);
  }
  return [...groupBy(globals.filter((global) => parents.has(global)), leaderOf).values()];
}

class Gatherer extends Rewriter {
  readonly #members = new Map<Declaration, ir.Member>();

  run(groups: readonly (readonly Declaration[])[]): Module {
    for (const variables of groups) this.#gather(variables[0].type.space as Space, variables);
    const module = this.finish(this.module.functions.map((func) => this.rewriteFunction(func)));
    const entryPoints = module.entryPoints.map((entryPoint) => ({
      ...entryPoint,
      globals: [...new Set(entryPoint.globals)],
    }));
    return { ...module, entryPoints, globals: [...new Set(module.globals)] };
  }

  #gather(space: Space, variables: readonly Declaration[]): void {
    const builder = new StructBuilder();
    for (const variable of variables) {
      builder.add(variable, variable.name, variable.type.element!);
      this.#members.set(variable, builder.members.at(-1)!);
    }
    const struct = builder.finish(space === "private" ? "Privates" : "Workgroup");
    const values = variables.map(({ type, initializer }) =>
      (initializer as ir.Constant | undefined)?.value ?? ir.zeroValue(type.element!)
    );
    const initializer = space === "private" ? ir.constant(NOWHERE, struct, values) : undefined;
    const type = ir.referenceTo(struct, space, "read_write");
    const whole = ir.declare(this, variables[0], "var", struct.name.toLowerCase(), type, initializer);
    whole.uses = [];
    for (const variable of variables) this.replace(variable, whole);
  }

  override expression(node: Expression): Expression {
    const member = node.kind === "name" ? this.#members.get(node.declaration) : undefined;
    const rewritten = super.expression(node);
    return member === undefined ? rewritten : ir.member(node, rewritten, member);
  }
}
