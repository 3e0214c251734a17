import { type EntryPoint, F32, type Stage, type StageVariable, U32, VOID } from "../../ir/mod.ts";
import type { WriteOptions } from "../back-end.ts";
import { initializeGlobals } from "./globals.ts";
import { declareInlineModes } from "./inline.ts";
import { StageInterface } from "./stage-interface.ts";
import { ExecutionMode, ExecutionModel, Op } from "./vocabulary.ts";
import { MOST_WORDS_IN_INSTRUCTION } from "./words.ts";
import { zeroWorkgroupMemory } from "./workgroups.ts";
import type { Writer } from "./writer.ts";

const MODELS: Readonly<Record<Stage, ExecutionModel>> = {
  vertex: ExecutionModel.Vertex,
  fragment: ExecutionModel.Fragment,
  compute: ExecutionModel.GLCompute,
};

/** A SPIR-V entry point has no parameters and no result, so this writes one that calls the source's function. */
export function writeEntryPoint(writer: Writer, entryPoint: EntryPoint, options: WriteOptions): void {
  // As DXC does, HLSL is taken to be written for the clip space that it will be used with.
  const { flipY = writer.module.language !== "hlsl" } = options;
  const { function: func, stage, outputs } = entryPoint;
  const id = writer.newId();
  const stageInterface = new StageInterface(writer, entryPoint);
  writer.builder.name(id, `${func.name}_entry`);
  writer.beginFunction(id, writer.types.of(VOID), []);
  const args = readArguments(writer, stageInterface);
  initializeGlobals(writer, entryPoint);
  if (writer.guarded && stage === "compute") {
    zeroWorkgroupMemory(writer, entryPoint, () => stageInterface.readBuiltin("local_invocation_index", U32));
  }
  const result = writer.listOp(Op.FunctionCall, func.result, [writer.ids[func.id], ...args]);
  for (const output of outputs) {
    const value = output.member === undefined ? result : writer.extract(output.type, result, output.member.index);
    stageInterface.write(output, flipY && output.io.builtin === "position" ? flipped(writer, output, value) : value);
  }
  if (stage === "vertex") stageInterface.writeDefaultPointSize();
  writer.terminate(Op.Return);
  writer.endFunction();
  const inline = entryPoint.globals.filter(({ type: { space } }) => space === "input" || space === "output");
  declareEntryPoint(writer, entryPoint, id, [
    ...stageInterface.variables,
    ...inline.map((variable) => writer.ids[variable.id]),
  ]);
  if (writer.module.language === "hlsl") declareInlineModes(writer, entryPoint, id);
  declareModes(writer, entryPoint, id);
}

function readArguments(writer: Writer, stageInterface: StageInterface): number[] {
  const { function: func, inputs } = stageInterface.entryPoint;
  return func.parameters.map((parameter) => {
    const parts = inputs.filter((input) => input.parameter === parameter).map((input) => stageInterface.read(input));
    return parameter.type.kind === "struct" ? writer.listOp(Op.CompositeConstruct, parameter.type, parts) : parts[0];
  });
}

/** Clip space has Y up in WebGPU, and down in Vulkan. */
function flipped(writer: Writer, { type }: StageVariable, position: number): number {
  const y = writer.op(Op.FNegate, F32, writer.extract(F32, position, 1));
  return writer.op(Op.CompositeInsert, type, y, position, 1);
}

function declareEntryPoint(writer: Writer, entryPoint: EntryPoint, id: number, variables: readonly number[]): void {
  const { entryPoints } = writer.builder;
  const start = entryPoints.length;
  entryPoints.add(Op.EntryPoint, MODELS[entryPoint.stage], id);
  entryPoints.extendWithText(start, entryPoint.function.name);
  entryPoints.extend(start, variables);
  if (entryPoints.length - start > MOST_WORDS_IN_INSTRUCTION) {
    writer.reporter.fail(
      "limit",
      entryPoint.function,
      "the name and the interface of this entry point are too long for SPIR-V",
    );
  }
}

function declareModes(writer: Writer, { stage, workgroupSize, outputs }: EntryPoint, id: number): void {
  const { modes } = writer.builder;
  if (stage === "compute") {
    // A specialized size takes the place of this one.
    const [x, y, z] = workgroupSize!.map((size) => size.kind === "constant" ? Number(size.value) : 1);
    modes.add(Op.ExecutionMode, id, ExecutionMode.LocalSize, x, y, z);
  }
  if (stage === "fragment") modes.add(Op.ExecutionMode, id, ExecutionMode.OriginUpperLeft);
  const depth = outputs.find(({ io }) => io.builtin === "frag_depth")?.io;
  if (depth === undefined) return;
  modes.add(Op.ExecutionMode, id, ExecutionMode.DepthReplacing);
  if (depth.depthMode === undefined) return;
  modes.add(Op.ExecutionMode, id, depth.depthMode === "less" ? ExecutionMode.DepthLess : ExecutionMode.DepthGreater);
}
