import * as ir from "../../../ir/mod.ts";
import { BOOL, type Expression, F32, I32 } from "../../../ir/mod.ts";
import { apply, bitcast, convert, number, op, vector, when } from "../../../semantics/build.ts";
import type { BuiltinName } from "../../../semantics/builtins/table.ts";
import { partAt, partsOf, swizzleOf } from "../../c/lower/access.ts";
import { fold, foldTree } from "../../c/lower/fold.ts";
import { inline, placed, withStatements } from "../../c/lower/formulas.ts";
import { isInfinite, isNan } from "../../c/lower/math.ts";
import { byRow, commonScalar, componentsOf, convertTo, withScalar } from "../check/conversions.ts";
import { select } from "../check/operators.ts";
import { dimensionsOf } from "../types.ts";
import { type Call, expectCount, type Intrinsic, type Intrinsics, withResults } from "./call.ts";
import { FLOATS, formula, NUMBERS, numeric, numericArguments, only, same, unified, WIDE_FLOATS } from "./numeric.ts";

const one = (like: Expression): Expression => number(like.type, 1);

/** Applies `each` to a scalar or a vector, or to each row of a matrix. */
function mapped(value: Expression, each: (row: Expression) => Expression): Expression {
  return dimensionsOf(value.type)!.rows > 0 ? byRow(value, [value], each) : each(value);
}

/** `write` gives the result for a value, if there is one, and then each output. */
function splitting(hasResult: boolean, ...parts: ((x: Expression) => Expression)[]): Intrinsic {
  const build = (call: Call): Expression => {
    expectCount(call, parts.length + Number(!hasResult));
    const [given] = numericArguments(call, 1);
    const x = withScalar(given, FLOATS(given.type.scalar!));
    return withResults(call, hasResult ? x.type : ir.VOID, [x], 1, (builder, value) => {
      const kept = builder.block.let("value", value);
      return [...hasResult ? [] : [undefined], ...parts.map((part) => mapped(kept, part))];
    });
  };
  return { writes: true, build };
}

/** A reduction over all the components, those of a matrix too. */
function vote(name: "all" | "any"): Intrinsic {
  return numeric(1, (call, x) => {
    const flags = withScalar(x, BOOL);
    const overRows = (whole: Expression): Expression =>
      partsOf(whole).map((row): Expression => apply(name, row)).reduce((a, b) => op(a, name === "all" ? "&" : "|", b));
    return flags.type === BOOL
      ? flags
      : flags.type.kind === "vector"
      ? fold(placed(call.at, apply(name, flags)))
      : inline(call.at, [flags], overRows);
  });
}

function derivative(name: BuiltinName): Intrinsic {
  const slope = (x: Expression): Expression => convert(x.type.scalar!, apply(name, convert(F32, x)));
  return numeric(
    1,
    (call, x) => (call.checker.needStage(call.at, `'${call.name}'`, "fragment"), unified(call, FLOATS, [x], slope)),
  );
}

function exponentBits(x: Expression): Expression {
  return op(bitcast(ir.U32, convert(F32, x)), "&", 0x7f80_0000);
}

const lit = (light: Expression, half: Expression, power: Expression): Expression => {
  const isLit = op(op(light, ">=", 0), "&", op(half, ">=", 0));
  const specular = apply("select", number(light.type, 0), apply("pow", apply("max", half, 0), power), isLit);
  return vector(one(light), apply("max", light, 0), specular, one(light));
};

const clip: Intrinsic = numeric(1, ({ checker, at }, x) => {
  checker.needStage(at, "'clip'", "fragment");
  return withStatements(
    at,
    ir.VOID,
    ir.Effect.Writes,
    [withScalar(x, FLOATS(x.type.scalar!))],
    (builder, { values: [value] }) => {
      const below = value.type.kind === "vector"
        ? [apply("any", op(value, "<", 0))]
        : componentsOf(value).map((each) => op(each, "<", 0));
      const condition = foldTree(below.reduce((a: Expression, b) => op(a, "||", b)));
      return void builder.emit(when(condition, [{ kind: "discard", start: at.start, end: at.end }]));
    },
  );
});

export function mathIntrinsics(): Intrinsics {
  const floats = [
    "acos",
    "asin",
    "atan",
    "ceil",
    "cos",
    "cosh",
    "degrees",
    "exp",
    "exp2",
    "floor",
    "log",
    "log2",
    "radians",
    "round",
    "sin",
    "sinh",
    "sqrt",
    "tan",
    "tanh",
    "trunc",
  ] as const;
  return {
    ...Object.fromEntries(floats.map((name) => [name, same(name, FLOATS)])),
    abs: same("abs", NUMBERS),
    all: vote("all"),
    any: vote("any"),
    and: formula(only(BOOL), (a, b) => op(a, "&", b)),
    or: formula(only(BOOL), (a, b) => op(a, "|", b)),
    select: numeric(
      3,
      ({ checker, at }, ...[condition, accept, reject]) => select(checker, at, condition, accept, reject),
    ),
    atan2: same("atan2", FLOATS, 2),
    clamp: same("clamp", NUMBERS, 3),
    clip,
    fma: same("fma", WIDE_FLOATS, 3),
    fmod: formula(FLOATS, (x, y) => op(x, "%", y)),
    frac: same("fract", FLOATS),
    frexp: splitting(true, (x) => partAt(apply("frexp", x), 0), (x) => partAt(apply("frexp", x), 1)),
    isfinite: formula(FLOATS, (x) => op(exponentBits(x), "!=", 0x7f80_0000)),
    isinf: formula(FLOATS, isInfinite),
    isnan: formula(FLOATS, isNan),
    isnormal: formula(
      FLOATS,
      (x) =>
        op(
          op(exponentBits(x), "!=", 0x7f80_0000),
          "&",
          op(apply("abs", x), ">=", x.type.scalar === F32 ? 2 ** -126 : 2 ** -14),
        ),
    ),
    ldexp: formula(FLOATS, (x, exponent) => op(x, "*", apply("exp2", exponent))),
    lerp: same("mix", FLOATS, 3),
    lit: numeric(
      3,
      ({ checker, at }, ...args) => inline(at, args.map((x) => convertTo(checker, x, FLOATS(commonScalar(args)))), lit),
    ),
    log10: formula(FLOATS, (x) => op(apply("log2", x), "*", Math.fround(Math.log10(2)))),
    mad: formula(NUMBERS, (a, b, c) => op(op(a, "*", b), "+", c)),
    max: same("max", NUMBERS, 2),
    min: same("min", NUMBERS, 2),
    modf: splitting(true, (x) => partAt(apply("modf", x), 0), (x) => apply("trunc", x)),
    pow: same("pow", FLOATS, 2),
    rcp: formula(WIDE_FLOATS, (x) => op(one(x), "/", x)),
    rsqrt: same("inverseSqrt", FLOATS),
    saturate: same("saturate", WIDE_FLOATS),
    sign: formula(NUMBERS, (x) => convert(I32, x.type.scalar!.family === "uint" ? op(x, "!=", 0) : apply("sign", x))),
    sincos: splitting(false, (x) => apply("sin", x), (x) => apply("cos", x)),
    smoothstep: same("smoothstep", FLOATS, 3),
    step: same("step", FLOATS, 2),
    D3DCOLORtoUBYTE4: numeric(1, ({ checker, at }, color) => {
      const scaled = fold(
        op(swizzleOf(at, convertTo(checker, color, ir.vectorOf(F32, 4)), [2, 1, 0, 3]), "*", Math.fround(255.001953)),
      );
      return withScalar(scaled, I32);
    }),

    ddx: derivative("dpdx"),
    ddx_coarse: derivative("dpdxCoarse"),
    ddx_fine: derivative("dpdxFine"),
    ddy: derivative("dpdy"),
    ddy_coarse: derivative("dpdyCoarse"),
    ddy_fine: derivative("dpdyFine"),
    fwidth: derivative("fwidth"),
  };
}
