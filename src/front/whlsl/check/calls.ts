import * as ir from "../../../ir/mod.ts";
import { Effect, type Expression } from "../../../ir/mod.ts";
import { cheapestOverloads } from "../../../semantics/overloads.ts";
import type { Span } from "../../../text/source.ts";
import { suggest } from "../../../text/wording.ts";
import { defer } from "../../c/lower/deferred.ts";
import { evaluate, lower, lowerBefore } from "../../c/lower/hoist.ts";
import type { Call } from "../../c/syntax/tree.ts";
import { libraryCasts, libraryNames, libraryOverloads } from "../library/mod.ts";
import type { Type } from "../types.ts";
import type { WhlslChecker } from "./checker.ts";
import { checkExpression } from "./expressions.ts";
import { codeOf, describe, type Operand, rank, type Value, value } from "./operands.ts";

export interface Overload {
  readonly parameters: readonly Type[];
  readonly result: Type;
  /** Of a function of the source. */
  readonly declaration?: ir.FunctionDeclaration;
  /** Set where a compound assignment of the IR with this operator does just the same. */
  readonly operator?: ir.BinaryOperator;
  /** Of an entry point, which cannot be called. */
  readonly stage?: ir.Stage;
  /** The arguments are left out if it `readsOperands`, to see which pointers and resources are known. */
  build(args: readonly Expression[], checker: WhlslChecker, at: Span, operands?: readonly Operand[]): Expression;
  readonly readsOperands?: boolean;
}

export function checkCall(checker: WhlslChecker, node: Call): Operand {
  const { callee } = node;
  if (callee.kind !== "name") return checker.reporter.fail("wrong-kind", callee, "only a name can be called");
  const name = checker.names[callee.symbol];
  const type = checker.types.lookUp(callee, name);
  const args = node.args.map((argument) => checkExpression(checker, argument));
  return type === undefined ? callByName(checker, node, name, args) : cast(checker, node, type, args);
}

export function castName(type: Type): string {
  return `operator ${type.name}`;
}

export function cast(checker: WhlslChecker, at: Span, type: Type, args: readonly Operand[]): Value {
  return callWith(checker, at, resolve(checker, at, castName(type), args, libraryCasts(type, args)), args);
}

export function callByName(checker: WhlslChecker, at: Span, name: string, args: readonly Operand[]): Value {
  return callWith(checker, at, resolve(checker, at, name, args), args);
}

/** The function of the source that these arguments pick, if they pick one. */
export function findOwn(checker: WhlslChecker, name: string, args: readonly Operand[]): Overload | undefined {
  const found = cheapestOverloads(checker.overloads.get(name) ?? [], args, rank);
  return found.length === 1 ? found[0] : undefined;
}

export function resolve(
  checker: WhlslChecker,
  at: Span,
  name: string,
  args: readonly Operand[],
  library = libraryOverloads(name, args),
): Overload {
  const own = checker.overloads.get(name);
  const candidates = own === undefined ? library ?? [] : name === REPLACEABLE ? own : own.concat(library ?? []);
  const viable = cheapestOverloads(candidates.filter(({ stage }) => stage === undefined), args, rank);
  if (viable.length === 1) return viable[0];

  const { reporter } = checker;
  if (own === undefined && library === undefined && !/\W/.test(name)) {
    const names = [...checker.overloads.keys(), ...libraryNames(), ...checker.types.names];
    reporter.fail("unknown-name", at, `there is no function '${name}'`, suggest(name, names));
  }
  if (findOwn(checker, name, args)?.stage) {
    reporter.fail("stage", at, `'${name}' is an entry point, and cannot be called`);
  }
  const listed = (viable.length > 0 ? viable : candidates).slice(0, MOST_LISTED);
  const forms = listed.map(({ parameters }) => `\n  ${name}(${parameters.map(({ name }) => name).join(", ")})`);
  const message = `${viable.length > 0 ? "more than one" : "no"} '${name}' takes (${args.map(describe).join(", ")})`;
  return reporter.fail("no-overload", at, message, {
    help: forms.length > 0 ? `there is:${forms.join("")}` : undefined,
  });
}

const MOST_LISTED = 5;

/** The reference has no `%`, so a source may declare its own, and then has no other. */
export const REPLACEABLE = "operator%";

/** Arguments are evaluated from the last to the first, and so are the operands of an operator. */
export function callWith(checker: WhlslChecker, at: Span, overload: Overload, operands: readonly Operand[]): Value {
  const { parameters, result } = overload;
  if (overload.readsOperands) return value(result, overload.build([], checker, at, operands));
  const args = operands.map((operand, i) => codeOf(checker, operand, parameters[i]));
  const draft = overload.build(args, checker, at);
  const touching = args.filter(({ effects }) => effects & (Effect.Reads | Effect.Writes));
  if (touching.length < 2 || !touching.some(({ effects }) => effects & Effect.Writes)) return value(result, draft);
  const ordered = defer(at, draft.type, draft.effects, args, (builder, _, isUsed) => {
    const lowered = args.toReversed().map((argument) => lowerBefore(builder, argument, Effect.Writes)).reverse();
    const call = overload.build(lowered, checker, at);
    return isUsed ? lower(builder, call) : void evaluate(builder, call);
  });
  return value(result, ordered);
}
