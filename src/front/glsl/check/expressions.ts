import * as ir from "../../../ir/mod.ts";
import type { Expression, Type } from "../../../ir/mod.ts";
import type { Span } from "../../../text/source.ts";
import { refer, valueOf } from "../../c/lower/access.ts";
import { anyConstant } from "../../c/lower/fold.ts";
import { Word } from "../../c/preprocess/tokens.ts";
import { readNumber } from "../../c/syntax/numbers.ts";
import type * as syntax from "../../c/syntax/tree.ts";
import { typeName } from "../types.ts";
import { checkIndex, checkMember, checkReadable } from "./access.ts";
import { checkCall } from "./calls.ts";
import type { GlslChecker } from "./checker.ts";
import { refuseMeaning, resolve } from "./names.ts";
import { checkAssign, checkBinary, checkChoice, checkStep, checkUnary } from "./operators.ts";
import { keywordType } from "./types.ts";

/** The result is a reference if the expression names memory. */
export function checkExpression(checker: GlslChecker, node: syntax.Expression): Expression {
  const { noted } = checker;
  const before = noted.length;
  let result: Expression;
  if (node.kind === "name") result = checkName(checker, node);
  else if (node.kind === "number") result = checkNumber(checker, node);
  else {
    checker.descend(node);
    result = checkCompound(checker, node);
    checker.expressionDepth--;
  }
  // What has been folded away has no precision of its own any more.
  if (result.kind === "constant" && noted.length > before) noted.length = before;
  if (result.kind === "constant" || checker.settings.notesAll) noted.push({ at: node, node: result });
  return result;
}

export function checkValue(checker: GlslChecker, node: syntax.Expression): Expression {
  return loaded(checker, checkExpression(checker, node));
}

export function loaded(checker: GlslChecker, expression: Expression): Expression {
  if (expression.type.kind === "array" || expression.type.space === "uniform" || expression.type.space === "storage") {
    checkReadable(checker, expression);
  }
  return valueOf(expression);
}

/** `what` is the subject of "… must be". */
export function expectType({ reporter }: GlslChecker, value: Expression, type: Type, what: string): Expression {
  if (value.type === type) return value;
  const isNear = value.type.kind === type.kind && value.type.count === type.count && type.scalar &&
    type.kind !== "array";
  const help = isNear ? `GLSL ES converts nothing by itself; use '${typeName(type)}(…)'` : undefined;
  return reporter.fail("type-mismatch", value, `${what} must be ${typeName(type)}, but it is ${typeName(value.type)}`, {
    help,
  });
}

function checkCompound(checker: GlslChecker, node: Exclude<syntax.Expression, syntax.Name>): Expression {
  switch (node.kind) {
    case "member":
      return checkMember(checker, node);
    case "binary":
      return checkBinary(checker, node);
    case "call":
      return checkCall(checker, node);
    case "assign":
      return checkAssign(checker, node);
    case "index":
      return checkIndex(checker, node);
    case "unary":
      return checkUnary(checker, node);
    case "prefix":
    case "postfix":
      return checkStep(checker, node);
    case "choice":
      return checkChoice(checker, node);
    case "boolean":
      return ir.constant(node, ir.BOOL, Number(node.symbol === Word.True));
    default:
      return checker.reporter.fail("invalid-literal", node, "GLSL has no strings");
  }
}

function checkName(checker: GlslChecker, node: syntax.Name): Expression {
  if (keywordType(checker, node) !== undefined) {
    checker.reporter.fail("wrong-kind", node, `'${checker.names[node.symbol]}' is a type, not a value`);
  }
  const meaning = resolve(checker, node);
  if (meaning.kind !== "variable") return refuseMeaning(checker, node, meaning, "a value");
  const { source, stageVariable } = meaning;
  if (stageVariable !== undefined) stageVariable.firstUse ??= node;
  return typeof source === "function" ? source(node) : refer(node, source);
}

function checkNumber(checker: GlslChecker, node: syntax.Literal): Expression {
  const { type, value, effects } = checker.numbers[node.symbol] ??= readLiteral(
    checker,
    node,
    checker.names[node.symbol],
  );
  return ir.constant(node, type, value, effects);
}

function readLiteral(checker: GlslChecker, at: Span, text: string): ir.Constant {
  const { reporter, version } = checker;
  const number = readNumber(text);
  const suffix = number?.suffix.toLowerCase();
  if (number === undefined || suffix !== "" && suffix !== (number.isFloat ? "f" : "u")) {
    return reporter.fail("invalid-literal", at, `'${text}' is not a number`);
  }
  if (suffix !== "") checker.need(300, at, `the suffix '${number.suffix}'`);
  if (number.isFloat) return anyConstant(at, ir.F32, Math.fround(number.value as number));
  const fits = number.value < 2 ** 32;
  if (!fits) {
    reporter.report(version > 100 ? "error" : "warning", "invalid-literal", at, `${text} does not fit in 32 bits`);
  }
  const bits = fits ? Number(number.value) : 2 ** 31 - 1;
  return suffix === "u" ? ir.constant(at, ir.U32, bits) : ir.constant(at, ir.I32, bits | 0);
}
