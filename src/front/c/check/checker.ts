import {
  type Expression,
  type FunctionDeclaration,
  type Global,
  SpirvTypes,
  type Statement,
  type Type,
} from "../../../ir/mod.ts";
import type { Reporter } from "../../../text/diagnostics.ts";
import { LIMITS } from "../../../text/limits.ts";
import type { Span } from "../../../text/source.ts";
import { orList } from "../../../text/wording.ts";
import type { Obstacle } from "../adapt.ts";
import { Builder } from "../lower/builder.ts";
import type * as syntax from "../syntax/tree.ts";
import { Scopes } from "./scopes.ts";

/** Where in a function checking has got to. */
export interface FunctionState {
  readonly declaration: FunctionDeclaration;
  /** The first call to each function, be it in code that is never run. */
  readonly calls: Map<FunctionDeclaration, Span>;
  loopDepth: number;
  switchDepth: number;
  /** Set directly within a case whose declarations later cases can see. They go here, before the switch. */
  hoisted: Statement[] | undefined;
}

/**
 * The state of checking one source. The shared steps in this folder check statements and functions, and ask these
 * hooks for what depends on the language. The expressions that a hook gives are values that have not been lowered.
 */
export abstract class Checker<Meaning = unknown> extends Builder {
  readonly scopes: Scopes<Meaning>;
  function: FunctionState | undefined;
  /** The functions that have a body, in the order of the source. */
  readonly definitions = new Map<FunctionDeclaration, FunctionState>();
  /** What is valid in the source, but is an error once code is written for it. */
  readonly obstacles: Obstacle[] = [];
  readonly spirvTypes: SpirvTypes = new SpirvTypes();
  expressionDepth = 0;
  /** Whether the body of a loop may not declare again what its header declares. */
  readonly loopBodySharesScope: boolean = true;

  constructor(readonly names: readonly string[], readonly reporter: Reporter) {
    super();
    this.scopes = new Scopes(names.length);
  }

  /** An expression whose value is dropped. */
  abstract checkEffect(node: syntax.Expression): Expression;
  /** Gives a `bool`. */
  abstract checkCondition(node: syntax.Expression): Expression;
  /** What a function of this result type returns. */
  abstract checkResult(node: syntax.Expression, type: Type): Expression;
  /** Gives an `i32` or a `u32`. */
  abstract checkSelector(node: syntax.Expression): Expression;
  /** The value of a `case`, for a selector of this type. */
  abstract checkLabel(node: syntax.Expression, type: Type): number;
  /** Declares each variable with `declareVariable` or `declareConstant`. */
  abstract checkDeclaration(node: syntax.Declaration): void;

  /** Sees each statement first, to report what the language forbids. It sees a loop between its header and its body. */
  restrict(_node: syntax.Statement): void {}

  /** Sees each loop that nothing can leave. */
  noteEndlessLoop(_node: syntax.Loop): void {}

  /** Notes something that has no counterpart in the IR. */
  lacks(at: Span, message: string, owner: Global | undefined = this.function?.declaration): void {
    this.obstacles.push({ at, owner, message, targets: [] });
  }

  /** Notes something that only these targets can express. */
  limitTo(at: Span, what: string, targets: readonly string[]): void {
    const message = `${what} can be written only for ${orList(targets)}`;
    this.obstacles.push({ at, owner: this.function?.declaration, message, targets });
  }

  /** Call it on the way into each expression with operands, and lower `expressionDepth` on the way out. */
  descend(node: Span): void {
    // The parser reads `a + b + c + …` in a loop, so the depth of the tree is only known here.
    if (++this.expressionDepth <= LIMITS.expressionDepth) return;
    this.reporter.halt("limit", node, `expressions can nest at most ${LIMITS.expressionDepth} deep`, {
      help: "each operator in a chain is one level; split the chain with a variable",
    });
  }
}
