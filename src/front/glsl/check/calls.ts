import * as ir from "../../../ir/mod.ts";
import type { Expression, Type } from "../../../ir/mod.ts";
import { apply, convert } from "../../../semantics/build.ts";
import { refuseCall } from "../../../semantics/no-overload.ts";
import { OverloadSet } from "../../../semantics/overloads.ts";
import { inherit, ofBuiltin, ofDeclared } from "../../../semantics/precision.ts";
import { noteCall } from "../../c/check/functions.ts";
import { callWith } from "../../c/lower/calls.ts";
import { withStatements } from "../../c/lower/formulas.ts";
import { sequence } from "../../c/lower/operators.ts";
import { rawReference } from "../../c/lower/places.ts";
import type * as syntax from "../../c/syntax/tree.ts";
import {
  type BuiltinFunction,
  builtinFunction,
  exactRank,
  refuseBuiltinCall,
  refuseUnavailable,
} from "../builtins/functions.ts";
import { isOpaque, typeName } from "../types.ts";
import { checkAssignable } from "./access.ts";
import type { GlslChecker, UserFunction } from "./checker.ts";
import { checkConstructor } from "./constructors.ts";
import { checkExpression, checkValue, loaded } from "./expressions.ts";
import { refuseMeaning } from "./names.ts";
import { leavesOf, withOpaque } from "./opaque.ts";
import { keywordType, namedType, withSizes } from "./types.ts";

export function checkCall(checker: GlslChecker, node: syntax.Call): Expression {
  const { callee } = node;
  if (callee.kind === "member") return checkLength(checker, node, callee);
  const meaning = callee.kind === "name" ? checker.scopes.lookUp(callee.symbol) : undefined;
  if (callee.kind !== "name" || meaning?.kind === "struct" || keywordType(checker, callee) !== undefined) {
    const type = constructedType(checker, callee);
    return checkConstructor(checker, node, type, node.args.map((argument) => checkValue(checker, argument)));
  }
  if (meaning !== undefined && meaning.kind !== "functions") {
    return refuseMeaning(checker, callee, meaning, "a function");
  }

  const name = checker.names[callee.symbol];
  const isVoidList = node.args.length === 1 && node.args[0].kind === "name" &&
    keywordType(checker, node.args[0]) === ir.VOID;
  const args = isVoidList ? [] : node.args.map((argument) => checkExpression(checker, argument));
  const func = meaning?.overloads.get(checker.signatureOf(args));
  if (func !== undefined) return callFunction(checker, node, func, args);
  const builtin = builtinFunction(checker, name);
  if (builtin !== undefined) return callBuiltin(checker, node, builtin, args);
  if (meaning === undefined) return refuseUnavailable(checker, callee);
  const overloads = new OverloadSet(() => [...meaning.overloads.values()], exactRank);
  return refuseCall(
    checker.reporter,
    node,
    { name, overloads },
    args.map((argument) => loaded(checker, argument)),
    typeName,
  );
}

function constructedType(checker: GlslChecker, callee: syntax.Expression): Type {
  const sizes: (syntax.Expression | undefined)[] = [];
  let node = callee;
  for (; node.kind === "index"; node = node.operand) sizes.push(node.index);
  if (node.kind !== "name") {
    return checker.reporter.fail("wrong-kind", callee, "only a function or a type can be called");
  }
  if (sizes.length > 0) checker.need(300, callee, "constructing an array");
  return withSizes(checker, callee, namedType(checker, node), sizes.reverse());
}

function callFunction(checker: GlslChecker, node: syntax.Call, func: UserFunction, args: Expression[]): Expression {
  const { declaration, passings, precisions, parameters } = func;
  if (checker.function === undefined) {
    checker.reporter.fail("not-constant", node, `'${declaration.name}' can only be called inside a function`);
  }
  noteCall(checker, node, declaration);
  for (let i = 0; i < args.length; i++) {
    const value = passings[i] === "out" ? undefined : loaded(checker, args[i]);
    if (passings[i] === "in") args[i] = inherit(value!, precisions[i]);
    else checkAssignable(checker, node.args[i], args[i]);
  }
  if (!parameters.some(isOpaque)) return ofDeclared(callWith(node, declaration, passings, args), declaration.precision);
  const call = withOpaque(checker, node, args, (args) => {
    const leaves = args.map((argument) => leavesOf(checker, argument));
    const spread = leaves.flatMap((list, i) => list.map(() => passings[i]));
    return ofDeclared(callWith(node, declaration, spread, leaves.flat()), declaration.precision);
  });
  return ofDeclared(call, declaration.precision);
}

function callBuiltin(
  checker: GlslChecker,
  node: syntax.Call,
  builtin: BuiltinFunction,
  args: Expression[],
): Expression {
  const values = args.slice();
  for (let i = 0; i < args.length; i++) {
    const isMemory = builtin.isAtomic ? i === 0 : i >= args.length - (builtin.outputs ?? 0);
    if (!isMemory) values[i] = args[i] = loaded(checker, args[i]);
    else {
      checkAssignable(checker, node.args[i], args[i]);
      values[i] = ir.load(args[i]);
    }
  }
  const { form, result } = builtin.overloads.resolve(values, false) ??
    refuseBuiltinCall(checker, node, builtin, values);
  const call = args.length > 0 && isOpaque(args[0].type)
    ? withOpaque(checker, node, args, (args) => form.build(args, result, node, checker))
    : form.build(args, result, node, checker);
  return ofBuiltin(call, form.precision, args, checker);
}

function checkLength(checker: GlslChecker, node: syntax.Call, callee: syntax.Member): Expression {
  const { reporter } = checker;
  checker.need(300, node, "a method");
  const operand = checkExpression(checker, callee.operand);
  const type = ir.valueType(operand.type);
  const name = checker.names[callee.symbol];
  const hasLength = type.kind === "array" ||
    checker.version >= 310 && (type.kind === "vector" || type.kind === "matrix");
  if (name !== "length" || !hasLength) {
    reporter.fail("unknown-member", callee, `${typeName(type)} has no method '${name}'`);
  }
  if (node.args.length > 0) reporter.fail("argument-count", node, "'length' takes no arguments");
  let length: Expression = ir.constant(node, ir.I32, type.count);
  if (type.count === 0) {
    length = withStatements(node, ir.I32, 0, [operand], (_, { places: [array] }) => {
      return convert(ir.I32, apply("arrayLength", ir.address(node, rawReference(array))));
    });
  } else if (operand.effects & ir.Effect.Writes) length = sequence(node, operand, length);
  return inherit(length, "highp");
}
