import * as ir from "../../../ir/mod.ts";
import { Effect, type Expression, type FunctionDeclaration, type Global } from "../../../ir/mod.ts";
import type { Builder } from "./builder.ts";

/** Works out from a finished body what the function uses and does, so that no step before has to keep count. */
export function summarize(builder: Builder, func: FunctionDeclaration): void {
  const uses = new Set<Global>();
  const handleCalls: (ir.Call | ir.BuiltinCall)[] = [];
  const takesPointers = func.parameters.some(({ type }) => type.kind === "pointer");
  let effects: number = Effect.Reads;

  const visit = (node: Expression): void => {
    if (node.kind === "name" || node.kind === "constant") {
      if (node.declaration?.uses !== undefined) uses.add(node.declaration);
      return;
    }
    if (node.kind === "call") {
      uses.add(node.callee);
      effects |= node.callee.effects;
      if (node.args.some(({ type }) => type.kind === "sampler" || type.kind === "texture")) handleCalls.push(node);
    } else if (node.kind === "builtin") {
      const { callee } = node;
      effects |= callee.effects;
      if (callee.family === "texture") handleCalls.push(node);
      if (callee.extension !== undefined) builder.extensions.add(callee.extension);
      if (callee.languageFeature !== undefined) builder.languageFeatures.add(callee.languageFeature);
    }
    ir.forEachOperand(node, visit);
  };
  ir.forEachStatement(func.body, (statement) => {
    const isSeen = statement.kind === "assign" && (takesPointers || statement.target.type.space !== "function");
    if (isSeen || statement.kind === "discard") effects |= Effect.Writes;
    ir.forEachExpression(statement, visit);
  });

  func.uses = [...uses];
  func.effects = effects;
  if (handleCalls.length > 0) builder.handleCalls.set(func, handleCalls);
}
