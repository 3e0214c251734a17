import * as ir from "../../../ir/mod.ts";
import type { Member, StructType, Type } from "../../../ir/mod.ts";
import { typeTag } from "../../../semantics/build.ts";
import { withScalar } from "../../../semantics/conversions.ts";
import type { Field, Layout } from "../../../semantics/layout-rules.ts";
import { NOWHERE, type Span } from "../../../text/source.ts";
import type { Builder } from "./builder.ts";

/**
 * How a value of the `source` type lies in memory of the `stored` type, which WGSL's rules lay out as the source's do.
 */
export type Shape =
  & { readonly source: Type; readonly stored: Type }
  & (
    /** As it is; as `u32`; as an `atomic`. */
    | { readonly kind: "plain" | "boolean" | "atomic" }
    /** As the one member of a larger struct; as an array of its elements, columns or components; as its rows. */
    | { readonly kind: "padded" | "elements" | "transposed"; readonly inner: Shape }
    | { readonly kind: "struct"; readonly members: readonly StoredMember[] }
  );

export interface StoredMember {
  readonly shape: Shape;
  /** One, or one for each component of a vector that lies at an offset that WGSL does not allow it. */
  readonly members: readonly Member[];
}

export function plainShape(type: Type): Shape {
  return { kind: "plain", source: type, stored: type };
}

const NO_ATOMICS: ReadonlySet<number> = new Set();

/**
 * Finds types that WGSL can express for the layouts of other languages, and adds the structs among them to a module.
 */
export class Shapes {
  readonly #structs = new Map<Layout, Shape>();
  readonly #wrappers = new Map<Type, StructType>();
  #readOnly: Shapes | undefined;

  /** `atomics` holds the `start` of each variable and member whose integers must be stored as atomics. */
  constructor(readonly builder: Builder, readonly atomics = NO_ATOMICS) {}

  /** Memory that cannot change holds no atomics, even in a struct that has them elsewhere. */
  get readOnly(): Shapes {
    return this.atomics.size === 0 ? this : this.#readOnly ??= new Shapes(this.builder);
  }

  /** The `owner` is the variable or the member that has this layout. */
  of(layout: Layout, owner: Span): Shape {
    const { type: source, element, stride } = layout;
    if (layout.fields !== undefined) return this.#ofStruct(layout, layout.fields);
    if (element !== undefined) {
      const whole = layout.isRowMajor ? ir.matrixOf(element.type as ir.VectorType, source.element!.count) : source;
      const shape = elements(whole, this.#padded(this.of(element, owner), stride));
      return layout.isRowMajor ? { kind: "transposed", source, stored: shape.stored, inner: shape } : shape;
    }
    const { scalar } = source;
    if (scalar === undefined) return plainShape(source);
    if (scalar === ir.BOOL) return { kind: "boolean", source, stored: withScalar(source, ir.U32) };
    if (!this.atomics.has(owner.start) || scalar.family === "float") return plainShape(source);
    const atomic: Shape = { kind: "atomic", source: scalar, stored: ir.atomicOf(scalar) };
    return source.kind === "scalar" ? atomic : elements(source, atomic);
  }

  /** The members that hold a field. Their indices and sizes are set by `closeMembers`. */
  ofField({ member, offset, layout }: Field): StoredMember {
    const shape = this.of(layout, member);
    const { stored } = shape;
    if (offset % stored.align === 0) return { shape, members: [storedMember(member, member.name, stored, offset)] };
    const component = this.of({ ...layout, type: layout.type.scalar! }, member);
    const members = Array.from({ length: stored.count }, (_, i) => {
      return storedMember(member, `${member.name}_${"xyzw"[i]}`, component.stored, offset + i * stored.stride);
    });
    return { shape: component, members };
  }

  #ofStruct(layout: Layout, fields: readonly Field[]): Shape {
    let shape = this.#structs.get(layout);
    if (shape !== undefined) return shape;
    const source = layout.type;
    const members = fields.map((field) => this.ofField(field));
    const isRuntimeSized = (source.traits & ir.Trait.RuntimeSized) !== 0;
    const own = source.members!;
    const fits = (isRuntimeSized || source.size === layout.size) &&
      members.every(({ members: [first, second] }, i) =>
        !second && first.type === own[i].type && first.offset === own[i].offset
      );
    if (fits && members.every(({ shape }) => shape.kind === "plain")) shape = plainShape(source);
    else if (fits) {
      shape = {
        kind: "struct",
        source,
        stored: source,
        members: members.map(({ shape }, i) => ({ shape, members: [own[i]] })),
      };
    } else {
      const all = closeMembers(members.flatMap(({ members }) => members), isRuntimeSized ? 0 : layout.size);
      const stored = ir.structOf(`${source.name}_stored`, all);
      this.builder.structs.push(stored);
      shape = { kind: "struct", source, stored, members };
    }
    this.#structs.set(layout, shape);
    return shape;
  }

  #padded(inner: Shape, stride: number): Shape {
    const { source, stored: value } = inner;
    if (ir.roundUp(value.size, value.align) === stride) return inner;
    let stored = this.#wrappers.get(value);
    if (stored?.size !== stride) {
      const members = closeMembers([storedMember(NOWHERE, "value", value, 0)], stride);
      this.#wrappers.set(value, stored = ir.structOf(`Padded_${typeTag(value)}`, members));
      this.builder.structs.push(stored);
    }
    return { kind: "padded", source, stored, inner };
  }
}

function elements(source: Type, inner: Shape): Shape {
  if (inner.kind === "plain") return plainShape(source);
  return { kind: "elements", source, stored: ir.arrayOf(inner.stored, source.count), inner };
}

export function storedMember(at: Span & Partial<Member>, name: string, type: Type, offset: number): Member {
  const { start, end, precision, spirv } = at;
  return {
    name,
    type,
    index: 0,
    offset,
    size: type.size,
    align: type.align,
    io: undefined,
    precision,
    start,
    end,
    spirv,
  };
}

/** Orders and numbers members, and grows each where WGSL would place the next too soon or end before `size`. */
export function closeMembers(members: Member[], size: number): Member[] {
  members.sort((a, b) => a.offset - b.offset);
  if (members[0].offset > 0) members.unshift(storedMember(NOWHERE, "padding", ir.U32, 0));
  const structAlign = members.reduce((most, { align }) => Math.max(most, align), 1);
  members.forEach((member, index) => {
    const { offset: next, align } = members[index + 1] ?? { offset: size, align: structAlign };
    const fallsShort = ir.roundUp(member.offset + member.type.size, align) < next;
    Object.assign(member, { index, size: fallsShort ? next - member.offset : member.type.size });
  });
  return members;
}
