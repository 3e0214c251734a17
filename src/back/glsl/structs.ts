import { arrayOf, type Expression, F16, type Member, type StructType, type Type, U32 } from "../../ir/mod.ts";
import { zero } from "../../semantics/build.ts";
import { Namer } from "../text/namer.ts";
import { MOST_PADDING_IN_SCALARS, type Padding } from "./layout.ts";
import { NAMING_RULES } from "./names.ts";
import type { GlslPrinter } from "./printer.ts";

/** The types of the members that fill the gap before a member, or after the last one. */
function fillers(struct: StructType, padding: Padding, index: number): Type[] {
  const end = struct.members[index]?.offset ?? struct.size;
  const start = end - padding[index];
  if (start === end) return [];
  const words = Math.floor(end / 4) - Math.ceil(start / 4);
  const middle = padding[index] > MOST_PADDING_IN_SCALARS ? [arrayOf(U32, words)] : new Array<Type>(words).fill(U32);
  return [...start % 4 === 0 ? [] : [F16], ...middle, ...end % 4 === 0 ? [] : [F16]];
}

/** Writes the members of a struct or a block, with padding between them. */
export function writeMembers(
  printer: GlslPrinter,
  struct: StructType,
  padding: Padding | undefined,
  writeMember: (member: Member) => void,
): void {
  let names: Namer | undefined;
  const addName = (wanted: string): string => {
    if (names === undefined) {
      names = new Namer(NAMING_RULES);
      for (const member of struct.members) names.keep(printer.memberName(struct, member));
    }
    return names.global(wanted);
  };
  const writeGap = (index: number): void => {
    if (!padding?.[index]) return;
    const types = fillers(struct, padding, index);
    for (let first = 0, last = 0; first < types.length; first = last) {
      while (types[last] === types[first]) last++;
      const list = types.slice(first, last).map(() => addName("pad")).join(", ");
      printer.out.line(`${printer.declarator(types[first], list)};`);
    }
  };
  for (const member of struct.members) {
    writeGap(member.index);
    writeMember(member);
  }
  writeGap(struct.members.length);
}

/** The arguments that construct a struct from the texts of its members, with zeros for its padding. */
export function constructorArguments(printer: GlslPrinter, struct: StructType, members: readonly string[]): string {
  const padding = printer.layouts.structs.get(struct);
  if (!padding?.some((bytes) => bytes > 0)) return members.join(", ");
  const gap = (index: number): Expression[] => fillers(struct, padding, index).map(zero);
  return padding.flatMap((_, i) => [...gap(i).map((filler) => printer.expression(filler)), members[i] ?? []]).flat()
    .join(", ");
}
