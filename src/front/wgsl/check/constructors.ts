import * as ir from "../../../ir/mod.ts";
import { type Expression, Trait, type Type } from "../../../ir/mod.ts";
import { byComponent } from "../../../semantics/constants/algebra.ts";
import { I32_MIN } from "../../../semantics/constants/arithmetic.ts";
import { commonType, concreteType, withScalar } from "../../../semantics/conversions.ts";
import { LIMITS } from "../../../text/limits.ts";
import { plural } from "../../../text/wording.ts";
import type * as syntax from "../syntax/tree.ts";
import { checkCountLimit } from "./address-spaces.ts";
import { checkArgumentCount } from "./calls.ts";
import type { Checker } from "./checker.ts";
import { checkValues } from "./expressions.ts";
import type { Entity, Generator } from "./predeclared.ts";
import { checkComposite, checkType, templateArguments, typeFrom } from "./types.ts";
import { coerce, commit, concrete, folded, isConstExpression } from "./values.ts";

export function checkConstructor(
  checker: Checker,
  node: syntax.Call,
  callee: Extract<Entity, { kind: "type" | "generator" }>,
): Expression {
  if (node.args.length > LIMITS.constructorElements) {
    checker.reporter.fail("limit", node, `a constructor can take at most ${LIMITS.constructorElements} arguments`);
  }
  const isInferred = callee.kind === "generator" && node.templateArgs === undefined;
  const stated = isInferred ? undefined : typeFrom(checker, node, callee);
  const args = checkValues(checker, node.args);
  const type = stated ?? inferType(checker, node, callee.is as Generator, args);
  if (!(type.traits & Trait.Constructible)) {
    checker.reporter.fail("invalid-type", node, `${type.name} cannot be constructed`);
  }
  if (args.length === 0) {
    checkCountLimit(checker, node, type);
    return ir.constant(node, type, ir.zeroValue(type));
  }
  if (args.length === 1 && type.kind !== "array" && args[0].type.kind === type.kind && type.kind !== "struct") {
    return convert(checker, node, type, args[0]);
  }
  const parts = type.kind === "vector"
    ? vectorParts(checker, node, type, args)
    : type.kind === "matrix"
    ? matrixColumns(checker, node, type, args)
    : type.kind === "scalar"
    ? refuseArguments(checker, node, type, args)
    : compositeParts(checker, node, type, args);
  const value = ir.construct(node, type, parts);
  return value.effects & ir.Effect.Runtime ? value : folded(checker, value);
}

function refuseArguments(
  checker: Checker,
  node: syntax.Call,
  type: Type | string,
  args: Expression[],
  help?: string,
): never {
  const name = typeof type === "string" ? type : type.name;
  const message = `${name} cannot be made from (${args.map(({ type }) => type.name).join(", ")})`;
  return checker.reporter.fail("no-overload", node, message, { help });
}

/** For `vec3(…)`, `mat2x2(…)` and `array(…)`, which take their element type from their arguments. */
function inferType(checker: Checker, node: syntax.Call, generator: Generator, args: Expression[]): Type {
  const { form } = generator;
  if (form !== "vector" && form !== "matrix" && form !== "array") {
    return typeFrom(checker, node, { kind: "generator", is: generator });
  }
  let element: Type | undefined = form === "vector"
    ? ir.ABSTRACT_INT
    : form === "matrix"
    ? ir.ABSTRACT_FLOAT
    : args[0]?.type;
  for (let i = 0; i < args.length && element !== undefined; i++) {
    const type = form === "array" ? args[i].type : args[i].type.scalar;
    element = type === ir.BOOL && i === 0 && form === "vector" ? type : type && commonType(element, type);
  }
  if (element === undefined || args.length === 0 && form === "matrix") {
    return refuseArguments(checker, node, checker.names[node.symbol], args, "its elements must all have one type");
  }
  if (form === "vector") return ir.vectorOf(element as ir.ScalarType, generator.count);
  if (form === "matrix") return ir.matrixOf(ir.vectorOf(element as ir.ScalarType, generator.rows), generator.count);
  if (!(element.traits & Trait.Constructible)) {
    checker.reporter.fail("invalid-type", node, `an array cannot hold ${element.name}`);
  }
  return checkComposite(checker, node, ir.arrayOf(element, args.length));
}

/** From a scalar, a vector or a matrix to another of the same shape. */
function convert(checker: Checker, node: syntax.Call, type: Type, value: Expression): Expression {
  if (withScalar(value.type, type.scalar!) !== type) refuseArguments(checker, node, type, [value]);
  if (value.kind === "constant") return folded(checker, ir.operation("convert", node, type, value));
  return value.type === type ? value : ir.operation("convert", node, type, value);
}

function vectorParts(checker: Checker, node: syntax.Call, type: ir.VectorType, args: Expression[]): Expression[] {
  let count = 0;
  for (let i = 0; i < args.length; i++) {
    const { kind, count: size } = args[i].type;
    if (kind !== "scalar" && kind !== "vector") refuseArguments(checker, node, type, args);
    count += kind === "scalar" ? 1 : size;
  }
  if (count !== type.count && count !== 1) {
    refuseArguments(checker, node, type, args, `it has ${type.count} components, and these make ${count}`);
  }
  for (let i = 0; i < args.length; i++) {
    args[i] = coerce(checker, args[i], ir.shapedLike(type.scalar, args[i].type.count), "this argument");
  }
  return args;
}

function matrixColumns(checker: Checker, node: syntax.Call, type: ir.MatrixType, args: Expression[]): Expression[] {
  const column = type.element;
  if (args.length === type.count) return args.map((value) => coerce(checker, value, column, "a column"));
  if (args.length !== type.count * column.count) {
    refuseArguments(
      checker,
      node,
      type,
      args,
      `it takes ${type.count} columns or ${type.count * column.count} numbers`,
    );
  }
  const numbers = args.map((value) => coerce(checker, value, type.scalar, "an element"));
  const columns: Expression[] = [];
  for (let i = 0; i < numbers.length; i += column.count) {
    columns.push(folded(checker, ir.construct(node, column, numbers.slice(i, i + column.count))));
  }
  return columns;
}

function compositeParts(checker: Checker, node: syntax.Call, type: Type, args: Expression[]): Expression[] {
  if (args.length !== ir.partCount(type)) {
    const parts = plural(ir.partCount(type), type.kind === "struct" ? "member" : "element");
    checker.reporter.fail("argument-count", node, `${type.name} has ${parts}, but it is given ${args.length}`);
  }
  for (let i = 0; i < args.length; i++) {
    const part = ir.partType(type, i);
    if (args[i].type === part) continue;
    args[i] = coerce(
      checker,
      args[i],
      part,
      type.kind === "struct" ? `the member '${type.members[i].name}'` : "an element",
    );
  }
  return args;
}

function hasBits(type: Type): boolean {
  return (type.kind === "scalar" || type.kind === "vector") && type.scalar !== ir.BOOL;
}

export function checkBitcast(checker: Checker, node: syntax.Call): Expression {
  const type = checkType(checker, templateArguments(checker, node, 1, 1)[0]);
  const args = checkValues(checker, node.args);
  checkArgumentCount(checker, node, "bitcast", 1);
  let [value] = args;
  if (
    value.kind === "constant" && hasBits(value.type) && value.type.scalar === ir.ABSTRACT_INT && type.scalar === ir.U32
  ) {
    // Chrome takes any integer that fits in 32 bits, be it signed or not.
    const bits = byComponent([value.value], (x) => x < 0 && x >= I32_MIN ? Number(x) >>> 0 : x);
    value = commit(checker, ir.constant(value, value.type, bits), withScalar(value.type, ir.U32));
  }
  if (!hasBits(type) || !hasBits(value.type) || type.size !== concreteType(value.type).size) {
    const help = "both must be numbers or vectors of numbers, of the same size";
    checker.reporter.fail("no-overload", node, `the bits of ${value.type.name} cannot be read as ${type.name}`, {
      help,
    });
  }
  value = concrete(checker, value);
  return value.type === type && !isConstExpression(value)
    ? value
    : folded(checker, ir.operation("bitcast", node, type, value));
}
