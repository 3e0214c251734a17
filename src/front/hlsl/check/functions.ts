import * as ir from "../../../ir/mod.ts";
import type { Declaration, Type } from "../../../ir/mod.ts";
import { Behavior } from "../../../semantics/behavior.ts";
import { LIMITS } from "../../../text/limits.ts";
import type { Span } from "../../../text/source.ts";
import { assignableCopy, changedNames, declarePrototype, defineFunction } from "../../c/check/functions.ts";
import { checkStatements } from "../../c/check/statements.ts";
import { refer, valueOf } from "../../c/lower/access.ts";
import { passedType, type Passing } from "../../c/lower/calls.ts";
import type { Source } from "../../c/lower/gathered-block.ts";
import type { Body, Call } from "../../c/syntax/tree.ts";
import { intrinsic } from "../intrinsics/mod.ts";
import { aliasFor, describeOrigin, isStatic, type Origin, trackOrigin } from "../resources/origins.ts";
import { identifierIn, noteHandles } from "../resources/types.ts";
import { isForOtherStage } from "../stages/other-stages.ts";
import type * as syntax from "../syntax/tree.ts";
import { nameOf } from "../syntax/tree.ts";
import { numericType } from "../types.ts";
import { refuseMisplaced } from "./attributes.ts";
import type { HlslChecker } from "./checker.ts";
import { notesOf } from "./inline-spirv.ts";
import { declareName, lookUp, ownerOf, segmentOf } from "./names.ts";
import type { Func, Instance, Overloads, Parameter, Scope, Written } from "./scopes.ts";
import { checkType, requireSized, withSizes } from "./types.ts";

export function overloadsIn({ reporter }: HlslChecker, scope: Scope, name: syntax.Segment): Overloads {
  const known = scope.values.get(name.text);
  if (known?.kind === "functions") return known;
  if (known !== undefined) {
    reporter.fail("redeclaration", name, `'${name.text}' is declared twice`, {
      notes: [[known.at, "it is first declared here"]],
    });
  }
  const overloads: Overloads = {
    kind: "functions",
    at: name,
    name: name.text,
    functions: [],
    templates: [],
    instances: new Map(),
  };
  scope.set(name.text, overloads);
  return overloads;
}

export function checkFunction(checker: HlslChecker, item: syntax.Func, into?: Scope): void {
  if (isForOtherStage(checker, item)) return;
  const { reporter, context } = checker;
  const name = nameOf(item.declarator);
  const owner = into ?? ownerOf(checker, item.declarator.path!) ?? context.scope;
  const scope = into === undefined ? owner : context.scope;
  const order = ++checker.order;
  const isMember = owner.class !== undefined || scope.isInTemplate;
  const func = signatureOf(
    checker,
    { item, scope, horizon: isMember ? Infinity : order },
    name.text,
    isMember ? 0 : order,
  );
  const { functions, instances } = overloadsIn(checker, owner, name);
  const key = checker.keyOf(func.parameters.map(({ type }) => type));
  const earlier = instances.get(key);
  if (earlier === undefined) {
    instances.set(key, func);
    functions.push(func);
    if (!scope.isInTemplate) checker.functions.push(func);
  } else if (earlier.definition === undefined) earlier.definition = func.definition;
  else if (func.definition !== undefined && spellingOf(earlier.definition.item) === spellingOf(item)) {
    reporter.fail("redeclaration", name, `'${name.text}' already has a body`, {
      notes: [[earlier.definition.item, "it is first defined here"]],
    });
  } else if (/half|min1\d/.test(spellingOf(earlier.definition.item))) {
    // Overloads may differ in what is one type here, as `half` and `float` are. The more precise serves for both.
    earlier.definition = func.definition ?? earlier.definition;
  }
}

function spellingOf({ parameters }: syntax.Func): string {
  return parameters.map(({ type: { base } }) =>
    base.form === "path" ? base.segments.map(({ text, args, start }) => args ? start : text) : ""
  ).join();
}

export function signatureOf(checker: HlslChecker, written: Written, name: string, order = 0): Func {
  const { item, scope } = written;
  if (item.parameters.length >= LIMITS.parameters) {
    checker.reporter.fail("limit", item, `a function can have at most ${LIMITS.parameters - 1} parameters`);
  }
  refuseMisplaced(checker, item.attributes, "a function");
  return checker.at(written, () => {
    const result = withSizes(checker, item, checkType(checker, item.type).type, item.declarator.sizes);
    if (result !== ir.VOID) requireSized(checker, item.type, result);
    const parameters = item.parameters.map((node) => checkParameter(checker, node));
    let enclosing: Scope | undefined = scope;
    while (enclosing !== undefined && enclosing.class === undefined) enclosing = enclosing.parent;
    const owner = item.type.modifiers.includes("static") ? undefined : enclosing?.class;
    return {
      name,
      parameters,
      result,
      owner,
      first: written,
      definition: item.body && written,
      instances: new Map(),
      order,
    };
  });
}

function checkParameter(checker: HlslChecker, item: syntax.Variables): Parameter {
  const { modifiers } = item.type;
  refuseMisplaced(checker, item.attributes, "a parameter");
  const { type: element, isConst } = checkType(checker, item.type);
  const type = requireSized(checker, item, withSizes(checker, item, element, item.declarators[0].sizes));
  const isOut = modifiers.includes("out");
  return {
    type,
    isConst,
    item,
    passing: modifiers.includes("inout") || isOut && modifiers.includes("in") ? "inout" : isOut ? "out" : "in",
  };
}

/** What a function takes, with the object of a method first. */
export function slotsOf(
  checker: HlslChecker,
  func: Func,
): readonly { readonly type: Type; readonly passing: Passing }[] {
  if (func.owner === undefined) return func.parameters;
  return [
    { type: func.owner.type, passing: changesObject(checker, func, new Set()) ? "inout" : "in" },
    ...func.parameters,
  ];
}

const objectChangers = new WeakMap<Func, boolean>();

/** It goes by names alone, so it may say yes in vain, which costs only a copy. */
function changesObject(checker: HlslChecker, func: Func, seen: Set<Func>): boolean {
  const { names } = checker;
  const { definition, owner } = func;
  if (objectChangers.has(func) || definition === undefined || seen.size > LIMITS.templateDepth) {
    return objectChangers.get(func) ?? true;
  }
  const body = definition.item.body!();
  const changed = checker.at(definition, () => changedNames(body, (call) => mayWrite(checker, call)));
  const called = body.calls.map(({ callee }) =>
    callee.kind === "name" ? names[callee.symbol] : callee.kind === "special" ? calledName(callee as syntax.Form) : ""
  );
  const changes =
    [...changed].some((symbol) =>
      names[symbol] === "this" || owner!.scope.find(names[symbol], false)?.kind === "field"
    ) ||
    called.some((name) => {
      const entity = owner!.scope.find(name, false);
      return entity?.kind === "functions" &&
        (entity.templates.length > 0 ||
          entity.functions.some((other) =>
            other.owner && !seen.has(other) && changesObject(checker, other, seen.add(func))
          ));
    });
  objectChangers.set(func, changes);
  return changes;
}

function calledName(callee: syntax.Form): string {
  return callee.form === "path" ? callee.segments.at(-1)!.text : "";
}

function mayWrite(checker: HlslChecker, { callee }: Call): boolean {
  if (callee.kind === "member") {
    return !/^(?:Sample|Gather|Load|Store)/.test(checker.names[callee.symbol]) ||
      checker.names.includes("CheckAccessFullyMapped");
  }
  if (callee.kind !== "name") return true;
  const name = segmentOf(checker, callee);
  if (numericType(name.text) !== undefined) return false;
  const entity = lookUp(checker, name);
  if (entity?.kind !== "functions") return intrinsic(name.text)?.writes ?? entity?.kind !== "type";
  return entity.templates.length > 0 || intrinsic(name.text)?.writes === true ||
    entity.functions.some(({ parameters }) =>
      parameters.some(({ passing, item }) => passing !== "in" || item.attributes.length > 0)
    );
}

/** Above this depth a body waits its turn, so that a long chain of calls does not use up the stack. */
const SHALLOW = 40;

/** The function for a call that hands over these resources. A resource that is known here is no parameter of it. */
export function instanceOf(checker: HlslChecker, at: Span, func: Func, origins: readonly Origin[]): Instance {
  const key = origins.map(describeOrigin).join();
  const known = func.instances.get(key);
  if (known !== undefined) return known;

  const slots = slotsOf(checker, func);
  const nodes = (func.definition ?? func.first).item.parameters;
  const parameters = slots.flatMap(({ type, passing }, i) => {
    const declarator = nodes[i - slots.length + nodes.length]?.declarators[0];
    const name = declarator === undefined ? "self" : declarator.path ? nameOf(declarator).text : "unused";
    if (passing === "in" && isStatic(origins[i])) return [];
    return ir.declare(
      checker,
      declarator ?? func.first.item,
      "parameter",
      name,
      passedType(noteHandles(checker, type), passing),
    );
  });
  const name = identifierIn(func.owner === undefined ? func.name : `${func.owner.type.name}_${func.name}`);
  const declaration = declarePrototype(checker, func.first.item, name, parameters, noteHandles(checker, func.result));
  const passesResources = [func.result, ...slots.map(({ type }) => type)].some(({ traits }) =>
    traits & ir.Trait.HasOpaque
  );
  const isCopy = passesResources || func.first.scope.isInTemplate;
  const depth = isCopy ? (checker.context.instance?.depth ?? 0) + 1 : 0;
  if (isCopy) checker.countInstance(at, depth);
  const instance: Instance = { func, declaration, origins: [...origins], resultOrigin: undefined, depth };
  func.instances.set(key, instance);
  const isShallow = checker.isComplete && checker.expressionDepth + checker.scopes.depth < SHALLOW;
  if (func.definition !== undefined && (passesResources || isShallow)) checkBody(checker, instance);
  else checker.pending.push(instance);
  return instance;
}

export function checkPending(checker: HlslChecker): void {
  for (const instance of checker.pending) checkBody(checker, instance);
  checker.pending.length = 0;
}

function checkBody(checker: HlslChecker, instance: Instance): void {
  const { func: { definition }, declaration } = instance;
  if (definition === undefined) return;
  const { item, scope, horizon } = definition;
  checker.at({ scope, horizon, instance }, () => {
    declaration.spirv = notesOf(checker, [...new Set([...instance.func.first.item.attributes, ...item.attributes])]);
    defineFunction(checker, declaration, declaration.parameters, () => {
      const { errorCount } = checker.reporter;
      const body = item.body!();
      const variables = declareParameters(checker, instance, body);
      const behavior = checkStatements(checker, body.statements);
      variables.forEach((variable, i) => variable && (instance.origins[i] = checker.origins.get(variable)?.origin));
      if (behavior & Behavior.Next && declaration.result !== ir.VOID && checker.reporter.errorCount === errorCount) {
        checker.reporter.report("warning", "missing-return", item, `'${instance.func.name}' can end without a value`);
      }
      return behavior;
    });
  });
}

/** Gives the variable behind each parameter, if it has one. */
function declareParameters(
  checker: HlslChecker,
  { func, declaration, origins }: Instance,
  body: Body,
): (Declaration | undefined)[] {
  const nodes = func.definition!.item.parameters;
  const changed = nodes.length === 0 ? undefined : changedNames(body, (call) => mayWrite(checker, call));
  const slots = slotsOf(checker, func);
  let next = 0;
  return slots.map(({ type, passing }, i) => {
    const node: syntax.Variables | undefined = nodes[i - slots.length + nodes.length];
    const name = node?.declarators[0].path && nameOf(node.declarators[0]);
    const isConst = node?.type.modifiers.includes("const");
    const origin = origins[i];
    let variable: Declaration | undefined;
    let source: Source;
    if (passing === "in" && isStatic(origin)) source = aliasFor(checker, type, origin);
    else {
      const parameter = declaration.parameters[next++];
      if (node !== undefined && node.attributes.length > 0) {
        checker.require(parameter.spirv = notesOf(checker, node.attributes));
      }
      const own = variable = passing === "in" && name && !isConst && changed!.has(name.symbol)
        ? assignableCopy(checker, parameter)
        : parameter;
      if (type.traits & ir.Trait.HasOpaque) trackOrigin(checker, own, origin);
      source = (at) => isConst ? valueOf(refer(at, own)) : refer(at, own);
    }
    if (node === undefined) checker.context.self = source;
    else if (name !== undefined) declareName(checker, name, { kind: "variable", at: name, source });
    return variable;
  });
}
