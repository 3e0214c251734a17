import type { Expression, Type } from "../../../ir/mod.ts";
import { NO_CONVERSION } from "../../../semantics/conversions.ts";
import { refuseCall } from "../../../semantics/no-overload.ts";
import { type Overload, OverloadSet } from "../../../semantics/overloads.ts";
import type { Span } from "../../../text/source.ts";
import type { Name } from "../../c/syntax/tree.ts";
import type { GlslChecker } from "../check/checker.ts";
import { refuseUnknown } from "../check/names.ts";
import type { Profile } from "../directives.ts";
import { typeName } from "../types.ts";
import { type Form, whyMissing } from "./form.ts";
import { MATH_FORMS } from "./math.ts";
import { MEMORY_FORMS } from "./memory.ts";
import { TEXTURE_FORMS } from "./textures.ts";

const FORMS = new Map(Object.entries({ ...MATH_FORMS, ...TEXTURE_FORMS, ...MEMORY_FORMS }));

interface FormOverload extends Overload {
  readonly form: Form;
}

/** The forms of one name that a profile has. */
export interface BuiltinFunction extends Pick<Form, "outputs" | "isAtomic"> {
  readonly name: string;
  readonly overloads: OverloadSet<FormOverload>;
}

export function exactRank(from: Type, to: Type): number {
  return from === to ? 0 : NO_CONVERSION;
}

export type BuiltinFunctions = Map<string, BuiltinFunction | undefined>;

const byProfile = new Map<string, BuiltinFunctions>();

/** Those that have been looked up so far. They outlive a compilation, as does what they remember of their overloads. */
export function builtinFunctionsOf({ version, stage, extensions }: Profile): BuiltinFunctions {
  const key = `${version} ${stage} ${[...extensions].sort()}`;
  if (!byProfile.has(key)) byProfile.set(key, new Map());
  return byProfile.get(key)!;
}

export function builtinFunction({ builtinFunctions, profile }: GlslChecker, name: string): BuiltinFunction | undefined {
  const known = builtinFunctions.get(name);
  if (known !== undefined || !FORMS.has(name) || builtinFunctions.has(name)) return known;
  const forms = FORMS.get(name)!().filter((form) => whyMissing(form, profile) === undefined);
  const candidates = (args: readonly Type[]): FormOverload[] =>
    forms.flatMap((form) => form.overloads(args).map((overload) => ({ ...overload, form })));
  const { outputs, isAtomic } = forms.at(0) ?? {};
  const func = forms.length === 0
    ? undefined
    : { name, outputs, isAtomic, overloads: new OverloadSet(candidates, exactRank) };
  builtinFunctions.set(name, func);
  return func;
}

export function builtinFunctionNames(): string[] {
  return [...FORMS.keys()];
}

export function refuseBuiltinCall(
  checker: GlslChecker,
  at: Span,
  func: BuiltinFunction,
  args: readonly Expression[],
): never {
  const types = args.map(({ type }) => type);
  const fits = ({ parameters }: Overload): boolean =>
    parameters.length === types.length && parameters.every((type, i) => type === types[i]);
  const elsewhere = FORMS.get(func.name)!().find((form) => form.overloads(types).some(fits));
  if (elsewhere === undefined) return refuseCall(checker.reporter, at, func, args, typeName);
  const call = `${func.name}(${types.map(typeName).join(", ")})`;
  return checker.reporter.fail("version", at, `'${call}' ${whyMissing(elsewhere, checker.profile)}`);
}

/** For a name that is neither declared nor a builtin function of this profile. */
export function refuseUnavailable(checker: GlslChecker, name: Name): never {
  const text = checker.names[name.symbol];
  const forms = FORMS.get(text)?.() ?? refuseUnknown(checker, name);
  const { version } = checker;
  const nearest = forms.find(({ since = 100, until = 310 }) => since <= version && version <= until) ?? forms[0];
  return checker.reporter.fail("version", name, `'${text}' ${whyMissing(nearest, checker.profile)}`);
}
