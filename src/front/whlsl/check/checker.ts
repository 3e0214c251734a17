import * as ir from "../../../ir/mod.ts";
import type { Declaration, Expression, FunctionDeclaration, Stage } from "../../../ir/mod.ts";
import { assign, number } from "../../../semantics/build.ts";
import type { Reporter } from "../../../text/diagnostics.ts";
import { NOWHERE, type Span } from "../../../text/source.ts";
import { Checker } from "../../c/mod.ts";
import type * as syntax from "../../c/syntax/tree.ts";
import type { Accessor } from "../memory/accessors.ts";
import type { Root } from "../memory/places.ts";
import type { Parsed } from "../syntax/parser.ts";
import type { Trap, Variables } from "../syntax/tree.ts";
import type { Type } from "../types.ts";
import type { Overload } from "./calls.ts";
import { checkSwitchHeader } from "./control-flow.ts";
import { checkExpression, checkTruth } from "./expressions.ts";
import { codeOf, expectType, type Operand } from "./operands.ts";
import { TypeTable } from "./type-table.ts";
import { checkVariables } from "./variables.ts";

/** A variable or a parameter. */
export interface Local {
  readonly at: Span;
  operand(): Operand;
}

/** What the entry points that reach a function have to know of it. */
export interface FunctionNotes {
  /** The memory and the resources whose addresses it lets out. */
  readonly exposed: Set<Root>;
  /** Its calls to the functions of the library that only one stage has. */
  readonly stageCalls: { readonly at: Span; readonly name: string; readonly stage: Stage }[];
  readonly result: Type;
}

export class WhlslChecker extends Checker<Local> {
  override readonly loopBodySharesScope = false;
  readonly types: TypeTable = new TypeTable(this);
  /** By name. That of a cast is `operator` and its type. */
  readonly overloads = new Map<string, Overload[]>();
  readonly notes = new Map<FunctionDeclaration, FunctionNotes>();
  readonly accessors = new Map<string, Accessor>();
  /** Whether this invocation has trapped, if the source has a `trap`. */
  readonly trapped: Expression | undefined;
  /** Set while the code at hand belongs to one entry point alone. */
  stage: Stage | undefined;
  rootCount = 0;
  #switch: syntax.Switch | undefined;
  readonly #labels = new Map<syntax.Expression, number>();

  /** `known` holds the discoveries of an earlier pass. */
  constructor({ names, hasTrap }: Parsed, reporter: Reporter, readonly known: ReadonlySet<number>) {
    super(names, reporter);
    this.trapped = hasTrap ? ir.name(NOWHERE, this.addPrivate(NOWHERE, "trapped", ir.BOOL)) : undefined;
  }

  /** Of the function at hand. */
  get noted(): FunctionNotes {
    return this.notes.get(this.function!.declaration)!;
  }

  addPrivate(at: Span, name: string, type: ir.Type): Declaration {
    return this.addGlobal(at, "var", name, ir.referenceTo(type, "private", "read_write"));
  }

  checkEffect(node: syntax.Expression): Expression {
    return codeOf(this, checkExpression(this, node));
  }

  checkCondition(node: syntax.Expression): Expression {
    return checkTruth(this, node);
  }

  checkResult(node: syntax.Expression): Expression {
    return expectType(this, node, checkExpression(this, node), this.noted.result, "the result");
  }

  override restrict(node: syntax.Statement): void {
    if (node.kind === "switch") this.#switch = node;
  }

  /** The labels are checked here too, while the type of the selector is at hand. */
  checkSelector(): Expression {
    return checkSwitchHeader(this, this.#switch!, this.#labels);
  }

  checkLabel(node: syntax.Expression): number {
    return this.#labels.get(node)!;
  }

  checkDeclaration(declaration: syntax.Declaration): void {
    const node = declaration as Variables | Trap;
    if (node.form === "variables") checkVariables(this, node);
    else this.emit(assign(this.trapped!, number(ir.BOOL, 1)));
  }
}
