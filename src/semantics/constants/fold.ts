import {
  type Binary,
  componentsOf,
  type Constant,
  constant,
  type Expression,
  type Index,
  isZero,
  mapOperands,
  partOf,
  Trait,
  type Value,
  valueType,
  zeroValue,
} from "../../ir/mod.ts";
import { type Arithmetic, arithmeticOf, FoldFailure, refuse } from "./arithmetic.ts";
import { bitcastValue, convertValue } from "./convert.ts";
import { foldBinary, foldUnary } from "./operators.ts";

/**
 * The value of a node whose operands are all constants, or undefined for any other node. It throws a `FoldFailure`
 * where there is no such value, and also where the constant operands alone make the operation wrong, as in `x / 0`.
 */
export function foldValue(node: Expression): Value | undefined {
  switch (node.kind) {
    case "binary": {
      const { left, right } = node;
      if (right.kind !== "constant") return undefined;
      checkRightOperand(node, right.value);
      if (left.kind !== "constant") return undefined;
      return foldBinary(node.operator, left.type, left.value, right.type, right.value);
    }
    case "index": {
      const { operand, selector } = node;
      if (selector.kind !== "constant") return undefined;
      checkIndex(node, Number(selector.value));
      return operand.kind === "constant" ? partOf(operand.value, operand.type, Number(selector.value)) : undefined;
    }
    case "construct": {
      const values = constantValues(node.args);
      if (values === undefined || node.type.kind === "matrix") return values;
      if (node.type.kind !== "vector") return values.every(isZero) ? zeroValue(node.type) : values;
      if (values.length === node.type.count) return values;
      const components: Value[] = [];
      for (const value of values) for (const component of componentsOf(value)) components.push(component);
      while (components.length < node.type.count) components.push(components[0]);
      return components;
    }
    case "builtin": {
      const { callee, args } = node;
      callee.check?.(args, callee);
      const values = callee.fold && constantValues(args);
      return values && callee.fold!(values, arithmeticOf(args[0].type.scalar!) as Arithmetic<number>);
    }
    case "constant":
      return node.value;
    case "name":
    case "call":
      return undefined;
  }
  const { operand } = node;
  if (operand.kind !== "constant") return undefined;
  switch (node.kind) {
    case "unary":
      return foldUnary(node.operator, node.type, operand.value);
    case "member":
      return partOf(operand.value, operand.type, node.selector.index);
    case "swizzle": {
      const picked = node.selector.map((i) => componentsOf(operand.value)[i]);
      return picked.length === 1 ? picked[0] : picked;
    }
    case "bitcast":
      return bitcastValue(operand.value, operand.type, node.type);
    default:
      return convertValue(operand.value, operand.type, node.type);
  }
}

function constantValues(args: readonly Expression[]): Value[] | undefined {
  for (let i = 0; i < args.length; i++) if (args[i].kind !== "constant") return undefined;
  const values = new Array<Value>(args.length);
  for (let i = 0; i < args.length; i++) values[i] = (args[i] as Constant).value;
  return values;
}

function checkRightOperand({ operator, type }: Binary, right: Value): void {
  if (operator === "/" || operator === "%") {
    if (type.scalar!.family !== "float" && componentsOf(right).includes(0)) refuse("integer division by zero");
  } else if ((operator === "<<" || operator === ">>") && !(type.traits & Trait.Abstract)) {
    const width = type.scalar!.size * 8;
    const count = componentsOf(right).find((x) => x >= width);
    if (count !== undefined) refuse(`cannot shift ${type.name} by ${count} bits: the count must be below ${width}`);
  }
}

function checkIndex(node: Index, index: number): void {
  const { count, name } = valueType(node.operand.type);
  if (index < 0 || count > 0 && index >= count) refuse(`index ${index} is out of bounds for ${name}`);
}

/** The value of an override expression, if all of its overrides have values and it can be worked out. */
export function overrideValue(expression: Expression): Value | undefined {
  const substitute = (node: Expression): Expression => {
    const mapped = mapOperands(node, substitute);
    const value = node.kind === "name" ? node.declaration.override?.value : foldValue(mapped);
    return value === undefined ? mapped : constant(node, node.type, value);
  };
  try {
    const result = substitute(expression);
    return result.kind === "constant" ? result.value : undefined;
  } catch (thrown) {
    if (thrown instanceof FoldFailure) return undefined;
    throw thrown;
  }
}
