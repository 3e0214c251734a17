import * as ir from "../../../ir/mod.ts";
import type { Expression, Type } from "../../../ir/mod.ts";
import { NO_CONVERSION } from "../../../semantics/conversions.ts";
import type { Span } from "../../../text/source.ts";
import { noteCall } from "../../c/check/functions.ts";
import { valueOf } from "../../c/lower/access.ts";
import { callWith } from "../../c/lower/calls.ts";
import { customView } from "../../c/lower/places.ts";
import { lower } from "../../c/lower/hoist.ts";
import type * as c from "../../c/syntax/tree.ts";
import { intrinsic } from "../intrinsics/mod.ts";
import { callPrintf } from "../intrinsics/vulkan.ts";
import { callResourceMethod } from "../resources/methods.ts";
import { isStatic, originOf, setOrigin, withOrigin } from "../resources/origins.ts";
import type * as syntax from "../syntax/tree.ts";
import { findMember, requireAssignable } from "./access.ts";
import { construct } from "./aggregates.ts";
import { findAttribute } from "./attributes.ts";
import type { HlslChecker } from "./checker.ts";
import { asBase } from "./classes.ts";
import { castTo, convertTo, RESHAPING } from "./conversions.ts";
import { checkExpression, checkInitializer, checkValue } from "./expressions.ts";
import { instanceOf, slotsOf } from "./functions.ts";
import { callInstruction } from "./inline-spirv.ts";
import { ownerOf, refuseEntity, refuseUnknown, segmentOf, tryIn, withArguments } from "./names.ts";
import { choose, refuseOverloads } from "./overloads.ts";
import type { Entity, Func, Overloads, Scope } from "./scopes.ts";
import { checkArguments } from "./templates.ts";

export function checkCall(checker: HlslChecker, node: c.Call): Expression {
  const { callee } = node;
  const form = callee.kind === "special" ? callee as syntax.Form : undefined;
  if (callee.kind === "member" || form?.form === "selection") {
    const object = checkExpression(checker, (callee as c.Member).operand);
    const path = form?.form === "selection" ? form.path : undefined;
    return callMethod(
      checker,
      node,
      object,
      path?.segments.at(-1) ?? segmentOf(checker, callee as unknown as c.Name),
      path && ownerOf(checker, path),
    );
  }
  const name = callee.kind === "name"
    ? segmentOf(checker, callee)
    : form?.form === "path"
    ? form.segments.at(-1)
    : undefined;
  const scope = form?.form === "path" ? ownerOf(checker, form) : undefined;
  const found = name && tryIn(checker, scope, name, false);
  const entity = found && withArguments(checker, name!, found);
  if (entity?.kind === "type") {
    return construct(
      checker,
      node,
      entity.resolve(name).type,
      node.args.map((argument) => checkValue(checker, argument)),
    );
  }

  if (entity === undefined && name?.text === "printf") return callPrintf(checker, node);
  const prefix = scope === undefined || scope === checker.root
    ? ""
    : `${(form as syntax.Path).segments.at(-2)?.text}::`;
  const builtIn = name && intrinsic(prefix + name.text);
  if (name === undefined || (entity?.kind === "variable" || entity?.kind === "field") && builtIn === undefined) {
    return callOperator(checker, node, "()", checkExpression(checker, callee), operandsOf(checker, node)) ??
      checker.reporter.fail("wrong-kind", callee, "this is not a function");
  }
  if (entity?.kind === "broken") return refuseEntity(checker, name, entity, "a function");
  const args = operandsOf(checker, node);
  const sets = scope === undefined && builtIn === undefined
    ? visibleOverloads(checker, name, entity, args)
    : entity?.kind === "functions"
    ? [entity]
    : [];
  const explicit = name.args && checkArguments(checker, name.args);
  const most = builtIn === undefined ? NO_CONVERSION : name.text.startsWith("__builtin") ? -Infinity : RESHAPING;
  const func = choose(checker, node, sets, explicit, args, most);
  if (func !== undefined) return callFunction(checker, node, func, args, func.owner && checker.context.self?.(name));
  if (builtIn !== undefined) return builtIn.build({ checker, at: node, name: prefix + name.text, args, explicit });
  if (sets.length > 0) return refuseOverloads(checker, node, sets[0], args);
  return entity === undefined ? refuseUnknown(checker, name, scope) : refuseEntity(checker, name, entity, "a function");
}

function operandsOf(checker: HlslChecker, { args }: c.Call): Expression[] {
  return args.map((argument) => checkExpression(checker, argument));
}

/** As in C++, those in the namespaces of the arguments count too. */
function visibleOverloads(
  checker: HlslChecker,
  name: syntax.Segment,
  entity: Entity | undefined,
  args: readonly Expression[],
): Overloads[] {
  const sets = entity?.kind === "functions" ? [entity] : [];
  for (const { type } of args) {
    let scope = checker.classes.get(ir.valueType(type))?.scope.parent;
    while (scope?.isInTemplate || scope?.class) scope = scope.parent;
    const other = scope?.values.get(name.text);
    if (other?.kind === "functions" && !sets.includes(other)) sets.push(other);
  }
  return sets;
}

function callMethod(
  checker: HlslChecker,
  node: c.Call,
  operand: Expression,
  name: syntax.Segment,
  scope: Scope | undefined,
): Expression {
  const args = operandsOf(checker, node);
  const explicit = name.args && checkArguments(checker, name.args);
  const builtIn = callResourceMethod(checker, node, operand, name, args, explicit);
  if (builtIn !== undefined) return builtIn;
  const [object, entity] = findMember(checker, name, operand, scope);
  if (entity.kind !== "functions") {
    return callOperator(checker, node, "()", checkExpression(checker, node.callee), args) ??
      refuseEntity(checker, name, entity, "a method");
  }
  return callFunction(
    checker,
    node,
    choose(checker, node, [entity], explicit, args) ?? refuseOverloads(checker, node, entity, args),
    args,
    object,
  );
}

/** It is undefined if the object has no such operator. */
export function callOperator(
  checker: HlslChecker,
  at: Span,
  sign: string,
  object: Expression,
  args: Expression[],
): Expression | undefined {
  const entity = checker.classes.get(ir.valueType(object.type))?.scope.find(`operator${sign}`, false);
  if (entity?.kind !== "functions") return undefined;
  return callFunction(
    checker,
    at,
    choose(checker, at, [entity], undefined, args) ?? refuseOverloads(checker, at, entity, args),
    args,
    object,
  );
}

export function callFunction(
  checker: HlslChecker,
  at: Span,
  func: Func,
  given: readonly Expression[],
  object?: Expression,
): Expression {
  const { parameters, owner, first } = func;
  const args = parameters.map(({ type, item }, i) =>
    given[i] ?? checker.within(first.scope, () => checkInitializer(checker, item.declarators[0].initializer!, type))
  );
  if (findAttribute(first.item.attributes, "vk::ext_instruction")) return callInstruction(checker, at, func, args);
  const slots = slotsOf(checker, func);
  if (owner !== undefined) {
    const self = object && asBase(checker, object, owner.type) ||
      checker.reporter.fail("wrong-kind", at, `'${func.name}' needs an object`);
    args.unshift(slots[0].passing === "in" || self.type.access === "read_write" ? self : scratchCopy(self));
  }
  slots.forEach(({ type, passing }, i) => {
    if (passing === "in") args[i] = convertTo(checker, valueOf(args[i]), type);
    else requireAssignable(checker, args[i]);
  });
  const origins = slots.map(({ type, passing }, i) =>
    type.traits & ir.Trait.HasOpaque && passing !== "out" ? originOf(checker, args[i]) : undefined
  );
  const instance = instanceOf(checker, at, func, origins);
  noteCall(checker, at, instance.declaration);
  slots.forEach(({ type, passing }, i) =>
    passing !== "in" && type.traits & ir.Trait.HasOpaque && setOrigin(checker, args[i], instance.origins[i])
  );
  const isPassed = (_: unknown, i: number): boolean => slots[i].passing !== "in" || !isStatic(origins[i]);
  const convert = (value: Expression, type: Type): Expression => castTo(checker, value, type);
  const call = callWith(
    at,
    instance.declaration,
    slots.filter(isPassed).map(({ passing }) => passing),
    args.filter(isPassed),
    convert,
  );
  return instance.resultOrigin === undefined ? call : withOrigin(call, instance.resultOrigin);
}

/** For a method that may change an object that cannot be changed: what it writes is dropped. */
function scratchCopy(object: Expression): Expression {
  const value = valueOf(object);
  return customView(object, ir.referenceTo(value.type, "private", "read_write"), [value], (builder) => {
    return { kind: "accessor", get: () => lower(builder, value), set: () => {} };
  });
}
