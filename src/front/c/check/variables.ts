import * as ir from "../../../ir/mod.ts";
import type { Declaration, Expression, Precision, Type } from "../../../ir/mod.ts";
import { assign } from "../../../semantics/build.ts";
import type { Span } from "../../../text/source.ts";
import { refer } from "../lower/access.ts";
import { DEFERRED } from "../lower/deferred.ts";
import { lower } from "../lower/hoist.ts";
import type { Checker } from "./checker.ts";

/** What is declared. Its span is that of its name. */
export interface Named extends Span {
  readonly name: string;
  readonly type: Type;
  readonly precision: Precision;
}

/** A variable of a function, or outside one a private variable whose initializer need not be constant. */
export function declareVariable(checker: Checker, named: Named, initializer: Expression | undefined): Declaration {
  const { function: state } = checker;
  const type = ir.referenceTo(named.type, state === undefined ? "private" : "function", "read_write");
  const value = initializer && lower(checker, initializer);
  const staysWithIt = state === undefined ? value?.kind === "constant" : state.hoisted === undefined;
  const declaration = add(checker, named, "var", type, staysWithIt ? value : undefined);
  if (value !== undefined && !staysWithIt) checker.emit(assign(refer(named, declaration), value));
  return declaration;
}

export function declareConstant(checker: Checker, named: Named, value: ir.Constant): Declaration {
  if (!(value.effects & DEFERRED)) return add(checker, named, "const", named.type, value);
  // The IR cannot hold its value, so each use spells it out.
  const declaration = ir.declare(checker, named, "const", named.name, named.type, value);
  declaration.precision = named.precision;
  return declaration;
}

function add(checker: Checker, named: Named, kind: "var" | "const", type: Type, value?: Expression): Declaration {
  const { function: state } = checker;
  let declaration: Declaration;
  if (state === undefined) declaration = checker.addGlobal(named, kind, named.name, type, value);
  else {
    declaration = ir.declare(checker, named, kind, named.name, type, value);
    (state.hoisted ?? checker.block.statements).push({ kind: "declare", declaration });
  }
  declaration.precision = named.precision;
  return declaration;
}
