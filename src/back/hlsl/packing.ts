import * as ir from "../../ir/mod.ts";
import { type Declaration, type Member, roundUp, type StructType, type Type } from "../../ir/mod.ts";

// HLSL packs a constant buffer into rows. Arrays, their elements, matrices and structs each start a row, and a vector
// never crosses into the next. Where that puts a member earlier than WGSL does, padding makes up the difference.

const ROW = 16;

export function isConstantBuffer({ type }: Declaration): boolean {
  return type.space === "uniform" || type.space === "immediate";
}

/** The first offset, from this one on, at which HLSL can put a value. */
function placeFrom(offset: number, type: Type): number {
  if (type.kind !== "scalar" && type.kind !== "vector") return roundUp(offset, ROW);
  const aligned = roundUp(offset, type.scalar.size);
  return aligned % ROW + type.size > ROW ? roundUp(aligned, ROW) : aligned;
}

/** Compilers disagree on what may follow a struct in its last row, so a struct within another fills that row. */
function packedSize(type: Type): number {
  if (type.kind === "struct") return roundUp(type.size, ROW);
  if (type.kind === "array" || type.kind === "matrix") return type.stride * (type.count - 1) + packedSize(type.element);
  return type.size;
}

function endOf(member: Member | undefined): number {
  return member === undefined ? 0 : member.offset + packedSize(member.type);
}

const packable = new WeakMap<StructType, boolean>();

/** Whether padding is enough to give a type WGSL's layout in a constant buffer. */
export function isPackable(type: Type): boolean {
  if (type.kind === "array" || type.kind === "matrix") return type.stride % ROW === 0 && isPackable(type.element);
  if (type.kind !== "struct") return true;
  let fits = packable.get(type);
  if (fits === undefined) {
    fits = type.members.every((member, i) =>
      isPackable(member.type) && member.offset >= endOf(type.members[i - 1]) &&
      placeFrom(member.offset, member.type) === member.offset
    );
    packable.set(type, fits);
  }
  return fits;
}

/** Members that fill the bytes between two offsets. */
function fillers(from: number, to: number): Type[] {
  const types: Type[] = [];
  for (let offset = from; offset < to; offset += types.at(-1)!.size) {
    const rows = offset % ROW === 0 ? Math.floor((to - offset) / ROW) : 0;
    const words = offset % 4 === 0 ? Math.min(to - offset, ROW - offset % ROW) >> 2 : 0;
    if (rows > 1) types.push(ir.arrayOf(ir.vectorOf(ir.U32, 4), rows));
    else types.push(words > 0 ? ir.shapedLike(ir.U32, words) : ir.F16);
  }
  return types;
}

/** For each struct in a constant buffer: the fillers before each member, and then those after the last. */
export function planPadding(globals: readonly Declaration[]): ReadonlyMap<Type, readonly (readonly Type[])[]> {
  const plans = new Map<Type, Type[][]>();
  const visit = (type: Type, isNested: boolean): void => {
    if (type.kind === "array") return visit(type.element, true);
    if (type.kind !== "struct") return;
    const { members } = type;
    if (!plans.has(type)) {
      const before = members.map((member, i) => {
        const end = endOf(members[i - 1]);
        return placeFrom(end, member.type) === member.offset ? [] : fillers(end, member.offset);
      });
      plans.set(type, [...before, []]);
      for (const member of members) visit(member.type, true);
    }
    if (isNested) plans.get(type)![members.length] = fillers(endOf(members.at(-1)), packedSize(type));
  };
  for (const global of globals) if (isConstantBuffer(global)) visit(global.type.element!, false);
  return plans;
}
