import * as ir from "../../ir/mod.ts";
import { type Block, Effect, type Expression, type FunctionDeclaration, type Statement } from "../../ir/mod.ts";
import { assign, BREAK, not, when, zero } from "../../semantics/build.ts";
import { surelyEnds } from "../../semantics/termination.ts";
import { countPasses } from "./endless-loops.ts";
import { ExpressionLowering } from "./expressions.ts";
import { shapeLoop } from "./loops.ts";

export class FunctionLowering extends ExpressionLowering {
  /** Each follows the helpers that it calls. */
  readonly functions: FunctionDeclaration[] = [];
  /** By id, which a lowered function shares with its original. */
  readonly #lowered: FunctionDeclaration[] = [];
  #countedLoops = 0;

  override addFunction(func: FunctionDeclaration): FunctionDeclaration {
    const outerCallees = this.callees;
    this.callees = new Set();
    const countedBefore = this.#countedLoops;
    let body = this.#block(func.body);
    // A loop that only a `return` could leave can now be passed.
    if (this.#countedLoops > countedBefore && func.result !== ir.VOID && body.at(-1)!.kind !== "return") {
      body = [...body, { kind: "return", value: zero(func.result) }];
    }
    const uses = func.uses.filter(({ kind }) => kind !== "function");
    for (const callee of this.callees) uses.push(callee);
    this.callees = outerCallees;
    const lowered = this.#lowered[func.id] = { ...func, body, uses };
    this.functions.push(lowered);
    return lowered;
  }

  override loweredCallee({ id }: FunctionDeclaration): FunctionDeclaration {
    return this.#lowered[id];
  }

  /** Gives the same block if nothing in it changes. */
  #block(block: Block): Block {
    if (block.length === 0) return block;
    const lowered = this.gather(() => {
      for (let i = 0; i < block.length; i++) this.#statement(block[i]);
    });
    return lowered.length === block.length && lowered.every((statement, i) => statement === block[i]) ? block : lowered;
  }

  #statement(statement: Statement): void {
    switch (statement.kind) {
      case "declare": {
        // The copy has the same id, by which printers know a declaration.
        const { declaration } = statement;
        const initializer = declaration.initializer && this.lower(declaration.initializer);
        const isSame = initializer === declaration.initializer;
        return this.block.add(isSame ? statement : { kind: "declare", declaration: { ...declaration, initializer } });
      }
      case "assign":
        return this.#assign(statement);
      case "evaluate":
        return this.#evaluate(statement.expression);
      case "if": {
        const condition = this.lower(statement.condition);
        const accept = this.#block(statement.accept);
        const reject = this.#block(statement.reject);
        const isSame = condition === statement.condition && accept === statement.accept && reject === statement.reject;
        return this.block.add(isSame ? statement : when(condition, accept, reject));
      }
      case "return": {
        const value = statement.value && this.lower(statement.value);
        return this.block.add(value === statement.value ? statement : { kind: "return", value });
      }
      case "switch": {
        const selector = this.lower(statement.selector);
        const cases = statement.cases.map((clause) => ({ ...clause, body: this.#block(clause.body) }));
        return this.block.add({ kind: "switch", selector, cases });
      }
      case "loop":
        return this.#loop(statement);
      case "scope":
        return this.block.add({ kind: "scope", body: this.#block(statement.body) });
      default:
        return this.block.add(statement);
    }
  }

  /** Keeps only what writes. */
  #evaluate(expression: Expression): void {
    if (!(expression.effects & Effect.Writes)) return;
    const lowered = this.lower(expression.kind === "builtin" && this.dialect.dropResult?.(expression) || expression);
    if (!(lowered.effects & Effect.Writes)) return;
    if (lowered.kind === "call" || lowered.kind === "builtin") {
      this.block.add({ kind: "evaluate", expression: lowered });
    } else this.pin(lowered);
  }

  #assign(statement: ir.Assign): void {
    const { operator } = statement;
    let target = this.lower(statement.target);
    if (ir.conflict(target.effects, statement.value.effects)) target = this.pin(target);
    if (operator === undefined) {
      const value = this.lower(statement.value);
      return this.block.add(
        target === statement.target && value === statement.value ? statement : assign(target, value),
      );
    }

    target = this.shared(target, "target");
    const loaded = this.lowerNode(ir.load(target));
    const old = statement.value.effects & Effect.Writes ? this.block.let("old", loaded) : loaded;
    const value = this.lower(statement.value);
    const plain = ir.binary(target, target.type.element!, operator, old, value);
    const result = this.lowerNode(plain);
    const isKept = result === plain && old.kind === "load" && !this.dialect.splits?.(statement);
    this.block.add(isKept ? assign(target, value, operator) : assign(target, result));
  }

  #loop(loop: ir.Loop): void {
    const header = loop.initializer === undefined ? [] : [...this.#block([loop.initializer])];
    const last = header.at(-1);
    const fitsHeader = last?.kind === "declare" ? last.declaration.kind !== "const" : last?.kind === "assign";
    const initializer = fitsHeader ? header.pop() : undefined;

    let { condition, breakIf } = loop;
    let body = this.gather(() => condition &&= this.lower(condition));
    if (body.length > 0) {
      body.push(when(not(condition!), [BREAK]));
      condition = undefined;
    }
    const ends = surelyEnds(loop);
    if (this.isGuarded && !ends) {
      body.unshift(countPasses(this));
      this.#countedLoops++;
    }
    if (ends) boundCounter(loop, this.counterBounds);
    body = body.concat(this.#block(loop.body));
    // The step of a loop that surely ends adds a constant and cannot overflow, so it needs no lowering.
    const step = ends ? loop.continuing : this.#block(loop.continuing);
    const continuing = step.concat(this.gather(() => breakIf &&= this.lower(breakIf)));
    const lowered: ir.Loop = { kind: "loop", initializer, condition, body, continuing, breakIf };
    const shaped = ends && breakIf === undefined ? lowered : shapeLoop(lowered, this.counter);
    this.block.add(header.length === 0 ? shaped : { kind: "scope", body: [...header, shaped] });
  }
}

/** Notes the bound of `for (var i = 0; i < 8; i++)`, so that `i` needs no guard as an index. The loop surely ends. */
function boundCounter({ initializer, condition }: ir.Loop, bounds: Map<ir.Declaration, number>): void {
  const { left, operator, right } = condition as ir.Binary;
  if (initializer?.kind !== "declare" || right.kind !== "constant" || operator !== "<" && operator !== "<=") return;
  const { declaration, declaration: { initializer: first } } = initializer;
  const isCounter = left.kind === "load" && left.operand.kind === "name" && left.operand.declaration === declaration;
  if (isCounter && (left.type === ir.U32 || first?.kind === "constant" && Number(first.value) >= 0)) {
    bounds.set(declaration, Number(right.value) - Number(operator === "<"));
  }
}
