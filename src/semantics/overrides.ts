import { ABSTRACT_FLOAT, type EntryPoint, type Global, type Module, type ScalarType, type Value } from "../ir/mod.ts";
import type { PipelineOptions } from "../options.ts";
import type { Reporter } from "../text/diagnostics.ts";
import { NOWHERE, type Span } from "../text/source.ts";
import { suggest } from "../text/wording.ts";
import { FoldFailure } from "./constants/arithmetic.ts";
import { convertScalar } from "./constants/convert.ts";

// The values that options give to overrides, by the rules of WebGPU's pipeline constants.

type Given = PipelineOptions["overrides"];

export function givenValue(given: Given, name: string, id: number | undefined): number | boolean | undefined {
  if (given === undefined) return undefined;
  if (id !== undefined && Object.hasOwn(given, id)) return given[id];
  return Object.hasOwn(given, name) ? given[name] : undefined;
}

export function convertGiven(
  reporter: Reporter,
  at: Span,
  name: string,
  given: number | boolean,
  type: ScalarType,
): Value {
  const number = typeof given === "boolean" ? Number(given) : given;
  try {
    const value = Number.isFinite(number) ? convertScalar(number, ABSTRACT_FLOAT, type) : undefined;
    // An integer drops its fraction, but it does not saturate.
    const isInteger = type.family === "sint" || type.family === "uint";
    if (value !== undefined && (!isInteger || value === Math.trunc(number))) return value;
  } catch (thrown) {
    if (!(thrown instanceof FoldFailure)) throw thrown;
  }
  return reporter.fail("override", at, `the override '${name}' is ${type.name}, which cannot hold ${String(given)}`);
}

export function isOverride({ kind }: Global): boolean {
  return kind === "override";
}

export function hasOverrides({ globals }: Module): boolean {
  return globals.some(isOverride);
}

export function reportUnknownOverrides(reporter: Reporter, { globals }: Module, given: NonNullable<Given>): void {
  const overrides = globals.filter(isOverride);
  const names = overrides.map(({ name }) => name);
  const keys = new Set([...names, ...overrides.flatMap(({ override }) => override!.id?.toString() ?? [])]);
  for (const key of Object.keys(given)) {
    if (!keys.has(key)) reporter.error("override", NOWHERE, `the shader has no override '${key}'`, suggest(key, names));
  }
}

export function reportMissingOverrides(reporter: Reporter, entryPoint: EntryPoint): void {
  for (const global of entryPoint.globals) {
    if (!isOverride(global) || global.initializer !== undefined || global.override!.isGiven) continue;
    reporter.error("override", global, `the override '${global.name}' has no default, and no value is given for it`);
  }
}
