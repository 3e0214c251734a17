import * as ir from "../ir/mod.ts";
import {
  type Block,
  Effect,
  type Expression,
  type FunctionDeclaration,
  type Module,
  type Statement,
  U32,
} from "../ir/mod.ts";
import { apply, convert, evaluate, helperFunction } from "../semantics/build.ts";
import { checkUniformity } from "../semantics/uniformity/mod.ts";
import { Reporter } from "../text/diagnostics.ts";
import { type Locator, NOWHERE } from "../text/source.ts";
import { Rewriter } from "./rewrite.ts";

/**
 * GLSL and HLSL take the author's word that a whole workgroup reaches each barrier, and WGSL wants proof. Where its
 * analysis finds none, each condition that decides whether a barrier is reached is passed through workgroup memory.
 */
export function proveBarriersUniform(module: Module, locator: Locator): Module {
  if (module.language === "wgsl" || !module.entryPoints.some(({ stage }) => stage === "compute")) return module;
  const reporter = new Reporter(locator);
  checkUniformity(reporter, module, { filtered: new Map(), hasSubgroupScope: false });
  return reporter.errorCount === 0 ? module : new Prover(module).run();
}

/** Whether a barrier would be skipped by each kind of jump from some place. */
type Skips = Readonly<Record<"return" | "break" | "continue", boolean>>;

class Prover extends Rewriter {
  readonly #waiting = new Set<FunctionDeclaration>();
  readonly #deciding = new Set<Expression>();
  readonly #flag = ir.declare(
    this,
    NOWHERE,
    "var",
    "agreed",
    ir.referenceTo(ir.atomicOf(U32), "workgroup", "read_write"),
  );
  readonly #agree = helperFunction(this, "agree", { value: U32 }, (block, value) => {
    const pointer = ir.address(NOWHERE, ir.name(NOWHERE, this.#flag));
    block.add(evaluate(apply("atomicStore", pointer, value)));
    return apply("workgroupUniformLoad", pointer);
  });

  run(): Module {
    this.#flag.uses = [];
    Object.assign(this.#agree, { uses: [this.#flag], effects: Effect.Reads | Effect.Writes | Effect.Collective });
    for (const func of this.module.functions) {
      if (!this.#waits(func.body)) continue;
      this.#waiting.add(func);
      this.#mark(func.body, { return: false, break: false, continue: false });
    }
    if (this.#deciding.size === 0) return this.module;
    const module = this.finish([this.#agree, ...this.module.functions.map((func) => this.rewriteFunction(func))]);
    return { ...module, globals: [...module.globals, this.#flag] };
  }

  override expression(node: Expression): Expression {
    const copy = super.expression(node);
    if (!this.#deciding.has(node) || node.kind === "constant") return copy;
    return convert(node.type.scalar!, ir.call(node, this.use(this.#agree), [convert(U32, copy)]));
  }

  #waits(block: Block): boolean {
    let waits = false;
    ir.forEachNode(block, (node) => {
      waits ||= node.kind === "builtin"
        ? node.callee.family === "barrier"
        : node.kind === "call" && this.#waiting.has(node.callee);
    });
    return waits;
  }

  /** Finds the deciding conditions in a block. Returns whether it holds a barrier, or a jump that skips one. */
  #mark(block: Block, outer: Skips): boolean {
    let [skips, matters] = [outer, false];
    for (const statement of block.toReversed()) {
      const waits = this.#waits([statement]);
      matters = this.#markStatement(statement, skips, waits) || matters;
      if (waits) skips = { return: true, break: true, continue: true };
    }
    return matters;
  }

  #markStatement(node: Statement, skips: Skips, waits: boolean): boolean {
    let blocks: readonly Block[];
    let inner = skips;
    if (node.kind === "if") blocks = [node.accept, node.reject];
    else if (node.kind === "scope") blocks = [node.body];
    else if (node.kind === "switch") [blocks, inner] = [node.cases.map(({ body }) => body), { ...skips, break: false }];
    else if (node.kind === "loop") {
      [blocks, inner] = [[node.body, node.continuing], {
        return: skips.return || waits,
        break: waits,
        continue: waits,
      }];
    } else return waits || node.kind in skips && skips[node.kind as keyof Skips];
    if (!blocks.map((block) => this.#mark(block, inner)).includes(true)) return waits;
    ir.forEachExpression(node, (condition) => this.#deciding.add(condition));
    return true;
  }
}
