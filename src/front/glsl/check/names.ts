import { abandon } from "../../../text/diagnostics.ts";
import { suggest } from "../../../text/wording.ts";
import type { Name } from "../../c/syntax/tree.ts";
import { builtinFunctionNames } from "../builtins/functions.ts";
import { BUILTIN_VARIABLE_NAMES, builtinVariable } from "../builtins/variables.ts";
import type { GlslChecker, Meaning } from "./checker.ts";

/** The text of a name that is being declared. */
export function checkNewName({ names, reporter, version }: GlslChecker, name: Name): string {
  const text = names[name.symbol];
  const prefix = /^(?:gl|_?webgl)_/.exec(text)?.[0];
  if (prefix !== undefined && (prefix === "gl_" || version < 310)) {
    reporter.error("invalid-name", name, `names that start with '${prefix}' are reserved`);
  } else if (version < 310 && text.includes("__")) {
    reporter.error("invalid-name", name, "names with two underscores in a row are reserved");
  }
  return text;
}

export function declareName({ scopes, names, reporter }: GlslChecker, name: Name, meaning: Meaning): void {
  const first = scopes.lookUpHere(name.symbol);
  if (first === undefined || first.kind === "broken") return scopes.declare(name.symbol, meaning);
  const notes = [[first.at, "it is first declared here"] as const];
  reporter.error("redeclaration", name, `'${names[name.symbol]}' is declared twice`, { notes });
}

/** Keeps a name whose declaration had an error from causing more. */
export function declareBroken({ scopes }: GlslChecker, name: Name): void {
  if (scopes.lookUpHere(name.symbol) === undefined) scopes.declare(name.symbol, { kind: "broken", at: name });
}

export function resolve(checker: GlslChecker, name: Name): Meaning {
  const meaning = checker.scopes.lookUp(name.symbol) ?? builtinVariable(checker, name) ?? refuseUnknown(checker, name);
  return meaning.kind === "broken" ? abandon() : meaning;
}

export function refuseUnknown({ names, scopes, reporter }: GlslChecker, name: Name): never {
  const text = names[name.symbol];
  const known = [
    ...scopes.symbols.slice(-1000).map((symbol) => names[symbol]),
    ...builtinFunctionNames(),
    ...BUILTIN_VARIABLE_NAMES,
  ];
  return reporter.fail(
    "unknown-name",
    name,
    `'${text}' is not declared`,
    suggest(text, known.filter((other) => other !== text)),
  );
}

const KINDS = {
  variable: "a variable",
  struct: "a type",
  precision: "a type",
  functions: "a function",
  block: "a block",
};

export function refuseMeaning({ names, reporter }: GlslChecker, name: Name, meaning: Meaning, wanted: string): never {
  if (meaning.kind === "broken") abandon();
  return reporter.fail("wrong-kind", name, `'${names[name.symbol]}' is ${KINDS[meaning.kind]}, not ${wanted}`);
}
