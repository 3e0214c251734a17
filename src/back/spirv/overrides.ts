import {
  BOOL,
  type Declaration,
  type Expression,
  forEachOperand,
  type Scalar,
  type ScalarType,
  U32,
} from "../../ir/mod.ts";
import { convert } from "../../semantics/build.ts";
import { literalOf } from "../../semantics/constants/words.ts";
import { writeExpression } from "./expressions.ts";
import { Decoration, Glsl, Op, StorageClass } from "./vocabulary.ts";
import type { Writer } from "./writer.ts";

// An override that reaches a back end has no value yet, so the host gives it one as a specialization constant.

/** Hands out the `SpecId`s that no `@id` has taken. */
export class SpecIds {
  /** Those of overrides, by name. */
  readonly given = new Map<string, number>();
  readonly #taken: ReadonlySet<number | undefined>;
  #next = 0;

  constructor(overrides: readonly { readonly id?: number }[]) {
    this.#taken = new Set(overrides.map(({ id }) => id));
  }

  take(): number {
    while (this.#taken.has(this.#next)) this.#next++;
    return this.#next++;
  }
}

export function declareSpecConstant(writer: Writer, type: ScalarType, value: Scalar, specId: number): number {
  const { builder, builder: { declarations } } = writer;
  const typeId = writer.types.of(type);
  const id = writer.newId();
  const start = declarations.length;
  if (type.family === "bool") declarations.add(value ? Op.SpecConstantTrue : Op.SpecConstantFalse, typeId, id);
  else {
    declarations.add(Op.SpecConstant, typeId, id);
    declarations.extend(start, [literalOf(type, value)].flat());
  }
  builder.decorate(id, Decoration.SpecId, specId);
  return id;
}

export function declareOverride(writer: Writer, declaration: Declaration, specIds: SpecIds): number {
  const { initializer, override, name } = declaration;
  const type = declaration.type as ScalarType;
  if (initializer === undefined || initializer.kind === "constant") {
    // A size of 1 is valid wherever the override is used, and so is dividing by it.
    const value = initializer?.value as Scalar | undefined ?? Number(type !== BOOL);
    specIds.given.set(name, override!.id ?? specIds.take());
    return declareSpecConstant(writer, type, value, specIds.given.get(name)!);
  }
  const derived = specConstantOf(writer, initializer);
  if (derived !== undefined) return derived;
  writer.computedOverrides.add(declaration);
  return writer.globalVariable(StorageClass.Private, writer.types.of(type));
}

/** For the size of an array or a workgroup, which must be known before the shader runs. */
export function requireSpecConstant(writer: Writer, size: Expression): number {
  if (size.kind === "constant") return writer.constants.of(U32, size.value);
  return specConstantOf(writer, convert(U32, size)) ??
    writer.reporter.fail("unsupported", size, "Vulkan cannot work out this size from an override that has no value", {
      help: "give the override a value, or use only integer operators, 'min', 'max' and 'select'",
    });
}

function specConstantOf(writer: Writer, node: Expression): number | undefined {
  return hasFloats(node) ? undefined : asSpecConstant(writer, () => writeExpression(writer, node));
}

/** Vulkan's specialization constants have no arithmetic on floats. */
function hasFloats(node: Expression): boolean {
  let found = node.type.scalar?.family === "float";
  forEachOperand(node, (operand) => found ||= hasFloats(operand));
  return found;
}

// deno-fmt-ignore
const SPECIALIZABLE: ReadonlySet<Op> = new Set([
  Op.SNegate, Op.Not, Op.IAdd, Op.ISub, Op.IMul, Op.UDiv, Op.SDiv, Op.UMod, Op.SRem, Op.SConvert,
  Op.ShiftLeftLogical, Op.ShiftRightLogical, Op.ShiftRightArithmetic, Op.BitwiseOr, Op.BitwiseXor, Op.BitwiseAnd,
  Op.LogicalOr, Op.LogicalAnd, Op.LogicalNot, Op.LogicalEqual, Op.LogicalNotEqual, Op.Select, Op.IEqual, Op.INotEqual,
  Op.ULessThan, Op.SLessThan, Op.UGreaterThan, Op.SGreaterThan,
  Op.ULessThanEqual, Op.SLessThanEqual, Op.UGreaterThanEqual, Op.SGreaterThanEqual,
]);

/** Instructions that keep their first operand if it compares in this way with each of the others. */
const PICKS: Partial<Record<Glsl, readonly Op[]>> = {
  [Glsl.UMin]: [Op.ULessThan],
  [Glsl.SMin]: [Op.SLessThan],
  [Glsl.UMax]: [Op.UGreaterThan],
  [Glsl.SMax]: [Op.SGreaterThan],
  [Glsl.UClamp]: [Op.UGreaterThan, Op.ULessThan],
  [Glsl.SClamp]: [Op.SGreaterThan, Op.SLessThan],
};

/** Takes back the instructions that `write` adds, and declares them as constants, if SPIR-V has constants for all. */
export function asSpecConstant(writer: Writer, write: () => number): number | undefined {
  const { code, block } = writer;
  const start = code.length;
  const result = write();
  const words = code.data.slice(start, code.length);
  code.length = start;
  writer.block = block;
  const declared = new Map<number, number>();
  for (let at = 0; at < words.length; at += words[at] >>> 16) {
    const [header, type, id, ...operands] = words.subarray(at, at + (words[at] >>> 16));
    const constant = declareOperation(writer, header & 0xffff, type, operands, declared);
    if (constant === undefined) return undefined;
    declared.set(id, constant);
  }
  return declared.get(result) ?? result;
}

/** `declared` has the constants that stand for the results of earlier instructions. */
function declareOperation(
  writer: Writer,
  op: Op,
  type: number,
  operands: readonly number[],
  declared: ReadonlyMap<number, number>,
): number | undefined {
  const declare = (op: Op, type: number, ...ids: number[]): number =>
    writer.builder.sharedConstant(Op.SpecConstantOp, type, [op, ...ids.map((id) => declared.get(id) ?? id)]);
  if (SPECIALIZABLE.has(op)) return declare(op, type, ...operands);
  // Only casts between integers get here, and adding zero does the same.
  if (op === Op.Bitcast) return declare(Op.IAdd, type, operands[0], writer.constants.u32(0));
  const [, instruction, value, ...bounds] = operands;
  const comparisons = op === Op.ExtInst ? PICKS[instruction as Glsl] : undefined;
  const pick = (kept: number, compare: Op, i: number): number =>
    declare(Op.Select, type, declare(compare, writer.types.of(BOOL), kept, bounds[i]), kept, bounds[i]);
  return comparisons?.reduce(pick, value);
}
