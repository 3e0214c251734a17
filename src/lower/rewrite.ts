import * as ir from "../ir/mod.ts";
import type { Block, Declaration, Expression, FunctionDeclaration, Global, Module, Statement } from "../ir/mod.ts";

/**
 * Builds a new module from an old one. On its own it copies; a lowering overrides `expression` and `statement`, and
 * leaves to `super` what it does not change. Names and calls follow the declarations that have been replaced.
 */
export class Rewriter implements ir.DeclarationCounter {
  declarationCount: number;
  /** By the id of the old declaration. */
  readonly #replacements: (Global | undefined)[];
  #uses = new Set<Global>();
  #effects = 0;
  /**
   * V8 puts an arrow function in a field among old objects, and it would keep all the IR alive until a full collection.
   */
  readonly #operand = this.expression.bind(this);

  constructor(readonly module: Module) {
    this.declarationCount = module.declarationCount;
    this.#replacements = new Array(module.declarationCount);
  }

  replace<Of extends Global>(old: Of, replacement: Of): Of {
    this.#replacements[old.id] = replacement;
    return replacement;
  }

  /** What stands for a declaration now: its replacement, or else itself. */
  current<Of extends Global>(old: Of): Of {
    return this.#replacements[old.id] as Of | undefined ?? old;
  }

  /** Notes that the function at hand names a function or a module-scope value that its source did not. */
  use<Of extends Global>(global: Of): Of {
    this.#uses.add(global);
    if (global.kind === "function") this.#effects |= global.effects;
    return global;
  }

  expression(node: Expression): Expression {
    if (node.kind === "name") {
      const declaration = this.current(node.declaration);
      return declaration === node.declaration ? node : withPrecisionOf(node, ir.name(node, declaration));
    }
    const mapped = ir.mapOperands(node, this.#operand);
    if (mapped.kind !== "call" || this.current(mapped.callee) === mapped.callee) return mapped;
    return withPrecisionOf(node, ir.call(node, this.current(mapped.callee), mapped.args));
  }

  block(block: Block): Statement[] {
    const out: Statement[] = [];
    for (let i = 0; i < block.length; i++) this.statement(block[i], out);
    return out;
  }

  /** Adds whatever takes the place of a statement to `out`. */
  statement(node: Statement, out: Statement[]): void {
    out.push(this.#copyStatement(node));
  }

  #copyStatement(node: Statement): Statement {
    switch (node.kind) {
      case "declare": {
        const { declaration } = node;
        if (declaration.kind === "const") return node;
        const initializer = declaration.initializer && this.expression(declaration.initializer);
        return { kind: "declare", declaration: this.redeclare(declaration, declaration.type, initializer) };
      }
      case "assign": {
        const target = this.expression(node.target);
        return { kind: "assign", target, operator: node.operator, value: this.expression(node.value) };
      }
      case "evaluate":
        return { kind: "evaluate", expression: this.expression(node.expression) };
      case "scope":
        return { kind: "scope", body: this.block(node.body) };
      case "if": {
        const condition = this.expression(node.condition);
        return { kind: "if", condition, accept: this.block(node.accept), reject: this.block(node.reject) };
      }
      case "switch": {
        const selector = this.expression(node.selector);
        const cases = node.cases.map(({ values, isDefault, body }) => ({ values, isDefault, body: this.block(body) }));
        return { kind: "switch", selector, cases };
      }
      case "loop":
        return this.#copyLoop(node);
      case "return":
        return { kind: "return", value: node.value && this.expression(node.value) };
      default:
        return node;
    }
  }

  #copyLoop(node: ir.Loop): Statement {
    const header = this.block(node.initializer === undefined ? [] : [node.initializer]);
    const isSimple = header.length === 1 && ["declare", "assign", "evaluate"].includes(header[0].kind);
    const loop: ir.Loop = {
      kind: "loop",
      initializer: isSimple ? header.pop() : undefined,
      condition: node.condition && this.expression(node.condition),
      body: this.block(node.body),
      continuing: this.block(node.continuing),
      breakIf: node.breakIf && this.expression(node.breakIf),
    };
    return header.length === 0 ? loop : { kind: "scope", body: [...header, loop] };
  }

  /** Replaces a declaration by one that differs in its id, and perhaps in its type and its initializer. */
  redeclare(old: Declaration, type = old.type, initializer = old.initializer): Declaration {
    return this.replace(old, { ...old, id: this.declarationCount++, type, initializer });
  }

  /** A function like `old` with no body yet, which calls can already name. */
  redeclareFunction(old: FunctionDeclaration, parameters = old.parameters): FunctionDeclaration {
    return { ...old, id: this.declarationCount++, parameters };
  }

  /** Gives `func` the rewritten body of `old`, and `uses` and `effects` to match. */
  rewriteBody(old: FunctionDeclaration, func: FunctionDeclaration, uses = old.uses): void {
    this.#uses = new Set(uses.map((global) => this.current(global)));
    this.#effects = old.effects;
    func.body = this.block(old.body);
    func.uses = [...this.#uses];
    func.effects = this.#effects;
  }

  /** Replaces a function by its rewritten copy. Those that it calls must have had their turn. */
  rewriteFunction(old: FunctionDeclaration): FunctionDeclaration {
    const func = this.redeclareFunction(old);
    this.rewriteBody(old, func);
    return this.replace(old, func);
  }

  /** Whether a function names something that has been replaced, so that it must be rewritten too. */
  isStale(func: FunctionDeclaration): boolean {
    return func.uses.some((global) => this.current(global) !== global);
  }

  /** The module with these functions, and with each replaced global in the place of the old one. */
  finish(functions: readonly FunctionDeclaration[]): Module {
    const current = (global: Declaration): Declaration => this.current(global);
    const entryPoints = this.module.entryPoints.map((entryPoint) => ({
      ...entryPoint,
      function: this.current(entryPoint.function),
      globals: entryPoint.globals.map(current),
    }));
    const globals = this.module.globals.map(current);
    return { ...this.module, globals, functions, entryPoints, declarationCount: this.declarationCount };
  }
}

export function withPrecisionOf(old: Expression, node: Expression): Expression {
  node.precision = old.precision;
  return node;
}
