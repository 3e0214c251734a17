import * as ir from "../../../ir/mod.ts";
import type { Type } from "../../../ir/mod.ts";
import { abandon, recover } from "../../../text/diagnostics.ts";
import { NOWHERE, type Span } from "../../../text/source.ts";
import { plural } from "../../../text/wording.ts";
import { identifierIn } from "../resources/types.ts";
import type { Expression } from "../../c/syntax/tree.ts";
import type * as syntax from "../syntax/tree.ts";
import { nameOf } from "../syntax/tree.ts";
import { dimensionsOf, isArray, typeName } from "../types.ts";
import type { HlslChecker } from "./checker.ts";
import { defineClass } from "./classes.ts";
import { convertTo } from "./conversions.ts";
import { checkItem, defineMember } from "./declarations.ts";
import { checkValue } from "./expressions.ts";
import { overloadsIn } from "./functions.ts";
import { declareName, findIn, ownerOf, refuseEntity } from "./names.ts";
import { type Argument, type Entity, Scope, type Template, type TemplateForm, typeEntity } from "./scopes.ts";
import { checkType, typeIn } from "./types.ts";

/** The arguments that have been found for the parameters of a template, by position. */
export type Bindings = (Argument | undefined)[];

function declaratorOf(item: syntax.Item): syntax.Declarator | undefined {
  if (item.form === "template") return declaratorOf(item.item);
  return item.form === "function" ? item.declarator : "declarators" in item ? item.declarators.at(0) : undefined;
}

export function checkTemplate(
  checker: HlslChecker,
  { parameters, item, start, end }: syntax.Template,
  into?: Scope,
): void {
  const { reporter, context: { scope } } = checker;
  const declarator = declaratorOf(item);
  const struct = item.form === "variables" && item.type.base.form === "struct" ? item.type.base : undefined;
  const name = struct?.name ?? (declarator && nameOf(declarator));
  if (name === undefined || checker.function !== undefined) {
    return reporter.fail("template", { start, end }, "this cannot be a template here");
  }
  const path = into === undefined ? declarator?.path : undefined;
  const qualifier = path?.segments.at(-2);
  if (qualifier?.args !== undefined && parameters.length > 0) {
    const template = findIn(
      checker,
      ownerOf(checker, { ...path!, segments: path!.segments.slice(0, -1) }),
      qualifier,
      true,
    );
    if (template.kind !== "template") return refuseEntity(checker, qualifier, template, "a template");
    const form = { parameters, item, pattern: qualifier.args, scope };
    template.outside.push(form);
    for (const { args, entity } of template.instances.values()) {
      if (entity?.kind === "type") defineOutside(checker, form, args, entity.resolve().type);
    }
    return;
  }
  const owner = into ?? (path && ownerOf(checker, path)) ?? scope;
  const form = { parameters, item, pattern: name.args, scope: into === undefined ? owner : scope };
  if (item.form === "function") return void overloadsIn(checker, owner, name).templates.push(form);
  const known = owner.types.get(name.text);
  if (known?.kind === "template") known.forms.push(form);
  else if (name.args !== undefined) reporter.fail("template", name, `'${name.text}' is not a template`);
  else {
    declareName(checker, name, {
      kind: "template",
      at: name,
      name: name.text,
      forms: [form],
      outside: [],
      instances: new Map(),
    });
  }
}

function defineOutside(checker: HlslChecker, form: TemplateForm, args: readonly Argument[], type: Type): void {
  const { scope } = checker.classes.get(type)!;
  const bound = fit(checker, { ...form, scope }, args);
  if (bound !== undefined) checker.within(bound, () => defineMember(checker, form.item, scope));
}

export function checkArguments(checker: HlslChecker, nodes: readonly Expression[] = []): Argument[] {
  return nodes.map((node) => {
    const argument = typeIn(checker, node) ?? checkValue(checker, node);
    if (argument instanceof ir.TypeNode || argument.kind === "constant" && argument.type.kind === "scalar") {
      return argument;
    }
    return checker.reporter.fail("not-constant", node, "the argument of a template must be a type or a constant");
  });
}

export function instantiate(checker: HlslChecker, name: syntax.Segment, template: Template): Entity {
  const given = checkArguments(checker, name.args);
  if (template.builtIn !== undefined) {
    const type = template.builtIn(given, name);
    if (type.id < 0 && dimensionsOf(type) === undefined && !checker.templateOf.has(type)) {
      checker.templateOf.set(type, { template, args: given });
    }
    return typeEntity(name, { type });
  }
  const general = template.forms.filter(({ pattern }) => pattern === undefined);
  const args: Bindings = given;
  bind(checker, name, general[0], args);
  const key = checker.keyOf(given);
  const known = template.instances.get(key);
  if (known !== undefined) {
    return known.entity ?? checker.reporter.fail("cycle", name, `'${name.text}' is used before it is complete`);
  }

  const instance = { args: given, entity: undefined as Entity | undefined };
  template.instances.set(key, instance);
  try {
    return checker.instantiating(name, () => {
      // Of the special forms that fit, the one with the fewest parameters says the most.
      const special = template.forms.filter(({ pattern }) => pattern).sort((a, b) =>
        a.parameters.length - b.parameters.length
      );
      for (const form of [...special, ...general.reverse()]) {
        const scope = form.pattern ? fit(checker, form, given) : bind(checker, name, form, given);
        if (scope !== undefined && define(checker, template, form, scope, instance)) return instance.entity!;
      }
      return checker.reporter.fail("template", name, `'${name.text}' has no definition for these arguments`);
    });
  } finally {
    if (instance.entity === undefined) template.instances.delete(key);
  }
}

/** Returns false for a form that is only declared. */
function define(
  checker: HlslChecker,
  template: Template,
  { item }: TemplateForm,
  scope: Scope,
  instance: { args: Argument[]; entity?: Entity },
): boolean {
  const struct = item.form === "variables" && item.type.base.form === "struct" ? item.type.base : undefined;
  const { args } = instance;
  if (struct === undefined) {
    const inner = new Scope(scope);
    checker.within(inner, () => checkItem(checker, item));
    const entity = inner.find(template.name, false) ?? abandon();
    instance.entity = entity.kind === "type" ? typeEntity(entity.at, entity.resolve()) : entity;
    return true;
  }
  if (struct.items === undefined) return false;
  const { type } = defineClass(checker, struct, instanceName(template.name, args), scope, ({ type }) => {
    instance.entity = typeEntity(template.at, { type });
    checker.templateOf.set(type, { template, args });
  });
  for (const form of template.outside) defineOutside(checker, form, args, type);
  return true;
}

export function instanceName(name: string, args: readonly Argument[]): string {
  return identifierIn(
    [name, ...args.map((argument) => argument.kind === "constant" ? argument.value : typeName(argument))].join("_"),
  );
}

/** The scope in which the parameters stand for the arguments. It fills in defaults, and gives each value its type. */
export function bind(
  checker: HlslChecker,
  at: Span,
  { parameters, scope: outer }: TemplateForm,
  args: Bindings,
): Scope {
  const { reporter } = checker;
  if (args.length > parameters.length) {
    reporter.fail("template", at, `this template takes ${plural(parameters.length, "argument")}`);
  }
  const scope = new Scope(outer, true);
  checker.within(scope, () =>
    parameters.forEach(({ name, type, fallback }, i) => {
      const what = name === undefined ? `argument ${i + 1}` : `'${name.text}'`;
      const given = args[i] ?? (fallback
        ? checkArguments(checker, [fallback])[0]
        : reporter.fail("template", at, `nothing says what ${what} is`));
      if ((given.kind === "constant") !== (type !== undefined)) {
        reporter.fail("template", at, `${what} must be a ${type ? "value" : "type"}`);
      }
      const argument = args[i] = given.kind === "constant"
        ? convertTo(checker, given, checkType(checker, type!).type) as ir.Constant
        : given;
      if (name === undefined) return;
      if (argument.kind !== "constant") scope.set(name.text, typeEntity(name, { type: argument }));
      else {
        scope.set(name.text, {
          kind: "variable",
          at: name,
          source: (use) => ir.constant(use, argument.type, argument.value),
        });
      }
    }));
  return scope;
}

/** Tries something whose failure is no error. */
export function tentatively<Result>(checker: HlslChecker, attempt: () => Result): Result | undefined {
  const { reporter, expressionDepth, reporter: { errorCount, diagnostics: { length } } } = checker;
  try {
    return attempt();
  } catch (thrown) {
    recover(thrown);
    reporter.diagnostics.length = length;
    reporter.errorCount = errorCount;
    checker.expressionDepth = expressionDepth;
    return undefined;
  }
}

/** The scope for a special form, if its pattern fits these arguments. */
function fit(checker: HlslChecker, form: TemplateForm, args: readonly Argument[]): Scope | undefined {
  return tentatively(checker, () => {
    const bindings: Bindings = [];
    form.pattern!.forEach((node, i) => i < args.length && deduce(checker, form, node, args[i], bindings));
    const scope = bind(checker, NOWHERE, form, bindings);
    const own = checker.within(scope, () => checkArguments(checker, form.pattern));
    return checker.keyOf(own) === checker.keyOf(args.slice(0, own.length)) ? scope : undefined;
  });
}

/** Finds arguments for the parameters that a pattern names. Whether they really fit is for the caller to see. */
export function deduce(
  checker: HlslChecker,
  form: TemplateForm,
  pattern: Expression,
  actual: Argument,
  bindings: Bindings,
  sizes: syntax.Sizes = [],
): void {
  if (pattern.kind === "index") {
    return deduce(checker, form, pattern.operand, actual, bindings, [pattern.index, ...sizes]);
  }
  for (const size of sizes) {
    if (actual.kind === "constant" || !isArray(actual)) return;
    if (size !== undefined) deduce(checker, form, size, ir.constant(size, ir.I32, actual.count), bindings);
    actual = actual.element!;
  }
  const special = pattern.kind === "special" ? pattern as syntax.Form : undefined;
  const path = special?.form === "type" ? special.base : special;
  const last = path?.form === "path" ? path.segments.at(-1) : undefined;
  if (last?.args === undefined) {
    const symbol = pattern.kind === "name"
      ? pattern.symbol
      : path?.form === "path" && path.segments.length === 1
      ? last!.symbol
      : -1;
    const index = form.parameters.findIndex(({ name }) => name?.symbol === symbol);
    if (index >= 0) bindings[index] ??= actual;
  } else if (actual.kind !== "constant") {
    const type = actual;
    const args = tentatively(
      checker,
      () => checker.within(form.scope, () => argumentsBehind(checker, path as syntax.Path, type)),
    );
    last.args.forEach((node, i) => args?.[i] !== undefined && deduce(checker, form, node, args[i], bindings));
  }
}

/** The arguments with which the template that a path names would give this type. */
function argumentsBehind(checker: HlslChecker, path: syntax.Path, type: Type): Readonly<Bindings> | undefined {
  const name = path.segments.at(-1)!;
  const found = findIn(checker, ownerOf(checker, path), name, true);
  const { scalar, rows = 0, columns = 0 } = dimensionsOf(type) ?? {};
  const sizes = (rows > 0 ? [rows, columns] : [columns]).map((size) => ir.constant(name, ir.I32, size));
  if (name.text === (rows > 0 ? "matrix" : "vector")) return columns > 1 || rows > 0 ? [scalar, ...sizes] : undefined;
  const origin = checker.templateOf.get(type);
  if (origin?.template.name === name.text) return origin.args;
  const form = found.kind === "template" ? found.forms.at(0) : undefined;
  if (form?.item.form !== "aliases") return undefined;
  const { type: target, declarators } = form.item;
  const bindings: Bindings = [];
  checker.instantiating(name, () => deduce(checker, form, target, type, bindings, declarators[0].sizes));
  return bindings;
}
