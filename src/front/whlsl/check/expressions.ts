import * as ir from "../../../ir/mod.ts";
import type { Expression } from "../../../ir/mod.ts";
import { not, number, op } from "../../../semantics/build.ts";
import { NO_CONVERSION } from "../../../semantics/conversions.ts";
import type { Span } from "../../../text/source.ts";
import { suggest } from "../../../text/wording.ts";
import { fold } from "../../c/lower/fold.ts";
import { assignment, choice, sequence, update } from "../../c/lower/operators.ts";
import { Word } from "../../c/preprocess/tokens.ts";
import { readNumber } from "../../c/syntax/numbers.ts";
import type * as syntax from "../../c/syntax/tree.ts";
import { type Place, referenceOf } from "../memory/places.ts";
import type { Indirection, Null } from "../syntax/tree.ts";
import { BOOL, FLOAT, INT, NULL, rangeOf, type Type, UINT } from "../types.ts";
import { checkIndex, checkIndirection, checkMember } from "./access.ts";
import { callByName, cast, checkCall, resolve } from "./calls.ts";
import type { WhlslChecker } from "./checker.ts";
import { codeOf, describe, expectType, literal, type Operand, rank, value } from "./operands.ts";
import { noteStore } from "./variables.ts";

export function checkExpression(checker: WhlslChecker, node: syntax.Expression): Operand {
  if (node.kind === "name") return checkName(checker, node);
  if (node.kind === "number") return checkNumber(checker, node, node, 1);
  checker.descend(node);
  try {
    return checkCompound(checker, node);
  } finally {
    checker.expressionDepth--;
  }
}

function checkCompound(checker: WhlslChecker, node: Exclude<syntax.Expression, syntax.Name>): Operand {
  switch (node.kind) {
    case "binary":
      return checkBinary(checker, node);
    case "member":
      return checkMember(checker, node);
    case "index":
      return checkIndex(checker, node);
    case "call":
      return checkCall(checker, node);
    case "assign":
      return checkAssign(checker, node);
    case "prefix":
    case "postfix":
      return checkUpdate(checker, node, checkTarget(checker, node.operand), node.operator + node.operator, []);
    case "unary":
      if (node.operator === "!") return value(BOOL, fold(not(checkTruth(checker, node.operand))));
      if (node.operator === "-" && node.operand.kind === "number") return checkNumber(checker, node, node.operand, -1);
      return callByName(checker, node, `operator${node.operator}`, [checkExpression(checker, node.operand)]);
    case "choice":
      return checkChoice(checker, node);
    case "boolean":
      return value(BOOL, ir.constant(node, ir.BOOL, Number(node.symbol === Word.True)));
    case "special": {
      const own = node as Null | Indirection;
      return own.operator === "null" ? literal(node, NULL, 0) : checkIndirection(checker, own);
    }
    default:
      return checker.reporter.fail("invalid-literal", node, "WHLSL has no strings");
  }
}

/** A condition, which is cast to `bool`. */
export function checkTruth(checker: WhlslChecker, node: syntax.Expression): Expression {
  const operand = checkExpression(checker, node);
  return codeOf(checker, operand.type === BOOL ? operand : cast(checker, node, BOOL, [operand]));
}

/** A literal or a member of an enum. */
export function checkConstant(checker: WhlslChecker, node: syntax.Expression, type: Type, what: string): number {
  const term = node.kind === "unary" && node.operator === "-" || node.kind === "member" ? node.operand : node;
  const isPlain = term.kind === (node.kind === "member" ? "name" : "number");
  const code = isPlain ? expectType(checker, node, checkExpression(checker, node), type, what) : undefined;
  if (code?.kind === "constant") return Number(code.value);
  return checker.reporter.fail("not-constant", node, `${what} must be a literal or a member of an enum`);
}

function checkName(checker: WhlslChecker, node: syntax.Name): Operand {
  const { scopes, names, reporter } = checker;
  const operand = scopes.lookUp(node.symbol)?.operand();
  if (operand?.kind === "place") return { ...operand, at: node, plain: ir.name(node, operand.root!.variable) };
  if (operand !== undefined) return operand;
  const name = names[node.symbol];
  const near = suggest(name, scopes.symbols.map((symbol) => names[symbol]));
  return reporter.fail("unknown-name", node, `there is no variable '${name}'`, near);
}

function checkNumber({ names, reporter }: WhlslChecker, at: Span, node: syntax.Literal, sign: number): Operand {
  const text = names[node.symbol];
  const read = readNumber(text);
  if (read === undefined || read.suffix !== "" && read.suffix !== (read.isFloat ? "f" : "u") || /^0\d+u?$/.test(text)) {
    return reporter.fail("invalid-literal", node, `'${text}' is not a number`);
  }
  const amount = sign * Number(read.value);
  if (read.isFloat) return literal(at, FLOAT, amount);
  const type = read.suffix === "u" ? UINT : INT;
  const [least, most] = rangeOf(type);
  if (amount >= least && amount <= most) return literal(at, type, amount + 0);
  const help = type === INT && amount > 0 && amount < 2 ** 32 ? `write '${text}u'` : undefined;
  return reporter.fail("invalid-literal", at, `${sign < 0 ? "-" : ""}${text} does not fit in ${type.name}`, { help });
}

function checkBinary(checker: WhlslChecker, node: syntax.Binary): Operand {
  const { operator } = node;
  if (operator === "&&" || operator === "||") {
    const [left, right] = [checkTruth(checker, node.left), checkTruth(checker, node.right)];
    return value(BOOL, fold(ir.binary(node, ir.BOOL, operator, left, right)));
  }
  const [left, right] = [checkExpression(checker, node.left), checkExpression(checker, node.right)];
  if (operator === ",") {
    const first = codeOf(checker, left);
    if (right.kind !== "literal") return value(right.type, sequence(node, first, codeOf(checker, right)));
    return { ...right, commit: (type) => sequence(node, first, right.commit(type)) };
  }
  const result = callByName(checker, node, `operator${operator === "!=" ? "==" : operator}`, [left, right]);
  if (operator !== "!=") return result;
  const { code } = result;
  const isPlain = code.kind === "binary" && code.operator === "==";
  return value(BOOL, isPlain ? op(code.left, "!=", code.right) : fold(not(code)));
}

function checkChoice(checker: WhlslChecker, node: syntax.Choice): Operand {
  const test = checkExpression(checker, node.condition);
  const condition = expectType(checker, node.condition, test, BOOL, "the condition of '?:'");
  const [accept, reject] = [checkExpression(checker, node.accept), checkExpression(checker, node.reject)];
  const fits = (operand: Operand, type: Type): boolean =>
    operand.type === type || rank(operand, type) !== NO_CONVERSION;
  const type = [accept.type, reject.type].find((type) => fits(accept, type) && fits(reject, type));
  if (type === undefined) {
    const message = `the arms of '?:' must have one type, but they are ${describe(accept)} and ${describe(reject)}`;
    return checker.reporter.fail("type-mismatch", node, message);
  }
  const commit = (to: Type): Expression =>
    choice(node, condition, codeOf(checker, accept, to), codeOf(checker, reject, to));
  if (accept.kind !== "literal" || reject.kind !== "literal") return value(type, commit(type));
  const [least, most] = [Math.min(accept.least, reject.least), Math.max(accept.most, reject.most)];
  return { kind: "literal", type, least, most, commit };
}

function checkTarget(checker: WhlslChecker, node: syntax.Expression): Place {
  const target = checkExpression(checker, node);
  if (target.kind !== "place") {
    const help = node.kind === "member" || node.kind === "index"
      ? "that takes a setter or an ander, and something that can itself be assigned to"
      : undefined;
    return checker.reporter.fail("not-assignable", node, "this is a value, and cannot be assigned to", { help });
  }
  if (target.space === "constant") checker.reporter.fail("not-assignable", node, "constant memory cannot be changed");
  noteStore(checker, node, target.type);
  return target;
}

function checkAssign(checker: WhlslChecker, node: syntax.Assign): Operand {
  const target = checkTarget(checker, node.left);
  const source = checkExpression(checker, node.right);
  if (node.operator !== undefined) return checkUpdate(checker, node, target, node.operator, [source]);
  const code = expectType(checker, node.right, source, target.type, "the assigned value");
  return value(target.type, assignment(node, referenceOf(target), code));
}

/** `target += rest[0]`, or `target++` with no `rest`. */
function checkUpdate(
  checker: WhlslChecker,
  node: syntax.Assign | syntax.Step,
  target: Place,
  operator: string,
  rest: readonly Operand[],
): Operand {
  const { type } = target;
  const overload = resolve(checker, node, `operator${operator}`, [target, ...rest]);
  if (overload.result !== type) {
    const message = `the assigned value must be ${type.name}, but '${operator}' gives ${overload.result.name}`;
    checker.reporter.fail("type-mismatch", node, message);
  }
  const operand = rest.length === 0
    ? number(type.scalar?.ir ?? ir.I32, 1)
    : codeOf(checker, rest[0], overload.parameters[1]);
  const combine = (old: Expression, given: Expression): Expression =>
    overload.build(rest.length === 0 ? [old] : [old, given], checker, node);
  const how = target.plain !== undefined && overload.operator || combine;
  return value(type, update(node, referenceOf(target), how, operand, node.kind === "postfix"));
}
