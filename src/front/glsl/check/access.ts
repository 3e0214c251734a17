import * as ir from "../../../ir/mod.ts";
import type { Expression } from "../../../ir/mod.ts";
import { findMember } from "../../../semantics/layout.ts";
import { settle } from "../../../semantics/precision.ts";
import { suggest } from "../../../text/wording.ts";
import { elementOf, memberOf, swizzleOf } from "../../c/lower/access.ts";
import { placed } from "../../c/lower/formulas.ts";
import { readSwizzle } from "../../c/syntax/swizzles.ts";
import type * as syntax from "../../c/syntax/tree.ts";
import { elementType, isOpaque, typeName } from "../types.ts";
import type { GlslChecker, Variable } from "./checker.ts";
import { checkExpression, checkValue } from "./expressions.ts";
import { resolve } from "./names.ts";
import { withOpaque } from "./opaque.ts";
import { restrictIndex } from "./restrictions.ts";
import { isUnsized } from "./types.ts";

const SWIZZLE_SETS = ["xyzw", "rgba", "stpq"];

export function checkMember(checker: GlslChecker, node: syntax.Member): Expression {
  const operand = checkExpression(checker, node.operand);
  const type = ir.valueType(operand.type);
  const name = checker.names[node.symbol];
  const components = type.kind === "vector" ? readSwizzle(name, type.count, SWIZZLE_SETS) : undefined;
  if (components !== undefined) {
    const swizzle = swizzleOf(node, operand, components);
    // The two are one swizzle from here on, which would hide a component that the first names twice.
    if (hasRepeats(checker, operand)) checker.repeatingSwizzles.add(swizzle);
    return swizzle;
  }
  const member = type.kind === "struct" ? findMember(type, name) : undefined;
  if (member === undefined) {
    const sets = SWIZZLE_SETS.map((set) => `'${set.slice(0, type.count)}'`).join(", ");
    const details = type.kind === "vector"
      ? { help: `a swizzle has up to four letters, all from one of ${sets}` }
      : suggest(name, type.members?.map((member) => member.name) ?? []);
    return checker.reporter.fail("unknown-member", node, `${typeName(type)} has no member '${name}'`, details);
  }
  const access = memberOf(node, operand, member);
  if (!isOpaque(type) || isOpaque(member.type)) return access;
  return withOpaque(checker, node, [access], ([part]) => placed(node, part));
}

function hasRepeats({ repeatingSwizzles }: GlslChecker, node: Expression): boolean {
  if (node.kind !== "swizzle") return false;
  return node.selector.some((component, i) => node.selector.indexOf(component) < i) || repeatingSwizzles.has(node);
}

export function checkIndex(checker: GlslChecker, node: syntax.Index): Expression {
  const { reporter } = checker;
  const operand = checkExpression(checker, node.operand);
  const type = ir.valueType(operand.type);
  if (node.index === undefined) return reporter.fail("syntax", node, "expected an index between the brackets");
  const index = settle(checkValue(checker, node.index), checker);
  if (type.kind !== "array" && type.kind !== "vector" && type.kind !== "matrix") {
    reporter.fail("invalid-access", node.operand, `${typeName(type)} cannot be indexed`);
  }
  if (!ir.isInteger(index.type)) {
    reporter.fail("type-mismatch", node.index, `an index must be an integer, but it is ${typeName(index.type)}`);
  }
  if (index.kind !== "constant") restrictIndex(checker, node, type);
  else if (Number(index.value) < 0 || type.count > 0 && Number(index.value) >= type.count) {
    reporter.fail("out-of-range", node.index, `index ${index.value} is out of bounds for ${typeName(type)}`);
  } else if (checker.resources.blockTypes.has(type.element!)) {
    return placed(node, (operand as ir.Construct).args[Number(index.value)]);
  }
  // A constant that is indexed at run time is a value like any other.
  const element = elementOf(node, index.kind === "constant" ? operand : settle(operand, checker), index);
  if (hasRepeats(checker, operand)) checker.repeatingSwizzles.add(element);
  return element;
}

/** The variable that an expression is, or is a part of. */
export function rootVariable(checker: GlslChecker, node: syntax.Expression): [syntax.Name, Variable] | undefined {
  while (node.kind === "member" || node.kind === "index") node = node.operand;
  if (node.kind !== "name") return undefined;
  const meaning = resolve(checker, node);
  return meaning.kind === "variable" ? [node, meaning] : undefined;
}

/** Refuses a `target`, checked from `node`, that cannot be written to. */
export function checkAssignable(checker: GlslChecker, node: syntax.Expression, target: Expression): void {
  const { reporter, names, resources } = checker;
  const [name, variable] = rootVariable(checker, node) ??
    reporter.fail("not-assignable", node, "only a variable can be assigned");
  const { space } = target.type;
  const isReadOnly = space === "storage" && blockMemberOf(checker, target)?.isReadOnly;
  const fixed = variable.fixed ?? (isReadOnly ? "readonly" : undefined);
  if (fixed !== undefined) {
    reporter.fail("not-assignable", node, `'${names[name.symbol]}' is ${fixed}, so it cannot be changed`);
  }
  if (hasRepeats(checker, target) || checker.repeatingSwizzles.has(target)) {
    reporter.fail("not-assignable", node, "a swizzle that names a component twice cannot be assigned");
  }
  const type = ir.valueType(target.type);
  if (target.type.kind !== "reference" || isUnsized(type) || resources.blockTypes.has(type)) {
    reporter.fail("not-assignable", node, `${typeName(type)} cannot be assigned as a whole`);
  }
  if (space === "storage" && checker.stage === "vertex") {
    checker.lacks(node, "a vertex shader cannot write to a buffer");
  }
}

export function checkReadable(checker: GlslChecker, expression: Expression): void {
  const type = ir.valueType(expression.type);
  if (isUnsized(type) || checker.resources.blockTypes.has(elementType(type))) {
    checker.reporter.fail("invalid-access", expression, `${typeName(type)} cannot be used as a whole`);
  }
  if (
    expression.type.kind === "reference" && expression.type.space === "storage" &&
    blockMemberOf(checker, expression)?.isWriteOnly
  ) {
    checker.reporter.fail("invalid-access", expression, "this is writeonly, so it cannot be read");
  }
}

/** The qualifiers of the member of a buffer block that a reference lies in. */
function blockMemberOf(
  checker: GlslChecker,
  reference: Expression,
): { isReadOnly: boolean; isWriteOnly: boolean } | undefined {
  for (let node = reference; "operand" in node; node = node.operand) {
    const qualifiers = node.kind === "member" ? checker.resources.memberQualifiers.get(node.selector) : undefined;
    if (qualifiers !== undefined) return qualifiers;
  }
}
