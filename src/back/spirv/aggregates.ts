import { partCount, partType, referenceTo, type Type } from "../../ir/mod.ts";
import { paddingAfter } from "../../semantics/layout.ts";
import { isAggregate } from "./types.ts";
import { Op, StorageClass } from "./vocabulary.ts";
import type { Writer } from "./writer.ts";

// Moving whole structs, arrays and matrices in and out of buffers.

/** Longer arrays are copied in a loop. */
const MOST_ELEMENTS_UNROLLED = 16;
/** Structs that share their parts can have exponentially many. Past this, one instruction stores them all. */
const MOST_SEPARATE_STORES = 16_384;

/** Copies a value to the form of its type that has a layout, or from it. SPIR-V 1.3 has no instruction for that. */
export function changeForm(writer: Writer, value: number, type: Type, toLayout: boolean): number {
  if (!isAggregate(type)) return value;
  const from = writer.types.inForm(type, !toLayout);
  let converter = writer.converters.get(from);
  if (converter === undefined) {
    const id = converter = writer.newId();
    writer.converters.set(from, id);
    writer.pending.push(() => writeConverter(writer, id, type, toLayout));
  }
  return writer.typedOp(Op.FunctionCall, writer.types.inForm(type, toLayout), converter, value);
}

function writeConverter(writer: Writer, id: number, type: Type, toLayout: boolean): void {
  const { types, stack } = writer;
  const [from, to] = [types.inForm(type, !toLayout), types.inForm(type, toLayout)];
  const [value] = writer.beginFunction(id, to, [from]);
  writer.builder.name(id, toLayout ? "add_layout" : "drop_layout");
  if (type.kind === "array" && type.count > MOST_ELEMENTS_UNROLLED) {
    const result = writer.temporary(to);
    forEachElement(writer, value, type, !toLayout, (element, index) => {
      const pointer = elementOf(writer, result, types.inForm(type.element, toLayout), index);
      writer.store(pointer, changeForm(writer, element, type.element, toLayout));
    });
    writer.terminate(Op.ReturnValue, writer.typedOp(Op.Load, to, result));
  } else {
    const mark = stack.length;
    for (let i = 0; i < partCount(type); i++) {
      const part = writer.typedOp(Op.CompositeExtract, types.inForm(partType(type, i), !toLayout), value, i);
      stack.push(changeForm(writer, part, partType(type, i), toLayout));
    }
    writer.terminate(Op.ReturnValue, writer.stackOp(Op.CompositeConstruct, to, mark));
  }
  writer.endFunction();
}

function elementOf(writer: Writer, variable: number, elementType: number, index: number): number {
  return writer.typedOp(Op.AccessChain, writer.types.pointer(StorageClass.Function, elementType), variable, index);
}

function forEachElement(
  writer: Writer,
  array: number,
  type: Type,
  hasLayout: boolean,
  body: (element: number, index: number) => void,
): void {
  const { types, constants } = writer;
  const copy = writer.temporary(types.inForm(type, hasLayout));
  const elementType = types.inForm(type.element!, hasLayout);
  writer.store(copy, array);
  writer.countUp(constants.u32(0), constants.u32(type.count), constants.u32(1), (index) => {
    body(writer.typedOp(Op.Load, elementType, elementOf(writer, copy, elementType, index)), index);
  });
}

/** A driver may overwrite the padding within what one instruction stores, so padded values go part by part. */
export function storeInBuffer(writer: Writer, pointer: number, value: number, type: Type): void {
  const stores = writer.guarded ? separateStores(type) : 0;
  if (stores === 0 || stores > MOST_SEPARATE_STORES) {
    return writer.store(pointer, changeForm(writer, value, type, true));
  }
  const storePart = (part: number, index: number, stored: Type): void => {
    const target = writer.op(Op.AccessChain, referenceTo(stored, "storage", "read_write"), pointer, index);
    storeInBuffer(writer, target, part, stored);
  };
  if (type.kind === "array") {
    return forEachElement(writer, value, type, false, (element, index) => storePart(element, index, type.element));
  }
  for (let i = 0; i < partCount(type); i++) {
    storePart(writer.extract(partType(type, i), value, i), writer.constants.u32(i), partType(type, i));
  }
}

const knownStores = new WeakMap<Type, number>();

/** How many instructions it takes to store a type around its padding, or 0 if it has none. */
function separateStores(type: Type): number {
  if (type.kind === "matrix") return type.stride > type.element.size ? type.count : 0;
  if (type.kind === "array") return separateStores(type.element) || Number(type.stride > type.element.size);
  if (type.kind !== "struct") return 0;
  let stores = knownStores.get(type);
  if (stores === undefined) {
    const { members } = type;
    const isPadded = members.some((member) => paddingAfter(type, member) > 0 || separateStores(member.type) > 0);
    stores = isPadded ? members.reduce((sum, member) => sum + (separateStores(member.type) || 1), 0) : 0;
    knownStores.set(type, stores);
  }
  return stores;
}
