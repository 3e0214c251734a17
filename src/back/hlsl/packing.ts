import * as ir from "../../ir/mod.ts";
import { type Declaration, type Member, roundUp, type StructType, type Type } from "../../ir/mod.ts";
import { isUniformBuffer } from "../text/kinds.ts";

// HLSL packs a constant buffer into rows. Arrays, their elements, matrices and structs each start a row, and a vector
// never crosses into the next. Where that puts a member earlier than WGSL does, padding makes up the difference.

const ROW = 16;

function startsRow({ kind }: Type): boolean {
  return kind !== "scalar" && kind !== "vector";
}

/** The first offset, from this one on, at which HLSL can put a value. */
function placeFrom(offset: number, type: Type): number {
  if (startsRow(type)) return roundUp(offset, ROW);
  const aligned = roundUp(offset, type.scalar!.size);
  return aligned % ROW + type.size > ROW ? roundUp(aligned, ROW) : aligned;
}

/** Compilers disagree on what may follow a struct in its last row, so a struct within another is padded to fill it. */
function packedSize(type: Type): number {
  if (type.kind === "array" || type.kind === "matrix") return type.stride * (type.count - 1) + packedSize(type.element);
  if (type.kind !== "struct") return type.size;
  const last = type.members.at(-1)!;
  const end = endOf(last);
  return startsRow(last.type) && type.size - end < ROW ? end : roundUp(type.size, ROW);
}

function endOf(member: Member | undefined): number {
  return member === undefined ? 0 : member.offset + packedSize(member.type);
}

/** Whether a member is made of rows and ends within one, as a `mat3x3` does. glslang cannot put padding there. */
function isOpenEnded(member: Member | undefined): boolean {
  return member !== undefined && startsRow(member.type) && endOf(member) % ROW !== 0;
}

function needsPadding({ members }: StructType, { index, type, offset }: Member): boolean {
  return placeFrom(endOf(members[index - 1]), type) !== offset;
}

const packable = new WeakMap<StructType, boolean>();

/** Whether padding is enough to give a type WGSL's layout in a constant buffer. */
export function isPackable(type: Type): boolean {
  return type.kind === "struct" ? type.members.every((member) => canPlace(type, member, true)) : isPackableWithin(type);
}

function isPackableWithin(type: Type): boolean {
  if (type.kind === "array" || type.kind === "matrix") return type.stride % ROW === 0 && isPackableWithin(type.element);
  if (type.kind !== "struct") return true;
  let fits = packable.get(type);
  if (fits === undefined) {
    const last = type.members.at(-1);
    fits = type.members.every((member) => canPlace(type, member, false)) &&
      (!isOpenEnded(last) || endOf(last) === packedSize(type));
    packable.set(type, fits);
  }
  return fits;
}

function canPlace(struct: StructType, member: Member, isOutermost: boolean): boolean {
  const { type, offset, index } = member;
  const previous: Member | undefined = struct.members[index - 1];
  if (!isPackableWithin(type) || offset < endOf(previous) || placeFrom(offset, type) !== offset) return false;
  return !needsPadding(struct, member) || !isOpenEnded(previous) || isOutermost && previous.type.kind === "matrix";
}

/** Members that fill the bytes between two offsets. Each is aligned as std140 asks, by which glslang sizes a struct. */
function fillers(from: number, to: number): Type[] {
  const types: Type[] = [];
  for (let offset = from; offset < to; offset += types.at(-1)!.size) {
    const alignment = Math.min(offset & -offset || ROW, ROW);
    const rows = alignment === ROW ? Math.floor((to - offset) / ROW) : 0;
    const words = Math.min(to - offset, alignment) >> 2;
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
      const before = members.map((member, i) =>
        needsPadding(type, member) ? fillers(endOf(members[i - 1]), member.offset) : []
      );
      plans.set(type, [...before, []]);
      for (const member of members) visit(member.type, true);
    }
    if (isNested) plans.get(type)![members.length] = fillers(endOf(members.at(-1)), packedSize(type));
  };
  for (const global of globals) if (isUniformBuffer(global)) visit(global.type.element!, false);
  return plans;
}
