import * as ir from "../../../ir/mod.ts";
import { Effect, type Expression, Trait } from "../../../ir/mod.ts";
import type * as syntax from "../syntax/tree.ts";
import type { Checker } from "./checker.ts";
import { abandonAfterChecking, applyBinary, checkExpression, checkValue } from "./expressions.ts";
import { coerce, refuseType } from "./values.ts";

export function checkAssign(checker: Checker, node: syntax.Assign): ir.Assign {
  let target: Expression;
  try {
    target = checkTarget(checker, node.target);
  } catch (thrown) {
    abandonAfterChecking(checker, thrown, 0, node.value === undefined ? [] : [node.value]);
  }
  const type = target.type.element!;
  const { operator } = node;
  if (node.value === undefined) {
    if (!ir.isInteger(type) || checker.swizzleViews.has(target)) {
      checker.reporter.fail(
        "type-mismatch",
        target,
        `'++' and '--' work on a variable of i32 or u32, not on ${type.name}`,
      );
    }
    return { kind: "assign", target, operator: operator!.spelling, value: ir.constant(node, type, 1) };
  }
  const value = checkValue(checker, node.value);
  if (operator === undefined) {
    return { kind: "assign", target, operator, value: coerce(checker, value, type, "the value assigned") };
  }
  const result = applyBinary(checker, node, operator, ir.load(target), value) as ir.Binary;
  if (result.type !== type) refuseType(checker, node, result.type, type, `the result of '${operator.spelling}'`);
  return { kind: "assign", target, operator: operator.spelling, value: result.right };
}

function checkTarget(checker: Checker, node: syntax.Expression): Expression {
  const { reporter } = checker;
  const target = checkExpression(checker, node);
  const { type } = target;
  if (type.kind !== "reference") return refuseValue(checker, target);
  if (type.access === "read") {
    const help = type.space === "storage" ? "declare it as 'var<storage, read_write>'" : undefined;
    reporter.fail("not-assignable", target, `'${ir.rootOf(target).name}' is read-only`, { help });
  }
  if (!(type.element.traits & Trait.Constructible)) {
    const help = type.element.traits & Trait.HasAtomic ? "write to an atomic with 'atomicStore(&…, …)'" : undefined;
    reporter.fail("not-assignable", target, `${type.element.name} cannot be assigned as a whole`, { help });
  }
  const components = target.kind === "swizzle" ? target.selector : undefined;
  if (
    components !== undefined && components.length > 1 ||
    checker.swizzleViews.size > 0 && checker.swizzleViews.has(target)
  ) {
    checker.needFeature("swizzle_assignment", target, "assigning to a swizzle");
    if (components?.some((component, i) => components.indexOf(component) < i)) {
      reporter.fail("not-assignable", target, "a swizzle that names a component twice cannot be assigned");
    }
  }
  const state = checker.function!;
  if (type.space !== "function" || state.takesPointers) state.declaration.effects |= Effect.Writes;
  return target;
}

function refuseValue(checker: Checker, target: Expression): never {
  let root = target;
  while (root.kind === "member" || root.kind === "index" || root.kind === "swizzle") root = root.operand;
  const declaration = root.kind === "name" || root.kind === "constant" ? root.declaration : undefined;
  if (declaration === undefined) {
    return checker.reporter.fail("not-assignable", target, "only a variable can be assigned");
  }
  const { name, kind } = declaration;
  const help = target.type.kind === "pointer"
    ? `to write through the pointer, assign to '*${name}'`
    : kind === "parameter"
    ? "copy it into a 'var'"
    : "declare it with 'var'";
  const notes = [[declaration, "it is declared here"] as const];
  return checker.reporter.fail("not-assignable", target, `the ${kind} '${name}' cannot be changed`, { notes, help });
}
