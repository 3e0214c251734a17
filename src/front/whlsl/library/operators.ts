import * as ir from "../../../ir/mod.ts";
import type { BinaryOperator, Expression } from "../../../ir/mod.ts";
import { convert, op, zero } from "../../../semantics/build.ts";
import { equality } from "../../c/lower/equality.ts";
import { fold } from "../../c/lower/fold.ts";
import type { Overload } from "../check/calls.ts";
import type { Operand } from "../check/operands.ts";
import { BOOL, isFloat, type Type, UINT, vectorOf, VOID } from "../types.ts";
import { byRow, direct, type Form, isInteger, isNumeric, isSigned } from "./form.ts";

function binary(operator: BinaryOperator, parameters: readonly Type[], result: Type): Overload {
  const overload = byRow(parameters, result, (a, b) => op(a, operator, b));
  const isNative = result.kind !== "matrix" && (isFloat(result) || result.scalar!.bits === 32);
  return isNative ? { ...overload, operator } : overload;
}

const arithmetic = (operator: BinaryOperator): Form => (t) => isNumeric(t) && binary(operator, [t, t], t);

/** Only these mix a scalar with a vector or a matrix. On two matrices they work component by component. */
function scaling(operator: "*" | "/"): Form[] {
  const isComposite = (t: Type): boolean => isNumeric(t) && t.kind !== "scalar";
  return [
    arithmetic(operator),
    (t) => isComposite(t) && binary(operator, [t, t.scalar!], t),
    (t) => isComposite(t) && binary(operator, [t.scalar!, t], t),
  ];
}

function bitwise(operator: "&" | "|" | "^"): Form[] {
  return [
    (t) => t.bits > 0 && binary(operator, [t, t], t),
    (t) => t === BOOL && direct([t, t], t, (a, b) => op(a, operator === "^" ? "!=" : operator, b)),
  ];
}

/** The count is taken modulo 32, which the IR does only to one that is not constant. */
function shift(operator: "<<" | ">>"): Form[] {
  const wrapped = (count: Expression): Expression => count.kind === "constant" ? fold(op(count, "&", 31)) : count;
  return [(t) => t.bits > 0 && direct([t, UINT], t, (a, b) => op(a, operator, wrapped(b)))];
}

function step(operator: "+" | "-"): Form[] {
  const stepped = (t: Type): Overload => direct([t], t, (a) => op(a, operator, 1));
  return [(t) => t.isNumber && { ...stepped(t), operator: binary(operator, [t, t], t).operator }];
}

const ordering = (
  operator: BinaryOperator,
): Form[] => [(t) => t.isNumber && direct([t, t], BOOL, (a, b) => op(a, operator, b))];

const equals: Form = (t) =>
  (t.scalar !== undefined || t.kind === "enum" || t.isReference) &&
  { parameters: [t, t], result: BOOL, build: ([a, b], checker, at) => equality(checker, at, "==", a, b) };

export const OPERATORS: Readonly<Record<string, readonly Form[]>> = {
  "operator+": [arithmetic("+")],
  "operator-": [arithmetic("-"), (t) => isSigned(t) && byRow([t], t, (a) => ir.unary(a, "-", a))],
  "operator*": scaling("*"),
  "operator/": scaling("/"),
  "operator%": [(t) => isInteger(t) && binary("%", [t, t], t)],
  "operator&": bitwise("&"),
  "operator|": bitwise("|"),
  "operator^": bitwise("^"),
  "operator~": [(t) => (t.bits > 0 || t === BOOL) && direct([t], t, (a) => ir.unary(a, t === BOOL ? "!" : "~", a))],
  "operator<<": shift("<<"),
  "operator>>": shift(">>"),
  "operator++": step("+"),
  "operator--": step("-"),
  "operator==": [equals],
  "operator<": ordering("<"),
  "operator<=": ordering("<="),
  "operator>": ordering(">"),
  "operator>=": ordering(">="),
};

/** The constructors and conversions of a type that these arguments could mean. */
export function libraryCasts(type: Type, args: readonly Operand[]): Overload[] {
  if (type === VOID) return [];
  if (args.length === 0) return [{ parameters: [], result: type, build: () => zero(type.ir) }];
  const overloads: Overload[] = [];
  const whole = (parameters: readonly Type[]): Overload => ({
    parameters,
    result: type,
    build: (parts, _, at) => fold(ir.construct(at, type.ir, parts)),
  });
  if (type.kind === "matrix") overloads.push(whole(new Array(type.count).fill(type.element)));
  if (type.kind === "vector") {
    const parts = args.map((argument) =>
      vectorOf(type.scalar!, argument.type.kind === "vector" ? argument.type.count : 1)
    );
    const fits = args.length > 1 && parts.reduce((sum, { count }) => sum + Math.max(count, 1), 0) === type.count;
    overloads.push(whole(fits ? parts : new Array(type.count).fill(type.scalar)));
  }
  const from = args[0].type;
  const same = (source: Type): Overload => ({ parameters: [source], result: type, build: ([code]) => code });
  if (type.kind === "enum") overloads.push(same(type.element!));
  if ((from.kind === "enum" || from.kind === "atomic") && from.element === type) overloads.push(same(from));
  if (type.kind === "scalar" && from.kind === "scalar" && from !== type) {
    overloads.push(direct([from], type, (code) => converted(type, code)));
  }
  return [...overloads, same(type)];
}

/** A float gets to a narrow integer by way of `int`, so that it wraps as an integer would. */
function converted(type: Type, code: Expression): Expression {
  const isNarrowing = code.type === ir.F32 && type.bits > 0 && type.bits < 32;
  return convert(type.ir as ir.ScalarType, isNarrowing ? fold(convert(ir.I32, code)) : code);
}
