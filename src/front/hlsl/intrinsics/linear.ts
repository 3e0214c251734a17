import * as ir from "../../../ir/mod.ts";
import type { Expression } from "../../../ir/mod.ts";
import { apply, number, op, vector } from "../../../semantics/build.ts";
import type { BuiltinName } from "../../../semantics/builtins/table.ts";
import { partAt, partsOf } from "../../c/lower/access.ts";
import { defer, DEFERRED } from "../../c/lower/deferred.ts";
import { fold } from "../../c/lower/fold.ts";
import { inline, placed } from "../../c/lower/formulas.ts";
import { lowerBefore } from "../../c/lower/hoist.ts";
import { SCALAR_GEOMETRY } from "../../c/lower/math.ts";
import {
  commonDimensions,
  commonScalar,
  componentsOf,
  convertTo,
  fromComponents,
  withScalar,
} from "../check/conversions.ts";
import { binary } from "../check/operators.ts";
import { componentCount, dimensionsOf, typeOf } from "../types.ts";
import type { Call, Intrinsic, Intrinsics } from "./call.ts";
import { type Domain, FLOATS, NUMBERS, numeric } from "./numeric.ts";

// Vectors and matrices.

/** As vectors of one length. */
function asVectors(
  { checker }: Call,
  domain: Domain,
  args: readonly Expression[],
  length = componentCount(commonDimensions(args)),
): Expression[] {
  const type = ir.shapedLike(domain(commonScalar(args)), Math.min(length, 4));
  return args.map((argument) => convertTo(checker, argument, type));
}

function applyTo({ at }: Call, name: BuiltinName, args: readonly Expression[]): Expression {
  const forScalars = args[0].type.kind === "scalar" ? SCALAR_GEOMETRY[name as keyof typeof SCALAR_GEOMETRY] : undefined;
  return forScalars
    ? inline(at, args, forScalars as (...args: Expression[]) => Expression)
    : fold(placed(at, apply(name, ...args)));
}

function geometric(name: BuiltinName, count: number, domain = FLOATS, length?: number): Intrinsic {
  return numeric(count, (call, ...args) => applyTo(call, name, asVectors(call, domain, args, length)));
}

function multiply(call: Call, left: Expression, right: Expression): Expression {
  const { checker, at } = call;
  const [a, b] = [dimensionsOf(left.type)!, dimensionsOf(right.type)!];
  if (left.type.kind === "scalar" || right.type.kind === "scalar") return binary(checker, at, "*", left, right);
  if (a.rows === 0 && b.rows === 0) return applyTo(call, "dot", asVectors(call, NUMBERS, [left, right]));
  const scalar = NUMBERS(commonScalar([left, right]));
  const inner = Math.min(a.columns, b.rows || b.columns);
  const x = convertTo(checker, left, typeOf(scalar, a.rows, inner));
  const y = convertTo(checker, right, b.rows > 0 ? typeOf(scalar, inner, b.columns) : typeOf(scalar, 0, inner));
  const [height, width] = [a.rows || 1, b.rows > 0 ? b.columns : 1];
  const type = a.rows > 0 && b.rows > 0 ? typeOf(scalar, height, width) : typeOf(scalar, 0, height * width);
  if (x.type.kind !== "array" && y.type.kind !== "array") return product(call, type, x, y);
  return inline(at, [x, y], (x, y) => {
    const [xs, ys] = [componentsOf(x), componentsOf(y)];
    const entry = (row: number, column: number): Expression =>
      Array.from({ length: inner }, (_, k): Expression => op(xs[row * inner + k], "*", ys[k * width + column])).reduce((
        sum,
        term,
      ) => op(sum, "+", term));
    return fromComponents(
      at,
      type,
      Array.from({ length: height * width }, (_, i) => entry(Math.floor(i / width), i % width)),
    );
  });
}

/** The IR holds each matrix transposed, so the operands swap. One from a buffer is often transposed back on loading. */
function product({ at }: Call, type: ir.Type, x: Expression, y: Expression): Expression {
  const needsOrder = (x.effects | y.effects) & DEFERRED || ir.conflict(x.effects, y.effects);
  if (!needsOrder) return fold(ir.binary(at, type, "*", y, x));
  return defer(at, type, 0, [x, y], (builder) => {
    const [a, b] = [lowerBefore(builder, x, y.effects), lowerBefore(builder, y, 0)];
    const [plainA, plainB] = [a, b].map((value) =>
      value.kind === "builtin" && value.callee.name === "transpose" ? value.args[0] : undefined
    );
    if (type.kind !== "matrix") {
      return plainA || plainB ? ir.binary(at, type, "*", plainA ?? a, plainB ?? b) : ir.binary(at, type, "*", b, a);
    }
    return plainA && plainB ? apply("transpose", op(plainA, "*", plainB)) : ir.binary(at, type, "*", b, a);
  });
}

function transpose({ checker, at }: Call, matrix: Expression): Expression {
  const { scalar, rows, columns } = dimensionsOf(matrix.type)!;
  if (rows === 0) checker.reporter.fail("no-overload", matrix, "only a matrix can be transposed");
  if (matrix.type.kind === "matrix") return fold(placed(at, apply("transpose", matrix)));
  return inline(at, [matrix], (whole) => {
    const components = componentsOf(whole);
    return fromComponents(
      at,
      typeOf(scalar, columns, rows),
      components.map((_, i) => components[i % rows * columns + Math.floor(i / rows)]),
    );
  });
}

function determinant({ checker, at }: Call, given: Expression): Expression {
  const { scalar, rows, columns } = dimensionsOf(given.type)!;
  if (rows !== columns) checker.reporter.fail("no-overload", given, "only a square matrix has a determinant");
  const matrix = withScalar(given, FLOATS(scalar));
  return rows === 1 ? partAt(matrix, 0) : fold(placed(at, apply("determinant", matrix)));
}

export function linearIntrinsics(): Intrinsics {
  return {
    cross: geometric("cross", 2, FLOATS, 3),
    determinant: numeric(1, determinant),
    distance: geometric("distance", 2),
    dot: geometric("dot", 2, NUMBERS),
    dst: numeric(2, (call, ...args) =>
      inline(call.at, asVectors(call, NUMBERS, args, 4), (a, b) => {
        const [[, y, z], [, otherY, , w]] = [partsOf(a), partsOf(b)];
        return vector(number(y.type, 1), op(y, "*", otherY), z, w);
      })),
    faceforward: geometric("faceForward", 3),
    length: geometric("length", 1),
    mul: numeric(2, multiply),
    normalize: geometric("normalize", 1),
    reflect: geometric("reflect", 2),
    refract: numeric(3, (call, incident, normal, ratio) => {
      const vectors = asVectors(call, FLOATS, [incident, normal]);
      return applyTo(call, "refract", [...vectors, convertTo(call.checker, ratio, vectors[0].type.scalar!)]);
    }),
    transpose: numeric(1, transpose),
  };
}
