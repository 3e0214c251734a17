import * as ir from "../../../ir/mod.ts";
import { Effect, type Expression } from "../../../ir/mod.ts";
import type { Builtin } from "../../../semantics/builtins/builtin.ts";
import { refuseCall } from "../../../semantics/no-overload.ts";
import { inheritSamplings, recordSampling } from "../../../semantics/sampling.ts";
import { plural } from "../../../text/wording.ts";
import type * as syntax from "../syntax/tree.ts";
import { checkBufferView, isBufferConversion, noteBufferArgument } from "./buffers.ts";
import { type Checker, type Meaning, refuseMeaning } from "./checker.ts";
import { checkBitcast, checkConstructor } from "./constructors.ts";
import { abandonAfterChecking, checkValues } from "./expressions.ts";
import { areConstExpressions, coerce, commit, folded } from "./values.ts";

/** The type of the result is `void` if the function has none. */
export function checkCall(checker: Checker, node: syntax.Call): Expression {
  let callee: Meaning;
  try {
    callee = checker.resolve(node);
  } catch (thrown) {
    abandonAfterChecking(checker, thrown, checker.expressionDepth, node.args);
  }
  switch (callee.kind) {
    case "type":
    case "generator":
      return checkConstructor(checker, node, callee);
    case "builtin":
      return checkBuiltinCall(checker, node, callee.is);
    case "function":
      return checkFunctionCall(checker, node, callee);
    case "bitcast":
      return checkBitcast(checker, node);
    default:
      return refuseMeaning(checker, node, callee, "a function or a type");
  }
}

function refuseTemplateList(checker: Checker, node: syntax.Call): void {
  if (node.templateArgs === undefined) return;
  checker.reporter.fail("argument-count", node, `'${checker.names[node.symbol]}' takes no template list`);
}

export function checkArgumentCount(checker: Checker, node: syntax.Call, name: string, expected: number): void {
  if (node.args.length === expected) return;
  const message = `'${name}' takes ${plural(expected, "argument")}, but it is given ${node.args.length}`;
  checker.reporter.fail("argument-count", node, message);
}

function checkBuiltinCall(checker: Checker, node: syntax.Call, builtin: Builtin): Expression {
  const args = checkValues(checker, node.args);
  const { name, extension, languageFeature } = builtin;
  if (extension !== undefined) checker.needExtension(extension, node, `'${name}'`);
  if (languageFeature !== undefined) checker.needFeature(languageFeature, node, `'${name}'`);
  const { parameters, result } = builtin.overloads.resolve(args, areConstExpressions(args)) ??
    refuseCall(checker.reporter, node, builtin, args);
  for (let i = 0; i < args.length; i++) args[i] = commit(checker, args[i], parameters[i]);
  if (builtin.family === "buffer" && result === ir.VOID) return checkBufferView(checker, node, builtin, args);
  refuseTemplateList(checker, node);

  const call = ir.builtinCall(node, result, builtin, args);
  const caller = checker.function;
  if (builtin.effects & Effect.Runtime && caller !== undefined) {
    caller.declaration.effects |= builtin.effects;
    if (builtin.stages !== ir.STAGES) caller.limitStages(builtin.stages, node, `'${name}'`);
    if (builtin.family === "texture") recordSampling(caller.declaration, call);
    const rule = builtin.uniformity?.control;
    const severity = rule === undefined || rule === "barrier" ? undefined : checker.filters[rule];
    if (severity !== undefined) checker.filteredCalls.set(call, severity);
  }
  return call.effects & Effect.Runtime && builtin.check === undefined ? call : folded(checker, call);
}

function checkFunctionCall(checker: Checker, node: syntax.Call, callee: ir.FunctionDeclaration): Expression {
  const args = checkValues(checker, node.args);
  const { name, parameters } = callee;
  const caller = checker.function;
  const state = checker.functionStates[callee.id];
  if (caller === undefined) {
    checker.reporter.fail("not-constant", node, `'${name}' can only be called inside a function`);
  }
  if (state.stage !== undefined) {
    checker.reporter.fail("stage", node, `'${name}' is an entry point, so it cannot be called`);
  }
  refuseTemplateList(checker, node);
  checkArgumentCount(checker, node, name, parameters.length);

  let passesPointer = false;
  for (let i = 0; i < args.length; i++) {
    const { type } = parameters[i];
    if (args[i].type !== type && !isBufferConversion(args[i].type, type)) {
      args[i] = coerce(checker, args[i], type, `the argument for '${parameters[i].name}'`);
    }
    if (type.kind !== "pointer") continue;
    passesPointer = true;
    if (!ir.isWholeView(args[i])) {
      checker.needFeature("unrestricted_pointer_parameters", args[i], "passing a part of a variable");
    }
    if (type.element.kind === "buffer") noteBufferArgument(checker, args[i], parameters[i]);
  }
  const call = ir.call(node, callee, args);
  if (passesPointer) checker.pointerCalls.push(call);
  if (callee.samplings !== undefined) inheritSamplings(caller.declaration, call);
  caller.noteCall(node, state);
  return call;
}
