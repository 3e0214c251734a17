import * as ir from "../../../ir/mod.ts";
import type { Member, Type } from "../../../ir/mod.ts";
import { endOf, type Field, type Layout, type LayoutRules, Layouts } from "../../../semantics/layout-rules.ts";
import type { HlslChecker } from "../check/checker.ts";
import { componentCount, dimensionsOf } from "../types.ts";

/** DXC's layouts for Vulkan: std140 or std430, but a vector is aligned as its scalar is unless it would cross a row. */
export class HlslLayouts extends Layouts {
  constructor(readonly checker: HlslChecker, { name, aggregateAlign }: LayoutRules) {
    super({ name, aggregateAlign }, checker.transposed);
  }

  /** A matrix of one row or one column lies as a vector does. */
  override of(type: Type, isRowMajor = false): Layout {
    const dimensions = type.kind === "array" ? dimensionsOf(type) : undefined;
    if (dimensions === undefined || dimensions.rows > 1 && dimensions.columns > 1) return super.of(type, isRowMajor);
    const line = super.of(ir.shapedLike(dimensions.scalar, componentCount(dimensions)));
    return { ...line, type, stride: type.stride, element: super.of(type.element!) };
  }

  override field(member: Member, end: number, isRowMajor = false): Field {
    const field = super.field(member, end, isRowMajor);
    const { type, size } = field.layout;
    if (type.kind !== "vector") return this.placed(field, this.checker.offsets.get(member) ?? field.offset);
    const offset = ir.roundUp(end, type.scalar.size);
    const crosses = size > 16 ? offset % 16 !== 0 : offset >> 4 !== offset + size - 1 >> 4;
    return this.placed(field, this.checker.offsets.get(member) ?? (crosses ? ir.roundUp(offset, 16) : offset));
  }

  placed(field: Field, offset: number): Field {
    const { member, layout: { type, align } } = field;
    const least = type.kind === "vector" ? type.scalar.size : align;
    if (offset % least !== 0) {
      this.checker.reporter.fail("layout", member, `the offset of '${member.name}' must be a multiple of ${least}`);
    }
    return offset === field.offset ? field : { ...field, offset };
  }

  override withFields(type: Type, fields: readonly Field[]): Layout {
    refuseOverlaps(this.checker, fields);
    return super.withFields(type, fields);
  }
}

export function refuseOverlaps({ reporter }: HlslChecker, fields: readonly Field[]): void {
  fields.toSorted((a, b) => a.offset - b.offset).reduce((previous, field) => {
    const { member, offset } = field;
    if (offset >= endOf(previous)) return field;
    const notes = [[previous.member, `this takes the bytes from ${previous.offset} to ${endOf(previous)}`] as const];
    return reporter.fail("layout", member, `'${member.name}', at byte ${offset}, overlaps '${previous.member.name}'`, {
      notes,
    });
  });
}
