import * as ir from "../ir/mod.ts";
import type { Declaration, Expression, Module } from "../ir/mod.ts";
import { assign } from "../semantics/build.ts";
import type { Reporter } from "../text/diagnostics.ts";
import { Rewriter } from "./rewrite.ts";

/**
 * Moves to the start of each entry point the initializers that a C compiler cannot fold, which are those that depend on
 * an override without a value. An override with such an initializer becomes a private variable. It is an error if the
 * size of an array or a workgroup depends on one. Gives back the same module if there is nothing to do.
 */
export function initializeAtRunTime(module: Module, reporter: Reporter): Module {
  if (!module.globals.some(({ kind }) => kind === "override")) return module;
  return new InitializerRewriter(module).run(reporter);
}

class InitializerRewriter extends Rewriter {
  run(reporter: Reporter): Module {
    const { globals, functions, entryPoints } = this.module;
    const assignments = new Map<Declaration, ir.Assign>();
    for (const global of globals) {
      const { kind, type, initializer } = global;
      if (initializer === undefined || initializer.kind === "constant") continue;
      if (kind === "override" && this.#folds(initializer)) continue;
      const stored = ir.referenceTo(ir.valueType(type), "private", "read_write");
      const id = this.declarationCount++;
      const variable = this.replace(global, { ...global, kind: "var", id, type: stored, initializer: undefined });
      assignments.set(global, assign(ir.name(global, variable), this.expression(initializer)));
    }

    const sizes = entryPoints.flatMap(({ workgroupSize, subgroupSize }) => [...workgroupSize ?? [], subgroupSize]);
    for (const size of [...sizes, ...globals.map(({ type }) => type.element?.overrideCount)]) {
      if (size === undefined || this.#folds(size)) continue;
      reporter.fail("unsupported", size, "this size cannot be written while an override in it has no value", {
        help: "give the override a value, or work out the size with integer operators alone",
      });
    }
    if (assignments.size === 0) return this.module;

    const rewritten = functions.map((func) => this.rewriteFunction(func));
    for (const entryPoint of entryPoints) {
      const func = this.current(entryPoint.function);
      const setUp = entryPoint.globals.flatMap((global) => assignments.get(global) ?? []);
      func.body = [...setUp, ...func.body];
      func.uses = [...new Set([...func.uses, ...setUp.map(({ target }) => ir.rootOf(target))])];
    }
    return this.finish(rewritten);
  }

  override expression(node: Expression): Expression {
    const rewritten = super.expression(node);
    return rewritten.type.kind === "reference" && node.type.kind !== "reference" ? ir.load(rewritten) : rewritten;
  }

  /** Whether an expression is a constant one in C, with the meaning that it has in WGSL. */
  #folds(node: Expression): boolean {
    if (node.type.kind !== "scalar") return false;
    switch (node.kind) {
      case "constant":
        return true;
      case "name":
        return this.current(node.declaration) === node.declaration;
      case "unary":
        return this.#folds(node.operand);
      case "convert":
        return node.operand.type.family !== "float" && this.#folds(node.operand);
      case "binary": {
        const differs = node.operator === "%"
          ? node.type !== ir.U32
          : node.type === ir.BOOL && /^[&|]$/.test(node.operator);
        return !differs && this.#folds(node.left) && this.#folds(node.right);
      }
      default:
        return false;
    }
  }
}
