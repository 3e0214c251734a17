import { Effect, type Extension, type LanguageFeature, type Stage } from "../ir/mod.ts";
import type { Family } from "../semantics/builtins/builtin.ts";
import { builtin, BUILTIN_NAMES, type BuiltinName } from "../semantics/builtins/table.ts";

/** One of WGSL's builtin functions, for editors and linters. */
export interface BuiltinInfo {
  readonly name: string;
  readonly family: Family;
  /** Its general forms, in the notation of `docs/builtins.md`. */
  readonly signatures: readonly string[];
  readonly stages: readonly Stage[];
  /** The earliest time at which a call can be evaluated. */
  readonly evaluation: "const" | "runtime";
  /** A collective one works together with other invocations, and needs uniform control flow. */
  readonly effects: readonly ("reads" | "writes" | "collective")[];
  readonly mustUse: boolean;
  readonly extension?: Extension;
  readonly languageFeature?: LanguageFeature;
  /** What to use instead, if it is on its way out. */
  readonly deprecation?: string;
}

const EFFECTS = [["reads", Effect.Reads], ["writes", Effect.Writes], ["collective", Effect.Collective]] as const;

export function builtinNames(): string[] {
  return BUILTIN_NAMES.toSorted();
}

/** Undefined for any other name, including `bitcast` and the constructors, which go with types. */
export function builtinInfo(name: string): BuiltinInfo | undefined {
  if (!BUILTIN_NAMES.includes(name as BuiltinName)) return undefined;
  const { family, signatures, stages, effects, mustUse, extension, languageFeature, deprecation } = builtin(
    name as BuiltinName,
  );
  return {
    name,
    family,
    signatures: signatures.describe(),
    stages: [...stages],
    evaluation: effects & Effect.Runtime ? "runtime" : "const",
    effects: EFFECTS.filter(([, bit]) => effects & bit).map(([word]) => word),
    mustUse,
    ...(extension && { extension }),
    ...(languageFeature && { languageFeature }),
    ...(deprecation && { deprecation }),
  };
}
