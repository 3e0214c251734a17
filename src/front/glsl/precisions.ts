import * as ir from "../../ir/mod.ts";
import { guaranteedRange, hasPrecision } from "../../semantics/precision.ts";
import type { PrecisionInfo } from "../../reflect/types.ts";
import type { GlslChecker } from "./check/checker.ts";
import { isBasic, typeName } from "./types.ts";

// A precision is final only once the statement around its expression has been checked, so these run afterwards.

/** Warns of each constant that a phone may be unable to hold, among those noted since the last call. */
export function checkRanges({ noted, reporter }: GlslChecker): void {
  for (const { at, node } of noted.splice(0)) {
    // A name is warned of where it is given its value.
    if (node.kind !== "constant" || node.declaration !== undefined || !isBasic(node.type)) continue;
    const range = guaranteedRange(node.type, node.precision);
    if (range === undefined) continue;
    const outside = ir.componentsOf(node.value).flat().find((x) => x < range[0] || x > range[1]);
    if (outside === undefined) continue;
    const kind = `${node.precision} ${typeName(node.type.scalar!)}`;
    const value = Number(Number(outside).toPrecision(node.type.scalar === ir.F32 ? 7 : 10));
    reporter.report("warning", "precision", at, `${value} is outside the range that ${kind} guarantees`, {
      help: `it may hold only ${range[0]} to ${range[1]}; make an operand or the variable highp`,
    });
  }
}

export function listPrecisions({ noted, reporter: { locator } }: GlslChecker): PrecisionInfo[] {
  return noted.filter(({ node }) => node.precision !== undefined && hasPrecision(node.type)).map(({ at, node }) => {
    const { line: endLine, column: endColumn } = locator.locate(at.end);
    return { precision: node.precision!, type: typeName(node.type), ...locator.locate(at.start), endLine, endColumn };
  });
}
