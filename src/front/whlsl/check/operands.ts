import * as ir from "../../../ir/mod.ts";
import type { Expression } from "../../../ir/mod.ts";
import { number } from "../../../semantics/build.ts";
import { NO_CONVERSION } from "../../../semantics/conversions.ts";
import type { Span } from "../../../text/source.ts";
import { valueOf } from "../../c/lower/access.ts";
import { anyConstant } from "../../c/lower/fold.ts";
import { addressOf, expose, type Place, referenceOf, type Root } from "../memory/places.ts";
import { FLOAT, INT, isFloat, NULL, rangeOf, type Type } from "../types.ts";
import type { WhlslChecker } from "./checker.ts";

/** A checked expression. Each kind but `Value` knows more than its code would say, until it is used. */
export type Operand = Value | Literal | Place | Address | Handle;

export interface Value {
  readonly kind: "value";
  readonly type: Type;
  readonly code: Expression;
}

/** One literal, or several behind commas and `?:`, that no context has given a type yet. */
export interface Literal {
  readonly kind: "literal";
  /** The one that it prefers. */
  readonly type: Type;
  readonly least: number;
  readonly most: number;
  commit(type: Type): Expression;
}

/** A pointer or an array reference whose target is known. Going through it is just using the target. */
export interface Address {
  readonly kind: "address";
  readonly type: Type;
  readonly target: Place;
}

/** A texture or a sampler that is known to be this resource. */
export interface Handle {
  readonly kind: "handle";
  readonly type: Type;
  readonly root: Root;
}

export function value(type: Type, code: Expression): Value {
  return { kind: "value", type, code };
}

export function literal(at: Span, type: Type, amount: number): Literal {
  return {
    kind: "literal",
    type,
    least: amount,
    most: amount,
    commit(to: Type): Expression {
      if (type === NULL) return ir.constant(at, to.ir, ir.zeroValue(to.ir));
      return anyConstant(at, to.ir, isFloat(to) ? Math.fround(amount) : amount);
    },
  };
}

/** 0 for an operand's own type, and 1 for another that a literal can take. Nothing else converts. */
export function rank(operand: Operand, to: Type): number {
  const from = operand.type;
  if (operand.kind !== "literal") return from === to ? 0 : NO_CONVERSION;
  if (from === NULL) return to.isReference ? 0 : NO_CONVERSION;
  let fits = to.isNumber && (from === INT || from.ir === to.ir);
  if (fits && to.bits > 0) {
    const [least, most] = rangeOf(to);
    fits = operand.least >= least && operand.most <= most;
  }
  return fits ? Number(from !== to) : NO_CONVERSION;
}

/** The operand as a value of the IR. A literal takes the given type, which must fit. */
export function codeOf(checker: WhlslChecker, operand: Operand, type = operand.type): Expression {
  switch (operand.kind) {
    case "value":
      return operand.code;
    case "literal":
      return operand.commit(type);
    case "place":
      return valueOf(referenceOf(operand));
    case "address":
      return addressOf(checker, operand.target, operand.type);
    case "handle":
      expose(checker, operand.root);
      return number(ir.U32, operand.root.id);
  }
}

export function describe(operand: Operand): string {
  if (operand.kind !== "literal" || operand.type === NULL) return operand.type.name;
  const { type, least, most } = operand;
  if (least !== most) return `a literal from ${least} to ${most}`;
  return `the literal ${least}${type === INT ? "" : type !== FLOAT ? "u" : Number.isInteger(least) ? ".0" : ""}`;
}

/** `what` is the subject of "… must be". */
export function expectType(checker: WhlslChecker, at: Span, operand: Operand, type: Type, what: string): Expression {
  if (rank(operand, type) !== NO_CONVERSION) return codeOf(checker, operand, type);
  const isNear = type.kind === "scalar" && operand.type.kind === "scalar" && operand.kind !== "literal";
  return checker.reporter.fail("type-mismatch", at, `${what} must be ${type.name}, but it is ${describe(operand)}`, {
    help: isNear ? `WHLSL converts nothing by itself; use '${type.name}(…)'` : undefined,
  });
}
