import { type Expression, type Module, type StageVariable, U32 } from "../ir/mod.ts";
import { convert, number, op, part, product } from "../semantics/build.ts";
import { editEntryPoints, type EntryEditor } from "./entry-editor.ts";

function isLinear({ io: { builtin } }: StageVariable): boolean {
  return builtin === "global_invocation_index" || builtin === "workgroup_index";
}

/**
 * Works out `global_invocation_index` and `workgroup_index`, which no target has, from the ids and `num_workgroups`.
 */
export function deriveLinearIndices(module: Module): Module {
  if (!module.entryPoints.some(({ inputs }) => inputs.some(isLinear))) return module;
  return editEntryPoints(module, (editor) => {
    const holders = new Set(editor.inputs.filter(isLinear).map(({ parameter }) => parameter!));
    editor.replaceParameters(
      [...holders],
      (input) => isLinear(input) ? linearIndex(editor, input) : editor.builtin(input.io.builtin!),
    );
  });
}

function linearIndex(editor: EntryEditor, { io }: StageVariable): Expression {
  const isOfInvocation = io.builtin === "global_invocation_index";
  const id = editor.builtin(isOfInvocation ? "global_invocation_id" : "workgroup_id");
  const workgroups = editor.builtin("num_workgroups");
  const [width, height] = [0, 1].map((axis) =>
    product(
      part(workgroups, axis),
      isOfInvocation ? convert(U32, editor.entryPoint.workgroupSize![axis]) : number(U32, 1),
    )
  );
  return op(part(id, 0), "+", op(width, "*", op(part(id, 1), "+", op(height, "*", part(id, 2)))));
}
