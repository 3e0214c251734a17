import * as ir from "../../../ir/mod.ts";
import { type Declaration, Effect, type Expression, Trait, type Type } from "../../../ir/mod.ts";
import { convertGiven, givenValue } from "../../../semantics/overrides.ts";
import { overrideValue } from "../../../semantics/constants/fold.ts";
import type { Assert, ValueDeclaration } from "../syntax/tree.ts";
import { checkCountLimit, checkSpaceAndAccess, checkStoreType } from "./address-spaces.ts";
import { checkAttributes, findAttribute, integerAttribute } from "./attributes.ts";
import type { Checker } from "./checker.ts";
import { checkUnevaluated, checkValue } from "./expressions.ts";
import { checkType } from "./types.ts";
import { coerce, concrete, requireKnown } from "./values.ts";

// `const`, `let`, `var`, `override` and `const_assert`.

export function checkValueDeclaration(checker: Checker, node: ValueDeclaration): Declaration {
  const stated = node.type && checkType(checker, node.type);
  if (node.kind === "override") return checkOverride(checker, node, stated);
  const initializer = node.initializer && typed(checker, node, stated, checkValue(checker, node.initializer));
  const type = stated ?? initializer?.type ?? refuseUntyped(checker, node);
  if (node.kind === "var") return checkVariable(checker, node, type, initializer);

  if (node.kind === "const") requireKnown(checker, initializer!, "const", "the value of a 'const'");
  else if (type.kind === "texture" || type.kind === "sampler") {
    checker.needFeature("texture_and_sampler_let", node, `a 'let' of a ${type.kind}`);
  }
  checkCountLimit(checker, node, type);
  return ir.declare(checker, node, node.kind as "const" | "let", checker.names[node.symbol], type, initializer);
}

function refuseUntyped(checker: Checker, node: ValueDeclaration): never {
  return checker.reporter.fail("invalid-declaration", node, `'${checker.names[node.symbol]}' needs a type or a value`);
}

function typed(checker: Checker, node: ValueDeclaration, stated: Type | undefined, value: Expression): Expression {
  if (stated === undefined) return node.kind === "const" ? value : concrete(checker, value);
  return value.type === stated ? value : coerce(checker, value, stated, `the value of '${checker.names[node.symbol]}'`);
}

function checkVariable(
  checker: Checker,
  node: ValueDeclaration,
  type: Type,
  initializer: Expression | undefined,
): Declaration {
  const { reporter } = checker;
  const name = checker.names[node.symbol];
  const isGlobal = checker.function === undefined;
  if (!isGlobal && node.templateArgs === undefined && type.traits & Trait.Constructible) {
    checkCountLimit(checker, node, type);
    return ir.declare(checker, node, "var", name, ir.referenceTo(type, "function", "read_write"), initializer);
  }

  const { space, access } = checkVariableSpace(checker, node, type);
  if (isGlobal === (space === "function")) {
    const place = isGlobal ? "inside a function" : "at module scope";
    reporter.fail("address-space", node, `a variable in the ${space} address space must be declared ${place}`);
  }
  if (space !== "handle") checkStoreType(checker, node.type ?? node, type, space, access, false);
  if (initializer !== undefined && isGlobal) {
    if (space !== "private") {
      reporter.fail("invalid-declaration", initializer, `a variable in the ${space} address space takes no value`);
    }
    requireKnown(checker, initializer, "override", "the value of a module-scope variable");
  }
  const variable = ir.declare(checker, node, "var", name, ir.referenceTo(type, space, access), initializer);
  if (isGlobal) variable.binding = checkBinding(checker, node, space);
  return variable;
}

function checkVariableSpace(
  checker: Checker,
  node: ValueDeclaration,
  type: Type,
): { space: ir.AddressSpace; access: ir.Access } {
  const { templateArgs } = node;
  if (templateArgs !== undefined) {
    if (templateArgs.length > 2) {
      checker.reporter.fail("argument-count", templateArgs[2], "'var' takes an address space and an access mode");
    }
    return checkSpaceAndAccess(checker, templateArgs[0], templateArgs[1]);
  }
  if (checker.function !== undefined) return { space: "function", access: "read_write" };
  if (type.kind === "texture" || type.kind === "sampler") return { space: "handle", access: "read" };
  return checker.reporter.fail("address-space", node, "a module-scope variable needs an address space", {
    help: "write 'var<private>', 'var<uniform>', 'var<storage>' or 'var<workgroup>'",
  });
}

function checkBinding(checker: Checker, node: ValueDeclaration, space: ir.AddressSpace): ir.Binding | undefined {
  const { attributes } = node;
  checkAttributes(checker, attributes, "a variable");
  if (space !== "uniform" && space !== "storage" && space !== "handle") {
    if (attributes.length === 0) return undefined;
    checker.reporter.fail(
      "misplaced-attribute",
      attributes[0],
      `a variable in the ${space} address space has no binding`,
    );
  }
  const group = findAttribute(attributes, "group");
  const binding = findAttribute(attributes, "binding");
  if (group === undefined || binding === undefined) {
    checker.reporter.fail(
      "missing-attribute",
      node,
      `the resource '${checker.names[node.symbol]}' needs '@group' and '@binding'`,
    );
  }
  return { group: integerAttribute(checker, group, 0), binding: integerAttribute(checker, binding, 0) };
}

const MOST_OVERRIDE_ID = 65535;

function checkOverride(checker: Checker, node: ValueDeclaration, stated: Type | undefined): Declaration {
  const { reporter, settings } = checker;
  const name = checker.names[node.symbol];
  checkAttributes(checker, node.attributes, "an override");
  const [attribute] = node.attributes;
  const id = attribute && integerAttribute(checker, attribute, 0, MOST_OVERRIDE_ID);
  if (id !== undefined) {
    const first = checker.overrideIds.get(id);
    if (first !== undefined) {
      reporter.error("invalid-attribute", attribute, `two overrides have the id ${id}`, {
        notes: [[first, "the first is here"]],
      });
    }
    checker.overrideIds.set(id, attribute);
  }

  const given = givenValue(settings.overrides, name, id);
  const check = given !== undefined && settings.pipeline !== undefined ? checkUnevaluated : checkValue;
  const initializer = node.initializer && typed(checker, node, stated, check(checker, node.initializer));
  const type = stated ?? initializer?.type ?? refuseUntyped(checker, node);
  if (type.kind !== "scalar") {
    checker.reporter.fail("invalid-type", node.type ?? node, `an override must be a scalar, not ${type.name}`);
  }
  if (initializer !== undefined) requireKnown(checker, initializer, "override", "the value of an override");

  const value = given === undefined
    ? initializer && overrideValue(initializer)
    : convertGiven(reporter, node, name, given, type);
  if (settings.pipeline !== undefined && value !== undefined) {
    return ir.declare(checker, node, "const", name, type, ir.constant(node, type, value, Effect.Override));
  }
  const override = ir.declare(checker, node, "override", name, type, initializer);
  override.override = { id, value, isGiven: given !== undefined };
  return override;
}

export function checkAssert(checker: Checker, node: Assert): void {
  const what = "the condition of 'const_assert'";
  const condition = coerce(checker, checkValue(checker, node.condition), ir.BOOL, what);
  requireKnown(checker, condition, "const", what);
  if ((condition as ir.Constant).value === 0) {
    checker.reporter.error("assertion", node.condition, "this assertion is false");
  }
}
