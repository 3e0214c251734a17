import type { Span } from "../text/source.ts";
import type { BinaryOperator, Expression } from "./expressions.ts";
import type { Declaration } from "./module.ts";

export type Statement = Declare | Assign | Evaluate | Scope | If | Switch | Loop | Return | Jump;

/** A scope. No statement in it follows one that always leaves it. */
export type Block = readonly Statement[];

/** A `let`, a `const` or a `var`. A `var` without an initializer is set to zero each time this is reached. */
export interface Declare {
  readonly kind: "declare";
  readonly declaration: Declaration;
}

/** Evaluates the target once, then its old value if there is an operator, then `value`. `i++` is `i += 1`. */
export interface Assign {
  readonly kind: "assign";
  readonly target: Expression;
  readonly operator: BinaryOperator | undefined;
  readonly value: Expression;
}

/** Evaluates an expression and drops its value, if it has one. */
export interface Evaluate {
  readonly kind: "evaluate";
  readonly expression: Expression;
}

export interface Scope {
  readonly kind: "scope";
  readonly body: Block;
}

/** `else if` is a `reject` of one `If`. */
export interface If {
  readonly kind: "if";
  readonly condition: Expression;
  readonly accept: Block;
  readonly reject: Block;
}

/** Exactly one case is the default, and none falls through. */
export interface Switch {
  readonly kind: "switch";
  readonly selector: Expression;
  readonly cases: readonly Case[];
}

export interface Case {
  readonly values: readonly number[];
  readonly isDefault: boolean;
  readonly body: Block;
}

/**
 * Every kind of loop. After `initializer`, each pass tests `condition`, runs `body` and `continuing`, and leaves if
 * `breakIf` holds. `continue` goes to `continuing`, which can see the declarations of `body`, as `breakIf` can see
 * those of both.
 */
export interface Loop {
  readonly kind: "loop";
  readonly initializer: Statement | undefined;
  readonly condition: Expression | undefined;
  readonly body: Block;
  readonly continuing: Block;
  readonly breakIf: Expression | undefined;
}

export interface Return {
  readonly kind: "return";
  readonly value: Expression | undefined;
}

/** `break` leaves the nearest loop or switch. After `discard` the invocation goes on as a helper, without effects. */
export interface Jump extends Span {
  readonly kind: "break" | "continue" | "discard";
}
