import * as ir from "../../../ir/mod.ts";
import { convert } from "../../../semantics/build.ts";
import type { Span } from "../../../text/source.ts";
import { suggest } from "../../../text/wording.ts";
import { memberOf, partAt, swizzleOf } from "../../c/lower/access.ts";
import { fold } from "../../c/lower/fold.ts";
import { inline } from "../../c/lower/formulas.ts";
import { sequence } from "../../c/lower/operators.ts";
import { readSwizzle } from "../../c/syntax/swizzles.ts";
import type * as syntax from "../../c/syntax/tree.ts";
import * as places from "../memory/places.ts";
import type { Place } from "../memory/places.ts";
import { sliceFrom } from "../memory/spots.ts";
import type { Indirection } from "../syntax/tree.ts";
import { referenceTo, type Type, UINT, vectorOf } from "../types.ts";
import { callWith, findOwn } from "./calls.ts";
import type { WhlslChecker } from "./checker.ts";
import { checkExpression } from "./expressions.ts";
import { type Address, codeOf, describe, expectType, type Operand, value } from "./operands.ts";

const SWIZZLE_SETS = ["xyzw"];

export function checkMember(checker: WhlslChecker, node: syntax.Member): Operand {
  const { names, reporter } = checker;
  const name = names[node.symbol];
  const { operand } = node;
  const isFree = operand.kind === "name" && checker.scopes.lookUp(operand.symbol) === undefined;
  const named = isFree ? checker.types.lookUp(operand, names[operand.symbol]) : undefined;
  const refuse = (type: Type, known: Iterable<string> = []): never => {
    const details = type.kind === "pointer" ? { help: "use '->' on a pointer" } : suggest(name, [...known]);
    return reporter.fail("unknown-member", node, `${type.name} has no member '${name}'`, details);
  };
  if (named?.values !== undefined) {
    return value(named, ir.constant(node, named.ir, named.values.get(name) ?? refuse(named, named.values.keys())));
  }
  const base = checkExpression(checker, operand);
  return builtInMember(checker, node, base, name) ?? property(checker, node, base, `.${name}`, []) ??
    refuse(base.type, base.type.fields?.keys());
}

/** Whether the language itself gives a type this member, so that no source can. */
export function hasBuiltInMember({ kind, fields, count }: Type, name: string): boolean {
  if (kind === "vector") return name === "length" || readSwizzle(name, count, SWIZZLE_SETS) !== undefined;
  if (kind === "array" || kind === "slice") return name === "length";
  return kind === "enum" ? name === "value" : fields?.has(name) ?? false;
}

function builtInMember(checker: WhlslChecker, at: Span, base: Operand, name: string): Operand | undefined {
  const { type } = base;
  if (!hasBuiltInMember(type, name)) return undefined;
  if (type.kind === "enum") return value(type.element!, codeOf(checker, base));
  if (type.fields !== undefined) {
    const field = type.fields.get(name)!;
    if (base.kind === "place") return places.fieldOf(at, base, field);
    return value(field.type, memberOf(at, codeOf(checker, base), field.member));
  }
  if (name === "length") return value(UINT, lengthOf(checker, at, base));
  const components = readSwizzle(name, type.count, SWIZZLE_SETS)!;
  const result = vectorOf(type.scalar!, components.length);
  const canBeSet = base.kind === "place" && new Set(components).size === components.length;
  if (canBeSet) return places.componentsOf(at, base, result, components);
  return value(result, swizzleOf(at, codeOf(checker, base), components));
}

function lengthOf(checker: WhlslChecker, at: Span, base: Operand): ir.Expression {
  if (base.kind === "address" && places.isFixed(base.target)) return places.extentOf(base.target);
  const code = codeOf(checker, base);
  if (base.type.kind === "slice") return partAt(code, 2);
  const count = ir.constant(at, ir.U32, base.type.count);
  return code.effects & ir.Effect.Writes ? sequence(at, code, count) : count;
}

export function checkIndex(checker: WhlslChecker, node: syntax.Index): Operand {
  const { reporter } = checker;
  if (node.index === undefined) return reporter.fail("syntax", node, "expected an index between the brackets");
  const base = checkExpression(checker, node.operand);
  const index = checkExpression(checker, node.index);
  const { kind } = base.type;
  const isArray = kind === "array" || kind === "slice";
  const isBuiltIn = isArray || kind === "vector" || kind === "matrix";
  const own = isBuiltIn && index.type === UINT ? undefined : property(checker, node, base, "[]", [index]);
  if (own !== undefined) return own;
  if (!isBuiltIn) reporter.fail("invalid-access", node, `${describe(base)} cannot be indexed with ${describe(index)}`);

  // An array takes any number that is not a literal. A negative one is then out of bounds, as a large one is.
  const code = isArray && index.kind !== "literal" && index.type.isNumber && index.type !== UINT
    ? fold(convert(ir.U32, fold(convert(ir.I32, codeOf(checker, index)))))
    : expectType(checker, node.index, index, UINT, "an index");
  if (base.kind === "address" && base.target.type.kind === "array") {
    return places.elementOf(checker, node, base.target, code);
  }
  if (kind === "slice") return places.elementOfSlice(checker, node, base.type, codeOf(checker, base), code);
  if (base.kind === "place") return places.elementOf(checker, node, base, code);
  const element = places.elementOf(checker, node, places.held(checker, base.type, codeOf(checker, base)), code);
  return value(element.type, codeOf(checker, element));
}

/** Goes through the getter, the setter or the ander that the source has for a `selector`, which is `.name` or `[]`. */
function property(
  checker: WhlslChecker,
  at: Span,
  base: Operand,
  selector: string,
  rest: Operand[],
): Operand | undefined {
  const { type } = base;
  if (base.kind === "literal" && type.kind === "null" || type.kind === "pointer" || type.kind === "void") return;
  const getter = findOwn(checker, `operator${selector}`, [base, ...rest]);
  const isSlice = type.kind === "slice";
  const whole = base.kind === "place" && base.hasAddress ? base : undefined;
  const reference = isSlice ? type : addressType(type, whole?.space ?? "thread", type.kind === "array");
  const ander = findOwn(checker, `operator&${selector}`, [standIn(reference), ...rest]);
  if (getter !== undefined && ander !== undefined && getter.result !== ander.result.element) {
    const message = `the getter gives ${getter.result.name}, but the ander points at ${ander.result.element!.name}`;
    const notes = [[getter.declaration!, "the getter"], [ander.declaration!, "the ander"]] as const;
    checker.reporter.fail("type-mismatch", at, message, { notes });
  }
  if (ander !== undefined && (isSlice || whole !== undefined || getter === undefined)) {
    const target = isSlice ? undefined : whole ?? places.copied(checker, at, type, codeOf(checker, base));
    const address: Operand = target === undefined ? base : { kind: "address", type: reference, target };
    const place = dereference(checker, at, callWith(checker, at, ander, [address, ...rest]));
    return target === whole || isSlice ? place : value(place.type, codeOf(checker, place));
  }
  if (getter === undefined) return undefined;
  const setter = findOwn(checker, `operator${selector}=`, [base, ...rest, standIn(getter.result)]);
  if (setter === undefined || base.kind !== "place") return callWith(checker, at, getter, [base, ...rest]);
  if (rest.length > 0 && setter.parameters[1] !== getter.parameters[1]) {
    return callWith(checker, at, getter, [base, ...rest]);
  }
  return places.propertyOf(
    checker,
    at,
    base,
    getter,
    setter,
    rest.map((index) => codeOf(checker, index, getter.parameters[1])),
  );
}

/** An operand of a type, to look up an overload with. */
export function standIn(type: Type): Operand {
  return value(type, undefined!);
}

function addressType(type: Type, space: Place["space"], isSlice: boolean): Type {
  if (!isSlice) return referenceTo("pointer", type, space);
  return referenceTo("slice", type.kind === "array" ? type.element! : type, space);
}

/** The operand is a pointer, or a `null` that takes this `type`. */
export function dereference(checker: WhlslChecker, at: Span, pointer: Operand, type = pointer.type): Place {
  return pointer.kind === "address"
    ? pointer.target
    : places.targetOf(checker, at, type, codeOf(checker, pointer, type));
}

export function checkIndirection(checker: WhlslChecker, node: Indirection): Operand {
  const { reporter } = checker;
  const operand = checkExpression(checker, node.operand);
  const { type } = operand;
  if (node.operator === "*") {
    if (type.kind === "pointer") return dereference(checker, node, operand);
    return reporter.fail("type-mismatch", node.operand, `this must be a pointer, but it is ${describe(operand)}`);
  }
  if (node.operator === "@" && type.kind === "pointer") {
    const code = inline(
      node,
      [codeOf(checker, operand)],
      (pointer) => sliceFrom(pointer, ir.constant(node, ir.U32, 1)),
    );
    return value(referenceTo("slice", type.element!, type.space!), code);
  }
  if (operand.kind !== "place" || !operand.hasAddress) {
    const what = operand.kind === "place" ? "what only a setter can change" : "a value";
    return reporter.fail("invalid-access", node.operand, `${what} has no address`);
  }
  return {
    kind: "address",
    type: addressType(type, operand.space, node.operator === "@"),
    target: operand,
  } satisfies Address;
}
