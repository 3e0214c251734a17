import { type Expression, I32, U32 } from "../../ir/mod.ts";
import { apply, convert, number, op } from "../../semantics/build.ts";
import type { ExpressionLowering } from "./expressions.ts";

/** Does signed arithmetic that may overflow on unsigned numbers, which wrap. Gives back any other node as it is. */
export function wrapSigned(node: Expression, lowering: ExpressionLowering): Expression {
  if (node.kind === "unary") return node.operator === "-" ? negated(node.operand) : node;
  if (node.kind === "binary") {
    const { left, operator, right } = node;
    const overflows = operator === "+" || operator === "-" || operator === "*" || operator === "<<";
    return overflows ? convert(I32, op(unsigned(left), operator, unsigned(right))) : node;
  }
  if (node.kind !== "builtin") return node;
  if (node.callee.name === "dot") return convert(I32, apply("dot", ...node.args.map(unsigned)));
  if (node.callee.name !== "abs") return node;
  return lowering.callHelper(node, "abs", { x: node.args[0] }, (_, x) => apply("max", x, negated(x)));
}

function negated(value: Expression): Expression {
  const bits = unsigned(value);
  return convert(I32, op(number(bits.type, 0), "-", bits));
}

function unsigned(value: Expression): Expression {
  return convert(U32, value);
}
