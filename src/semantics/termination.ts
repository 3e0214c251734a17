import * as ir from "../ir/mod.ts";
import { type Declaration, Effect, type Expression, type Loop } from "../ir/mod.ts";

/**
 * Whether a loop surely ends, because it steps a local integer towards a bound that it cannot skip by wrapping.
 * Other loops need a guard on targets where an endless loop is undefined behaviour.
 */
export function surelyEnds({ condition, continuing, body }: Loop): boolean {
  if (condition?.kind !== "binary" || continuing.length !== 1) return false;
  const [step] = continuing;
  if (step.kind !== "assign" || step.target.kind !== "name" || step.target.type.space !== "function") return false;
  const counter = step.target.declaration;
  const stride = strideOf(step, counter);
  if (stride === 0 || !isValueOf(condition.left, counter) || !ir.isInteger(condition.left.type)) return false;
  if (!stopsInTime(condition, stride) || mayWrite(condition.right, counter)) return false;

  let isWritten = false;
  const visit = (expression: Expression): boolean => isWritten ||= mayWrite(expression, counter);
  ir.forEachStatement(body, (statement) => {
    isWritten ||= statement.kind === "assign" && ir.rootOf(statement.target) === counter;
    ir.forEachExpression(statement, visit);
  });
  return !isWritten;
}

function isValueOf(expression: Expression, variable: Declaration): boolean {
  return expression.kind === "load" && expression.operand.kind === "name" &&
    expression.operand.declaration === variable;
}

/** What `i += c` or `i = i + c` adds to the counter, or 0 for any other assignment. */
function strideOf({ operator, value }: ir.Assign, counter: Declaration): number {
  if (operator === undefined && value.kind === "binary" && isValueOf(value.left, counter)) {
    [operator, value] = [value.operator, value.right];
  }
  if (value.kind !== "constant" || typeof value.value !== "number") return 0;
  return operator === "+" ? value.value : operator === "-" ? -value.value : 0;
}

/** Whether the last value that passes the test can take one more step without wrapping. */
function stopsInTime({ operator, right }: ir.Binary, stride: number): boolean {
  const values = 2 ** (right.type.size * 8);
  const lowest = right.type.family === "sint" ? -values / 2 : 0;
  const highest = lowest + values - 1;
  const bound = right.kind === "constant" ? Number(right.value) : stride > 0 ? highest : lowest;
  if (stride > 0) {
    return (operator === "<" || operator === "<=") && bound - Number(operator === "<") + stride <= highest;
  }
  return (operator === ">" || operator === ">=") && bound + Number(operator === ">") + stride >= lowest;
}

/** Whether a call within an expression may write to a local variable, by being handed a pointer to it. */
function mayWrite(expression: Expression, variable: Declaration): boolean {
  if (!(expression.effects & Effect.Writes)) return false;
  let found = false;
  ir.forEachOperand(expression, (operand) => {
    found ||= operand.type.kind === "pointer" && ir.rootOf(operand) === variable || mayWrite(operand, variable);
  });
  return found;
}
