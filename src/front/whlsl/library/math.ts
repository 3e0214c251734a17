import * as ir from "../../../ir/mod.ts";
import { Effect, type Expression, type Stage } from "../../../ir/mod.ts";
import { apply, bitcast, byComponent, convert, number, op, vector } from "../../../semantics/build.ts";
import type { BuiltinName } from "../../../semantics/builtins/table.ts";
import { partAt, partsOf } from "../../c/lower/access.ts";
import { withOutputs, withStatements } from "../../c/lower/formulas.ts";
import { share } from "../../c/lower/hoist.ts";
import { byColumn, isInfinite, isNan, SCALAR_GEOMETRY } from "../../c/lower/math.ts";
import { sequence } from "../../c/lower/operators.ts";
import { store } from "../../c/lower/places.ts";
import { dereference } from "../check/access.ts";
import type { Overload } from "../check/calls.ts";
import { codeOf } from "../check/operands.ts";
import { referenceOf } from "../memory/places.ts";
import type { Atomic } from "../memory/spots.ts";
import { BOOL, FLOAT, INT, isFloat, matrixOf, type Type, UINT, vectorOf, VOID } from "../types.ts";
import {
  byRow,
  derived,
  direct,
  type Form,
  type Formula,
  isFlat,
  isFloatVector,
  isInteger,
  isNumeric,
  output,
} from "./form.ts";

const builtin = (name: BuiltinName): Formula => (...args) => apply(name, ...args);
const repeated = (t: Type, count: number): Type[] => new Array(count).fill(t);
const shaped = (scalar: Type, t: Type): Type => vectorOf(scalar, t.count);

/** Component by component. A formula that is not a builtin may use its arguments as it likes. */
function each(applies: (t: Type) => boolean, count: number, how: BuiltinName | Formula): Form[] {
  const [formula, make] = typeof how === "string" ? [builtin(how), direct] : [how, derived];
  return [(t) => applies(t) && byRow(repeated(t, count), t, formula, make)];
}

function onlyIn(stage: Stage, name: string, [form]: readonly Form[]): Form[] {
  const restricted = (overload: Overload): Overload => ({
    ...overload,
    build(args, checker, at): Expression {
      checker.noted.stageCalls.push({ at, name, stage });
      return overload.build(args, checker, at);
    },
  });
  return [(t, args) => {
    const overload = form(t, args);
    return overload && restricted(overload);
  }];
}

function classifying(count: number, formula: Formula): Form[] {
  return [(t) => isFloatVector(t) && derived(repeated(t, count), shaped(BOOL, t), formula)];
}

const negated = (code: Expression): Expression => ir.unary(code, "!", code);
const isFinite: Formula = (x) => negated(op(isNan(x), "|", isInfinite(x)));
const SMALLEST_NORMAL = 2 ** -126;

function reducing(name: "all" | "any"): Form[] {
  const reduce: Formula = (x) => {
    if (x.type.kind !== "matrix") return apply(name, convert(ir.BOOL, x));
    return apply(name, vector(...partsOf(x).map((row) => reduce(row))));
  };
  return [(t) => t.scalar !== undefined && derived([t], BOOL, reduce)];
}

/** On vectors, and on scalars as on vectors of one. */
function geometry(name: keyof typeof SCALAR_GEOMETRY, parameters: (t: Type) => Type[]): Form[] {
  const make = (t: Type): Overload =>
    t.kind === "scalar" ? derived(parameters(t), t, SCALAR_GEOMETRY[name]) : direct(parameters(t), t, builtin(name));
  return [(t) => isFloatVector(t) && make(t)];
}

/** A float is a matrix of one. */
const unchanged: Form = (t) => isFloat(t) && t.kind === "scalar" && direct([t], t, (x) => x);

const dot: Form = (t) =>
  isNumeric(t) && isFlat(t) && direct([t, t], t.scalar!, t.kind === "scalar" ? SCALAR_GEOMETRY.dot : builtin("dot"));

/** The rows of a matrix are the columns of the IR, so a product there has its factors the other way round. */
const product: Form = (t, args) => {
  if (args.length !== 2 || !isNumeric(t)) return false;
  const [a, b] = args.map((argument) => argument.kind === "literal" ? t.scalar! : argument.type);
  if (t !== (a.kind === "scalar" ? b : a) || a.scalar !== b.scalar) return false;
  if (a.kind === "scalar" || b.kind === "scalar") return direct([a, b], t, (x, y) => op(x, "*", y));
  if (a.kind === "vector" && b.kind === "vector") return dot(t, args);
  if ((a.kind === "matrix" ? a.element! : a).count !== b.count) return false;
  const result = b.kind === "vector"
    ? shaped(t.scalar!, a)
    : a.kind === "vector"
    ? b.element!
    : matrixOf(b.element!, a.count);
  return direct([a, b], result, (x, y) => op(y, "*", x));
};

/** The bits of an integer as a `uint`, without the copies of its sign that a narrow one has in the IR. */
function bitsOf(t: Type, x: Expression): Expression {
  return t.scalar!.bits === 32 ? bitcast(ir.U32, x) : op(bitcast(ir.U32, x), "&", 2 ** t.scalar!.bits - 1);
}

/** Where the highest of the bits that `pick` leaves is, counted from the top. */
function position(pick: Formula): Form[] {
  const find = (t: Type, x: Expression): Expression =>
    op(apply("countLeadingZeros", pick(bitsOf(t, x))), "-", 32 - t.scalar!.bits);
  return [(t) => isInteger(t) && derived([t], shaped(UINT, t), (x) => find(t, x))];
}

function reinterpreting(to: Type): Form[] {
  const applies = (t: Type): boolean => isFlat(t) && [INT, UINT, FLOAT].includes(t.scalar!);
  return [(t) => applies(t) && direct([t], shaped(to, t), (x) => bitcast(to.ir as ir.ScalarType, x))];
}

/** For a float `x`, it gives the result, if there is one, and then what to write through each pointer. */
function splitting(count: number, hasResult: boolean, ...formulas: Formula[]): Form[] {
  const make = (t: Type, parameters: readonly Type[]): Overload => ({
    parameters,
    result: hasResult ? t : VOID,
    readsOperands: true,
    build(_, checker, at, [x, ...pointers] = []): Expression {
      const targets = pointers.map((pointer, i) => referenceOf(dereference(checker, at, pointer, parameters[i + 1])));
      return withOutputs(at, hasResult ? t.ir : ir.VOID, [codeOf(checker, x, t), ...targets], (builder, code) => {
        const whole = builder.block.let("x", code);
        const parts = formulas.map((formula) => t.kind === "matrix" ? byColumn(formula, whole) : formula(whole));
        return hasResult ? parts : [undefined, ...parts];
      });
    },
  });
  return [(t, args) => isFloat(t) && make(t, [t, ...repeated(t, count).map((_, i) => output(t, args[i + 1]))])];
}

function interlocked(count: number, atomic: Atomic): Form[] {
  const make = (t: Type, parameters: readonly Type[]): Overload => ({
    parameters,
    result: VOID,
    readsOperands: true,
    build(_, checker, at, [pointer, ...rest] = []): Expression {
      const target = dereference(checker, at, pointer, parameters[0]);
      const old = referenceOf(dereference(checker, at, rest.pop()!, parameters.at(-1)));
      const args = [...rest.map((operand) => codeOf(checker, operand, t.element)), old];
      return withStatements(at, ir.VOID, target.effects | Effect.Reads | Effect.Writes, args, (builder, operands) => {
        const before = target.locate(Effect.Writes).change!(atomic, operands.values);
        return void store(builder, operands.places[count], share(builder, before, "old"));
      });
    },
  });
  return [
    (t, args) =>
      t.kind === "atomic" &&
      make(t, [output(t, args[0]), ...repeated(t.element!, count), output(t.element!, args[count + 1])]),
  ];
}

function barrier(name: string, ...builtins: BuiltinName[]): Form[] {
  const calls = (): Expression => builtins.map((name): Expression => apply(name)).reduce((a, b) => sequence(a, a, b));
  return onlyIn("compute", name, [() => ({ parameters: [], result: VOID, build: calls })]);
}

// deno-fmt-ignore
const SAME_NAME = [
  "acos", "asin", "atan", "ceil", "cos", "cosh", "degrees", "exp", "exp2", "floor", "log", "log2", "radians", "round",
  "saturate", "sin", "sinh", "sqrt", "tan", "tanh", "trunc",
] as const;

// deno-fmt-ignore
const DERIVATIVES = {
  ddx: "dpdx", ddx_coarse: "dpdxCoarse", ddx_fine: "dpdxFine", ddy: "dpdy", ddy_coarse: "dpdyCoarse", ddy_fine: "dpdyFine",
  fwidth: "fwidth",
} as const;

export function mathFunctions(): Record<string, readonly Form[]> {
  const derivatives = Object.entries(DERIVATIVES).map((
    [name, own],
  ) => [name, onlyIn("fragment", name, each(isFloat, 1, own))]);
  return {
    ...Object.fromEntries([...SAME_NAME.map((name) => [name, each(isFloat, 1, name)]), ...derivatives]),
    frac: each(isFloat, 1, "fract"),
    rsqrt: each(isFloat, 1, "inverseSqrt"),
    rcp: each(isFloat, 1, (x) => op(number(x.type, 1), "/", x)),
    log10: each(isFloat, 1, (x) => op(apply("log", x), "*", Math.fround(Math.LOG10E))),
    atan2: each(isFloat, 2, "atan2"),
    pow: each(isFloat, 2, "pow"),
    step: each(isFloat, 2, "step"),
    fmod: each(isFloat, 2, (x, y) => op(x, "%", y)),
    ldexp: each(isFloat, 2, (x, exponent) => op(x, "*", apply("exp2", exponent))),
    smoothstep: each(isFloat, 3, "smoothstep"),
    lerp: each(isFloat, 3, "mix"),
    fma: each(isFloat, 3, "fma"),
    mad: each(isFloat, 3, "fma"),
    abs: each(isNumeric, 1, "abs"),
    sign: each(isNumeric, 1, (x) => x.type.scalar === ir.U32 ? apply("min", x, 1) : apply("sign", x)),
    min: each(isNumeric, 2, "min"),
    max: each(isNumeric, 2, "max"),
    clamp: each(isNumeric, 3, "clamp"),
    sincos: splitting(2, false, builtin("sin"), builtin("cos")),
    modf: splitting(1, true, (x) => op(x, "-", apply("trunc", x)), builtin("trunc")),

    isnan: classifying(1, isNan),
    isinf: classifying(1, isInfinite),
    isfinite: classifying(1, isFinite),
    isnormal: classifying(1, (x) => op(isFinite(x), "&", op(apply("abs", x), ">=", SMALLEST_NORMAL))),
    isordered: classifying(2, (x, y) => negated(op(isNan(x), "|", isNan(y)))),
    isunordered: classifying(2, (x, y) => op(isNan(x), "|", isNan(y))),
    all: reducing("all"),
    any: reducing("any"),

    dot: [dot],
    mul: [product],
    length: [(t) => isFloatVector(t) && direct([t], t.scalar!, builtin("length"))],
    distance: [(t) => isFloatVector(t) && direct([t, t], t.scalar!, builtin("distance"))],
    cross: [(t) => isFloatVector(t) && t.count === 3 && direct([t, t], t, builtin("cross"))],
    normalize: geometry("normalize", (t) => [t]),
    reflect: geometry("reflect", (t) => [t, t]),
    refract: geometry("refract", (t) => [t, t, t.scalar!]),
    faceforward: geometry("faceForward", (t) => [t, t, t]),
    determinant: [
      unchanged,
      (t) => t.kind === "matrix" && t.count === t.element!.count && direct([t], t.scalar!, builtin("determinant")),
    ],
    transpose: [
      unchanged,
      (t) => t.kind === "matrix" && direct([t], matrixOf(shaped(t.scalar!, t), t.element!.count), builtin("transpose")),
    ],
    dst: [(t) =>
      isNumeric(t) && t.kind === "vector" && t.count === 4 &&
      derived([t, t], t, (a, b) =>
        vector(number(a.type.scalar!, 1), op(partAt(a, 1), "*", partAt(b, 1)), partAt(a, 2), partAt(b, 3)))],
    lit: [(t) => isFloat(t) && t.kind === "scalar" && derived([t, t, t], vectorOf(t, 4), lighting)],

    count_bits: [(t) => isInteger(t) && direct([t], shaped(UINT, t), (x) => apply("countOneBits", bitsOf(t, x)))],
    reversebits: [
      (t) => t.scalar?.ir === ir.U32 && direct([t], t, (x) => op(apply("reverseBits", x), ">>", 32 - t.scalar!.bits)),
    ],
    firstbithigh: position((x) => x),
    firstbitlow: position((x) => op(x, "&", op(number(x.type, 0), "-", x))),
    asint: reinterpreting(INT),
    asuint: reinterpreting(UINT),
    asfloat: [...reinterpreting(FLOAT), (t) => t.kind === "matrix" && t.scalar === FLOAT && direct([t], t, (x) => x)],
    f16tof32: [
      (t) =>
        t.scalar === UINT &&
        derived([t], shaped(FLOAT, t), (x) => byComponent(x, (bits) => partAt(apply("unpack2x16float", bits), 0))),
    ],
    f32tof16: [(t) =>
      t.scalar === FLOAT && isFlat(t) &&
      derived([t], shaped(UINT, t), (x) =>
        byComponent(x, (own) =>
          apply("pack2x16float", vector(own, number(ir.F32, 0)))))],

    InterlockedAdd: interlocked(1, { builtin: "atomicAdd", combine: (a, b) => op(a, "+", b) }),
    InterlockedAnd: interlocked(1, { builtin: "atomicAnd", combine: (a, b) => op(a, "&", b) }),
    InterlockedOr: interlocked(1, { builtin: "atomicOr", combine: (a, b) => op(a, "|", b) }),
    InterlockedXor: interlocked(1, { builtin: "atomicXor", combine: (a, b) => op(a, "^", b) }),
    InterlockedMin: interlocked(1, { builtin: "atomicMin", combine: builtin("min") }),
    InterlockedMax: interlocked(1, { builtin: "atomicMax", combine: builtin("max") }),
    InterlockedExchange: interlocked(1, { builtin: "atomicExchange", combine: (_, b) => b }),
    InterlockedCompareExchange: interlocked(2, {
      builtin: "atomicCompareExchangeWeak",
      combine: (old, expected, value) => apply("select", old, value, op(old, "==", expected)),
    }),
    GroupMemoryBarrierWithGroupSync: barrier("GroupMemoryBarrierWithGroupSync", "workgroupBarrier"),
    DeviceMemoryBarrierWithGroupSync: barrier("DeviceMemoryBarrierWithGroupSync", "storageBarrier"),
    AllMemoryBarrierWithGroupSync: barrier("AllMemoryBarrierWithGroupSync", "workgroupBarrier", "storageBarrier"),
  };
}

function lighting(normalLight: Expression, normalHalf: Expression, exponent: Expression): Expression {
  const isDark = op(op(normalLight, "<", 0), "||", op(normalHalf, "<", 0));
  const specular = apply("select", op(normalHalf, "*", exponent), 0, isDark);
  return vector(number(ir.F32, 1), apply("max", normalLight, 0), specular, number(ir.F32, 1));
}
