import * as ir from "../../ir/mod.ts";
import { type Block, BOOL, type Declaration, type Statement, U32 } from "../../ir/mod.ts";
import { surelyEnds } from "../../semantics/termination.ts";
import { isRelaxed } from "./builder.ts";
import { claim, writeExpression } from "./expressions.ts";
import { applyNotes } from "./inline.ts";
import { writeAssignment } from "./memory.ts";
import { Capability, Decoration, Op } from "./vocabulary.ts";
import { NO_CONTROL, type Writer } from "./writer.ts";

/** Where `break` and `continue` go. */
interface Targets {
  readonly merge: number;
  readonly loop: { readonly continuing: number; isContinued: boolean } | undefined;
  readonly isInContinuing: boolean;
}

const OUTSIDE_LOOPS: Targets = { merge: 0, loop: undefined, isInContinuing: false };

export function writeFunction(writer: Writer, func: ir.FunctionDeclaration): void {
  const { builder, types, ids } = writer;
  const id = ids[func.id] = writer.newId();
  builder.name(id, func.name);
  applyNotes(writer, func.spirv, id);
  const parameters = writer.beginFunction(id, types.of(func.result), func.parameters.map(({ type }) => types.of(type)));
  func.parameters.forEach((parameter, i) => {
    builder.describe(ids[parameter.id] = parameters[i], parameter);
    applyNotes(writer, parameter.spirv, parameters[i]);
  });
  writeBlock(writer, func.body, OUTSIDE_LOOPS);
  writer.terminate(func.result === ir.VOID ? Op.Return : Op.Unreachable);
  writer.endFunction();
}

function writeBlock(writer: Writer, block: Block, targets: Targets): void {
  for (let i = 0; i < block.length && writer.block !== 0; i++) writeStatement(writer, block[i], targets);
}

function writeStatement(writer: Writer, node: Statement, targets: Targets): void {
  switch (node.kind) {
    case "declare":
      if (node.declaration.kind === "let") return writeLet(writer, node.declaration);
      return node.declaration.kind === "var" ? writeVariable(writer, node.declaration) : undefined;
    case "assign":
      return writeAssignment(writer, node);
    case "evaluate":
      writeExpression(writer, node.expression);
      return;
    case "if":
      return writeIf(writer, node, targets);
    case "return":
      if (node.value === undefined) return writer.terminate(Op.Return);
      return writer.terminate(Op.ReturnValue, writeExpression(writer, node.value));
    case "loop":
      return writeLoop(writer, node, targets);
    case "scope":
      return writeBlock(writer, node.body, targets);
    case "switch":
      return writeSwitch(writer, node, targets);
    case "break":
      return writer.terminate(Op.Branch, targets.merge);
    case "continue":
      targets.loop!.isContinued = true;
      return writer.terminate(Op.Branch, targets.loop!.continuing);
    case "discard":
      return writeDiscard(writer, targets);
  }
}

function writeLet(writer: Writer, { id, name, initializer, precision, type }: Declaration): void {
  const firstId = writer.builder.nextId;
  const value = writer.ids[id] = writeExpression(writer, initializer!);
  if (value >= firstId && initializer!.kind !== "constant") writer.builder.name(value, name);
  // The operation keeps its own precision, so a narrower name is a copy.
  if (isRelaxed(precision) && type.space === undefined && claim(writer, value, firstId)) {
    writer.builder.decorate(writer.ids[id] = writer.op(Op.CopyObject, type, value), Decoration.RelaxedPrecision);
  }
}

function writeVariable(writer: Writer, declaration: Declaration): void {
  const { type, initializer } = declaration;
  const variable = writer.ids[declaration.id] = writer.localVariable(writer.types.of(type));
  writer.builder.describe(variable, declaration);
  applyNotes(writer, declaration.spirv, variable);
  if (initializer !== undefined) writer.store(variable, writeExpression(writer, initializer));
  else if (writer.guarded) writer.store(variable, writer.constants.zero(type.element!));
}

function writeIf(writer: Writer, node: ir.If, targets: Targets): void {
  const condition = writeExpression(writer, node.condition);
  const merge = writer.newId();
  const reject = node.reject.length === 0 ? merge : writer.newId();
  writer.beginIf(condition, merge, reject);
  writeBlock(writer, node.accept, targets);
  if (reject !== merge) {
    writer.terminate(Op.Branch, merge);
    writer.label(reject);
    writeBlock(writer, node.reject, targets);
  }
  writer.flowInto(merge);
}

function writeSwitch(writer: Writer, node: ir.Switch, { loop, isInContinuing }: Targets): void {
  const { code } = writer;
  const selector = writeExpression(writer, node.selector);
  const merge = writer.newId();
  const labels = node.cases.map(() => writer.newId());
  code.add(Op.SelectionMerge, merge, NO_CONTROL);
  const start = code.length;
  writer.terminate(Op.Switch, selector, labels[node.cases.findIndex(({ isDefault }) => isDefault)]);
  node.cases.forEach(({ values }, i) => code.extend(start, values.flatMap((value) => [value, labels[i]])));
  node.cases.forEach(({ body }, i) => {
    writer.label(labels[i]);
    writeBlock(writer, body, { merge, loop, isInContinuing });
    writer.terminate(Op.Branch, merge);
  });
  writer.label(merge);
}

function writeLoop(writer: Writer, node: ir.Loop, outer: Targets): void {
  if (node.initializer !== undefined) writeStatement(writer, node.initializer, outer);
  const merge = writer.newId();
  const loop = { continuing: writer.newId(), isContinued: false };
  const header = writer.beginLoop(merge, loop.continuing);
  if (node.condition !== undefined) writer.loopWhile(writeExpression(writer, node.condition), merge);
  writeBlock(writer, node.body, { merge, loop, isInContinuing: outer.isInContinuing });

  const repeats = loop.isContinued || writer.block !== 0;
  writer.flowInto(loop.continuing);
  let isDone: number | undefined;
  if (repeats) {
    writeBlock(writer, node.continuing, { merge: 0, loop: undefined, isInContinuing: true });
    isDone = node.breakIf && writeExpression(writer, node.breakIf);
    if (writer.guarded && !surelyEnds(node)) {
      const isExhausted = countPass(writer);
      isDone = isDone === undefined ? isExhausted : writer.op(Op.LogicalOr, BOOL, isDone, isExhausted);
    }
  }
  if (isDone === undefined) writer.terminate(Op.Branch, header);
  else writer.terminate(Op.BranchConditional, isDone, merge, header);
  writer.label(merge);
}

/**
 * A driver may assume that every loop ends, and drop guards on the strength of it. So a loop that might not end is
 * given an end: it leaves after about 2 ** 64 passes.
 */
function countPass(writer: Writer): number {
  const { constants } = writer;
  const [zero, one] = [constants.u32(0), constants.u32(1)];
  const add = (amount: number): number => {
    const counter = writer.temporary(writer.types.of(U32), zero);
    const sum = writer.op(Op.IAdd, U32, writer.op(Op.Load, U32, counter), amount);
    writer.store(counter, sum);
    return sum;
  };
  const carry = writer.op(Op.Select, U32, writer.op(Op.IEqual, BOOL, add(one), zero), one, zero);
  return writer.op(Op.IEqual, BOOL, add(carry), constants.u32(0xffff_ffff));
}

/** Ending the invocation needs no extension, and does as well as demoting it unless its neighbours depend on it. */
function writeDiscard(writer: Writer, { isInContinuing }: Targets): void {
  if (!isInContinuing && !writer.needsHelpers) return writer.terminate(Op.Kill);
  writer.builder.capabilities.add(Capability.DemoteToHelperInvocation);
  writer.builder.extensions.add("SPV_EXT_demote_to_helper_invocation");
  writer.code.add(Op.DemoteToHelperInvocation);
}
