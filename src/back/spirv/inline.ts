import {
  type BuiltinCall,
  type Constant,
  type Declaration,
  type EntryPoint,
  type Instruction,
  reachableFrom,
  type Scalar,
  type ScalarType,
  type SpirvDirective,
  type SpirvNotes,
  type SpirvOperand,
  TypeNode,
  VOID,
} from "../../ir/mod.ts";
import { literalOf } from "../../semantics/constants/words.ts";
import { writeExpression } from "./expressions.ts";
import { Capability, Op } from "./vocabulary.ts";
import { textWords } from "./words.ts";
import type { Writer } from "./writer.ts";

// What the source has named by number.

export function operandWords({ types, constants }: Writer, operands: readonly SpirvOperand[]): number[] {
  return operands.flatMap((operand) => {
    if (typeof operand !== "object") return typeof operand === "string" ? [...textWords(operand)] : operand;
    return operand instanceof TypeNode ? types.of(operand) : constants.of(operand.type, operand.value);
  });
}

function hasIds({ operands }: SpirvDirective): boolean {
  return operands.some((operand) => typeof operand === "object");
}

/** Decorations go on `id`, or on one of its members. */
export function applyNotes(writer: Writer, notes: SpirvNotes | undefined, id?: number, member?: number): void {
  if (notes === undefined) return;
  const { builder } = writer;
  for (const capability of notes.capabilities ?? []) builder.capabilities.add(capability);
  for (const extension of notes.extensions ?? []) builder.extensions.add(extension);
  for (const decoration of id === undefined ? [] : notes.decorations ?? []) {
    const hasText = decoration.operands.some((operand) => typeof operand === "string");
    if (hasText) builder.extensions.add("SPV_GOOGLE_decorate_string");
    const ofId = hasText ? Op.DecorateString : hasIds(decoration) ? Op.DecorateId : Op.Decorate;
    const op = member === undefined ? ofId : hasText ? Op.MemberDecorateString : Op.MemberDecorate;
    builder.annotate(op, [
      id!,
      ...member === undefined ? [] : [member],
      decoration.code,
      ...operandWords(writer, decoration.operands),
    ]);
  }
}

/** Those that the entry point's functions and variables ask for. */
export function declareInlineModes(writer: Writer, entryPoint: EntryPoint, id: number): void {
  const { modes } = writer.builder;
  const asked = [...reachableFrom([entryPoint.function])].flatMap(({ spirv }) => spirv?.modes ?? []);
  const lists = asked.map((
    mode,
  ) => [hasIds(mode) ? Op.ExecutionModeId : Op.ExecutionMode, mode.code, ...operandWords(writer, mode.operands)]);
  for (const [op, ...operands] of new Map(lists.map((list) => [list.join(), list])).values()) {
    const start = modes.length;
    modes.add(op, id);
    modes.extend(start, operands);
  }
}

/** Ranges of opcodes whose capability DXC adds unasked. */
const IMPLIED_CAPABILITIES: readonly (readonly [Op, Op, Capability])[] = [
  [Op.GroupNonUniformElect, Op.GroupNonUniformElect, Capability.GroupNonUniform],
  [Op.GroupNonUniformAll, Op.GroupNonUniformBroadcast - 1, Capability.GroupNonUniformVote],
  [Op.GroupNonUniformBroadcast, Op.GroupNonUniformShuffle - 1, Capability.GroupNonUniformBallot],
  [Op.GroupNonUniformShuffle, Op.GroupNonUniformShuffleXor, Capability.GroupNonUniformShuffle],
  [Op.GroupNonUniformShuffleUp, Op.GroupNonUniformShuffleDown, Capability.GroupNonUniformShuffleRelative],
  [Op.GroupNonUniformIAdd, Op.GroupNonUniformQuadBroadcast - 1, Capability.GroupNonUniformArithmetic],
  [Op.GroupNonUniformQuadBroadcast, Op.GroupNonUniformQuadSwap, Capability.GroupNonUniformQuad],
];

function variableOf(writer: Writer, input: Declaration): number {
  if (input.kind === "var") return writer.ids[input.id];
  if (!writer.inputVariables.has(input)) writer.inputVariables.set(input, writer.newId());
  return writer.inputVariables.get(input)!;
}

export function writeInstruction(writer: Writer, { type, args }: BuiltinCall, instruction: Instruction): number {
  const { opcode, set, literals = [], input, subject } = instruction;
  const { builder, code } = writer;
  const operands = args.flatMap((argument, i) => {
    if (i === 0 && input !== undefined) return variableOf(writer, input);
    return literals.includes(i)
      ? literalOf(argument.type as ScalarType, (argument as Constant).value as Scalar)
      : writeExpression(writer, argument);
  });
  if (instruction.text !== undefined) operands.unshift(builder.string(instruction.text));
  if (subject !== undefined) operands.unshift(writer.types.of(subject));
  const implied = set === undefined
    ? IMPLIED_CAPABILITIES.find(([first, last]) => opcode >= first && opcode <= last)
    : undefined;
  if (implied !== undefined) builder.capabilities.add(implied[2]);
  let id = 0;
  if (set !== undefined) id = writer.listOp(Op.ExtInst, type, [builder.importSet(set), opcode, ...operands]);
  else if (opcode >= Op.ConstantTrue && opcode <= Op.SpecConstantOp) {
    id = builder.sharedConstant(opcode, writer.types.of(type), operands);
  } else if (type !== VOID) id = writer.listOp(opcode, type, operands);
  else {
    const start = code.length;
    code.add(opcode);
    code.extend(start, operands);
  }
  if (opcode === Op.SampledImage || opcode === Op.ImageTexelPointer) writer.inheritDivergence(id, operands);
  applyNotes(writer, instruction, id || undefined);
  return id;
}
