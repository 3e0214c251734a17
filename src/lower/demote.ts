import * as ir from "../ir/mod.ts";
import {
  type Block,
  Effect,
  type Expression,
  type FunctionDeclaration,
  type Module,
  type Statement,
} from "../ir/mod.ts";
import { assign, BlockBuilder, evaluate, helperFunction, not, number, read, when, zero } from "../semantics/build.ts";
import { NOWHERE } from "../text/source.ts";
import { Rewriter } from "./rewrite.ts";

/**
 * For a target whose `discard` ends the invocation, which spoils the derivatives of its neighbours. Where one of those
 * may follow, a `discard` only sets a flag that turns off writes, and the entry point discards as it returns. Writes
 * are moved to functions that take pointers and textures. Gives back the same module if there is nothing to do.
 */
export function demoteDiscards(module: Module): Module {
  const isAtRisk = ({ stage, function: { effects } }: ir.EntryPoint): boolean =>
    stage === "fragment" && (effects & Effect.Collective) !== 0 && (effects & Effect.Writes) !== 0;
  if (!module.guarded || !module.entryPoints.some(isAtRisk)) return module;
  return mayNeedHelpers(module) ? new Demoter(module).run() : module;
}

/** Whether something that works with other invocations may run after a `discard`. */
function mayNeedHelpers({ functions }: Module): boolean {
  const discarding = new Set<FunctionDeclaration>();
  let [hasDiscarded, found] = [false, false];
  const visitExpression = (node: Expression): void => {
    if (!(node.effects & (Effect.Writes | Effect.Collective))) return;
    ir.forEachOperand(node, visitExpression);
    found ||= hasDiscarded && (node.effects & Effect.Collective) !== 0;
    hasDiscarded ||= node.kind === "call" && discarding.has(node.callee);
  };
  for (const func of functions) {
    hasDiscarded = false;
    const loops: ir.Loop[] = [];
    const visit = (statement: Statement): void => {
      if (statement.kind === "loop") loops.push(statement);
      ir.forEachExpression(statement, visitExpression);
      hasDiscarded ||= statement.kind === "discard";
    };
    ir.forEachStatement(func.body, visit);
    if (!hasDiscarded) continue;
    discarding.add(func);
    // The second pass of a loop comes after the first.
    for (const loop of loops.splice(0)) {
      hasDiscarded = false;
      ir.forEachStatement([loop, loop], visit);
    }
  }
  return found;
}

class Demoter extends Rewriter {
  readonly #flag: ir.Declaration;
  readonly #functions: FunctionDeclaration[] = [];
  readonly #guardedBuiltins = new Map<string, FunctionDeclaration>();
  #isInEntryPoint = false;

  constructor(module: Module) {
    super(module);
    const type = ir.referenceTo(ir.BOOL, "private", "read_write");
    this.#flag = { ...ir.declare(this, NOWHERE, "var", "is_discarded", type, zero(ir.BOOL)), uses: [] };
  }

  run(): Module {
    const entries = new Set(this.module.entryPoints.map((entryPoint) => entryPoint.function));
    for (const old of this.module.functions) {
      this.#isInEntryPoint = entries.has(old);
      const func = this.rewriteFunction(old);
      if (this.#isInEntryPoint && func.result === ir.VOID && func.body.at(-1)?.kind !== "return") {
        func.body = [...func.body, this.#discardIfFlagged()];
      }
      this.#functions.push(func);
    }
    const module = this.finish(this.#functions);
    return { ...module, globals: [...module.globals, this.#flag] };
  }

  #isDiscarded(): Expression {
    return read(this.use(this.#flag));
  }

  #discardIfFlagged(): Statement {
    return when(this.#isDiscarded(), [{ kind: "discard", ...NOWHERE }]);
  }

  override statement(node: Statement, out: Statement[]): void {
    const block = new BlockBuilder(this);
    if (node.kind === "discard") block.add(assign(ir.name(node, this.use(this.#flag)), number(ir.BOOL, 1)));
    else if (node.kind === "assign" && node.target.type.space === "storage") this.#store(block, node);
    else if (node.kind === "return" && this.#isInEntryPoint) {
      const value = node.value && block.let("result", this.expression(node.value));
      block.add(this.#discardIfFlagged());
      block.add({ kind: "return", value });
    } else return super.statement(node, out);
    out.push(...block.statements);
  }

  /** The operands are evaluated whether or not the store happens, as they may call, discard or take derivatives. */
  #store(block: BlockBuilder, { target, operator, value }: ir.Assign): void {
    let [place, stored] = [this.expression(target), this.expression(value)];
    if ((place.effects | stored.effects) & (Effect.Writes | Effect.Collective)) {
      place = ir.dereference(place, block.let("target", ir.address(place, place)));
      stored = block.let(
        "value",
        operator ? ir.binary(place, place.type.element!, operator, ir.load(place), stored) : stored,
      );
      operator = undefined;
    }
    block.add(when(not(this.#isDiscarded()), [assign(place, stored, operator)]));
  }

  override expression(node: Expression): Expression {
    const rewritten = super.expression(node);
    if (rewritten.kind !== "builtin" || !(rewritten.callee.effects & Effect.Writes)) return rewritten;
    return ir.call(node, this.use(this.#guarded(rewritten)), rewritten.args);
  }

  /** A function that calls an atomic builtin or `textureStore` unless the flag is set. */
  #guarded({ callee, type, args }: ir.BuiltinCall): FunctionDeclaration {
    const key = `${callee.name} ${args.map((argument) => argument.type.name).join()}`;
    let func = this.#guardedBuiltins.get(key);
    if (func !== undefined) return func;
    const types = Object.fromEntries(args.map((argument, i) => [i === 0 ? "target" : `operand_${i}`, argument.type]));
    func = helperFunction(this, `${callee.name}_unless_discarded`, types, (block, ...parameters) => {
      const call = ir.builtinCall(NOWHERE, type, callee, parameters);
      const body: Block = [type === ir.VOID ? evaluate(call) : { kind: "return", value: call }];
      block.add(when(not(read(this.#flag)), body));
      return type === ir.VOID ? undefined : zero(type);
    });
    func.effects = callee.effects | Effect.Reads;
    func.uses = [this.#flag];
    this.#guardedBuiltins.set(key, func);
    this.#functions.push(func);
    return func;
  }
}
