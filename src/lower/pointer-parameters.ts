import * as ir from "../ir/mod.ts";
import type { Declaration, Expression, FunctionDeclaration, Module, Statement, Type } from "../ir/mod.ts";
import { BlockBuilder } from "../semantics/build.ts";
import type { Reporter } from "../text/diagnostics.ts";
import { LIMITS } from "../text/limits.ts";
import { Rewriter, withPrecisionOf } from "./rewrite.ts";

// A pointer, a texture or a sampler is a path: a variable, then steps such as `.member` and `[index]`. Only the
// indices differ at run time. So a function that takes one can be copied for each variable and sequence of steps that
// it is given, and take the indices instead:
//
//     fn f(p: ptr<storage, f32>) { *p = 1; }          fn f(p_index: u32) { data[p_index].x = 1; }
//     f(&data[i].x);                                  f(i);
//
// A variable of the caller cannot be named by the copy, so a pointer to the whole of it is passed as well.

export interface PathOptions {
  /** Picks the parameters to remove, by their type: a pointer, a texture or a sampler. */
  readonly removes: (type: Type) => boolean;
  /**
   * Whether every `let` of such a type must go too. Otherwise they go only from the functions that change anyway.
   * Its uses get its path, with the indices evaluated once where it stood.
   */
  readonly inlinesLets?: boolean;
}

/** Gives back the same module if there is nothing to do. Only entry points keep their `samplings` true. */
export function lowerPointerParameters(module: Module, reporter: Reporter, options: PathOptions): Module {
  const changing = new Set<ir.Global>();
  for (const func of module.functions) {
    const changes = func.parameters.some((parameter) => isRemoved(parameter, options)) ||
      changing.size > 0 && func.uses.some((used) => changing.has(used)) ||
      options.inlinesLets === true && hasPathLet(func);
    if (changes) changing.add(func);
  }
  return changing.size === 0 ? module : new Specializer(module, reporter, options, changing).run();
}

function isPath({ kind }: Type): boolean {
  return kind === "pointer" || kind === "texture" || kind === "sampler";
}

function isRemoved({ type }: Declaration, options: PathOptions): boolean {
  return isPath(type) && options.removes(type);
}

function isPathLet(statement: Statement): statement is ir.Declare {
  return statement.kind === "declare" && isPath(statement.declaration.type);
}

function hasPathLet(func: FunctionDeclaration): boolean {
  let found = false;
  ir.forEachStatement(func.body, (statement) => found ||= isPathLet(statement));
  return found;
}

/** The same path with its root and then its indices replaced, in the order of their evaluation. */
function mapPath(
  path: Expression,
  root: (name: ir.Name) => Expression,
  index: (value: Expression) => Expression,
): Expression {
  if (path.kind === "name") return root(path);
  let position = 0;
  const mapped = ir.mapOperands(path, (operand) => position++ === 0 ? mapPath(operand, root, index) : index(operand));
  return withoutDetour(mapped);
}

/** `*&x` is `x`, and `&*p` is `p`. */
function withoutDetour(node: Expression): Expression {
  if (node.kind === "dereference" && node.operand.kind === "address") return node.operand.operand;
  return node.kind === "address" && node.operand.kind === "dereference" ? node.operand.operand : node;
}

/** One copy of a function. */
interface Copy {
  readonly func: FunctionDeclaration;
  /** For each parameter of the original, the path that stands for it or the parameter that it has become. */
  readonly bindings: readonly Expression[];
}

class Specializer extends Rewriter {
  /** For each function, by a description of the paths that it is given. */
  readonly #copies = new Map<FunctionDeclaration, Map<string, Copy>>();
  /** What the parameters and `let`s of the function at hand stand for. */
  readonly #bindings = new Map<Declaration, Expression>();
  readonly #typeNumbers = new Map<Type, number>();
  #extraCopies = 0;

  constructor(
    module: Module,
    readonly reporter: Reporter,
    readonly options: PathOptions,
    readonly changing: ReadonlySet<ir.Global>,
  ) {
    super(module);
  }

  run(): Module {
    const { functions } = this.module;
    for (const func of functions.filter((func) => this.changing.has(func))) {
      const copies = new Map<string, Copy>();
      this.#copies.set(func, copies);
      if (func.parameters.some((parameter) => isRemoved(parameter, this.options))) continue;
      copies.set("", { func: this.replace(func, this.redeclareFunction(func)), bindings: [] });
    }
    // Callers come first, so all the copies of a function have been asked for when its turn comes.
    for (const [old, copies] of [...this.#copies].reverse()) {
      const uses = old.uses.filter((used) => !this.changing.has(used) || this.current(used) !== used);
      for (const { func, bindings } of copies.values()) {
        bindings.forEach((binding, i) => this.#bindings.set(old.parameters[i], binding));
        this.rewriteBody(old, func, uses);
      }
    }
    return this.finish(functions.flatMap((func) => {
      const copies = this.#copies.get(func);
      return copies === undefined ? func : Array.from(copies.values(), (copy) => copy.func);
    }));
  }

  override statement(node: Statement, out: Statement[]): void {
    if (!isPathLet(node)) return super.statement(node, out);
    const { name, initializer } = node.declaration;
    const block = new BlockBuilder(this);
    const capture = (index: Expression): Expression =>
      index.kind === "constant" || index.kind === "name" ? index : block.let(`${name}_index`, index);
    this.#bindings.set(node.declaration, mapPath(this.expression(initializer!), (root) => root, capture));
    out.push(...block.statements);
  }

  override expression(node: Expression): Expression {
    if (node.kind === "call" && this.current(node.callee) === node.callee && this.changing.has(node.callee)) {
      return withPrecisionOf(node, this.#call(node));
    }
    const binding = node.kind === "name" ? this.#bindings.get(node.declaration) : undefined;
    if (binding === undefined) return withoutDetour(super.expression(node));
    const root = isPath(binding.type) ? ir.rootOf(binding) : undefined;
    if (root?.uses !== undefined) this.use(root);
    return binding;
  }

  #call(node: ir.Call): Expression {
    const { callee } = node;
    const paths = node.args.map((argument, i) => narrowed(this.expression(argument), callee.parameters[i].type));
    const isGone = callee.parameters.map((parameter) => isRemoved(parameter, this.options));
    const key = paths.map((path, i) => isGone[i] ? this.#describe(path) : "").join();
    const copies = this.#copies.get(callee)!;
    if (!copies.has(key)) {
      if (copies.size > 0 && ++this.#extraCopies > LIMITS.functionCopies) {
        const message = `passing pointers and textures takes more than ${LIMITS.functionCopies} copies of functions`;
        this.reporter.fail("limit", node, message);
      }
      copies.set(key, this.#copy(callee, paths, isGone));
    }

    const args: Expression[] = [];
    const pass = (value: Expression): Expression => {
      args.push(value);
      return value;
    };
    paths.forEach((path, i) => isGone[i] ? mapInputs(path, pass) : pass(path));
    return ir.call(node, this.use(copies.get(key)!.func), args);
  }

  #copy(old: FunctionDeclaration, paths: readonly Expression[], isGone: readonly boolean[]): Copy {
    const parameters: Declaration[] = [];
    const bindings = old.parameters.map((parameter, i) => {
      const receive = ({ type }: Pick<Expression, "type">): Expression => {
        const isIndex = isGone[i] && !isPath(type);
        const added = ir.declare(this, parameter, "parameter", parameter.name + (isIndex ? "_index" : ""), type);
        if (!isIndex) added.precision = parameter.precision;
        parameters.push(added);
        return ir.name(parameter, added);
      };
      return isGone[i] ? mapInputs(paths[i], receive) : receive(parameter);
    });
    return { func: this.redeclareFunction(old, parameters), bindings };
  }

  /** Equal for two paths that differ at most in their indices, and in which local variable they start from. */
  #describe(path: Expression): string {
    const type = this.#numberOf(path.type);
    switch (path.kind) {
      case "name":
        return path.declaration.uses === undefined ? `local ${type}` : `global ${path.declaration.id}`;
      case "member":
        return `${this.#describe(path.operand)}.${path.selector.index}`;
      case "index":
        return `${this.#describe(path.operand)}[${path.selector.type.name}]`;
      case "builtin":
        return `${this.#describe(path.args[0])} view ${type}(${path.args.slice(1).map(({ type }) => type.name)})`;
      case "convert":
        return `${this.#describe(path.operand)} as ${type}`;
      default:
        return this.#describe((path as ir.Operation).operand);
    }
  }

  /** A local variable and a pointer to one get the same number. */
  #numberOf(type: Type): number {
    const stored = type.space === undefined ? type : type.element!;
    if (!this.#typeNumbers.has(stored)) this.#typeNumbers.set(stored, this.#typeNumbers.size);
    return this.#typeNumbers.get(stored)!;
  }
}

/** Replaces what a callee must be handed to follow a path: its indices, and its root unless that is a global. */
function mapInputs(path: Expression, replace: (input: Expression) => Expression): Expression {
  const mapRoot = (root: ir.Name): Expression => {
    if (root.declaration.uses !== undefined) return root;
    return root.type.kind === "reference" ? ir.dereference(root, replace(ir.address(root, root))) : replace(root);
  };
  return mapPath(path, mapRoot, replace);
}

/** A buffer that is passed as a shorter one stays that short, which a `convert` of the pointer records. */
function narrowed(argument: Expression, parameter: Type): Expression {
  if (parameter.kind !== "pointer" || argument.type === parameter || parameter.element.count === 0) return argument;
  return ir.operation("convert", argument, parameter, argument.kind === "convert" ? argument.operand : argument);
}
