import type { Overload } from "../check/calls.ts";
import type { Operand } from "../check/operands.ts";
import { FLOAT, INT, NULL, referenceTo, type Type, UINT } from "../types.ts";
import type { Form } from "./form.ts";
import { mathFunctions } from "./math.ts";
import { OPERATORS } from "./operators.ts";
import { textureFunctions } from "./textures.ts";

export { libraryCasts } from "./operators.ts";

let table: ReadonlyMap<string, readonly Form[]> | undefined;

function library(): ReadonlyMap<string, readonly Form[]> {
  return table ??= new Map(Object.entries({ ...OPERATORS, ...mathFunctions(), ...textureFunctions() }));
}

export function libraryNames(): string[] {
  return [...library().keys()];
}

/** The overloads of the standard library that these arguments could mean, if it has the name at all. */
export function libraryOverloads(name: string, args: readonly Operand[]): Overload[] | undefined {
  const forms = library().get(name);
  if (forms === undefined) return undefined;
  const overloads: Overload[] = [];
  for (const type of suggestedTypes(args)) {
    for (const form of forms) {
      const overload = form(type, args);
      if (overload) overloads.push(overload);
    }
  }
  return overloads;
}

/** Those of the arguments and of what they point at, and for a literal the usual ones that it can take. */
function suggestedTypes(args: readonly Operand[]): Set<Type> {
  const types = new Set<Type>();
  for (const { kind, type } of args) {
    if (type !== NULL) types.add(type);
    if (type.kind === "pointer") types.add(type.element!);
    if (kind === "literal" && type === INT) types.add(FLOAT).add(UINT);
  }
  return types.size > 0 ? types : types.add(referenceTo("pointer", INT, "thread"));
}
