import * as ir from "../../ir/mod.ts";
import type { Declaration, Expression, Module } from "../../ir/mod.ts";
import { Rewriter } from "../../lower/rewrite.ts";
import { StructBuilder } from "../../semantics/layout.ts";
import { NOWHERE } from "../../text/source.ts";
import { isUnsized } from "./pointers.ts";

/** With more variables than this in one address space, lists of parameters would grow faster than the source. */
const MOST_PASSED = 32;

/** Where a module has very many private or workgroup variables, makes them the members of one. */
export function gatherVariables(source: Module): Module {
  let module = source;
  for (const space of ["private", "workgroup"] as const) {
    const variables = module.globals.filter(({ type }) => type.space === space && !isUnsized(type));
    if (variables.length > MOST_PASSED) module = new Gatherer(module).run(space, variables);
  }
  return module;
}

class Gatherer extends Rewriter {
  readonly #members = new Map<Declaration, ir.Member>();

  run(space: "private" | "workgroup", variables: readonly Declaration[]): Module {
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

    const module = this.finish(this.module.functions.map((func) => this.rewriteFunction(func)));
    const entryPoints = module.entryPoints.map((entryPoint) => ({
      ...entryPoint,
      globals: [...new Set(entryPoint.globals)],
    }));
    return { ...module, entryPoints, globals: [...new Set(module.globals)] };
  }

  override expression(node: Expression): Expression {
    const member = node.kind === "name" ? this.#members.get(node.declaration) : undefined;
    const rewritten = super.expression(node);
    return member === undefined ? rewritten : ir.member(node, rewritten, member);
  }
}
