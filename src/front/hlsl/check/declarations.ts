import * as ir from "../../../ir/mod.ts";
import { recover } from "../../../text/diagnostics.ts";
import type * as syntax from "../syntax/tree.ts";
import { nameOf } from "../syntax/tree.ts";
import { checkBuffer } from "../resources/constant-buffers.ts";
import { refuseMisplaced } from "./attributes.ts";
import type { HlslChecker } from "./checker.ts";
import { checkConstant } from "./expressions.ts";
import { checkFunction } from "./functions.ts";
import { notesOf } from "./inline-spirv.ts";
import { declareName, findIn, lazily, ownerOf, resolvePath, scopeOf } from "./names.ts";
import { type Qualified, Scope } from "./scopes.ts";
import { checkTemplate } from "./templates.ts";
import { checkType, withSizes } from "./types.ts";
import { checkVariables, defineStaticMember } from "./variables.ts";

/** An error in one declaration does not hide those in the others, nor cause more. */
export function checkItem(checker: HlslChecker, item: syntax.Item, check = checkAnyItem): void {
  const { expressionDepth } = checker;
  try {
    check(checker, item);
  } catch (thrown) {
    recover(thrown);
    checker.expressionDepth = expressionDepth;
    const declarators = item.form === "function" ? [item.declarator] : "declarators" in item ? item.declarators : [];
    const tag = "type" in item && item.type.base.form !== "path" ? item.type.base.name : undefined;
    for (const name of [...declarators.map(nameOf), ...tag ? [tag] : []]) {
      declareName(checker, name, { kind: "broken", at: name });
    }
  }
}

function checkAnyItem(checker: HlslChecker, item: syntax.Item): void {
  const { reporter } = checker;
  if (
    checker.function !== undefined &&
    (item.form === "function" && item.body || item.form === "namespace" || item.form === "buffer")
  ) {
    reporter.fail("invalid-declaration", item, `a ${item.form} cannot be declared inside a function`);
  }
  switch (item.form) {
    case "variables":
      return checkVariables(checker, item);
    case "aliases":
      return checkAliases(checker, item);
    case "function":
      // Within a function this is a prototype, and its body can see every function that it could declare.
      return checker.function === undefined ? checkFunction(checker, item) : void (checker.context.horizon = Infinity);
    case "template":
      return checkTemplate(checker, item);
    case "buffer":
      return checkBuffer(checker, item);
    case "namespace":
      return checkNamespace(checker, item);
    case "using":
      return checkUsing(checker, item);
    case "assertion":
      if (checkConstant(checker, item.condition, ir.BOOL, "an assertion").value) return;
      return reporter.error("assertion", item.condition, "this assertion does not hold");
  }
}

/** A member of a template's instance that is written outside the struct. */
export function defineMember(checker: HlslChecker, member: syntax.Item, into: Scope): void {
  checkItem(checker, member, (_, item) => {
    if (item.form === "template") checkTemplate(checker, item, into);
    else if (item.form === "function") checkFunction(checker, item, into);
    else if (item.form === "variables") defineStaticMember(checker, item, item.declarators[0], into);
  });
}

function checkAliases(checker: HlslChecker, item: syntax.Variables): void {
  const { context } = checker;
  refuseMisplaced(checker, item.attributes, "an alias");
  const target = lazily(checker, item, () => checkType(checker, item.type));
  for (const declarator of item.declarators) {
    const name = nameOf(declarator);
    const work = (): Qualified => {
      const found = target();
      const notes = ir.joinNotes(found.notes, notesOf(checker, item.attributes));
      return { ...found, type: withSizes(checker, name, found.type, declarator.sizes), notes };
    };
    const isMember = checker.function === undefined && context.scope.isInTemplate && item.type.base.form === "path";
    const resolve = lazily(checker, name, isMember ? () => checker.at(context, work) : work);
    if (!isMember) resolve();
    declareName(checker, name, { kind: "type", at: name, resolve });
  }
}

function checkNamespace(checker: HlslChecker, { name, items }: syntax.Namespace): void {
  const outer = checker.context.scope;
  let scope = outer;
  if (name !== undefined) {
    const isBuiltIn = name.text === "vk" && outer === checker.root;
    const known = isBuiltIn ? findIn(checker, outer, name, true) : outer.types.get(name.text);
    scope = known?.kind === "namespace" ? known.scope : new Scope(outer);
    if (known?.kind !== "namespace") declareName(checker, name, { kind: "namespace", at: name, scope });
  }
  checker.within(scope, () => items.forEach((item) => checkItem(checker, item)));
}

function checkUsing(checker: HlslChecker, { path, isNamespace }: syntax.Using): void {
  const name = path.segments.at(-1)!;
  if (isNamespace) checker.context.scope.inherited.push(scopeOf(checker, name, resolvePath(checker, path, true)));
  else declareName(checker, name, findIn(checker, ownerOf(checker, path), name, false));
}
