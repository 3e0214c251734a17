import { type Declaration, type Member, type Module, roundUp, type StructType, type Type } from "../../ir/mod.ts";
import { isUniformBuffer } from "../text/kinds.ts";

// GLSL ES cannot state an offset, so padding members push the others to where WGSL has them. That works under
// std430. Under std140 arrays, structs and the columns of matrices fill rows of 16 bytes, which can be too much.

/** A struct's bytes of explicit padding: before each member, and then after the last. */
export type Padding = readonly number[];

/** More padding than this is written as an array, which only std430 packs tightly. */
export const MOST_PADDING_IN_SCALARS = 256;

interface Placement {
  readonly size: number;
  readonly align: number;
}

/** Whether a member of a uniform block is declared column by column, since its columns are too close for std140. */
export function isSplit({ type }: Member): boolean {
  return type.kind === "matrix" && type.stride < 16;
}

/** The padding that gives the buffers of a module WGSL's layout. */
export class BufferLayouts {
  /** Of the structs that lie in buffers. Each has one definition, wherever else it is used. */
  readonly structs = new Map<Type, Padding>();
  /** Of the uniform blocks that list the members of their struct. */
  readonly blocks = new Map<Declaration, Padding>();
  /** The buffers that no padding can mend, which must be read as words. */
  readonly misfits = new Set<Declaration>();

  constructor({ globals }: Module) {
    const std430 = new Rules(1, this.structs);
    for (const variable of globals) {
      if (variable.type.space === "storage" && !std430.place(variable.type.element!)) this.misfits.add(variable);
    }
    const std140 = new Rules(16, this.structs);
    for (const variable of globals.filter(isUniformBuffer)) {
      const type = variable.type.element!;
      const padding = type.kind === "struct" ? std140.padMembers(type, true)?.padding : undefined;
      if (padding !== undefined) this.blocks.set(variable, padding);
      else if (type.kind === "struct" || std140.place(type) === undefined) this.misfits.add(variable);
    }
  }
}

class Rules {
  readonly #placements = new Map<Type, Placement | undefined>();

  /** `row` is the least alignment of an array, a struct or a column. */
  constructor(readonly row: number, readonly structs: Map<Type, Padding>) {}

  /** Undefined if the parts of the type cannot lie where WGSL has them. */
  place(type: Type): Placement | undefined {
    if (type.kind === "struct") {
      if (!this.#placements.has(type)) this.#placements.set(type, this.#placeStruct(type));
      return this.#placements.get(type);
    }
    if (type.kind !== "array" && type.kind !== "matrix") return type.kind === "buffer" ? undefined : type;
    const element = this.place(type.element);
    if (element === undefined) return undefined;
    const align = Math.max(element.align, this.row);
    return roundUp(element.size, align) === type.stride ? { size: type.size, align } : undefined;
  }

  #placeStruct(struct: StructType): Placement | undefined {
    const placed = this.padMembers(struct, false);
    if (placed === undefined) return undefined;
    const earlier = this.structs.get(struct);
    if (earlier?.some((bytes, i) => bytes !== placed.padding[i])) return undefined;
    this.structs.set(struct, placed.padding);
    return placed;
  }

  padMembers(struct: StructType, isBlock: boolean): Placement & { padding: Padding } | undefined {
    const padding: number[] = [];
    let end = 0;
    let align = this.row;
    for (const member of struct.members) {
      const own = isBlock && isSplit(member) ? member.type : this.place(member.type);
      if (own === undefined || member.offset % own.align !== 0 || member.offset < end) return undefined;
      padding.push(roundUp(end, own.align) === member.offset ? 0 : member.offset - end);
      end = member.offset + own.size;
      align = Math.max(align, own.align);
    }
    const endsEarly = !isBlock && roundUp(end, align) < struct.size;
    padding.push(endsEarly ? struct.size - end : 0);
    if (this.row > 1 && padding.some((bytes) => bytes > MOST_PADDING_IN_SCALARS)) return undefined;
    return { padding, align, size: roundUp(endsEarly ? struct.size : end, align) };
  }
}
