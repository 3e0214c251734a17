import * as ir from "../../../ir/mod.ts";
import type { Declaration, Expression } from "../../../ir/mod.ts";
import { assign, zero } from "../../../semantics/build.ts";
import { abandon, recovering } from "../../../text/diagnostics.ts";
import type { Span } from "../../../text/source.ts";
import { declareVariable } from "../../c/check/variables.ts";
import { lower } from "../../c/lower/hoist.ts";
import type { Name } from "../../c/syntax/tree.ts";
import { newRoot, type Place, wholeOf } from "../memory/places.ts";
import type { Variables } from "../syntax/tree.ts";
import { Holds, type Type } from "../types.ts";
import type { Local, WhlslChecker } from "./checker.ts";
import { checkExpression } from "./expressions.ts";
import { expectType } from "./operands.ts";

export function declareName({ scopes, names, reporter }: WhlslChecker, name: Name, operand: Local["operand"]): void {
  const first = scopes.lookUpHere(name.symbol);
  if (first !== undefined) {
    const notes = [[first.at, "it is first declared here"] as const];
    reporter.error("redeclaration", name, `'${names[name.symbol]}' is already declared`, { notes });
  }
  scopes.declare(name.symbol, { at: name, operand });
}

export function checkVariables(checker: WhlslChecker, node: Variables): void {
  const type = recovering(() => checker.types.resolveStored(node.type));
  for (const { name, initializer } of node.declarators) {
    if (type === undefined) {
      declareName(checker, name, abandon);
      continue;
    }
    noteStore(checker, name, type);
    // A variable is in scope in its own initializer. Only if it is used there does it have to be declared first.
    let place: Place | undefined;
    declareName(checker, name, () => place ??= addVariable(checker, name, type, undefined));
    const code = initializer && recovering(() => {
      return expectType(checker, initializer, checkExpression(checker, initializer), type, "the initializer");
    });
    if (place === undefined) place = addVariable(checker, name, type, code);
    else if (code !== undefined) checker.emit(assign(place.plain!, lower(checker, code)));
  }
}

/** One whose address gets out lives as long as the invocation, so it is at module scope. */
export function addVariable(checker: WhlslChecker, at: Name, type: Type, initializer: Expression | undefined): Place {
  const name = checker.names[at.symbol];
  if (!checker.known.has(at.start)) {
    const named = { start: at.start, end: at.end, name, type: type.ir, precision: undefined };
    return placeOf(checker, declareVariable(checker, named, initializer), type);
  }
  const variable = checker.addPrivate(at, name, type.ir);
  checker.emit(assign(ir.name(at, variable), lower(checker, initializer ?? zero(type.ir))));
  return placeOf(checker, variable, type);
}

export function placeOf(checker: WhlslChecker, declaration: Declaration, type: Type): Place {
  return wholeOf(checker, newRoot(checker, declaration, type, "thread"));
}

export function noteStore(checker: WhlslChecker, at: Span, type: Type): void {
  if (type.holds(Holds.Reference)) checker.limitTo(at, "a stored pointer or array reference", ["msl"]);
}
