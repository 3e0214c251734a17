import { type Member, roundUp, type StructType, type Type, vectorOf } from "../ir/mod.ts";

/** How a language other than WGSL lays out the contents of a buffer. */
export interface LayoutRules {
  readonly name: string;
  /** Arrays, matrices and structs are aligned to at least this, and their strides and sizes are multiples of it. */
  readonly aggregateAlign: number;
  /** Where a member goes if the one before it stops at `end`. By default that is the next aligned offset. */
  place?(end: number, layout: Layout, member: Member): number;
}

export const STD140: LayoutRules = { name: "std140", aggregateAlign: 16 };
export const STD430: LayoutRules = { name: "std430", aggregateAlign: 1 };

/** Where the parts of a type lie under some rules. A boolean takes 4 bytes. */
export interface Layout {
  readonly type: Type;
  readonly size: number;
  readonly align: number;
  /** From one element of an array, or one column or row of a matrix, to the next. */
  readonly stride: number;
  /** That element, column or row. */
  readonly element: Layout | undefined;
  /** Whether a matrix is stored row by row. */
  readonly isRowMajor: boolean;
  readonly fields: readonly Field[] | undefined;
}

export interface Field {
  readonly member: Member;
  readonly offset: number;
  readonly layout: Layout;
}

/** Lays out types by one set of rules, each struct once. */
export class Layouts {
  readonly #structs = [new Map<Type, Layout>(), new Map<Type, Layout>()];

  /** `orders` tells of each member that says so whether it is row-major. The others are as what holds them is. */
  constructor(readonly rules: LayoutRules, readonly orders: ReadonlyMap<Member, boolean> = new Map()) {}

  of(type: Type, isRowMajor = false): Layout {
    if (type.kind === "struct") return this.#ofStruct(type, isRowMajor);
    if (type.kind === "array") return this.#repeated(type, this.of(type.element, isRowMajor), type.count, false);
    if (type.kind !== "matrix") return layout(type, type.size, type.align);
    return isRowMajor
      ? this.#repeated(type, this.of(vectorOf(type.scalar, type.count)), type.element.count, true)
      : this.#repeated(type, this.of(type.element), type.count, false);
  }

  /** Places one more member after those that stop at `end`. */
  field(member: Member, end: number, isRowMajor = false): Field {
    const layout = this.of(member.type, this.orders.get(member) ?? isRowMajor);
    return { member, layout, offset: this.rules.place?.(end, layout, member) ?? roundUp(end, layout.align) };
  }

  /** A struct whose members have been placed. */
  withFields(type: Type, fields: readonly Field[]): Layout {
    let [align, end] = [this.rules.aggregateAlign, 0];
    for (const { offset, layout } of fields) {
      align = Math.max(align, layout.align);
      end = Math.max(end, offset + layout.size);
    }
    return { ...layout(type, roundUp(end, align), align), fields };
  }

  #ofStruct(type: StructType, isRowMajor: boolean): Layout {
    const known = this.#structs[Number(isRowMajor)];
    if (!known.has(type)) {
      const fields: Field[] = [];
      for (const member of type.members) fields.push(this.field(member, endOf(fields.at(-1)), isRowMajor));
      known.set(type, this.withFields(type, fields));
    }
    return known.get(type)!;
  }

  #repeated(type: Type, element: Layout, count: number, isRowMajor: boolean): Layout {
    const align = Math.max(element.align, this.rules.aggregateAlign);
    const stride = roundUp(element.size, align);
    return { type, size: stride * Math.max(count, 1), align, stride, element, isRowMajor, fields: undefined };
  }
}

function layout(type: Type, size: number, align: number): Layout {
  return { type, size, align, stride: 0, element: undefined, isRowMajor: false, fields: undefined };
}

export function endOf(field: Field | undefined): number {
  return field === undefined ? 0 : field.offset + field.layout.size;
}
