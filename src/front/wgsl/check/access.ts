import * as ir from "../../../ir/mod.ts";
import { Effect, type Expression } from "../../../ir/mod.ts";
import { findMember } from "../../../semantics/layout.ts";
import type { Span } from "../../../text/source.ts";
import { suggest } from "../../../text/wording.ts";
import type * as syntax from "../syntax/tree.ts";
import type { Checker } from "./checker.ts";
import { checkExpression, checkValue } from "./expressions.ts";
import { concrete, folded, isConstExpression } from "./values.ts";

// Members, swizzles, indices, and the step between pointers and references.

/** What stands before a `.` or a `[`. */
function checkComposite(checker: Checker, node: syntax.Expression): Expression {
  const operand = checkExpression(checker, node);
  if (operand.type.kind !== "pointer") return operand;
  checker.needFeature("pointer_composite_access", node, "access through a pointer without '*'");
  return dereference(node, operand);
}

function dereference(at: Span, pointer: Expression): Expression {
  return pointer.kind === "address" ? pointer.operand : ir.dereference(at, pointer);
}

export function checkMember(checker: Checker, node: syntax.Member): Expression {
  const operand = checkComposite(checker, node.operand);
  const type = ir.valueType(operand.type);
  const name = checker.names[node.symbol];
  let access: Expression | undefined;
  if (type.kind === "struct") {
    const member = findMember(type, name);
    if (member !== undefined) access = ir.member(node, operand, member);
  } else if (type.kind === "vector") {
    const components = parseSwizzle(name, type.count);
    if (components !== undefined) access = swizzle(checker, node, operand, components);
  }
  if (access === undefined) return refuseMember(checker, { start: node.end - name.length, end: node.end }, type, name);
  return operand.kind === "constant" ? folded(checker, access) : access;
}

function refuseMember(checker: Checker, at: Span, type: ir.Type, name: string): never {
  const letters = (set: string): string => set.slice(0, type.count);
  const details = type.kind === "vector"
    ? { help: `a swizzle has up to four letters, all from '${letters("xyzw")}' or all from '${letters("rgba")}'` }
    : suggest(name, type.members?.map((member) => member.name) ?? []);
  return checker.reporter.fail("unknown-member", at, `${type.name} has no member '${name}'`, details);
}

/** By a number that encodes the letters, so that each swizzle has one list. */
const swizzles: (readonly number[] | undefined)[] = new Array(1 << 9);

function parseSwizzle(name: string, count: number): readonly number[] | undefined {
  if (name.length > 4) return undefined;
  const isColor = name.charCodeAt(0) < 0x77;
  let key = 1;
  for (let i = 0; i < name.length; i++) {
    const code = name.charCodeAt(i);
    // The codes of w, x, y and z follow one another.
    const component = isColor ? "rgba".indexOf(name[i]) : code >= 0x77 && code <= 0x7a ? code & 3 : -1;
    if (component < 0 || component >= count) return undefined;
    key = key << 2 | component;
  }
  return swizzles[key] ??= Array.from(name, (_, i) => key >> 2 * (name.length - 1 - i) & 3);
}

function isSwizzleView(expression: Expression): expression is ir.Swizzle {
  return expression.kind === "swizzle" && expression.type.kind === "reference";
}

function swizzle(checker: Checker, at: Span, operand: Expression, components: readonly number[]): Expression {
  if (!isSwizzleView(operand)) return ir.swizzle(at, operand, components);
  return checker.noteSwizzleView(ir.swizzle(at, operand.operand, components.map((i) => operand.selector[i])));
}

export function checkIndex(checker: Checker, node: syntax.Index): Expression {
  let operand = checkComposite(checker, node.left);
  const type = ir.valueType(operand.type);
  const index = concrete(checker, checkValue(checker, node.right));
  if (type.kind !== "array" && type.kind !== "vector" && type.kind !== "matrix") {
    checker.reporter.fail("invalid-access", node.left, `${type.name} cannot be indexed`);
  }
  if (!ir.isInteger(index.type)) {
    checker.reporter.fail("type-mismatch", index, `an index must be i32 or u32, but it is ${index.type.name}`);
  }
  if (!isConstExpression(index)) operand = concrete(checker, operand);
  const access = ir.index(node, operand, index);
  const result = index.effects & Effect.Runtime ? access : folded(checker, access);
  if (!isSwizzleView(operand)) return result;
  // An index into a swizzle of memory picks a component of the vector behind it.
  const components = ir.constant(operand, ir.vectorOf(ir.U32, type.count), operand.selector);
  return checker.noteSwizzleView(ir.index(node, operand.operand, folded(checker, ir.index(index, components, index))));
}

export function checkAddress(checker: Checker, node: syntax.Indirection): Expression {
  const operand = checkExpression(checker, node.operand);
  const { type } = operand;
  let refusal: string | undefined;
  if (type.kind !== "reference") refusal = "a value, as only a variable has one";
  else if (type.space === "handle") refusal = "a texture or a sampler";
  else if (operand.kind === "swizzle" || operand.kind === "index" && operand.operand.type.element!.kind === "vector") {
    refusal = "a part of a vector";
  }
  if (refusal !== undefined) checker.reporter.fail("invalid-access", node, `cannot take the address of ${refusal}`);
  return operand.kind === "dereference" ? operand.operand : ir.address(node, operand);
}

export function checkDereference(checker: Checker, node: syntax.Indirection): Expression {
  const operand = checkExpression(checker, node.operand);
  if (operand.type.kind !== "pointer") {
    checker.reporter.fail(
      "invalid-access",
      node,
      `'*' needs a pointer, but this is ${ir.valueType(operand.type).name}`,
    );
  }
  return dereference(node, operand);
}
