import * as ir from "../../../ir/mod.ts";
import type { Expression, Type } from "../../../ir/mod.ts";
import { convert, number, splat } from "../../../semantics/build.ts";
import { inherit, ofOperation } from "../../../semantics/precision.ts";
import { LIMITS } from "../../../text/limits.ts";
import type { Span } from "../../../text/source.ts";
import { plural } from "../../../text/wording.ts";
import { partAt, partsOf, swizzleOf } from "../../c/lower/access.ts";
import { fold } from "../../c/lower/fold.ts";
import { inline, placed } from "../../c/lower/formulas.ts";
import { componentCount, isBasic, isOpaque, typeName } from "../types.ts";
import type { GlslChecker } from "./checker.ts";
import { expectType } from "./expressions.ts";
import { fitsSizes, isUnsized } from "./types.ts";

export function checkConstructor(checker: GlslChecker, at: Span, type: Type, args: readonly Expression[]): Expression {
  const { reporter } = checker;
  if (type === ir.VOID || isOpaque(type)) reporter.fail("invalid-type", at, `${typeName(type)} cannot be constructed`);
  if (args.length === 0) reporter.fail("argument-count", at, "a constructor needs an argument");
  if (!isBasic(type)) return aggregate(checker, at, type, args);
  checkComponents(checker, at, type, args);
  const result = type.kind === "matrix" ? matrixFrom(at, type, args) : vectorFrom(at, type, args);
  return ofOperation(result, args, checker);
}

function aggregate(checker: GlslChecker, at: Span, stated: Type, args: readonly Expression[]): Expression {
  const { reporter } = checker;
  if (args.length > LIMITS.constructorElements) {
    reporter.fail("limit", at, `a constructor can take at most ${LIMITS.constructorElements} arguments`);
  }
  let type = stated;
  if (isUnsized(stated)) {
    const element = fitsSizes(stated.element!, args[0].type) ? args[0].type : stated.element!;
    type = ir.arrayOf(element, stated.count || args.length);
  }
  if (args.length !== ir.partCount(type)) {
    const parts = plural(ir.partCount(type), type.kind === "struct" ? "member" : "element");
    reporter.fail("argument-count", at, `${typeName(type)} has ${parts}, but it is given ${args.length}`);
  }
  args.forEach((argument, i) => {
    const member = type.members?.[i];
    expectType(checker, argument, ir.partType(type, i), member ? `the member '${member.name}'` : "an element");
    inherit(argument, member?.precision);
  });
  const result = fold(ir.construct(at, type, args));
  return type.kind === "array" ? ofOperation(result, args, checker) : result;
}

function checkComponents({ reporter }: GlslChecker, at: Span, type: Type, args: readonly Expression[]): void {
  const wanted = componentCount(type);
  let given = 0;
  for (const argument of args) {
    const isMixedMatrix = argument.type.kind === "matrix" && type.kind === "matrix" && args.length > 1;
    if (!isBasic(argument.type) || isMixedMatrix) {
      const what = isMixedMatrix ? "a matrix and something else" : typeName(argument.type);
      reporter.fail("no-overload", argument, `${typeName(type)} cannot be made from ${what}`);
    }
    if (given >= wanted) reporter.fail("argument-count", argument, `${typeName(type)} is full before this argument`);
    given += componentCount(argument.type);
  }
  if (given < wanted && given > 1 && (type.kind !== "matrix" || args[0].type.kind !== "matrix")) {
    reporter.fail("argument-count", at, `${typeName(type)} has ${wanted} components, and these make ${given}`);
  }
}

const FIRST_COMPONENTS = [[], [0], [0, 1], [0, 1, 2]];

/** A scalar or a vector, from as many components as it has room for. */
function vectorFrom(at: Span, type: Type, args: readonly Expression[]): Expression {
  if (args.some((argument) => argument.type.kind === "matrix")) {
    return inline(
      at,
      args,
      (...args) => vectorFrom(at, type, args.flatMap((part) => part.type.kind === "matrix" ? partsOf(part) : part)),
    );
  }
  const parts: Expression[] = [];
  for (let room = componentCount(type), i = 0; room > 0 && i < args.length; room -= componentCount(args[i++].type)) {
    const part = args[i].type.count > room ? swizzleOf(args[i], args[i], FIRST_COMPONENTS[room]) : args[i];
    parts.push(part.type.scalar === type.scalar ? part : fold(convert(type.scalar!, part)));
  }
  if (parts.length > 1) return fold(ir.construct(at, type, parts));
  return placed(
    at,
    parts[0].kind === "constant" && type.kind === "vector" && parts[0].type.kind === "scalar"
      ? fold(ir.construct(at, type, parts))
      : splat(parts[0], type.count),
  );
}

function matrixFrom(at: Span, type: ir.MatrixType, args: readonly Expression[]): Expression {
  const { element: column, count } = type;
  if (args.length === 1 && args[0].type === type) return args[0];
  const ofColumns = (each: (index: number) => Expression[]): Expression =>
    fold(ir.construct(at, type, Array.from({ length: count }, (_, i) => vectorFrom(at, column, each(i)))));
  if (args.length === count && args.every((argument) => argument.type.count === column.count)) {
    return ofColumns((i) => [args[i]]);
  }
  const ofScalars = (scalars: readonly Expression[]): Expression =>
    ofColumns((i) => scalars.slice(i * column.count, (i + 1) * column.count));
  if (args.length === componentCount(type) && args.every((argument) => argument.type.kind === "scalar")) {
    return ofScalars(args);
  }

  return inline(at, args, (...args) => {
    const [first] = args;
    const diagonal = (index: number, value: Expression): Expression[] =>
      Array.from({ length: column.count }, (_, row) => row === index ? value : number(ir.F32, 0));
    if (first.type.kind === "matrix") {
      const identity = (i: number): Expression[] => diagonal(i, number(ir.F32, 1));
      return ofColumns((i) =>
        i < first.type.count ? [partAt(first, i), ...identity(i).slice(first.type.element!.count)] : identity(i)
      );
    }
    if (args.length === 1 && first.type.kind === "scalar") return ofColumns((i) => diagonal(i, first));
    return ofScalars(args.flatMap((argument) => argument.type.kind === "scalar" ? argument : partsOf(argument)));
  });
}
