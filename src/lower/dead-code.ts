import * as ir from "../ir/mod.ts";
import { type Block, type Declaration, Effect, type Expression, type Module, type Statement } from "../ir/mod.ts";
import { NOWHERE } from "../text/source.ts";
import { Rewriter } from "./rewrite.ts";

/**
 * Drops what cannot change the outcome of any entry point. Bindings and overrides stay declared, and each entry point
 * goes on using the bindings that it used, since WebGPU derives its layout from those.
 */
export function removeDeadCode(module: Module): Module {
  const sweeper = new Sweeper(module);
  const swept = sweeper.finish(module.functions.map((func) => sweeper.sweep(func)));
  for (const entryPoint of swept.entryPoints) keepResources(entryPoint);
  const forHost = swept.globals.filter(({ kind, binding }) => kind === "override" || binding !== undefined);
  const reached = ir.reachableFrom([...swept.entryPoints.map((entryPoint) => entryPoint.function), ...forHost]);
  return {
    ...swept,
    globals: swept.globals.filter((global) => reached.has(global)),
    functions: swept.functions.filter((func) => reached.has(func)),
  };
}

function keepResources({ function: func, globals }: ir.EntryPoint): void {
  const reached = ir.reachableFrom([func]);
  const lost = globals.filter((global) =>
    !reached.has(global) && (global.binding !== undefined || global.type.space === "immediate")
  );
  const mentions = lost.map((global): Statement => {
    const name = ir.name(NOWHERE, global);
    return { kind: "evaluate", expression: global.type.space === "handle" ? ir.load(name) : ir.address(NOWHERE, name) };
  });
  func.body = [...mentions, ...func.body];
  func.uses = [...func.uses, ...lost];
}

function writes(expression: Expression | undefined): boolean {
  return expression !== undefined && (expression.effects & Effect.Writes) !== 0;
}

/** The local that a statement does nothing but give a value to. */
function definedBy(statement: Statement): Declaration | undefined {
  if (statement.kind === "declare") {
    return writes(statement.declaration.initializer) ? undefined : statement.declaration;
  }
  if (statement.kind !== "assign" || writes(statement.target) || writes(statement.value)) return undefined;
  let root = statement.target;
  while (root.kind === "member" || root.kind === "index" || root.kind === "swizzle") root = root.operand;
  return root.kind === "name" && root.declaration.uses === undefined ? root.declaration : undefined;
}

/** The locals whose values can reach a statement that matters. */
function liveLocals(body: Block): Set<Declaration> {
  const live = new Set<Declaration>();
  const definitions = new Map<Declaration, Statement[]>();
  const mark = (node: Expression): void => {
    if ((node.kind === "name" || node.kind === "constant") && node.declaration !== undefined) {
      live.add(node.declaration);
    }
    ir.forEachOperand(node, mark);
  };
  ir.forEachStatement(body, (statement) => {
    const local = definedBy(statement);
    if (local !== undefined) definitions.get(local)?.push(statement) ?? definitions.set(local, [statement]);
    else if (statement.kind !== "evaluate" || writes(statement.expression)) ir.forEachExpression(statement, mark);
  });
  for (const local of live) for (const statement of definitions.get(local) ?? []) ir.forEachExpression(statement, mark);
  return live;
}

/** A branch that leaves is kept even if it is never taken, as WGSL's rules for control flow count on it. */
function canDrop(branch: Block): boolean {
  let leaves = false;
  ir.forEachStatement(branch, ({ kind }) => leaves ||= kind === "break" || kind === "return" || kind === "continue");
  return !leaves;
}

class Sweeper extends Rewriter {
  #live = new Set<Declaration>();

  sweep(old: ir.FunctionDeclaration): ir.FunctionDeclaration {
    this.#live = liveLocals(old.body);
    const func = this.replace(old, this.redeclareFunction(old));
    // Types and attributes name overrides too, and those are found nowhere in the body.
    this.rewriteBody(old, func, old.uses.filter(({ kind }) => kind === "override" || kind === "const"));
    return func;
  }

  override expression(node: Expression): Expression {
    if (node.kind === "call") this.use(this.current(node.callee));
    else if (node.kind === "name" && node.declaration.uses !== undefined) this.use(node.declaration);
    return super.expression(node);
  }

  override statement(node: Statement, out: Statement[]): void {
    const local = definedBy(node);
    if (local !== undefined ? !this.#live.has(local) : node.kind === "evaluate" && !writes(node.expression)) return;
    if (node.kind === "if") return this.#if(node, out);
    if (node.kind !== "declare" || this.#live.has(node.declaration)) return super.statement(node, out);
    out.push({ kind: "evaluate", expression: this.expression(node.declaration.initializer!) });
  }

  #if({ condition, accept, reject }: ir.If, out: Statement[]): void {
    const branch = (block: Block, never: number): Block =>
      condition.kind === "constant" && condition.value === never && canDrop(block) ? [] : this.block(block);
    const [yes, no] = [branch(accept, 0), branch(reject, 1)];
    if (yes.length + no.length === 0 && !writes(condition)) return;
    out.push({ kind: "if", condition: this.expression(condition), accept: yes, reject: no });
  }
}
