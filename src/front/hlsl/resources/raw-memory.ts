import * as ir from "../../../ir/mod.ts";
import { Effect, type Expression, type Type } from "../../../ir/mod.ts";
import { op, zero } from "../../../semantics/build.ts";
import { LIMITS } from "../../../text/limits.ts";
import type { Span } from "../../../text/source.ts";
import { partAt } from "../../c/lower/access.ts";
import { inline, withStatements } from "../../c/lower/formulas.ts";
import { evaluate } from "../../c/lower/hoist.ts";
import { leafCount } from "../check/aggregates.ts";
import type { HlslChecker } from "../check/checker.ts";
import { isFiller } from "../check/classes.ts";
import { withScalar } from "../check/conversions.ts";
import { requireSized } from "../check/types.ts";
import type { Call } from "../intrinsics/call.ts";
import { dimensionsOf } from "../types.ts";
import { requireLaidOut } from "./types.ts";

// Values at byte addresses. They are packed as in C, with matrices column by column.

interface Packing {
  readonly size: number;
  readonly align: number;
  /** Of each member of a struct. */
  readonly offsets: readonly number[];
}

const structPackings = new WeakMap<Type, Packing>();

function packingOf(type: Type): Packing {
  if (type.kind !== "struct") {
    const part = type.count === 0 ? type : packingOf(type.element!);
    return { size: part.size * (type.count || 1), align: part.align, offsets: [] };
  }
  if (!structPackings.has(type)) {
    let [end, most] = [0, 1];
    const offsets = type.members.map((member) => {
      const { size, align } = isFiller(member) ? { size: 0, align: 1 } : packingOf(member.type);
      most = Math.max(most, align);
      return (end = ir.roundUp(end, align) + size) - size;
    });
    structPackings.set(type, { size: ir.roundUp(end, most), align: most, offsets });
  }
  return structPackings.get(type)!;
}

export function packedSize(checker: HlslChecker, at: Span, type: Type): number {
  return packingOf(requireLaidOut(checker, at, requireSized(checker, at, type))).size;
}

/** Where each part of a value lies, and how far apart the components of that part then are, if not side by side. */
function partPlaces(type: Type, offset: number, step: number | undefined): [number, number | undefined][] {
  const { rows = 0, scalar } = dimensionsOf(type) ?? {};
  const { size, offsets } = packingOf(type);
  return Array.from({ length: ir.partCount(type) }, (_, i) => {
    if (rows > 0) return [offset + i * scalar!.size, rows * scalar!.size];
    return [offset + (offsets[i] ?? i * (step ?? size / type.count)), undefined];
  });
}

function checkSize(checker: HlslChecker, at: Span, type: Type): void {
  packedSize(checker, at, type);
  if (leafCount(checker, type) > LIMITS.flattenedParts) {
    checker.reporter.fail("limit", at, `at most ${LIMITS.flattenedParts} numbers can be moved at once`);
  }
}

function isLeaf({ kind }: Type): boolean {
  return kind === "scalar" || kind === "spirv";
}

/** `read` is never asked for a boolean. */
export function loadPacked(
  checker: HlslChecker,
  at: Span,
  whole: Type,
  address: Expression,
  read: (type: Type, address: Expression, offset: number) => Expression,
): Expression {
  checkSize(checker, at, whole);
  return inline(at, [address], (address) => {
    const build = (type: Type, offset: number, step?: number): Expression => {
      if (isLeaf(type)) {
        return type === ir.BOOL ? op(read(ir.U32, address, offset), "!=", 0) : read(type, address, offset);
      }
      if (leafCount(checker, type) === 0) return zero(type);
      return ir.construct(
        at,
        type,
        partPlaces(type, offset, step).map((place, i) => build(ir.partType(type, i), ...place)),
      );
    };
    return build(whole, 0);
  });
}

/** `write` gives what to evaluate for one leaf. */
export function storePacked(
  checker: HlslChecker,
  at: Span,
  address: Expression,
  whole: Expression,
  write: (leaf: Expression, address: Expression, offset: number) => Expression[],
): Expression {
  checkSize(checker, at, whole.type);
  return withStatements(
    at,
    ir.VOID,
    Effect.Reads | Effect.Writes,
    [address, whole],
    (builder, { values: [address, whole] }) => {
      const visit = (value: Expression, offset: number, step?: number): void => {
        const { type } = value;
        if (isLeaf(type)) {
          write(type === ir.BOOL ? withScalar(value, ir.U32) : value, address, offset).forEach((
            each,
          ) => evaluate(builder, each));
        } else if (leafCount(checker, type) > 0) {
          partPlaces(type, offset, step).forEach((place, i) => visit(partAt(value, i), ...place));
        }
      };
      return void visit(whole, 0);
    },
  );
}

/** The `T` of `Load<T>`, if it is given. */
export function typeArgument({ checker, at, name, explicit }: Call): Type | undefined {
  const type = explicit?.[0];
  return type?.kind === "constant" ? checker.reporter.fail("template", at, `'${name}' takes a type`) : type;
}
