import {
  ABSTRACT_FLOAT,
  ABSTRACT_INT,
  BOOL,
  I32,
  type ResultFamily,
  shapedLike,
  type StructType,
  type Type,
} from "../../ir/mod.ts";
import { NOWHERE } from "../../text/source.ts";
import { StructBuilder } from "../layout.ts";

const structs = new Map<string, StructType>();

/** The struct that `frexp`, `modf` or `atomicCompareExchangeWeak` returns for a value of some type. */
export function resultStruct(family: ResultFamily, type: Type): StructType {
  const scalar = type.scalar === ABSTRACT_FLOAT ? "abstract" : type.scalar!.name;
  const prefix = family === "atomicCompareExchangeWeak" ? "atomic_compare_exchange" : family;
  const name = `__${prefix}_result_${type.kind === "vector" ? `vec${type.count}_` : ""}${scalar}`;
  let struct = structs.get(name);
  if (struct === undefined) {
    const builder = new StructBuilder();
    for (const [member, memberType] of resultMembers(family, type)) builder.add(NOWHERE, member, memberType);
    structs.set(name, struct = builder.finish(name, family));
  }
  return struct;
}

function resultMembers(family: ResultFamily, type: Type): [string, Type][] {
  if (family === "atomicCompareExchangeWeak") return [["old_value", type], ["exchanged", BOOL]];
  if (family === "modf") return [["fract", type], ["whole", type]];
  return [["fract", type], ["exp", shapedLike(type.scalar === ABSTRACT_FLOAT ? ABSTRACT_INT : I32, type.count)]];
}
