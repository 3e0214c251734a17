import * as ir from "../../../ir/mod.ts";
import type { Expression, Type } from "../../../ir/mod.ts";
import { number, zero } from "../../../semantics/build.ts";
import { LIMITS } from "../../../text/limits.ts";
import type { Span } from "../../../text/source.ts";
import { memberOf, partsOf, valueOf } from "../../c/lower/access.ts";
import { fold, foldTree } from "../../c/lower/fold.ts";
import { inline, placed } from "../../c/lower/formulas.ts";
import { contentsOf } from "../resources/buffers.ts";
import { originOf, withOrigin } from "../resources/origins.ts";
import type * as syntax from "../syntax/tree.ts";
import { componentCount, dimensionsOf, isArray, typeName } from "../types.ts";
import { readBits, writeBits } from "./access.ts";
import type { HlslChecker } from "./checker.ts";
import { castTo, refuseConversion, withScalar } from "./conversions.ts";
import { checkValue } from "./expressions.ts";
import { withinLimits } from "./types.ts";

// Lists, constructors and casts of structs all see a value as the row of its leaves: scalars and resources.

const leafCounts = new WeakMap<Type, number>();

export function leafCount(checker: HlslChecker, type: Type): number {
  const dimensions = dimensionsOf(type);
  if (dimensions !== undefined) return componentCount(dimensions);
  if (type.kind === "array") return type.count * leafCount(checker, type.element);
  const { base, fields } = checker.classes.get(type) ?? {};
  if (fields === undefined) return 1;
  if (!leafCounts.has(type)) {
    leafCounts.set(
      type,
      fields.reduce(
        (sum, field) => sum + leafCount(checker, field.type),
        base ? leafCount(checker, base.class.type) : 0,
      ),
    );
  }
  return leafCounts.get(type)!;
}

/** Hands out values of any type from the leaves of others. A value that fits as a whole is not taken apart. */
class Supply {
  hasSplit = false;
  /** Last first. */
  readonly #values: Expression[];

  constructor(readonly checker: HlslChecker, readonly at: Span, values: readonly Expression[]) {
    this.#values = values.toReversed();
  }

  take(type: Type): Expression {
    const { checker, at } = this;
    const dimensions = dimensionsOf(type);
    const record = checker.classes.get(type);
    if (leafCount(checker, type) === 0) return zero(type);
    const isLeaf = type.kind === "scalar" || dimensions === undefined && record === undefined && type.kind !== "array";
    for (;;) {
      const next = this.#values.at(-1)!;
      const own = dimensionsOf(next.type);
      if (next.type === type) return this.#values.pop()!;
      if (own && dimensions && own.rows === dimensions.rows && own.columns === dimensions.columns) {
        return withScalar(this.#values.pop()!, dimensions.scalar);
      }
      if (!isLeaf && leafCount(checker, next.type) <= leafCount(checker, type) && leafCount(checker, next.type) > 0) {
        break;
      }
      if (!this.#split()) return isLeaf ? refuseConversion(checker, next, type) : this.#assemble(type);
    }
    return fold(placed(at, this.#assemble(type)));
  }

  #assemble(type: Type): Expression {
    const { checker, at } = this;
    const record = checker.classes.get(type);
    if (type.kind === "vector") {
      const parts: Expression[] = [];
      for (let room = type.count; room > 0; room -= parts.at(-1)!.type.count || 1) {
        const { kind, count } = this.#values.at(-1)!.type;
        parts.push(this.take(ir.shapedLike(type.scalar, kind === "vector" && count <= room ? count : 1)));
      }
      return ir.construct(at, type, parts);
    }
    if (record === undefined) {
      return ir.construct(
        at,
        type,
        Array.from({ length: type.count }, () => this.take(type.element!)),
      );
    }
    const parts = record.base?.member ? [this.take(record.base.class.type)] : [];
    for (const { member, type, bits } of record.fields) {
      const value = this.take(type);
      parts[member.index] = bits ? foldTree(writeBits(parts[member.index] ?? number(type, 0), bits, value)) : value;
    }
    return ir.construct(at, type, parts);
  }

  /** Replaces the next value by its parts, if it has any. */
  #split(): boolean {
    const { checker } = this;
    const whole = this.#values.at(-1)!;
    const record = checker.classes.get(whole.type);
    if (
      record === undefined && whole.type.kind !== "array" && whole.type.kind !== "vector" &&
      whole.type.kind !== "matrix"
    ) return false;
    const fields = record?.fields.map(({ member, bits }) =>
      bits ? readBits(memberOf(whole, whole, member), bits) : memberOf(whole, whole, member)
    );
    const parts = fields
      ? [...record!.base?.member ? [memberOf(whole, whole, record!.base.member)] : [], ...fields]
      : partsOf(whole);
    this.#values.pop();
    for (let i = parts.length - 1; i >= 0; i--) this.#values.push(parts[i]);
    return this.hasSplit = true;
  }
}

/** The first leaves of the values make up the type. */
function assemble(checker: HlslChecker, at: Span, type: Type, values: readonly Expression[]): Expression {
  if (values.reduce((sum, value) => sum + leafCount(checker, value.type), 0) > LIMITS.flattenedParts * 4) {
    checker.reporter.fail("limit", at, `at most ${LIMITS.flattenedParts * 4} numbers can be put together one by one`);
  }
  const supply = new Supply(checker, at, values);
  const draft = supply.take(type);
  if (!supply.hasSplit) return draft;
  const result = inline(at, values, (...shared) => new Supply(checker, at, shared).take(type));
  return type.traits & ir.Trait.HasOpaque ? withOrigin(result, originOf(checker, draft)) : result;
}

export function flatCast(checker: HlslChecker, value: Expression, type: Type): Expression {
  const [given, wanted] = [leafCount(checker, value.type), leafCount(checker, type)];
  if (type === ir.VOID || value.type === ir.VOID || given < wanted && given !== 1) {
    refuseConversion(checker, value, type);
  }
  if (given >= wanted) return assemble(checker, value, type, [value]);
  if (wanted > LIMITS.flattenedParts) {
    checker.reporter.fail("limit", value, `at most ${LIMITS.flattenedParts} numbers can be filled with one`);
  }
  return inline(
    value,
    [value],
    (shared) => new Supply(checker, value, new Array<Expression>(wanted).fill(shared)).take(type),
  );
}

function fromAll(checker: HlslChecker, at: Span, stated: Type, values: readonly Expression[]): Expression {
  const given = values.reduce((sum, { type }) => sum + leafCount(checker, type), 0);
  const count = isArray(stated) && stated.count === 0 ? Math.ceil(given / leafCount(checker, stated.element!)) : 0;
  const type = count > 0 && count < Infinity ? withinLimits(checker, at, ir.arrayOf(stated.element!, count)) : stated;
  const wanted = leafCount(checker, type);
  if (given !== wanted) {
    checker.reporter.fail("argument-count", at, `${typeName(type)} has ${wanted} components, and these make ${given}`);
  }
  return assemble(checker, at, type, values);
}

/** Braces within a list mean nothing. */
export function fromList(checker: HlslChecker, list: syntax.List, type: Type): Expression {
  const values: Expression[] = [];
  const add = ({ items }: syntax.List): void => {
    for (const item of items) {
      if (item.kind === "special" && (item as syntax.Form).form === "list") add(item as syntax.List);
      else {
        const value = checkValue(checker, item);
        const isBuffer = checker.resourceKinds.get(value.type)?.form === "constants" &&
          !(type.traits & ir.Trait.HasOpaque);
        values.push(isBuffer ? valueOf(contentsOf(checker, value)) : value);
      }
    }
  };
  add(list);
  return fromAll(checker, list, type, values);
}

/** `T(…)` */
export function construct(checker: HlslChecker, at: Span, type: Type, args: readonly Expression[]): Expression {
  const dimensions = dimensionsOf(type);
  if (args.length === 1 && (dimensions === undefined || type.kind === "scalar")) {
    return placed(at, castTo(checker, args[0], type));
  }
  return dimensions === undefined
    ? checker.reporter.fail("invalid-type", at, `${typeName(type)} has no constructor; use a list in braces`)
    : fromAll(checker, at, type, args);
}
