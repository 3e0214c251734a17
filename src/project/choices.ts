import { analyze, type AnalyzeResult, type Shader } from "../compile.ts";
import type { Options } from "../options.ts";

// `entry` and `overrides` are given once for a whole folder, yet each of its shaders has names of its own.

/** The names that `entry` and `overrides` can choose in a shader. */
export interface Choices {
  readonly entryPoints: readonly string[];
  /** Names and ids. */
  readonly overrides: readonly string[];
}

/** Like `analyze`, but it passes over an entry point or an override that the shader does not have. */
export function analyzeLeniently(text: string, options: Options): AnalyzeResult & { readonly choices?: Choices } {
  if (options.entry === undefined && options.overrides === undefined) return analyze(text, options);
  const whole = analyzeWhole(text, options);
  if (!whole.ok) return whole;

  const choices = choicesOf(whole.shader);
  const entry = choices.entryPoints.find((name) => name === options.entry);
  const given = Object.entries(options.overrides ?? {}).filter(([key]) => choices.overrides.includes(key));
  const chosen = whole.shader.configure({ entry, overrides: given.length > 0 ? Object.fromEntries(given) : undefined });
  return { ...chosen, diagnostics: [...whole.diagnostics, ...chosen.diagnostics], choices };
}

function analyzeWhole(text: string, options: Options): AnalyzeResult {
  const whole = analyze(text, { ...options, entry: undefined, overrides: undefined });
  if (options.entry === undefined || whole.ok && choicesOf(whole.shader).entryPoints.includes(options.entry)) {
    return whole;
  }
  // In some languages it is the option that makes a function an entry point.
  const named = analyze(text, { ...options, overrides: undefined });
  return named.diagnostics.some(({ code }) => code === "unknown-entry") ? whole : named;
}

function choicesOf({ reflection }: Shader): Choices {
  return {
    entryPoints: reflection.entryPoints.map(({ name }) => name),
    overrides: reflection.overrides.flatMap(({ name, id }) => id === undefined ? [name] : [name, String(id)]),
  };
}
