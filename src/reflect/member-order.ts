import { type Member, roundUp, type StructType, Trait } from "../ir/mod.ts";
import { LIMITS } from "../text/limits.ts";

/** What a new order must keep to, besides a runtime-sized array staying last. */
export interface OrderRules {
  /** In a uniform buffer, arrays and structs begin a row of 16 bytes, and nothing shares the last row of a struct. */
  readonly isUniform: boolean;
  /** The size may change only by a multiple of this. */
  readonly sizeStep: number;
}

/** Members that pack alike, so that the search need not tell them apart. */
interface Kind {
  readonly members: Member[];
  placed: number;
}

/** The members in the order that makes a struct smallest, if that is smaller than it is. */
export function smallerOrder(struct: StructType, rules: OrderRules): { members: Member[]; size: number } | undefined {
  if (struct.members.length > LIMITS.reorderedMembers) return undefined;
  const tail = struct.traits & Trait.RuntimeSized ? struct.members.at(-1) : undefined;
  const kinds = kindsOf(struct.members.filter((member) => member !== tail), struct.align, rules);
  const lastKinds = tail === undefined ? [] : [{ members: [tail], placed: 0 }];
  const visited = new Set<string>();
  const order: Member[] = [];
  let best = { members: order, size: struct.size };
  let steps = 0;

  // A search that tries the tightest fit first, and gives up on an order once it cannot beat the best.
  const extend = (end: number, earliest: number, bytesLeft: number): void => {
    const least = roundUp(end + bytesLeft, struct.align);
    if (least >= best.size || steps > LIMITS.reorderingSteps) return;
    if (bytesLeft === 0) {
      if ((struct.size - least) % rules.sizeStep === 0) best = { members: [...order], size: least };
      return;
    }
    steps += kinds.length;
    const state = `${kinds.map(({ placed }) => placed)} ${end} ${earliest}`;
    if (visited.has(state)) return;
    visited.add(state);
    const open = kinds.filter(({ members, placed }) => placed < members.length);
    const offsetOf = ({ members }: Kind): number => roundUp(end, members[0].align);
    for (const kind of open.length > 0 ? open.sort((a, b) => offsetOf(a) - offsetOf(b)) : lastKinds) {
      const member = kind.members[kind.placed];
      const { type, size } = member;
      const offset = offsetOf(kind);
      if (offset < earliest || rules.isUniform && fillsRows(member) && offset % 16 !== 0) continue;
      kind.placed++;
      order.push(member);
      const rowsEnd = rules.isUniform && type.kind === "struct" ? offset + roundUp(type.size, 16) : 0;
      extend(offset + size, rowsEnd, bytesLeft - size);
      order.pop();
      kind.placed--;
    }
  };
  extend(0, 0, struct.members.reduce((sum, { size }) => sum + size, 0));
  return best.size < struct.size ? best : undefined;
}

function fillsRows({ type }: Member): boolean {
  return type.kind === "struct" || type.kind === "array";
}

/** Those with the greatest alignment come first, as they are the hardest to place. */
function kindsOf(members: readonly Member[], structAlign: number, { isUniform }: OrderRules): Kind[] {
  const kinds = new Map<string, Kind>();
  for (const member of members.toSorted((a, b) => b.align - a.align)) {
    const { align, size, type } = member;
    const rows = isUniform && fillsRows(member) ? `${type.kind} ${roundUp(type.size, 16) - size}` : "";
    const key = `${align} ${size % Math.max(structAlign, 16)} ${rows}`;
    if (!kinds.get(key)?.members.push(member)) kinds.set(key, { members: [member], placed: 0 });
  }
  return [...kinds.values()];
}
