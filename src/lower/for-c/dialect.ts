import type { Assign, BuiltinCall, Expression } from "../../ir/mod.ts";
import type { ExpressionLowering } from "./expressions.ts";

/** What one language of the C family needs of `lowerForC`, beyond what all of them need. */
export interface Dialect {
  /** Whether the target has no such builtin for these types. One that has a polyfill is then replaced by it. */
  lacks(call: BuiltinCall): boolean;
  /** Whether the hardware already defines reads and writes outside a texture. */
  readonly checksTexels: boolean;
  /** Whether some of its compilers evaluate both sides of `&&` and `||`. */
  readonly mayNotShortCircuit?: boolean;
  /** Whether signed overflow is undefined behaviour, as in C. */
  readonly assumesNoOverflow?: boolean;
  /** Replaces a call whose value is not used, before it is lowered. */
  dropResult?(call: BuiltinCall): BuiltinCall;
  /** Replaces an operation whose operands are already lowered. What it gives is printed as it is. */
  expand?(node: Expression, lowering: ExpressionLowering): Expression;
  /** Whether `a op= b` must become `a = a op b` although the operator itself needs no change. */
  splits?(assignment: Assign): boolean;
}
