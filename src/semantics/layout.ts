import {
  type AddressSpace,
  type Io,
  type Member,
  type Module,
  type Precision,
  type ResultFamily,
  roundUp,
  structOf,
  type StructType,
  Trait,
  type Type,
} from "../ir/mod.ts";
import type { Span } from "../text/source.ts";

/** Places the members of a struct one after another, each at the lowest offset that its alignment allows. */
export class StructBuilder {
  readonly members: Member[] = [];
  #end = 0;

  add(at: Span, name: string, type: Type, size = type.size, align = type.align, io?: Io, precision?: Precision): void {
    const offset = roundUp(this.#end, align);
    const index = this.members.length;
    this.members.push({ name, type, index, offset, size, align, io, precision, start: at.start, end: at.end });
    this.#end = offset + size;
  }

  finish(name: string, family?: ResultFamily): StructType {
    return structOf(name, this.members, family);
  }
}

/** Up to here, a search through the members is faster than building a map. */
const FEW_MEMBERS = 24;
const memberMaps = new WeakMap<StructType, Map<string, Member>>();

export function findMember(struct: StructType, name: string): Member | undefined {
  const { members } = struct;
  if (members.length <= FEW_MEMBERS) {
    for (let i = 0; i < members.length; i++) if (members[i].name === name) return members[i];
    return undefined;
  }
  let map = memberMaps.get(struct);
  if (map === undefined) memberMaps.set(struct, map = new Map(members.map((member) => [member.name, member])));
  return map.get(name);
}

/** The bytes between the end of a member's value and the next member, or the end of the struct. */
export function paddingAfter(struct: StructType, member: Member): number {
  return (struct.members[member.index + 1]?.offset ?? struct.size) - member.offset - member.type.size;
}

/** The runtime-sized array that a type is or ends with, and where that begins. */
export function runtimeArrayOf(type: Type): { offset: number; stride: number } | undefined {
  if (!(type.traits & Trait.RuntimeSized) || type.kind === "buffer") return undefined;
  const last = type.members?.at(-1);
  return { offset: last?.offset ?? 0, stride: (last?.type ?? type).stride };
}

export const HOST_SPACES: readonly AddressSpace[] = ["uniform", "storage", "immediate"];

/** What the variables in some address spaces hold. */
export function typesInBuffers({ globals }: Module, spaces: readonly AddressSpace[] = HOST_SPACES): Type[] {
  return globals.filter(({ type }) => spaces.includes(type.space!)).map(({ type }) => type.element!);
}

/** The structs that these types are or hold, at any depth. */
export function structsIn(types: readonly Type[]): Set<StructType> {
  const reached = new Set(types);
  for (const type of reached) {
    if (type.kind === "array") reached.add(type.element);
    for (const member of type.members ?? []) reached.add(member.type);
  }
  return new Set([...reached].filter((type) => type.kind === "struct"));
}

/** The structs that lie in a buffer or a vertex buffer, and those that could and do not pass between stages. */
export function bufferStructs(module: Module): StructType[] {
  const others = module.structs.filter(({ traits, members }) => traits & Trait.HostShareable && !members[0].io);
  const inputs = module.entryPoints.flatMap(({ stage, inputs }) => stage === "vertex" ? inputs : []);
  const vertices = inputs.filter(({ io }) => io.location !== undefined).map(({ parameter }) => parameter!.type);
  const structs = structsIn([...typesInBuffers(module), ...vertices, ...others]);
  return module.structs.filter((struct) => structs.has(struct));
}

/** Where a type breaks the older rules for uniform buffers, under which arrays and structs fill rows of 16 bytes. */
export type LayoutFault =
  | { readonly kind: "offset"; readonly struct: StructType; readonly member: Member }
  | { readonly kind: "overlap"; readonly struct: StructType; readonly member: Member; readonly previous: Member }
  | { readonly kind: "stride"; readonly array: Type; readonly member: Member | undefined };

/** The first fault within a type. Types in `sound` are skipped, and those found sound are added to it. */
export function findLayoutFault(type: Type, sound: Set<Type>, owner?: Member): LayoutFault | undefined {
  if (type.kind !== "struct" && type.kind !== "array" || sound.has(type)) return undefined;
  if (type.kind === "array") {
    const inner = findLayoutFault(type.element, sound, owner);
    return inner ?? (type.stride % 16 === 0 ? undefined : { kind: "stride", array: type, member: owner });
  }
  let previous: Member | undefined;
  for (const member of type.members) {
    const inner = findLayoutFault(member.type, sound, member);
    if (inner !== undefined) return inner;
    const fillsRows = member.type.kind === "struct" || member.type.kind === "array";
    if (fillsRows && member.offset % 16 !== 0) return { kind: "offset", struct: type, member };
    if (previous?.type.kind === "struct" && member.offset - previous.offset < roundUp(previous.type.size, 16)) {
      return { kind: "overlap", struct: type, member, previous };
    }
    previous = member;
  }
  sound.add(type);
  return undefined;
}
