import type { Expression, Stage, Type } from "../../../ir/mod.ts";
import type { PrecisionRule } from "../../../semantics/builtins/builtin.ts";
import type { Signatures } from "../../../semantics/builtins/signatures.ts";
import type { Span } from "../../../text/source.ts";
import type { GlslChecker } from "../check/checker.ts";
import type { ExtensionName, Profile } from "../directives.ts";
import type { Version } from "../types.ts";

/** Where a builtin function or variable exists. By default that is everywhere. */
export interface Availability {
  readonly since?: Version;
  readonly until?: Version;
  readonly stage?: Stage;
  readonly extension?: ExtensionName;
}

/** What a profile lacks to have a builtin, to complete the sentence "'name' …". */
export function whyMissing(
  { since = 100, until = 310, stage, extension }: Availability,
  profile: Profile,
): string | undefined {
  if (profile.version < since) return `needs '#version ${since} es'`;
  if (profile.version > until) return `is gone from version ${profile.version}`;
  if (stage !== undefined && stage !== profile.stage) return `is only for ${stage} shaders`;
  if (extension !== undefined && !profile.extensions.has(extension)) return `needs '#extension ${extension} : enable'`;
}

/** The arguments are values, except that each one that is written to is a reference. */
export type Build = (args: Expression[], result: Type, at: Span, checker: GlslChecker) => Expression;

/** Some overloads of a builtin function, and what they come to in the IR. */
export interface Form extends Availability {
  readonly overloads: Signatures["overloads"];
  readonly precision: PrecisionRule;
  readonly build: Build;
  /** How many of the last parameters are `out`. */
  readonly outputs?: number;
  /** Whether the first parameter is memory that it changes atomically. */
  readonly isAtomic?: boolean;
}

export type Forms = Readonly<Record<string, () => readonly Form[]>>;
