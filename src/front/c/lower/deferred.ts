import * as ir from "../../../ir/mod.ts";
import type { Expression, Type } from "../../../ir/mod.ts";
import type { Span } from "../../../text/source.ts";
import type { Builder } from "./builder.ts";

/** One more effect bit, for a tree that is not IR until it has been through `lower`. */
export const DEFERRED = 1 << 16;

/**
 * Adds the statements that a deferred expression needs, and gives its value. That may be left out if it is not used.
 */
export type Lowering = (builder: Builder, node: Deferred, isUsed: boolean) => Expression | undefined;

/**
 * What C has as an expression and the IR does not, such as an assignment. It poses as a `construct` of its operands,
 * so it can stand in any tree and be walked like any node, and checking never has to think of the order of effects.
 */
export interface Deferred extends ir.Construct {
  readonly lowering: Lowering;
}

export function defer(
  at: Span,
  type: Type,
  effects: number,
  args: readonly Expression[],
  lowering: Lowering,
): Deferred {
  effects |= DEFERRED | ir.Effect.Runtime;
  for (let i = 0; i < args.length; i++) effects |= args[i].effects;
  return { kind: "construct", type, effects, start: at.start, end: at.end, precision: undefined, args, lowering };
}

export function isDeferred(node: Expression): node is Deferred {
  return node.kind === "construct" && "lowering" in node;
}
