import * as ir from "../../../ir/mod.ts";
import { Effect, type Expression } from "../../../ir/mod.ts";
import { apply, assign, BREAK, op, when } from "../../../semantics/build.ts";
import type { BuiltinName } from "../../../semantics/builtins/table.ts";
import type { Span } from "../../../text/source.ts";
import { partAt } from "./access.ts";
import type { Builder } from "./builder.ts";
import { withStatements } from "./formulas.ts";
import { ownerOf, rawReference } from "./places.ts";

// In GLSL and HLSL any integer in a buffer can be changed atomically, and in the IR only an `atomic` can. A first pass
// over the source finds the variables and members concerned, and a second pass stores those as atomics.

/** Gives the value that the target had. With two values, it stores the second if the target equals the first. */
export function atomicOperation(
  at: Span,
  name: BuiltinName,
  target: Expression,
  values: readonly Expression[],
): Expression {
  const type = target.type.element!;
  return withStatements(at, type, Effect.Reads | Effect.Writes, [target, ...values], (builder, operands) => {
    const reference = rawReference(operands.places[0]);
    const [, first, second] = operands.values;
    if (reference.type.element!.kind !== "atomic") {
      builder.discoveries.add(ownerOf(target).start);
      return ir.load(reference);
    }
    const pointer = ir.address(reference, reference);
    return second === undefined ? apply(name, pointer, first) : compareAndSwap(builder, pointer, first, second);
  });
}

/** The IR's exchange may fail for no reason, so it is tried again. */
function compareAndSwap(builder: Builder, pointer: Expression, expected: Expression, value: Expression): Expression {
  const old = builder.temporary("old", value.type, "highp");
  const body = builder.gather(() => {
    const result = builder.block.let("result", apply("atomicCompareExchangeWeak", pointer, expected, value));
    builder.emit(assign(old, partAt(result, 0)));
    builder.emit(when(op(partAt(result, 1), "||", op(ir.load(old), "!=", expected)), [BREAK]));
  });
  builder.emit({
    kind: "loop",
    initializer: undefined,
    condition: undefined,
    body,
    continuing: [],
    breakIf: undefined,
  });
  return ir.load(old);
}
