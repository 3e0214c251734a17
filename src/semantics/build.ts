import * as ir from "../ir/mod.ts";
import type { BinaryOperator, Declaration, Expression, ScalarType, Statement, Type } from "../ir/mod.ts";
import { NOWHERE, type Span } from "../text/source.ts";
import { builtinFrom } from "./builtins/builtin.ts";
import { BINARY_OPERATORS } from "./builtins/operators.ts";
import { builtin, type BuiltinName } from "./builtins/table.ts";
import { withScalar } from "./conversions.ts";
import { castValue, resultOf } from "./extra-scalars.ts";

// Shorthand for IR that the compiler writes itself, in lowerings and helper functions. Result types come from the
// same tables that the checker uses. Nothing here folds or converts, so operands must already fit.

/** A scalar, or a vector with `value` in each component. */
export function number(type: Type, value: number): ir.Constant {
  return ir.constant(NOWHERE, type, type.kind === "vector" ? new Array<number>(type.count).fill(value) : value);
}

export function zero(type: Type): ir.Constant {
  return ir.constant(NOWHERE, type, ir.zeroValue(type));
}

/** The value of a declaration, loaded if it is a variable. */
export function read(declaration: Declaration): Expression {
  const name = ir.name(NOWHERE, declaration);
  return declaration.kind === "var" ? ir.load(name) : name;
}

/** A plain number on the right takes the type that the operator wants there. */
export function op(left: Expression, operator: BinaryOperator, operand: Expression | number): ir.Binary {
  const isShift = operator === "<<" || operator === ">>";
  const right = typeof operand === "number"
    ? number(isShift ? withScalar(left.type, ir.U32) : left.type, operand)
    : operand;
  const { overloads } = BINARY_OPERATORS[operator];
  const result = overloads.resolvePair(left, right, false)?.result ?? resultOf(overloads, [left, right]);
  return ir.binary(left, result, operator, left, right);
}

/** Of two `u32`. Unlike `op`, it folds constants and leaves out a factor of 1. */
export function product(left: Expression, right: Expression): Expression {
  if (left.kind !== "constant") return right.kind === "constant" && right.value === 1 ? left : op(left, "*", right);
  if (right.kind !== "constant") return product(right, left);
  return number(left.type, Math.imul(Number(left.value), Number(right.value)) >>> 0);
}

/** Calls a builtin. A plain number takes the type of the first argument that is an expression. */
export function apply(name: BuiltinName, ...operands: (Expression | number)[]): ir.BuiltinCall {
  const first = operands.find((operand) => typeof operand !== "number");
  const args = operands.map((operand) => typeof operand === "number" ? number(first!.type, operand) : operand);
  const callee = builtin(name);
  return ir.builtinCall(first ?? NOWHERE, resultOf(callee.overloads, args), callee, args);
}

const NO_SIGNATURES = { overloads: () => [], describe: () => [] };

/** One instruction of SPIR-V. Nothing is known of it but the `effects` given here. */
export function instruction(
  at: Span,
  type: Type,
  what: ir.Instruction,
  args: readonly Expression[],
  effects = 0,
): ir.BuiltinCall {
  const row = { family: "inline", signatures: NO_SIGNATURES, effects, instruction: what } as const;
  return ir.builtinCall(at, type, builtinFrom(`spirv_${what.opcode}` as BuiltinName, row), args);
}

export function not(condition: Expression): Expression {
  return condition.kind === "unary" && condition.operator === "!"
    ? condition.operand
    : ir.unary(condition, "!", condition);
}

/** To the same shape made of another scalar. */
export function convert(scalar: ScalarType, value: Expression): Expression {
  const isRoundTrip = value.kind === "convert" && value.operand.type.scalar === scalar && ir.isInteger(scalar) &&
    ir.isInteger(value.type.scalar!) && value.type.scalar.size >= scalar.size;
  if (isRoundTrip) return value.operand;
  if (
    value.kind === "constant" && value.declaration === undefined && ir.isInteger(value.type.scalar!) &&
    ir.isInteger(scalar)
  ) {
    const type = withScalar(value.type, scalar);
    return ir.constant(value, type, castValue(value.value, value.type.scalar!, scalar));
  }
  return value.type.scalar === scalar ? value : ir.operation("convert", value, withScalar(value.type, scalar), value);
}

/** To the same shape made of another scalar of the same size. */
export function bitcast(scalar: ScalarType, value: Expression): Expression {
  return value.type.scalar === scalar ? value : ir.operation("bitcast", value, withScalar(value.type, scalar), value);
}

/** A scalar in each of `count` components. A vector, or a count below 2, leaves it as it is. */
export function splat(value: Expression, count: number): Expression {
  if (count < 2 || value.type.kind !== "scalar") return value;
  const type = ir.vectorOf(value.type, count);
  return value.kind === "constant" ? number(type, value.value as number) : ir.construct(value, type, [value]);
}

/** A vector from scalars and shorter vectors. */
export function vector(...parts: Expression[]): Expression {
  const count = parts.reduce((sum, { type }) => sum + Math.max(type.count, 1), 0);
  return ir.construct(parts[0], ir.vectorOf(parts[0].type.scalar!, count), parts);
}

/** Component, column, element or member `index` of a value or a reference. */
export function part(whole: Expression, index: number): Expression {
  const type = ir.valueType(whole.type);
  if (type.kind === "struct") return ir.member(whole, whole, type.members[index]);
  return type.kind === "vector" ? ir.swizzle(whole, whole, [index]) : ir.index(whole, whole, number(ir.U32, index));
}

/** Applies `each` to the components of a vector, or to a scalar. The value is evaluated once for each. */
export function byComponent(value: Expression, each: (component: Expression, index: number) => Expression): Expression {
  if (value.type.kind !== "vector") return each(value, 0);
  return vector(...Array.from({ length: value.type.count }, (_, i) => each(part(value, i), i)));
}

export function assign(target: Expression, value: Expression, operator?: BinaryOperator): ir.Assign {
  return { kind: "assign", target, operator, value };
}

export function evaluate(expression: Expression): ir.Evaluate {
  return { kind: "evaluate", expression };
}

export function when(condition: Expression, accept: ir.Block, reject: ir.Block = []): ir.If {
  return { kind: "if", condition, accept, reject };
}

/** `for (var i = first; i < end; i += step)` */
export function countUp(
  counter: ir.DeclarationCounter,
  first: Expression,
  end: Expression,
  step: Expression,
  body: (i: Expression) => ir.Block,
): ir.Loop {
  const header = new BlockBuilder(counter);
  const i = header.var("i", first);
  return {
    kind: "loop",
    initializer: header.statements[0],
    condition: op(ir.load(i), "<", end),
    body: body(ir.load(i)),
    continuing: [assign(i, step, "+")],
    breakIf: undefined,
  };
}

export const BREAK: ir.Jump = { kind: "break", ...NOWHERE };

/** Gathers the statements of a block, with its locals. */
export class BlockBuilder {
  readonly statements: Statement[] = [];

  constructor(readonly counter: ir.DeclarationCounter) {}

  add(statement: Statement): void {
    this.statements.push(statement);
  }

  /** Evaluates a value here, and gives a name for it. */
  let(name: string, value: Expression): ir.Name {
    return this.#declare(value, "let", name, value.type, value);
  }

  /** Gives a reference to a new variable. */
  var(name: string, value: Expression): ir.Name {
    return this.#declare(value, "var", name, ir.referenceTo(value.type, "function", "read_write"), value);
  }

  #declare(at: Span, kind: "let" | "var", name: string, type: Type, value: Expression): ir.Name {
    const declaration = ir.declare(this.counter, at, kind, name, type, value);
    declaration.precision = value.precision;
    this.statements.push({ kind: "declare", declaration });
    return Object.assign(ir.name(at, declaration), { precision: value.precision });
  }
}

/** A function whose `body` adds its statements to a block and gives the value to return, if any. It uses no global. */
export function helperFunction(
  counter: ir.DeclarationCounter,
  name: string,
  parameterTypes: Readonly<Record<string, Type>>,
  body: (block: BlockBuilder, ...parameters: Expression[]) => Expression | void,
): ir.FunctionDeclaration {
  const parameters = Object.entries(parameterTypes).map(([name, type]) =>
    ir.declare(counter, NOWHERE, "parameter", name, type)
  );
  const block = new BlockBuilder(counter);
  const value = body(block, ...parameters.map(read));
  const func = ir.declareFunction(counter, NOWHERE, name, parameters, value?.type ?? ir.VOID);
  if (value) block.add({ kind: "return", value });
  func.body = block.statements;
  return func;
}

/** A type as part of a helper's name: `vec3<f32>` gives `vec3_f32`. */
export function typeTag({ name }: Type): string {
  return name.replace(/\W+/g, "_").replace(/_$/, "");
}
