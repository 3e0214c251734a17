import * as ir from "../../ir/mod.ts";
import { Effect, type Expression, type FunctionDeclaration } from "../../ir/mod.ts";
import { assign, BlockBuilder, helperFunction, not, typeTag, when } from "../../semantics/build.ts";
import { withPrecisionOf } from "../rewrite.ts";
import type { Dialect } from "./dialect.ts";
import { guard } from "./guards.ts";
import { polyfill } from "./polyfills.ts";

const TOUCHES_MEMORY = Effect.Reads | Effect.Writes;

function isView({ type }: Expression): boolean {
  return type.kind === "reference" || type.kind === "pointer";
}

/** Whether a node is a name, a constant or a fixed part of one. Those need no lowering, and cost nothing to repeat. */
function isPlain(node: Expression): boolean {
  while (node.kind === "load" || node.kind === "member" || node.kind === "swizzle") node = node.operand;
  return node.kind === "name" || node.kind === "constant";
}

/** Whether a node is printed with `?:`. */
function isConditional(node: Expression): node is ir.BuiltinCall {
  return node.kind === "builtin" && node.callee.name === "select" && node.args[2].type === ir.BOOL;
}

/**
 * Lowers expressions into a block. C leaves the order of operands open, so those whose order matters go there first.
 */
export abstract class ExpressionLowering {
  /** Where statements go that must run before the expression at hand. */
  block: BlockBuilder;
  /** Off within helper functions, whose code is the guard itself. */
  protected isGuarded: boolean;
  /** What the function at hand calls. */
  protected callees = new Set<FunctionDeclaration>();
  /** The most that the counters of the loops around can be. None is negative. */
  readonly counterBounds = new Map<ir.Declaration, number>();
  readonly #helpers = new Map<string, FunctionDeclaration[]>();
  /** Bound, for the reason given in `Rewriter`. */
  readonly #lower = this.lower.bind(this);

  constructor(readonly counter: ir.DeclarationCounter, readonly dialect: Dialect, isGuarded: boolean) {
    this.block = new BlockBuilder(counter);
    this.isGuarded = isGuarded;
  }

  /** Lowers a function and adds it to the module. */
  protected abstract addFunction(func: FunctionDeclaration): FunctionDeclaration;
  protected abstract loweredCallee(func: FunctionDeclaration): FunctionDeclaration;

  lower(node: Expression): Expression {
    if (isPlain(node)) return node;
    if (node.kind === "binary" && (node.operator === "&&" || node.operator === "||")) return this.#shortCircuit(node);
    return this.lowerNode(node.effects & Effect.Writes ? this.#inOrder(node) : ir.mapOperands(node, this.#lower));
  }

  /** Lowers a node whose operands are lowered already. */
  protected lowerNode(node: Expression): Expression {
    if (node.kind === "call") return this.#call(node, this.loweredCallee(node.callee), node.args);
    if (node.effects & (Effect.Writes | Effect.Collective) && isConditional(node)) node = this.#evaluateBoth(node);
    const guarded = this.isGuarded ? guard(node, this) : node;
    return guarded === node ? this.#translate(node) : this.finish(guarded, node);
  }

  #call(at: Expression, callee: FunctionDeclaration, args: readonly Expression[]): Expression {
    this.callees.add(callee);
    return ir.call(at, callee, args);
  }

  /** Translates the new nodes in a tree that is built on the lowered operands of `original`. */
  finish(tree: Expression, original: Expression): Expression {
    const done: Expression[] = [];
    ir.forEachOperand(original, (operand) => {
      done.push(operand);
      // A conversion there and back may have been dropped.
      if (operand.kind === "convert") done.push(operand.operand);
    });
    const visit = (part: Expression): Expression =>
      isPlain(part) || done.includes(part) ? part : this.#translate(ir.mapOperands(part, visit));
    return visit(tree);
  }

  #translate(node: Expression): Expression {
    const replaced = node.kind === "builtin" && this.dialect.lacks(node) ? polyfill(node, this) : undefined;
    return replaced ?? this.dialect.expand?.(node, this) ?? node;
  }

  /** `?:` evaluates one of its values, and `select` both. */
  #evaluateBoth(select: ir.BuiltinCall): Expression {
    let i = 0;
    return ir.mapOperands(select, (operand) => {
      const mustRun = i++ < 2 && operand.effects & (Effect.Writes | Effect.Collective);
      return mustRun ? this.block.let("choice", operand) : operand;
    });
  }

  #inOrder(node: Expression): Expression {
    const operands: Expression[] = [];
    ir.forEachOperand(node, (operand) => operands.push(operand));
    const later = operands.map(() => 0);
    for (let i = operands.length - 2; i >= 0; i--) later[i] = later[i + 1] | operands[i + 1].effects;
    let i = 0;
    let followsView = false;
    return ir.mapOperands(node, (operand) => {
      const lowered = this.lower(operand);
      // An `inout` argument is copied when it is reached, so no write may come between that and the call.
      const mustPin = ir.conflict(lowered.effects, later[i++]) ||
        followsView && (lowered.effects & Effect.Writes) !== 0;
      followsView ||= isView(operand);
      return mustPin ? this.pin(lowered) : lowered;
    });
  }

  /** Evaluates a value, or the indices of a reference, here and now. */
  pin(node: Expression): Expression {
    if (!(node.effects & TOUCHES_MEMORY)) return node;
    return isView(node)
      ? ir.mapOperands(node, (operand) => this.pin(operand))
      : this.block.let(node.kind === "call" ? "result" : "value", node);
  }

  /** A form of a lowered operand that is cheap and safe to write more than once. */
  shared(node: Expression, name: string): Expression {
    if (isView(node)) return node.effects & Effect.Writes ? this.pin(node) : node;
    return isPlain(node) ? node : this.block.let(name, node);
  }

  /** Runs `lower` with a block of its own, and gives that block's statements. */
  protected gather(lower: () => void): ir.Statement[] {
    const outer = this.block;
    const { statements } = this.block = new BlockBuilder(this.counter);
    lower();
    this.block = outer;
    return statements;
  }

  #shortCircuit(node: ir.Binary): Expression {
    const left = this.lower(node.left);
    let right = node.right;
    const before = this.gather(() => right = this.lower(right));
    const mustBranch = this.dialect.mayNotShortCircuit && right.effects & (Effect.Writes | Effect.Collective);
    if (before.length === 0 && !mustBranch) return ir.binary(node, node.type, node.operator, left, right);
    const result = this.block.var("holds", left);
    const value = ir.load(result);
    this.block.add(when(node.operator === "&&" ? value : not(value), [...before, assign(result, right)]));
    return value;
  }

  /** Calls a helper function, which is made when it is first needed for arguments of these types. */
  callHelper(
    at: Expression,
    name: string,
    args: Readonly<Record<string, Expression>>,
    body: Parameters<typeof helperFunction>[3],
  ): Expression {
    const values = Object.values(args);
    let overloads = this.#helpers.get(name);
    if (overloads === undefined) this.#helpers.set(name, overloads = []);
    let func = overloads.find(({ parameters }) => parameters.every(({ type }, i) => type === values[i].type));
    if (func === undefined) {
      const types: Record<string, ir.Type> = {};
      for (const parameter in args) types[parameter] = args[parameter].type;
      const { isGuarded } = this;
      this.isGuarded = false;
      const fullName = isView(values[0]) ? name : `${name}_${typeTag(values[0].type)}`;
      func = this.addFunction(helperFunction(this.counter, fullName, types, body));
      this.isGuarded = isGuarded;
      overloads.push(func);
    }
    return withPrecisionOf(at, this.#call(at, func, values));
  }
}
