import * as ir from "../../../ir/mod.ts";
import type { Expression, ScalarType, Type } from "../../../ir/mod.ts";
import { castValue } from "../../../semantics/extra-scalars.ts";
import type { Span } from "../../../text/source.ts";
import { valueOf } from "../../c/lower/access.ts";
import { anyConstant } from "../../c/lower/fold.ts";
import { Word } from "../../c/preprocess/tokens.ts";
import { readNumber } from "../../c/syntax/numbers.ts";
import type * as c from "../../c/syntax/tree.ts";
import { packedSize } from "../resources/raw-memory.ts";
import type * as syntax from "../syntax/tree.ts";
import { checkIndex, checkMember, fieldOf } from "./access.ts";
import { fromList } from "./aggregates.ts";
import { checkCall } from "./calls.ts";
import type { HlslChecker } from "./checker.ts";
import { asBase } from "./classes.ts";
import { castTo, commit, convertTo } from "./conversions.ts";
import { findIn, ownerOf, refuseEntity, resolvePath, segmentOf, withArguments } from "./names.ts";
import { checkAssign, checkBinary, checkChoice, checkStep, checkUnary } from "./operators.ts";
import type { Entity } from "./scopes.ts";
import { checkType, requireSized, typeIn, withSizes } from "./types.ts";

/** The result is a reference if the expression names memory, and abstract if it is made of literals alone. */
export function checkExpression(checker: HlslChecker, node: c.Expression): Expression {
  if (node.kind === "name") return checkName(checker, node);
  if (node.kind === "number") {
    const { type, value, effects } = checker.numbers[node.symbol] ??= readLiteral(
      checker,
      node,
      checker.names[node.symbol],
    );
    return ir.constant(node, type, value, effects);
  }
  checker.descend(node);
  const result = checkCompound(checker, node);
  checker.expressionDepth--;
  return result;
}

export function checkValue(checker: HlslChecker, node: c.Expression): Expression {
  return valueOf(checkExpression(checker, node));
}

/** A list in braces, or any value that converts. The type may be an array without a size. */
export function checkInitializer(checker: HlslChecker, node: c.Expression, type: Type): Expression {
  const form = node as syntax.Form;
  if (node.kind === "special" && form.form === "list") return fromList(checker, form, type);
  const value = checkValue(checker, node);
  return convertTo(
    checker,
    value,
    type.count === 0 && type.kind === "array" && value.type.kind === "array"
      ? ir.arrayOf(type.element, value.type.count)
      : type,
  );
}

/** `what` is the subject of "… must be". */
export function checkConstant(checker: HlslChecker, node: c.Expression, type: Type, what: string): ir.Constant {
  const value = convertTo(checker, checkValue(checker, node), type);
  return value.kind === "constant"
    ? value
    : checker.reporter.fail("not-constant", node, `${what} must be a constant expression`);
}

function checkCompound(checker: HlslChecker, node: Exclude<c.Expression, c.Name>): Expression {
  switch (node.kind) {
    case "member":
      return checkMember(
        checker,
        node,
        checkExpression(checker, node.operand),
        segmentOf(checker, { ...node, kind: "name" }),
      );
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
    case "special":
      return checkForm(checker, node as syntax.Form);
    default:
      return checker.reporter.fail("invalid-literal", node, "a string can only be the argument of an attribute");
  }
}

function checkForm(checker: HlslChecker, node: syntax.Form): Expression {
  switch (node.form) {
    case "path":
      return valueBehind(checker, node, resolvePath(checker, node));
    case "selection":
      return checkMember(
        checker,
        node,
        checkExpression(checker, node.operand),
        node.path.segments.at(-1)!,
        ownerOf(checker, node.path),
      );
    case "cast": {
      const type = withSizes(checker, node, checkType(checker, node.type).type, node.sizes);
      const operand = checkExpression(checker, node.operand);
      if (type === ir.VOID) return commit(valueOf(operand));
      return asBase(checker, operand, requireSized(checker, node, type)) ??
        (ir.valueType(operand.type) === type ? operand : castTo(checker, valueOf(operand), type));
    }
    case "sizeof":
      return ir.constant(
        node,
        ir.U32,
        packedSize(checker, node, typeIn(checker, node.subject) ?? checker.checkEffect(node.subject).type),
      );
    default:
      return checker.reporter.fail(
        "syntax",
        node,
        node.form === "list" ? "a list can only be an initializer" : "expected a value, found a type",
      );
  }
}

function checkName(checker: HlslChecker, node: c.Name): Expression {
  const { context } = checker;
  const local = checker.scopes.lookUp(node.symbol);
  if (local?.context === context && local.entity.kind === "variable") return local.entity.source(node);
  const name = segmentOf(checker, node);
  if (name.text === "this" && context.self !== undefined) return context.self(node);
  return valueBehind(checker, node, withArguments(checker, name, findIn(checker, undefined, name, false)));
}

function valueBehind(checker: HlslChecker, at: Span, entity: Entity): Expression {
  if (entity.kind === "variable") return entity.source(at);
  const self = entity.kind === "field" ? checker.context.self?.(at) : undefined;
  return self && entity.kind === "field"
    ? fieldOf(checker, at, self, entity)
    : refuseEntity(checker, at, entity, "a value");
}

const FLOAT_SUFFIXES: Readonly<Record<string, ScalarType>> = { "": ir.ABSTRACT_FLOAT, f: ir.F32, h: ir.F32, l: ir.F64 };

function readLiteral({ reporter, settings, extensions }: HlslChecker, at: Span, text: string): ir.Constant {
  const number = readNumber(text, true);
  const suffix = number?.suffix.toLowerCase() ?? "";
  let type: ScalarType | undefined;
  if (number?.isFloat || number?.isDecimal && suffix === "f") {
    type = suffix === "h" && settings.options.defines?.__HLSL_ENABLE_16_BIT
      ? ir.F16
      : suffix.length < 2
      ? FLOAT_SUFFIXES[suffix]
      : undefined;
  } else if (number !== undefined && number.value < 2n ** 64n && /^(?:u?l{0,2}|l{1,2}u)$/.test(suffix)) {
    const isWide = suffix.includes("l") || number.value >= 2 ** 32;
    type = suffix.includes("u") || number.value >= 2n ** 63n
      ? (isWide ? ir.U64 : ir.U32)
      : suffix === ""
      ? ir.ABSTRACT_INT
      : ir.I64;
  }
  if (type === undefined) return reporter.fail("invalid-literal", at, `'${text}' is not a number`);
  if (type === ir.F16) extensions.add("f16");
  return anyConstant(at, type, castValue(number!.value, type, type));
}
