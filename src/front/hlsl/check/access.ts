import * as ir from "../../../ir/mod.ts";
import type { Expression } from "../../../ir/mod.ts";
import { op } from "../../../semantics/build.ts";
import { castValue } from "../../../semantics/extra-scalars.ts";
import { abandon } from "../../../text/diagnostics.ts";
import type { Span } from "../../../text/source.ts";
import { suggest } from "../../../text/wording.ts";
import { elementOf, memberOf, partAt, swizzleOf, valueOf } from "../../c/lower/access.ts";
import { fold, foldTree } from "../../c/lower/fold.ts";
import { inline, placed } from "../../c/lower/formulas.ts";
import { load, partOf, placeOf, store, view } from "../../c/lower/places.ts";
import { readSwizzle } from "../../c/syntax/swizzles.ts";
import type * as c from "../../c/syntax/tree.ts";
import { contentsOf } from "../resources/buffers.ts";
import { indexResource } from "../resources/methods.ts";
import { pickResource } from "../resources/origins.ts";
import type { Segment } from "../syntax/tree.ts";
import { type Dimensions, dimensionsOf, typeName } from "../types.ts";
import { callOperator } from "./calls.ts";
import type { HlslChecker } from "./checker.ts";
import { asBase } from "./classes.ts";
import { commit, convertTo, filled } from "./conversions.ts";
import { checkExpression, checkValue } from "./expressions.ts";
import { refuseEntity, withArguments } from "./names.ts";
import type { Entity, Field, FieldEntity, Scope } from "./scopes.ts";

const SWIZZLE_SETS = ["xyzw", "rgba"];

export function checkMember(
  checker: HlslChecker,
  at: Span,
  operand: Expression,
  name: Segment,
  scope?: Scope,
): Expression {
  const dimensions = dimensionsOf(ir.valueType(operand.type));
  if (dimensions !== undefined) {
    const picked = dimensions.rows > 0
      ? matrixElements(at, operand, name.text, dimensions)
      : swizzle(at, commit(operand), name.text, dimensions);
    return picked ??
      checker.reporter.fail("unknown-member", at, `${typeName(operand.type)} has no member '${name.text}'`);
  }
  const [object, entity] = findMember(checker, name, operand, scope);
  if (entity.kind === "field") return fieldOf(checker, at, object, entity);
  return entity.kind === "variable" ? entity.source(at) : refuseEntity(checker, at, entity, "a value");
}

/** A constant buffer gives way to the struct in it. */
export function findMember(
  checker: HlslChecker,
  name: Segment,
  operand: Expression,
  scope: Scope | undefined,
): [Expression, Entity] {
  const object = checker.resourceKinds.get(ir.valueType(operand.type))?.form === "constants"
    ? contentsOf(checker, operand)
    : operand;
  const within = scope ?? checker.classes.get(ir.valueType(object.type))?.scope;
  const entity = within?.find(name.text, false);
  if (entity !== undefined) {
    return entity.kind === "broken" ? abandon() : [object, withArguments(checker, name, entity)];
  }
  const details = suggest(name.text, [...within?.values.keys() ?? []]);
  return checker.reporter.fail(
    "unknown-member",
    name,
    `${typeName(object.type)} has no member '${name.text}'`,
    details,
  );
}

export function fieldOf(
  checker: HlslChecker,
  at: Span,
  object: Expression,
  { field: { member, bits }, owner }: Pick<FieldEntity, "field" | "owner">,
): Expression {
  const base = owner.class && asBase(checker, object, owner.class.type) ||
    checker.reporter.fail("wrong-kind", at, "this field belongs to another struct");
  const whole = memberOf(at, base, member);
  if (bits === undefined) return whole;
  if (whole.type.kind !== "reference") return foldTree(readBits(whole, bits));
  const bitField = view(at, whole, member.type, (builder, later) => {
    const place = placeOf(builder, whole, later | ir.Effect.Writes);
    const set = (value: Expression): void => store(builder, place, writeBits(load(builder, place), bits, value));
    return { kind: "accessor", get: () => readBits(load(builder, place), bits), set };
  });
  return Object.assign(bitField, { isBitField: true });
}

type Bits = NonNullable<Field["bits"]>;

/** Shifting up and then down extends the sign of a signed field. */
export function readBits(word: Expression, { offset, count }: Bits): Expression {
  const width = word.type.size * 8;
  return op(op(word, "<<", width - offset - count), ">>", width - count);
}

export function writeBits(word: Expression, { offset, count }: Bits, value: Expression): Expression {
  const scalar = word.type.scalar!;
  const mask = (1n << BigInt(count)) - 1n << BigInt(offset);
  const constant = (bits: bigint): Expression => ir.constant(word, scalar, castValue(bits, scalar, scalar));
  return op(fold(op(word, "&", constant(~mask))), "|", fold(op(fold(op(value, "<<", offset)), "&", constant(mask))));
}

function swizzle(at: Span, operand: Expression, name: string, { columns }: Dimensions): Expression | undefined {
  const components = readSwizzle(name, columns, SWIZZLE_SETS);
  if (components === undefined) return undefined;
  if (columns === 1) return components.length === 1 ? operand : placed(at, filled(valueOf(operand), components.length));
  const repeats = components.some((component, i) => components.indexOf(component) < i);
  return swizzleOf(at, repeats ? valueOf(operand) : operand, components);
}

/** `_m01_m10`, or counting from one, `_12_21`. */
function matrixElements(
  at: Span,
  matrix: Expression,
  name: string,
  { scalar, rows, columns }: Dimensions,
): Expression | undefined {
  if (!/^(?:(?:_m\d\d){1,4}|(?:_\d\d){1,4})$/.test(name)) return undefined;
  const first = name[1] === "m" ? 0 : 1;
  const picks = name.match(/\d\d/g)!.map(([row, column]) => [Number(row) - first, Number(column) - first]);
  if (picks.some(([row, column]) => row < 0 || row >= rows || column < 0 || column >= columns)) return undefined;
  const steps = picks.map((pick) => columns === 1 ? [pick[0]] : pick);
  const type = ir.shapedLike(scalar, picks.length);
  if (steps.length === 1) return steps[0].reduce(partAt, matrix);
  if (matrix.type.kind !== "reference") {
    return inline(at, [matrix], (whole) =>
      ir.construct(
        at,
        type,
        steps.map((path) => path.reduce(partAt, whole)),
      ));
  }
  return view(at, matrix, type, (builder, later) => {
    const whole = placeOf(builder, matrix, later | ir.Effect.Writes);
    return {
      kind: "scattered",
      parts: steps.map((path) => path.reduce((place, step) => partOf(builder, place, step), whole)),
    };
  });
}

export function checkIndex(checker: HlslChecker, node: c.Index): Expression {
  const { reporter, names } = checker;
  const indexOf = ({ index }: c.Index): Expression =>
    checkValue(checker, index ?? reporter.fail("syntax", node, "expected an index between the brackets"));
  // `texture.mips[level][point]`, and the same with `sample`.
  const inner = node.operand.kind === "index" ? node.operand : undefined;
  const plane = inner?.operand.kind === "member" && /^(?:mips|sample)$/.test(names[inner.operand.symbol])
    ? inner.operand
    : undefined;
  if (plane === undefined) return elementIn(checker, node, checkExpression(checker, node.operand), indexOf(node));
  const object = checkExpression(checker, plane.operand);
  if (checker.resourceKinds.get(ir.valueType(object.type))?.form === "texture") {
    return indexResource(checker, node, object, indexOf(node), indexOf(inner!))!;
  }
  const member = checkMember(checker, plane, object, { ...plane, text: names[plane.symbol], args: undefined });
  return elementIn(checker, node, elementIn(checker, inner!, member, indexOf(inner!)), indexOf(node));
}

/** An `int` or a `uint`. */
function asIndex(checker: HlslChecker, value: Expression): Expression {
  return convertTo(checker, value, value.type.scalar?.family === "uint" ? ir.U32 : ir.I32);
}

function elementIn(checker: HlslChecker, at: Span, operand: Expression, given: Expression): Expression {
  const type = ir.valueType(operand.type);
  if (type.kind === "struct") {
    return indexResource(checker, at, operand, given) ?? callOperator(checker, at, "[]", operand, [given]) ??
      checker.reporter.fail("invalid-access", at, `${typeName(type)} cannot be indexed`);
  }
  if (type.kind === "void" || type.kind === "spirv") {
    checker.reporter.fail("invalid-access", at, `${typeName(type)} cannot be indexed`);
  }
  const index = asIndex(checker, given);
  const count = type.kind === "scalar" ? 1 : type.count;
  if (index.kind === "constant" && (Number(index.value) < 0 || count > 0 && Number(index.value) >= count)) {
    checker.reporter.fail("out-of-range", given, `index ${index.value} is out of bounds for ${typeName(type)}`);
  }
  if (type.kind === "scalar") return commit(operand);
  return (type.traits & ir.Trait.HasOpaque ? pickResource(checker, at, operand, index) : undefined) ??
    elementOf(at, operand, index);
}

export function requireAssignable({ reporter }: HlslChecker, target: Expression): Expression {
  if (target.type.kind === "reference" && target.type.access !== "read") return target;
  return reporter.fail(
    "not-assignable",
    target,
    target.type.kind === "reference"
      ? "this is read-only"
      : target.kind === "swizzle" && new Set(target.selector).size < target.selector.length
      ? "a swizzle that repeats a component cannot be changed"
      : "only a variable that is not 'const' can be changed",
  );
}
