import * as ir from "../../ir/mod.ts";
import { BOOL, type EntryPoint, Trait, type Type, U32 } from "../../ir/mod.ts";
import type { EntryPointInfo } from "../../reflect/types.ts";
import { barrier } from "./builtins-sharing.ts";
import { asSpecConstant, declareSpecConstant, requireSpecConstant, type SpecIds } from "./overrides.ts";
import { BuiltIn, Decoration, Op } from "./vocabulary.ts";
import type { Writer } from "./writer.ts";

export const THREE_WORDS = ir.vectorOf(U32, 3);

/** The constants for the three sizes of a workgroup. */
export function workgroupSizeOf(writer: Writer, { workgroupSize }: EntryPoint): number[] {
  return workgroupSize!.map((size) => requireSpecConstant(writer, size));
}

export function productOf(writer: Writer, factors: readonly number[]): number {
  return factors.reduce((product, factor) => writer.op(Op.IMul, U32, product, factor));
}

function hasFixedSize({ workgroupSize }: EntryPoint): boolean {
  return workgroupSize!.every(({ kind }) => kind === "constant");
}

/**
 * Before Vulkan 1.3, a workgroup size can only be specialized through one constant that holds for the whole module.
 * If entry points disagree on it, one more specialization constant picks among their sizes. This gives its values.
 */
export function declareSpecializedSize(
  writer: Writer,
  specIds: SpecIds,
): Map<string, EntryPointInfo["sizeSelector"]> | undefined {
  const kernels = writer.module.entryPoints.filter(({ stage }) => stage === "compute");
  if (kernels.every(hasFixedSize)) return undefined;
  // Fixed sizes come first, so that they hold without the host doing anything.
  kernels.sort((a, b) => Number(hasFixedSize(b)) - Number(hasFixedSize(a)));
  const sizes: number[][] = [];
  const positions = new Map<string, number>();
  const choices = kernels.map((kernel) => {
    const size = workgroupSizeOf(writer, kernel);
    if (!positions.has(size.join())) positions.set(size.join(), sizes.push(size) - 1);
    return positions.get(size.join())!;
  });
  if (kernels.some((kernel, i) => hasFixedSize(kernel) && choices[i] !== 0)) {
    const open = kernels.at(-1)!.function;
    const message = `the workgroup size of '${open.name}' depends on an override that has no value, ` +
      "which in Vulkan 1.1 would decide the size of the other entry points too";
    writer.reporter.fail("unsupported", open, message, {
      help: "give the override a value, or choose one entry point",
    });
  }

  const id = sizes.length > 1 ? specIds.take() : undefined;
  const [x, y, z] = id === undefined ? sizes[0] : selectSize(writer, sizes, id);
  const type = writer.types.of(THREE_WORDS);
  const composite = writer.newId();
  writer.builder.declarations.add(Op.SpecConstantComposite, type, composite, x, y, z);
  writer.builder.decorate(composite, Decoration.BuiltIn, BuiltIn.WorkgroupSize);
  if (id === undefined) return undefined;
  return new Map(kernels.map((kernel, i) => [kernel.function.name, { id, value: choices[i] }]));
}

function selectSize(writer: Writer, sizes: readonly number[][], specId: number): number[] {
  const selector = declareSpecConstant(writer, U32, 0, specId);
  writer.builder.name(selector, "size_selector");
  const select = (others: number, size: number, choice: number): number =>
    writer.op(Op.Select, U32, writer.op(Op.IEqual, BOOL, selector, writer.constants.u32(choice)), size, others);
  return [0, 1, 2].map((axis) => asSpecConstant(writer, () => sizes.map((size) => size[axis]).reduce(select))!);
}

/** Each invocation zeroes its share of every array, and the first one all the rest. */
export function zeroWorkgroupMemory(writer: Writer, entryPoint: EntryPoint, readIndex: () => number): void {
  const variables = entryPoint.globals.filter(({ type }) => type.space === "workgroup");
  if (variables.length === 0) return;
  const first = readIndex();
  const step = productOf(writer, workgroupSizeOf(writer, entryPoint));
  const rest: (readonly [pointer: number, type: Type])[] = [];
  const zero = (pointer: number, type: Type): void => {
    if (type.kind === "array") zeroArray(writer, pointer, type, first, step);
    else rest.push([pointer, type]);
  };
  for (const { id, type: { element } } of variables) {
    const variable = writer.ids[id];
    if (element!.kind !== "struct" || !(element!.traits & Trait.HasArray)) zero(variable, element!);
    else {
      for (const { type, index } of element!.members) {
        zero(writer.op(Op.AccessChain, inWorkgroup(type), variable, writer.constants.u32(index)), type);
      }
    }
  }
  if (rest.length > 0) {
    const merge = writer.newId();
    writer.beginIf(writer.op(Op.IEqual, BOOL, first, writer.constants.u32(0)), merge);
    for (const [pointer, type] of rest) writer.store(pointer, writer.constants.zero(type));
    writer.flowInto(merge);
  }
  barrier(writer, "workgroup");
}

function inWorkgroup(type: Type): Type {
  return ir.referenceTo(type, "workgroup", "read_write");
}

/** Arrays of arrays count as one long one. */
function zeroArray(writer: Writer, array: number, type: Type, first: number, step: number): void {
  const counts: number[] = [];
  for (; type.kind === "array"; type = type.element) {
    counts.push(
      type.overrideCount ? requireSpecConstant(writer, type.overrideCount) : writer.constants.u32(type.count),
    );
  }
  writer.countUp(first, productOf(writer, counts), step, (position) => {
    const indices: number[] = [];
    for (let i = counts.length - 1; i > 0; i--) {
      indices.unshift(writer.op(Op.UMod, U32, position, counts[i]));
      position = writer.op(Op.UDiv, U32, position, counts[i]);
    }
    const element = writer.listOp(Op.AccessChain, inWorkgroup(type), [array, position, ...indices]);
    writer.store(element, writer.constants.zero(type));
  });
}
