import * as ir from "../../../ir/mod.ts";
import type { BinaryOperator, Expression, Type } from "../../../ir/mod.ts";
import { bitcast, number, op, splat } from "../../../semantics/build.ts";
import { BINARY_OPERATORS } from "../../../semantics/builtins/operators.ts";
import { inherit, ofAssignment, ofOneSide, ofOperation } from "../../../semantics/precision.ts";
import type { Span } from "../../../text/source.ts";
import { equality } from "../../c/lower/equality.ts";
import { fold } from "../../c/lower/fold.ts";
import { inline, placed } from "../../c/lower/formulas.ts";
import { byColumn } from "../../c/lower/math.ts";
import { assignment, choice, sequence, update } from "../../c/lower/operators.ts";
import type * as syntax from "../../c/syntax/tree.ts";
import { hasArray, isBasic, isOpaque, typeName } from "../types.ts";
import { checkAssignable } from "./access.ts";
import type { GlslChecker } from "./checker.ts";
import { checkExpression, checkValue, expectType, loaded } from "./expressions.ts";

function isNumeric(type: Type): boolean {
  return isBasic(type) && type.scalar !== ir.BOOL;
}

function isIntegral(type: Type): boolean {
  return isBasic(type) && ir.isInteger(type.scalar!);
}

function refuseOperands({ reporter }: GlslChecker, at: Span, operator: string, ...operands: Expression[]): never {
  const [a, b] = operands.map(({ type }) => ir.valueType(type));
  const mixes = b !== undefined && isNumeric(a) && isNumeric(b) && a.scalar !== b.scalar;
  const help = mixes
    ? "GLSL ES converts nothing by itself; write '1.0' for '1', or use 'float(…)' or the like"
    : undefined;
  const types = operands.map(({ type }) => typeName(type)).join(" and ");
  return reporter.fail("no-overload", at, `'${operator}' cannot be applied to ${types}`, { help });
}

export function checkUnary(checker: GlslChecker, node: syntax.Unary): Expression {
  const { operator } = node;
  const operand = checkValue(checker, node.operand);
  const { type } = operand;
  if (operator === "~") checker.need(300, node, "'~'");
  if (operator === "!" ? type !== ir.BOOL : operator === "~" ? !isIntegral(type) : !isNumeric(type)) {
    refuseOperands(checker, node, operator, operand);
  }
  if (operator === "+") return operand;
  // The IR negates neither a matrix nor an unsigned number.
  const result = operator === "-" && type.kind === "matrix"
    ? ir.binary(node, type, "*", operand, number(ir.F32, -1))
    : operator === "-" && type.scalar === ir.U32
    ? ir.binary(node, type, "-", number(type, 0), operand)
    : ir.unary(node, operator, operand);
  return inherit(fold(result), operand.precision);
}

export function checkBinary(checker: GlslChecker, node: syntax.Binary): Expression {
  const { operator } = node;
  const left = checkValue(checker, node.left);
  const right = checkValue(checker, node.right);
  if (operator === ",") return checkComma(checker, node, left, right);
  const result = binary(checker, node, operator, left, right) ?? refuseOperands(checker, node, operator, left, right);
  if (operator === "<<" || operator === ">>") return ofOneSide(result, left, right, checker);
  return ofOperation(result, [left, right], checker);
}

/** It is undefined if the types do not fit. */
function binary(
  checker: GlslChecker,
  at: Span,
  operator: BinaryOperator | "^^",
  a: Expression,
  b: Expression,
): Expression | undefined {
  switch (operator) {
    case "+":
    case "-":
    case "*":
    case "/":
      return arithmetic(at, operator, a, b);
    case "==":
    case "!=":
      if (a.type !== b.type || a.type === ir.VOID || isOpaque(a.type)) return undefined;
      if (hasArray(a.type)) checker.need(300, at, "comparing arrays");
      return equality(checker, at, operator, a, b);
    case "&&":
    case "||":
    case "^^":
      return a.type === ir.BOOL ? direct(at, operator === "^^" ? "!=" : operator, a, b) : undefined;
    case "<":
    case "<=":
    case ">":
    case ">=":
      return a.type.kind === "scalar" ? direct(at, operator, a, b) : undefined;
  }
  checker.need(300, at, `'${operator}'`);
  if (!isIntegral(a.type) || !isIntegral(b.type)) return undefined;
  if (operator === "<<" || operator === ">>") {
    return direct(at, operator, a, splat(fold(bitcast(ir.U32, b)), a.type.count));
  }
  return operator === "%"
    ? direct(at, operator, a, b)
    : direct(at, operator, splat(a, b.type.count), splat(b, a.type.count));
}

/** As the IR has it. */
function direct(at: Span, operator: BinaryOperator, left: Expression, right: Expression): Expression | undefined {
  const overload = BINARY_OPERATORS[operator].overloads.resolvePair(left, right, false);
  if (overload === undefined) return undefined;
  const node = ir.binary(at, overload.result, operator, left, right);
  return right.kind === "constant" ? fold(node) : node;
}

function arithmetic(at: Span, operator: BinaryOperator, left: Expression, right: Expression): Expression | undefined {
  const [a, b] = [left.type, right.type];
  const result = direct(at, operator, left, right);
  if (result !== undefined || a.kind !== "matrix" && b.kind !== "matrix") return result;
  if (operator === "*" || a !== b && a !== ir.F32 && b !== ir.F32) return undefined;
  return inline(at, [left, right], (...operands) => byColumn((x, y) => op(x, operator, y), ...operands));
}

/** WebGL allows neither `?:` nor a comma on these. */
function refuseInWebGl({ reporter, version }: GlslChecker, at: Span, operator: string, { type }: Expression): void {
  if (version < 310 && (type === ir.VOID || hasArray(type))) {
    reporter.fail("version", at, `WebGL does not allow '${operator}' on ${typeName(type)}`);
  }
}

function checkComma(checker: GlslChecker, node: syntax.Binary, left: Expression, right: Expression): Expression {
  if (checker.version === 300) { for (const side of [left, right]) refuseInWebGl(checker, node, ",", side); }
  if (isOpaque(right.type)) refuseOperands(checker, node, ",", left, right);
  const isConstant = checker.version === 100 && left.kind === "constant" && right.kind === "constant";
  return ofOneSide(isConstant ? placed(node, right) : sequence(node, left, right), right, left, checker);
}

export function checkChoice(checker: GlslChecker, node: syntax.Choice): Expression {
  const condition = checker.checkCondition(node.condition);
  const accept = checkValue(checker, node.accept);
  const reject = checkValue(checker, node.reject);
  if (accept.type !== reject.type || isOpaque(accept.type)) refuseOperands(checker, node, "?:", accept, reject);
  refuseInWebGl(checker, node, "?:", accept);
  return ofOperation(choice(node, condition, accept, reject), [accept, reject], checker);
}

function checkTarget(checker: GlslChecker, node: syntax.Expression): Expression {
  const target = checkExpression(checker, node);
  checkAssignable(checker, node, target);
  return target;
}

export function checkAssign(checker: GlslChecker, node: syntax.Assign): Expression {
  const { operator } = node;
  const target = checkTarget(checker, node.left);
  const value = checkValue(checker, node.right);
  const type = target.type.element!;
  if (operator === undefined) {
    if (hasArray(type)) checker.need(300, node, "assigning an array");
    return ofAssignment(
      assignment(node, target, expectType(checker, value, type, "the value assigned")),
      target,
      value,
    );
  }
  const result = binary(checker, node, operator, loaded(checker, target), value);
  if (result?.type !== type) return refuseOperands(checker, node, `${operator}=`, target, value);
  const combine = (old: Expression, value: Expression): Expression => binary(checker, node, operator, old, value)!;
  const isDirect = result.kind === "binary" && result.right === value;
  return ofAssignment(update(node, target, isDirect ? operator : combine, value), target, value);
}

export function checkStep(checker: GlslChecker, node: syntax.Step): Expression {
  const { operator } = node;
  const target = checkTarget(checker, node.operand);
  const { type } = loaded(checker, target);
  if (!isNumeric(type)) refuseOperands(checker, node, operator + operator, target);
  const one = number(type.scalar!, 1);
  const combine = (old: Expression, value: Expression): Expression => arithmetic(node, operator, old, value)!;
  return ofAssignment(
    update(node, target, type.kind === "matrix" ? combine : operator, one, node.kind === "postfix"),
    target,
    one,
  );
}
