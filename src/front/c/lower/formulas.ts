import * as ir from "../../../ir/mod.ts";
import { Effect, type Expression, type Precision, type Type } from "../../../ir/mod.ts";
import { helperFunction, typeTag } from "../../../semantics/build.ts";
import { higher, inherit } from "../../../semantics/precision.ts";
import type { Span } from "../../../text/source.ts";
import { isSimple } from "./access.ts";
import type { Builder } from "./builder.ts";
import { defer } from "./deferred.ts";
import { foldTree } from "./fold.ts";
import { lower, lowerBefore, share } from "./hoist.ts";
import { type Place, placeOf, store } from "./places.ts";

// Three ways to build an operation that the IR lacks from those that it has. In each, the arguments are evaluated
// once and in order, however the formula uses them. A formula is written with the shorthand of `semantics/build.ts`.

/** The operands of `withStatements`, by position: a value where the argument is one, and a place where it is memory. */
export interface Operands {
  readonly values: Expression[];
  readonly places: Place[];
}

/** For an operation that needs statements, such as one with `out` arguments. It has `effects` of its own. */
export function withStatements(
  at: Span,
  type: Type,
  effects: number,
  args: readonly Expression[],
  write: (builder: Builder, operands: Operands, isUsed: boolean) => Expression | undefined,
): Expression {
  return defer(at, type, effects, args, (builder, _, isUsed) => {
    const operands: Operands = { values: [], places: [] };
    const later = args.map(() => effects);
    for (let i = args.length - 2; i >= 0; i--) later[i] = later[i + 1] | args[i + 1].effects;
    args.forEach((argument, i) => {
      if (argument.type.kind === "reference") operands.places[i] = placeOf(builder, argument, Effect.Writes);
      else operands.values[i] = share(builder, lowerBefore(builder, argument, later[i]));
    });
    return write(builder, operands, isUsed);
  });
}

/**
 * For an operation whose last arguments are references that it writes to. `write` is given the others, and gives the
 * result and then what to store in each. Those must not read memory.
 */
export function withOutputs(
  at: Span,
  type: Type,
  args: readonly Expression[],
  write: (builder: Builder, ...values: Expression[]) => readonly (Expression | undefined)[],
): Expression {
  return withStatements(at, type, Effect.Writes, args, (builder, { values, places }) => {
    const named = values.map((value) => value.kind === "constant" ? builder.block.let("value", value) : value);
    const [result, ...outputs] = write(builder, ...named).map((value) => value && lower(builder, value));
    places.slice(values.length).forEach((place, i) => store(builder, place, outputs[i]!));
    return result;
  });
}

/** For a short formula, which takes the place of the operation. Constants fold. */
export function inline(
  at: Span,
  args: readonly Expression[],
  formula: (...args: Expression[]) => Expression,
): Expression {
  const draft = formula(...args);
  if (args.every((argument) => argument.kind === "constant" || isSimple(argument))) {
    const result = foldTree(draft);
    // A formula that leaves out the arguments that are not constant is no constant expression for that.
    if (result.kind !== "constant" || args.every(({ kind }) => kind === "constant")) return placed(at, result);
  }
  return withStatements(at, draft.type, draft.effects, args, (builder, { values }) => {
    return lower(builder, foldTree(formula(...values)));
  });
}

/** A copy of a node with the span of the source that it stands for. */
export function placed(at: Span, node: Expression): Expression {
  return { ...node, start: at.start, end: at.end };
}

/** Names a value that a formula uses more than once. */
export type Keep = (name: string, value: Expression) => Expression;

export interface Formula {
  readonly name: string;
  readonly parameters: readonly string[];
  write(keep: Keep, ...args: Expression[]): Expression;
}

/** For a longer formula, which becomes a helper function for each list of types and each precision. Constants fold. */
export function outline(builder: Builder, at: Span, formula: Formula, args: readonly Expression[]): Expression {
  if (args.every(({ kind }) => kind === "constant")) {
    return placed(at, foldTree(formula.write((_, value) => foldTree(value), ...args)));
  }
  const precision = args.reduce<Precision>((most, argument) => higher(most, argument.precision), undefined);
  const key = `${formula.name} ${args.map(({ type }) => type.id)} ${precision}`;
  const callee = builder.helper(args[0].type, key, () => {
    const types = Object.fromEntries(formula.parameters.map((name, i) => [name, args[i].type]));
    const func = helperFunction(builder, `${formula.name}_${typeTag(args[0].type)}`, types, (block, ...parameters) => {
      for (const parameter of parameters) (parameter as ir.Name).declaration.precision = precision;
      const keep: Keep = (name, value) => block.let(name, inherit(value, precision));
      return inherit(formula.write(keep, ...parameters), precision);
    });
    func.precision = precision;
    return func;
  });
  return ir.call(at, callee, args);
}
