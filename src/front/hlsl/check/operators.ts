import * as ir from "../../../ir/mod.ts";
import type { BinaryOperator, Expression, ScalarType } from "../../../ir/mod.ts";
import { apply, number, op } from "../../../semantics/build.ts";
import type { Span } from "../../../text/source.ts";
import { valueOf } from "../../c/lower/access.ts";
import { isDeferred } from "../../c/lower/deferred.ts";
import { evaluate } from "../../c/lower/hoist.ts";
import { customView, placeOf } from "../../c/lower/places.ts";
import { fold } from "../../c/lower/fold.ts";
import { placed } from "../../c/lower/formulas.ts";
import { assignment, choice, sequence, update } from "../../c/lower/operators.ts";
import type * as c from "../../c/syntax/tree.ts";
import { assignResource, mergeOrigins, originOf, withOrigin } from "../resources/origins.ts";
import { dimensionsOf, typeName, typeOf } from "../types.ts";
import { requireAssignable } from "./access.ts";
import { callOperator } from "./calls.ts";
import type { HlslChecker } from "./checker.ts";
import {
  byRow,
  castTo,
  commit,
  commonDimensions,
  commonScalar,
  concrete,
  convertTo,
  withScalar,
} from "./conversions.ts";
import { checkExpression, checkInitializer, checkValue } from "./expressions.ts";

function refuseOperands({ reporter }: HlslChecker, at: Span, operator: string, ...operands: Expression[]): never {
  return reporter.fail(
    "no-overload",
    at,
    `'${operator}' cannot be applied to ${operands.map(({ type }) => typeName(type)).join(" and ")}`,
  );
}

/** Converts numeric values to one shape, and applies what works on vectors to them, or to each of their rows. */
export function elementwise(
  checker: HlslChecker,
  at: Span,
  args: readonly Expression[],
  scalars: (index: number) => ScalarType,
  each: (...values: Expression[]) => Expression,
): Expression {
  const { rows, columns } = commonDimensions(args);
  const values = args.map((argument, i) => convertTo(checker, argument, typeOf(scalars(i), rows, columns)));
  return rows > 0 ? byRow(at, values, each) : each(...values);
}

function promoted(scalar: ScalarType): ScalarType {
  return scalar === ir.BOOL ? ir.I32 : scalar;
}

export function checkUnary(checker: HlslChecker, node: c.Unary): Expression {
  const { operator } = node;
  const reference = checkExpression(checker, node.operand);
  const operand = valueOf(reference);
  const own = dimensionsOf(operand.type)?.scalar;
  if (own === undefined || operator === "~" && own.family === "float") {
    return callOperator(checker, node, operator, reference, []) ?? refuseOperands(checker, node, operator, operand);
  }
  return elementwise(checker, node, [operand], () => operator === "!" ? ir.BOOL : promoted(own), (x) => {
    if (operator === "+") return x;
    // The IR does not negate an unsigned number.
    return fold(
      operator === "-" && own.family === "uint"
        ? ir.binary(node, x.type, "-", number(x.type, 0), x)
        : ir.unary(node, operator, x),
    );
  });
}

export function checkBinary(checker: HlslChecker, node: c.Binary): Expression {
  const { operator } = node;
  const left = checkExpression(checker, node.left);
  const right = checkValue(checker, node.right);
  if (operator === ",") return sequence(node, commit(valueOf(left)), commit(right));
  if (operator === "^^") refuseOperands(checker, node, operator, left, right);
  const own = ir.valueType(left.type).kind === "struct"
    ? callOperator(checker, node, operator, left, [right])
    : undefined;
  return own ?? binary(checker, node, operator, valueOf(left), right);
}

export function binary(
  checker: HlslChecker,
  at: Span,
  operator: BinaryOperator,
  left: Expression,
  right: Expression,
): Expression {
  const [a, b] = [dimensionsOf(left.type), dimensionsOf(right.type)];
  if (a === undefined || b === undefined) return refuseOperands(checker, at, operator, left, right);
  const args = [left, right];
  let scalar = a.scalar === b.scalar ? a.scalar : commonScalar(args);
  const each = (x: Expression, y: Expression): Expression => direct(at, operator, x, y);
  switch (operator) {
    case "&&":
    case "||":
      if (a.rows + a.columns + b.rows + b.columns === 2) {
        return each(withScalar(left, ir.BOOL), withScalar(right, ir.BOOL));
      }
      warnOfVectors(checker, at, operator, operator === "&&" ? "and" : "or");
      return elementwise(checker, at, args, () => ir.BOOL, (x, y) => direct(at, operator === "&&" ? "&" : "|", x, y));
    case "==":
    case "!=":
      return elementwise(checker, at, args, () => scalar, each);
    case "<<":
    case ">>": {
      if (scalar.family === "float") refuseOperands(checker, at, operator, left, right);
      const shifted = promoted(b.scalar === ir.ABSTRACT_INT ? a.scalar : commit(left).type.scalar!);
      const mask = shifted === ir.ABSTRACT_INT ? 63 : shifted.size * 8 - 1;
      return elementwise(
        checker,
        at,
        args,
        (i) => i === 0 ? shifted : ir.U32,
        (x, y) => each(x, fold(op(y, "&", mask))),
      );
    }
    case "&":
    case "|":
    case "^":
      if (scalar.family === "float") refuseOperands(checker, at, operator, left, right);
      return elementwise(checker, at, args, () => promoted(scalar), each);
  }
  scalar = promoted(scalar);
  // The IR's arithmetic takes a scalar beside a vector, and scales and adds matrices.
  const kinds = left.type.kind + right.type.kind;
  const isArithmetic = operator !== "<" && operator !== "<=" && operator !== ">" && operator !== ">=";
  const isDirect = isArithmetic && (kinds === "vectorscalar" || kinds === "scalarvector") ||
    scalar.family === "float" &&
      (operator === "*"
        ? kinds === "matrixscalar" || kinds === "scalarmatrix"
        : /[+-]/.test(operator) && left.type === right.type && left.type.kind === "matrix");
  return isDirect
    ? each(withScalar(left, scalar), withScalar(right, scalar))
    : elementwise(checker, at, args, () => scalar, each);
}

function direct(at: Span, operator: BinaryOperator, left: Expression, right: Expression): Expression {
  const isLiteral = left.type.traits & ir.Trait.Abstract;
  const type = !isLiteral ? op(left, operator, right).type : /^[<>=!]=?$/.test(operator) ? ir.BOOL : left.type;
  const node = ir.binary(at, type, operator, left, right);
  return right.kind === "constant" ? fold(node) : node;
}

function warnOfVectors({ reporter }: HlslChecker, at: Span, operator: string, instead: string): void {
  reporter.report("warning", "type-mismatch", at, `HLSL 2021 has '${operator}' for scalars only`, {
    help: `use '${instead}(…)', as is done here`,
  });
}

export function checkChoice(checker: HlslChecker, node: c.Choice): Expression {
  const condition = checkValue(checker, node.condition);
  const arms = [checkValue(checker, node.accept), checkValue(checker, node.reject)];
  const { rows = 0, columns = 1 } = dimensionsOf(condition.type) ?? {};
  const areNumeric = arms.every(({ type }) => dimensionsOf(type));
  if (areNumeric && (rows || 1) * columns > 1) {
    warnOfVectors(checker, node, "?:", "select");
    return select(checker, node, condition, arms[0], arms[1]);
  }
  const holds = convertTo(checker, condition, ir.BOOL);
  const { rows: height = 0, columns: width = 0 } = areNumeric ? commonDimensions(arms) : {};
  const scalar = areNumeric ? commonScalar(arms) : undefined;
  const type = scalar
    ? typeOf(
      holds.kind === "constant" ? scalar : commonScalar(arms.map(scalar === concrete(scalar) ? (arm) => arm : commit)),
      height,
      width,
    )
    : arms[0].type;
  const [accept, reject] = arms.map((arm) => convertTo(checker, arm, type));
  if (holds.kind === "constant") return placed(node, holds.value ? accept : reject);
  const chosen = choice(node, holds, accept, reject);
  return type.traits & ir.Trait.HasOpaque
    ? withOrigin(chosen, mergeOrigins(checker, node, originOf(checker, accept), originOf(checker, reject)))
    : chosen;
}

export function select(
  checker: HlslChecker,
  at: Span,
  condition: Expression,
  accept: Expression,
  reject: Expression,
): Expression {
  const scalar = concrete(commonScalar([accept, reject]));
  return elementwise(
    checker,
    at,
    [reject, accept, condition],
    (i) => i < 2 ? scalar : ir.BOOL,
    (...args) => fold(placed(at, apply("select", ...args))),
  );
}

/** As in C++, an assignment or a `++` before its operand gives the variable itself. */
function checkTarget(checker: HlslChecker, node: c.Expression): Expression {
  const effect = checkExpression(checker, node);
  if (node.kind !== "assign" && node.kind !== "prefix" || !isDeferred(effect)) return effect;
  let target = effect.args[0];
  while (isDeferred(target) && "isUpdated" in target) target = target.args[0];
  if (target.type.kind !== "reference" || target.effects & ir.Effect.Writes) return effect;
  const updated = customView(
    node,
    target.type,
    [target, effect],
    (builder, later) => (evaluate(builder, effect), placeOf(builder, target, later)),
  );
  return Object.assign(updated, { isUpdated: true });
}

export function checkAssign(checker: HlslChecker, node: c.Assign): Expression {
  const { operator } = node;
  const target = checkTarget(checker, node.left);
  const type = ir.valueType(target.type);
  if (operator === undefined) {
    const value = checkInitializer(checker, node.right, type);
    return type.traits & ir.Trait.HasOpaque
      ? assignResource(checker, node, target, value)
      : assignment(node, requireAssignable(checker, target), value);
  }
  return modify(checker, node, target, operator, checkValue(checker, node.right), false);
}

export function checkStep(checker: HlslChecker, node: c.Step): Expression {
  return modify(
    checker,
    node,
    checkTarget(checker, node.operand),
    node.operator,
    ir.constant(node, ir.ABSTRACT_INT, 1),
    node.kind === "postfix",
  );
}

function modify(
  checker: HlslChecker,
  at: Span,
  target: Expression,
  operator: BinaryOperator,
  given: Expression,
  givesOld: boolean,
): Expression {
  const type = requireAssignable(checker, target).type.element!;
  const old = valueOf(target);
  const draft = binary(checker, at, operator, old, given);
  convertTo(checker, draft, type);
  if (draft.kind === "binary" && draft.left === old && draft.type === type) {
    return update(at, target, operator, draft.right, givesOld);
  }
  const combine = (old: Expression, value: Expression): Expression =>
    checker.reporter.errorsOnly(() => castTo(checker, binary(checker, at, operator, old, value), type));
  return update(at, target, combine, given, givesOld);
}
