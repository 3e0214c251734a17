import * as ir from "../../../ir/mod.ts";
import { type Expression, type ScalarType, Trait, type Type } from "../../../ir/mod.ts";
import { convert, splat, zero } from "../../../semantics/build.ts";
import { NO_CONVERSION } from "../../../semantics/conversions.ts";
import { castValue } from "../../../semantics/extra-scalars.ts";
import type { Span } from "../../../text/source.ts";
import { partAt, partsOf, valueOf } from "../../c/lower/access.ts";
import { anyConstant, fold } from "../../c/lower/fold.ts";
import { inline } from "../../c/lower/formulas.ts";
import { leading } from "../../c/lower/textures.ts";
import { contentsOf } from "../resources/buffers.ts";
import { componentCount, type Dimensions, dimensionsOf, isArray, typeName, typeOf } from "../types.ts";
import { flatCast } from "./aggregates.ts";
import type { HlslChecker } from "./checker.ts";
import { asBase } from "./classes.ts";

/** Each converts to those after it in a mixed operation. */
// deno-fmt-ignore
const BY_RANK = [ir.BOOL, ir.ABSTRACT_INT, ir.I16, ir.U16, ir.I32, ir.U32, ir.I64, ir.U64, ir.ABSTRACT_FLOAT, ir.F16, ir.F32, ir.F64];

function isLiteral({ traits }: Type): boolean {
  return (traits & Trait.Abstract) !== 0;
}

/** Gives a literal the type that it has where nothing asks for another. */
export function commit(value: Expression): Expression {
  if (!isLiteral(value.type)) return value;
  const x = (value as ir.Constant).value as ir.Scalar;
  const integer = x >= -(2 ** 31) && x < 2 ** 31 ? ir.I32 : x > 0 && x < 2 ** 32 ? ir.U32 : ir.I64;
  return withScalar(value, value.type === ir.ABSTRACT_FLOAT ? ir.F32 : integer);
}

/** The scalar type in which these values meet. It is abstract only if all of them are. */
export function commonScalar(values: readonly Expression[]): ScalarType {
  let scalar = values[0].type.scalar!;
  for (let i = 1; i < values.length; i++) {
    const other = values[i].type.scalar!;
    if (other !== scalar && BY_RANK.indexOf(other) > BY_RANK.indexOf(scalar)) scalar = other;
  }
  return isLiteral(scalar) && !values.every(({ type }) => isLiteral(type)) ? concrete(scalar) : scalar;
}

export function concrete(scalar: ScalarType): ScalarType {
  return scalar === ir.ABSTRACT_INT ? ir.I32 : scalar === ir.ABSTRACT_FLOAT ? ir.F32 : scalar;
}

/** The dimensions in which numeric values meet: the least among those that are not scalars. */
export function commonDimensions(values: readonly Expression[]): Dimensions {
  let common = dimensionsOf(values[0].type)!;
  for (let i = 1; i < values.length; i++) {
    const other = dimensionsOf(values[i].type)!;
    if (other === common || componentCount(other) === 1) continue;
    if (common.rows > 0 && other.rows > 0 && componentCount(common) > 1) {
      common = { ...common, rows: Math.min(common.rows, other.rows), columns: Math.min(common.columns, other.columns) };
    } else if (componentCount(common) === 1 || componentCount(other) < componentCount(common)) common = other;
  }
  return common;
}

/** A conversion that changes the shape costs at least this, and one that does not costs less. */
export const RESHAPING = 1000;

function reshapingCost(from: Dimensions, to: Dimensions): number {
  const [given, wanted] = [componentCount(from), componentCount(to)];
  if (from.rows === to.rows && from.columns === to.columns) return 0;
  if (given === 1) return RESHAPING;
  const isLine = ({ rows, columns }: Dimensions): boolean => rows <= 1 || columns === 1;
  const fits = from.rows > 0 && to.rows > 0
    ? from.rows >= to.rows && from.columns >= to.columns
    : given === wanted || wanted === 1 || given > wanted && isLine(from) && isLine(to);
  return !fits ? NO_CONVERSION : given === wanted ? RESHAPING : RESHAPING * 20;
}

function scalarCost(from: ScalarType, to: ScalarType): number {
  if (from === to || concrete(from) === to) return 0;
  const isFloat = ({ family }: ScalarType): boolean => family === "float";
  if (isFloat(from) !== isFloat(to) || from === ir.BOOL || to === ir.BOOL) {
    return to === ir.F32 || to === ir.I32 ? 20 : 24;
  }
  return isLiteral(from) ? 1 + Number(to.size !== 4) : to.size < from.size ? 10 : from.family === to.family ? 2 : 5;
}

/** For the choice among overloads. */
export function conversionCost(checker: HlslChecker, from: Type, to: Type): number {
  if (from === to) return 0;
  const [source, target] = [dimensionsOf(from), dimensionsOf(to)];
  if (source !== undefined && target !== undefined) {
    return reshapingCost(source, target) + scalarCost(source.scalar, target.scalar);
  }
  if (isArray(from) && isArray(to) && from.count === to.count) {
    const cost = conversionCost(checker, from.element!, to.element!);
    return cost < RESHAPING ? cost + 1 : NO_CONVERSION;
  }
  const resource = checker.resourceKinds.get(from);
  const inner = resource?.form === "constants" ? resource.element : checker.classes.get(from)?.base?.class.type;
  return inner === undefined ? NO_CONVERSION : conversionCost(checker, inner, to) + 1;
}

/** What happens without a cast. */
export function convertTo(checker: HlslChecker, value: Expression, type: Type): Expression {
  if (value.type === type) return value;
  const cost = conversionCost(checker, value.type, type);
  if (cost === NO_CONVERSION) refuseConversion(checker, value, type);
  if (cost >= RESHAPING * 20) {
    checker.reporter.report(
      "warning",
      "truncation",
      value,
      `${typeName(value.type)} is cut down to ${typeName(type)}`,
      {
        help: "a cast or a swizzle says that this is meant",
      },
    );
  }
  return castTo(checker, value, type);
}

export function refuseConversion({ reporter }: HlslChecker, value: Expression, type: Type): never {
  return reporter.fail("type-mismatch", value, `${typeName(value.type)} cannot be converted to ${typeName(type)}`);
}

/** What a cast does. */
export function castTo(checker: HlslChecker, value: Expression, type: Type): Expression {
  if (value.type === type) return value;
  const [from, to] = [dimensionsOf(value.type), dimensionsOf(type)];
  if (from !== undefined && to !== undefined) {
    if (reshapingCost(from, to) === NO_CONVERSION) refuseConversion(checker, value, type);
    return componentCount(from) > componentCount(to)
      ? withScalar(reshape(value, to), to.scalar)
      : reshape(withScalar(value, to.scalar), to);
  }
  if (checker.resourceKinds.get(value.type)?.form === "constants") {
    return castTo(checker, valueOf(contentsOf(checker, value)), type);
  }
  const isZero = value.kind === "constant" && from !== undefined && componentCount(from) === 1 &&
    ir.isZero(value.value);
  if (isZero && type.kind !== "spirv" && type !== ir.VOID) return { ...zero(type), start: value.start, end: value.end };
  return asBase(checker, value, type) ?? flatCast(checker, value, type);
}

/** The same shape, made of another scalar. */
export function withScalar(value: Expression, scalar: ScalarType): Expression {
  const { scalar: own, rows, columns } = dimensionsOf(value.type)!;
  if (own === scalar) return value;
  const type = typeOf(scalar, rows, columns);
  if (value.kind === "constant" && value.type.kind !== "array") {
    return anyConstant(value, type, castValue(value.value, own, scalar));
  }
  if (value.type.kind !== "array" && type.kind !== "array") return convert(scalar, value);
  return byRow(value, [value], (row) => withScalar(row, scalar));
}

function reshape(value: Expression, to: Dimensions): Expression {
  const from = dimensionsOf(value.type)!;
  if (from.rows === to.rows && from.columns === to.columns) return value;
  if (from.rows === 0 && to.rows === 0) {
    return from.columns === 1 ? fold(filled(value, to.columns)) : leading(value, to.columns);
  }
  const type = typeOf(from.scalar, to.rows, to.columns);
  return inline(value, [value], (whole) => {
    if (from.rows > 1 && to.rows > 0) {
      return ir.construct(
        whole,
        type,
        partsOf(whole).slice(0, to.rows).map((row) => leading(row, to.columns)),
      );
    }
    const components = componentsOf(whole);
    return fromComponents(
      whole,
      type,
      Array.from({ length: componentCount(to) }, (_, i) => components[i] ?? components[0]),
    );
  });
}

/** Unlike `splat`, it keeps the place and the effects of a constant. */
export function filled(value: Expression, count: number): Expression {
  return value.kind === "constant" && count > 1 && value.type.kind === "scalar"
    ? fold(ir.construct(value, ir.vectorOf(value.type, count), [value]))
    : splat(value, count);
}

/** Row by row. The value is evaluated once for each. */
export function componentsOf(value: Expression): Expression[] {
  return value.type.kind === "scalar" ? [value] : partsOf(value).flatMap(componentsOf);
}

export function fromComponents(at: Span, type: Type, components: readonly Expression[]): Expression {
  if (type.kind === "scalar") return components[0];
  if (type.kind === "vector") return fold(ir.construct(at, type, components));
  const width = type.element!.count || 1;
  return fold(
    ir.construct(
      at,
      type,
      Array.from(
        { length: type.count },
        (_, i) => fromComponents(at, type.element!, components.slice(i * width, (i + 1) * width)),
      ),
    ),
  );
}

/** Applies what works on vectors to each row of some matrices of one size. */
export function byRow(at: Span, args: readonly Expression[], each: (...rows: Expression[]) => Expression): Expression {
  return inline(at, args, (...matrices) => {
    const rows = Array.from(
      { length: matrices[0].type.count },
      (_, i) => each(...matrices.map((matrix) => partAt(matrix, i))),
    );
    return ir.construct(at, typeOf(rows[0].type.scalar!, rows.length, rows[0].type.count || 1), rows);
  });
}
