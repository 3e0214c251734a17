import * as ir from "../../../ir/mod.ts";
import type { Expression, Type, Value } from "../../../ir/mod.ts";
import { apply, helperFunction, not, number, typeTag, when } from "../../../semantics/build.ts";
import type { Span } from "../../../text/source.ts";
import { elementOf, partAt } from "./access.ts";
import type { Builder } from "./builder.ts";
import { forEachIndex } from "./places.ts";

/** Whether two values of any one type are equal in all their parts, or for `!=` differ in any. */
export function equality(builder: Builder, at: Span, operator: "==" | "!=", a: Expression, b: Expression): Expression {
  const { type } = a;
  if (a.kind === "constant" && b.kind === "constant") {
    return ir.constant(at, ir.BOOL, Number(areEqual(type, a.value, b.value) === (operator === "==")));
  }
  if (type.kind === "scalar") return ir.binary(at, ir.BOOL, operator, a, b);
  if (type.kind === "vector") {
    return apply(operator === "==" ? "all" : "any", ir.binary(at, ir.vectorOf(ir.BOOL, type.count), operator, a, b));
  }
  const equal = ir.call(at, builder.helper(type, "equal", () => comparer(builder, type)), [a, b]);
  return operator === "==" ? equal : not(equal);
}

function areEqual(type: Type, a: Value, b: Value): boolean {
  if (a === b || typeof a !== "object") return a === b;
  for (let i = 0; i < ir.partCount(type); i++) {
    if (!areEqual(ir.partType(type, i), ir.partOf(a, type, i), ir.partOf(b, type, i))) return false;
  }
  return true;
}

function comparer(builder: Builder, type: Type): ir.FunctionDeclaration {
  return helperFunction(builder, `equal_${typeTag(type)}`, { a: type, b: type }, (block, a, b) => {
    const compare = (left: Expression, right: Expression): void => {
      const differs = equality(builder, left, "!=", left, right);
      builder.emit(when(differs, [{ kind: "return", value: number(ir.BOOL, 0) }]));
    };
    const statements = builder.gather(() => {
      if (type.kind === "array") {
        forEachIndex(builder, type.count, (i) => compare(elementOf(a, a, i), elementOf(b, b, i)));
      } else for (let i = 0; i < ir.partCount(type); i++) compare(partAt(a, i), partAt(b, i));
    });
    for (const statement of statements) block.add(statement);
    return number(ir.BOOL, 1);
  });
}
