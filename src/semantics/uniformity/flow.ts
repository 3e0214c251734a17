import {
  type Assign,
  type Block,
  type BuiltinCall,
  type Call,
  type Declaration,
  Effect,
  type Expression,
  forEachExpression,
  forEachOperand,
  forEachStatement,
  type FunctionDeclaration,
  type If,
  isWholeView,
  type Loop,
  rootOf,
  type Statement,
  type Switch,
} from "../../ir/mod.ts";
import type { Severity } from "../../text/diagnostics.ts";
import { Behavior, followedBy, loopBehavior, repeats, switchBehavior } from "../behavior.ts";
import { Graph, type Node, UNIFORM } from "./graph.ts";
import { Junction, Memory } from "./memory.ts";
import {
  CALL_SITE,
  type Dependence,
  parameterContents,
  parameterOf,
  parameterValue,
  type Requirement,
  type Summaries,
} from "./summary.ts";

/** What stays the same for all functions in one run of the analysis. */
export interface Context {
  /** The invocations that must agree: those of a workgroup or a draw, or those of a subgroup. */
  readonly scope: "workgroup" | "subgroup";
  /** Undefined where this run asks nothing of the call. */
  readonly severityOf: (call: BuiltinCall) => Severity | undefined;
  readonly summaries: Summaries;
  /** A rough run only decides, and cannot explain a failure. */
  readonly isExact: boolean;
  /** By declaration id: the node of a `let` or a parameter, and that of a variable's contents. */
  readonly values: Node[];
  readonly contents: Node[];
}

function isLocal({ type }: Expression | Declaration): boolean {
  return type.space === "function";
}

/** Whether evaluating it can ask for uniformity, or write to a local variable. */
function hasConsequences({ effects }: Expression): boolean {
  return (effects & (Effect.Collective | Effect.Writes)) !== 0;
}

/**
 * Builds the graph of one function. The node of a value leaves out the control flow that it is computed in, which
 * whatever stores or tests the value adds, so most expressions need no node at all.
 */
export class Flow {
  readonly graph: Graph;
  readonly requirements: Requirement[] = [];
  result: Node = UNIFORM;
  /** By parameter, what a local pointer points at when the function returns. */
  readonly finalContents: Node[];

  readonly #memory: Memory;
  #control: Node;
  #break: Junction | undefined;
  #continue: Junction | undefined;

  constructor(readonly context: Context, readonly func: FunctionDeclaration, isEntryPoint: boolean) {
    this.#control = isEntryPoint && !context.isExact ? UNIFORM : CALL_SITE;
    this.graph = new Graph(parameterContents(func.parameters.length - 1), context.isExact);
    this.#memory = new Memory(context.contents);
    this.finalContents = func.parameters.map(({ id }, i) => {
      context.values[id] = parameterValue(i);
      context.contents[id] = parameterContents(i);
      return UNIFORM;
    });
  }

  run(): void {
    if (this.#block(this.func.body) & Behavior.Next) this.#leave();
  }

  #leave(): void {
    const { parameters } = this.func;
    for (let i = 0; i < parameters.length; i++) {
      if (!isLocal(parameters[i])) continue;
      this.finalContents[i] = this.graph.join(this.finalContents[i], this.context.contents[parameters[i].id]);
    }
  }

  #block(block: Block): number {
    let behavior: number = Behavior.Next;
    for (let i = 0; i < block.length; i++) behavior = followedBy(behavior, this.#statement(block[i]));
    return behavior;
  }

  #statement(statement: Statement): number {
    switch (statement.kind) {
      case "declare":
        this.#declare(statement.declaration);
        return Behavior.Next;
      case "assign":
        this.#assign(statement);
        return Behavior.Next;
      case "evaluate":
        this.#drop(statement.expression);
        return Behavior.Next;
      case "if":
        return this.#if(statement);
      case "return": {
        const value = statement.value === undefined ? UNIFORM : this.#outermost(statement.value);
        this.result = this.graph.join(this.result, this.graph.join(this.#control, value));
        this.#leave();
        return Behavior.Return;
      }
      case "loop":
        return this.#loop(statement);
      case "switch":
        return this.#switch(statement);
      case "scope":
        return this.#block(statement.body);
      case "break":
        this.#break!.arrive();
        return Behavior.Break;
      case "continue":
        this.#continue!.arrive();
        return Behavior.Continue;
      case "discard":
        return Behavior.Next;
    }
  }

  #declare(declaration: Declaration): void {
    const { id, initializer, name } = declaration;
    const value = initializer === undefined ? UNIFORM : this.#outermost(initializer);
    const node = this.graph.labelled(value, "assignment", declaration, name);
    if (declaration.kind === "var") this.context.contents[id] = this.graph.join(this.#control, node);
    else this.context.values[id] = node;
  }

  #assign({ target, operator, value }: Assign): void {
    if (!isLocal(target)) {
      this.#drop(target);
      return this.#drop(value);
    }
    const address = this.#value(target);
    const root = rootOf(target);
    const before = operator === undefined ? UNIFORM : this.context.contents[root.id];
    const node = this.graph.join(before, this.#outermost(value));
    this.#store(
      target,
      address,
      this.graph.labelled(this.graph.join(this.#control, node), "assignment", target, root.name),
    );
  }

  /** A write to a part of a variable leaves the rest as it was. */
  #store(view: Expression, address: Node, node: Node): void {
    const { id } = rootOf(view);
    const kept = isWholeView(view) ? UNIFORM : this.graph.join(address, this.context.contents[id]);
    this.#memory.set(id, this.graph.join(node, kept));
  }

  /** The control flow under a condition. */
  #branch(condition: Expression): Node {
    return this.graph.join(this.#control, this.graph.labelled(this.#outermost(condition), "branch", condition, ""));
  }

  /** Runs blocks of which one is taken. Invocations come together again if all of them can only fall through. */
  #alternatives(condition: Expression, blocks: readonly Block[], isSwitch: boolean): number {
    const outer = this.#control;
    const outerBreak = this.#break;
    const inside = this.#branch(condition);
    const exit = new Junction(this.graph, this.#memory);
    if (isSwitch) this.#break = exit;
    let behavior = 0;
    let after = UNIFORM;
    for (let i = 0; i < blocks.length; i++) {
      const mark = this.#memory.log.length;
      this.#control = inside;
      const own = this.#block(blocks[i]);
      if (own & Behavior.Next) exit.arrive();
      if (i < blocks.length - 1) this.#memory.rewind(mark);
      behavior |= own;
      after = this.graph.join(after, this.#control);
    }
    exit.resume();
    if (isSwitch) behavior = switchBehavior(behavior);
    this.#control = behavior === Behavior.Next ? outer : after;
    this.#break = outerBreak;
    return behavior;
  }

  #if({ condition, accept, reject }: If): number {
    return this.#alternatives(condition, [accept, reject], false);
  }

  #switch({ selector, cases }: Switch): number {
    return this.#alternatives(selector, cases.map(({ body }) => body), true);
  }

  #loop(loop: Loop): number {
    const { graph, context: { contents } } = this;
    if (loop.initializer !== undefined) this.#statement(loop.initializer);
    const [outer, outerBreak, outerContinue] = [this.#control, this.#break, this.#continue];

    // What holds at the start of a pass depends on the end of the last one. Those edges are added below.
    const atStart = (before: Node): Node => {
      const node = graph.add();
      graph.connect(node, before);
      return node;
    };
    const start = this.#control = atStart(outer);
    const carried = writtenIn(loop).map((id) => {
      this.#memory.set(id, atStart(contents[id]));
      return [id, contents[id]];
    });
    const exit = this.#break = new Junction(graph, this.#memory);
    const next = this.#continue = new Junction(graph, this.#memory);
    const leaveIf = (condition: Expression | undefined): number => {
      if (condition === undefined) return 0;
      this.#control = this.#branch(condition);
      exit.arrive();
      return Behavior.Break;
    };

    let inside = leaveIf(loop.condition) | this.#block(loop.body);
    if (repeats(inside)) {
      if (inside & Behavior.Next) next.arrive();
      next.resume();
      inside |= this.#block(loop.continuing) | leaveIf(loop.breakIf);
      graph.connect(start, this.#control);
      for (const [id, node] of carried) graph.connect(node, contents[id]);
    }
    exit.resume();
    if (!(inside & Behavior.Return)) this.#control = outer;
    [this.#break, this.#continue] = [outerBreak, outerContinue];
    return loopBehavior(inside);
  }

  /** For an expression whose value is of no interest. */
  #drop(node: Expression): void {
    if (hasConsequences(node)) this.#value(node);
  }

  /** Under control flow that varies, a value that nothing else comes of need not be followed. */
  #outermost(node: Expression): Node {
    return this.graph.surelyVaries(this.#control) && !hasConsequences(node) ? this.#control : this.#value(node);
  }

  /** For a reference or a pointer, this is the node of its address. */
  #value(node: Expression): Node {
    switch (node.kind) {
      case "constant":
        return UNIFORM;
      case "name":
        return this.context.values[node.declaration.id];
      case "load":
        return this.graph.join(this.#value(node.operand), this.#contents(node.operand));
      case "index":
        return this.graph.join(this.#value(node.operand), this.#value(node.selector));
      case "binary": {
        const left = this.#value(node.left);
        if (node.operator !== "&&" && node.operator !== "||") return this.graph.join(left, this.#value(node.right));
        const outer = this.#control;
        this.#control = this.graph.join(outer, this.graph.labelled(left, "branch", node.left, ""));
        const right = this.#value(node.right);
        this.#control = outer;
        return this.graph.join(left, right);
      }
      case "construct":
      case "builtin": {
        const first = node.kind === "builtin" ? node.callee.uniformity?.argument : undefined;
        let joined = UNIFORM;
        for (let i = 0; i < node.args.length; i++) {
          const value = this.#value(node.args[i]);
          if (i === first) this.#requireForBuiltin(node as BuiltinCall, this.graph.join(this.#control, value), i);
          joined = this.graph.join(joined, value);
        }
        return node.kind === "builtin" ? this.#builtin(node, joined) : joined;
      }
      case "call":
        return this.#call(node);
      default:
        return this.#value(node.operand);
    }
  }

  #contents(view: Expression): Node {
    if (view.type.access === "read") return UNIFORM;
    const root = rootOf(view);
    return isLocal(view)
      ? this.context.contents[root.id]
      : this.graph.source({ reason: "mutable", at: view, name: root.name });
  }

  #requireForBuiltin(call: BuiltinCall, node: Node, argument: number): void {
    const severity = this.context.severityOf(call);
    if (severity === undefined || node === UNIFORM) return;
    this.requirements.push({ node, severity, call, argument, inner: undefined });
  }

  #builtin(call: BuiltinCall, args: Node): Node {
    const { uniformity, name } = call.callee;
    if (uniformity?.control !== undefined) this.#requireForBuiltin(call, this.#control, -1);
    if (uniformity?.result === "varies-by-subgroup" && this.context.scope === "subgroup") return UNIFORM;
    const varies = uniformity?.result !== undefined || name === "textureLoad" && call.args[0].type.access !== "read";
    return varies ? this.graph.source({ reason: "varying result", at: call, name }) : args;
  }

  #call(call: Call): Node {
    const { graph } = this;
    const { callee, args } = call;
    const summary = this.context.summaries.get(callee)!;
    // The nodes here that stand for the callee's inputs.
    const inputs = [UNIFORM, this.#control];
    for (let i = 0; i < args.length; i++) inputs.push(this.#value(args[i]), UNIFORM);
    for (let i = 0; i < args.length; i++) {
      if (isLocal(args[i])) {
        inputs[parameterContents(i)] = graph.join(inputs[parameterValue(i)], this.#contents(args[i]));
      }
    }
    for (const [input, inner] of summary.requirements) {
      const node = graph.join(this.#control, inputs[input]);
      this.requirements.push({ node, severity: inner.severity, call, argument: parameterOf(input), inner });
    }
    let last: { dependence: Dependence; node: Node } | undefined;
    const resolve = (dependence: Dependence, reason: "varying result" | "varying write"): Node => {
      if (dependence.source !== undefined) {
        return graph.source({ reason, at: call, name: callee.name, inner: dependence.source });
      }
      if (last?.dependence !== dependence) {
        last = {
          dependence,
          node: dependence.inputs.reduce((node, input) => graph.join(node, inputs[input]), UNIFORM),
        };
      }
      return last.node;
    };
    summary.contents.forEach((dependence, i) => {
      if (dependence === undefined) return;
      const node = graph.join(this.#control, resolve(dependence, "varying write"));
      this.#store(args[i], inputs[parameterValue(i)], graph.labelled(node, "pointer write", call, callee.name));
    });
    return graph.labelled(resolve(summary.result, "varying result"), "call result", call, callee.name);
  }
}

/** The ids of the local variables that a loop may write to. */
function writtenIn({ condition, body, continuing, breakIf }: Loop): number[] {
  const ids = new Set<number>();
  const visit = (node: Expression | undefined): void => {
    if (node === undefined || !(node.effects & Effect.Writes)) return;
    if (node.kind === "call") { for (const argument of node.args) if (isLocal(argument)) ids.add(rootOf(argument).id); }
    forEachOperand(node, visit);
  };
  forEachStatement(body.concat(continuing), (statement) => {
    if (statement.kind === "assign" && isLocal(statement.target)) ids.add(rootOf(statement.target).id);
    forEachExpression(statement, visit);
  });
  visit(condition);
  visit(breakIf);
  return [...ids];
}
