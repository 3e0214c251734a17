import {
  type Expression,
  type Member,
  type Module,
  roundUp,
  type StructType,
  type Type,
  valueType,
} from "../../ir/mod.ts";
import { paddingAfter, structsIn, typesInBuffers } from "../../semantics/layout.ts";

// Metal lays out types as WGSL does, but for one: a vector of three is as large as a vector of four.

export function isVec3(type: Type): boolean {
  return type.kind === "vector" && type.count === 3;
}

/** Whether a reference leads into memory that the host fills. */
export function isInBuffer({ space }: Type): boolean {
  return space === "uniform" || space === "storage" || space === "immediate";
}

/** What it takes for the structs in buffers and workgroups to keep WGSL's offsets. All others are left to Metal. */
export class Layout {
  readonly #fixed: ReadonlySet<StructType>;
  readonly #packed = new Set<Member>();
  /** Whether anything is packed. */
  readonly packs: boolean;

  constructor(module: Module) {
    const types = typesInBuffers(module);
    // A workgroup variable must not outgrow the size by which the host's limit was checked.
    this.#fixed = structsIn([...types, ...typesInBuffers(module, ["workgroup"])]);
    for (const struct of this.#fixed) {
      for (const member of struct.members) {
        if (isVec3(member.type) && paddingAfter(struct, member) < member.type.stride) this.#packed.add(member);
      }
    }
    this.packs = this.#packed.size > 0 || types.some(isVec3);
  }

  isFixed(struct: StructType): boolean {
    return this.#fixed.has(struct);
  }

  isPackedMember(member: Member): boolean {
    return this.#packed.has(member);
  }

  /** Whether an expression is a packed member, or a buffer that holds nothing but three components. */
  isPacked(node: Expression): boolean {
    if (!this.packs) return false;
    if (node.kind === "member") return this.#packed.has(node.selector);
    return node.kind === "name" && node.type.kind === "reference" && isInBuffer(node.type) &&
      isVec3(valueType(node.type));
  }

  /** Whether a member needs more alignment than its type in Metal has. */
  needsAlignment(struct: StructType, member: Member): boolean {
    return this.isFixed(struct) && (this.#packed.has(member) || member.align > member.type.align);
  }

  /** The bytes after a member that alignment alone does not skip. */
  fillerAfter(struct: StructType, member: Member): number {
    if (member.size === member.type.size || !this.isFixed(struct)) return 0;
    const { offset, type } = member;
    const end = offset + (isVec3(type) && !this.#packed.has(member) ? type.align : type.size);
    const next = struct.members[member.index + 1] ?? { offset: struct.size, align: struct.align };
    return roundUp(end, next.align) < next.offset ? next.offset - end : 0;
  }
}
