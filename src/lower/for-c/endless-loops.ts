import * as ir from "../../ir/mod.ts";
import { type Statement, U32 } from "../../ir/mod.ts";
import { assign, BREAK, convert, op, part, when, zero } from "../../semantics/build.ts";
import type { ExpressionLowering } from "./expressions.ts";

/**
 * C lets a compiler assume that every loop ends, and drop the guards that would be needless if it did. So a loop that
 * may not end gets a counter, declared here, and leaves after some 2^64 passes. Gives the statement that starts a pass.
 */
export function countPasses(lowering: ExpressionLowering): Statement {
  const passes = lowering.block.var("passes", zero(ir.vectorOf(U32, 2)));
  const isEndless = lowering.callHelper(
    passes,
    "is_endless",
    { passes: ir.address(passes, passes) },
    (block, pointer) => {
      const [low, high] = [0, 1].map((i) => part(ir.dereference(pointer, pointer), i));
      block.add(assign(low, op(ir.load(low), "+", 1)));
      block.add(assign(high, convert(U32, op(ir.load(low), "==", 0)), "+"));
      return op(ir.load(high), "==", 0xffff_ffff);
    },
  );
  return when(isEndless, [BREAK]);
}
