import type { BackEnd, WriteOptions } from "./back/back-end.ts";
import type { FrontEnd, Program } from "./front/front-end.ts";
import { readGlsl } from "./front/glsl/mod.ts";
import { readHlsl } from "./front/hlsl/mod.ts";
import { readWgsl } from "./front/wgsl/mod.ts";
import { readWhlsl } from "./front/whlsl/mod.ts";
import type { Language, Module } from "./ir/mod.ts";
import { fileKindOf } from "./languages.ts";
import { prune } from "./lower/prune.ts";
import type { Options, PipelineOptions } from "./options.ts";
import { drawLayouts } from "./reflect/picture.ts";
import { featuresOf, reflectModule } from "./reflect/reflection.ts";
import type { PrecisionInfo, Reflection } from "./reflect/types.ts";
import { attempt, type Result } from "./result.ts";
import { hasOverrides, reportMissingOverrides, reportUnknownOverrides } from "./semantics/overrides.ts";
import { checkSubgroupFit, findEntryPoint } from "./semantics/pipeline.ts";
import { type CodeOf, type Target, TARGETS } from "./targets.ts";
import { type Diagnostic, Reporter, stopOnErrors } from "./text/diagnostics.ts";
import { LIMITS } from "./text/limits.ts";
import { NOWHERE, SourceFile } from "./text/source.ts";
import { alternatives, suggest } from "./text/wording.ts";

const FRONT_ENDS: Readonly<Record<Language, FrontEnd>> = {
  wgsl: readWgsl,
  glsl: readGlsl,
  hlsl: readHlsl,
  whlsl: readWhlsl,
};

export type CheckResult = Result<Record<never, never>>;
export type AnalyzeResult = Result<{ readonly shader: Shader }>;
export type ReflectResult = Result<{ readonly reflection: Reflection }>;
export type CompileResult<Of extends Target = Target> = Result<
  { readonly reflection: Reflection; readonly code: CodeOf<Of> }
>;

/** Gives the verdict that a browser would give. */
export function check(source: string, options: Options = {}): CheckResult {
  const { ok, diagnostics } = analyze(source, options);
  return { ok, diagnostics };
}

/** Checks a shader, and describes its structs, entry points, bindings and overrides. */
export function reflect(source: string, options: Options = {}): ReflectResult {
  const result = analyze(source, options);
  return result.ok
    ? { ok: true, diagnostics: result.diagnostics, reflection: result.shader.reflection }
    : failed(result);
}

/** Checks a shader, and writes it for a target. */
export function compile<Of extends Target>(
  source: string,
  options: Options & WriteOptions & { target: Of },
): CompileResult<Of> {
  const result = analyze(source, options);
  if (!result.ok) return failed(result);
  const written = result.shader.write(options.target, options);
  return { ...written, diagnostics: [...result.diagnostics, ...written.diagnostics] };
}

/** Checks a shader once, so that it can be written for several targets or pipelines. */
export function analyze(source: string, options: Options = {}): AnalyzeResult {
  const reporter = new Reporter(new SourceFile(source, options.path ?? "<input>"));
  return attempt(reporter, () => {
    if (source.length > LIMITS.sourceLength) reporter.fail("limit", NOWHERE, "a source can be at most 64 MiB long");
    const kind = fileKindOf(options.path ?? "");
    const frontEnd = lookUp(reporter, FRONT_ENDS, options.lang ?? kind?.lang ?? "wgsl", "language");
    const program = frontEnd(source, { ...options, stage: options.stage ?? kind?.stage }, reporter);
    stopOnErrors(reporter);
    return { shader: configure(reporter, { program, module: program.module }, options) };
  });
}

/** A checked program, and what has been chosen of it so far. */
interface Choice extends PipelineOptions {
  readonly program: Program;
  readonly module: Module;
  /** The module as back ends for pipelines take it, once it has been needed. */
  specialized?: Module;
}

/** A shader without errors. The diagnostics of its methods do not repeat those of `analyze`. */
export class Shader {
  readonly #choice: Choice;
  #reflection: Reflection | undefined;

  /** @internal */
  constructor(choice: Choice) {
    this.#choice = choice;
  }

  get reflection(): Reflection {
    const { program, module } = this.#choice;
    return this.#reflection ??= (program.describe ?? ((same) => same))(reflectModule(module));
  }

  /** For GLSL: each expression that has a precision, after those within it. */
  precisions(): readonly PrecisionInfo[] {
    return this.#choice.program.precisions?.() ?? [];
  }

  /** The shader narrowed to an entry point, or with more of its overrides set. */
  configure(options: PipelineOptions): AnalyzeResult {
    const reporter = new Reporter(this.#choice.program.locator);
    return attempt(reporter, () => ({ shader: configure(reporter, this.#choice, options) }));
  }

  /**
   * A picture of the struct of this name, or of each that could lie in a buffer, with a smaller order if one exists.
   */
  drawLayout(struct?: string): Result<{ readonly picture: string }> {
    const reporter = new Reporter(this.#choice.program.locator);
    return attempt(reporter, () => ({ picture: drawLayouts(this.#choice.module, struct, reporter) }));
  }

  write<Of extends Target>(target: Of, options: WriteOptions = {}): CompileResult<Of> {
    const variant = this.#choice.program.variantFor?.(target);
    if (variant !== undefined) {
      const { entry, overrides } = this.#choice;
      const chosen = new Shader({ program: variant, module: variant.module }).configure({ entry, overrides });
      return chosen.ok ? chosen.shader.write(target, options) : chosen;
    }
    const reporter = new Reporter(this.#choice.program.locator);
    return attempt(reporter, () => {
      const backEnd: BackEnd<string | Uint32Array> = lookUp(reporter, TARGETS, target, "target");
      const { program } = this.#choice;
      const chosen = backEnd.isForPipelines ? specialize(reporter, this.#choice) : this.#choice.module;
      if (backEnd.isPerEntryPoint) requireOneEntryPoint(reporter, chosen, target);
      const module = program.adapt?.(chosen, target, options, reporter) ?? chosen;
      const whole = module.extensions === chosen.extensions
        ? this.reflection
        : { ...this.reflection, features: featuresOf(module) };
      const wgsl = module === program.module ? program.wgsl : undefined;
      const { code, reflection } = backEnd.write({ module, reflection: whole, wgsl, options, reporter });
      return { reflection: { ...whole, ...reflection }, code: code as CodeOf<Of> };
    });
  }
}

function configure(reporter: Reporter, earlier: Choice, options: PipelineOptions): Shader {
  const { program } = earlier;
  const entry = options.entry ?? earlier.entry;
  const overrides = options.overrides === undefined
    ? earlier.overrides
    : { ...earlier.overrides, ...options.overrides };
  let { module } = earlier;
  if (options.overrides !== undefined && Object.keys(options.overrides).length > 0) {
    reportUnknownOverrides(reporter, program.module, options.overrides);
    module = reporter.errorsOnly(() => program.recheck(reporter, overrides));
    stopOnErrors(reporter);
  }
  if (entry !== undefined) module = prune(module, [findEntryPoint(reporter, module, entry)]);
  if (options.entry !== undefined && options.overrides !== undefined) {
    reportMissingOverrides(reporter, module.entryPoints[0]);
  }
  const choice: Choice = { program, module, entry, overrides };
  if (entry !== undefined || overrides !== undefined) specialize(reporter, choice);
  return new Shader(choice);
}

/** Does what creating a pipeline for each entry point would do, checks included. */
function specialize(reporter: Reporter, choice: Choice): Module {
  if (choice.specialized !== undefined) return choice.specialized;
  let module = choice.entry === undefined ? prune(choice.module, choice.module.entryPoints) : choice.module;
  if (hasOverrides(module)) {
    const names = new Set(module.entryPoints.map((entryPoint) => entryPoint.function.name));
    module = reporter.errorsOnly(() => choice.program.recheck(reporter, choice.overrides, names));
  }
  for (const entryPoint of module.entryPoints) checkSubgroupFit(reporter, entryPoint);
  stopOnErrors(reporter);
  return choice.specialized = module;
}

function requireOneEntryPoint(reporter: Reporter, { entryPoints }: Module, target: Target): void {
  if (entryPoints.length === 1) return;
  const names = entryPoints.map((entryPoint) => entryPoint.function.name);
  const advice = names.length === 0 ? "the shader has none" : `choose ${alternatives(names)} as the entry`;
  reporter.fail("unknown-entry", NOWHERE, `a ${target} file holds one entry point: ${advice}`);
}

function lookUp<Table extends object>(
  reporter: Reporter,
  table: Table,
  key: keyof Table & string,
  what: string,
): Table[keyof Table] {
  if (Object.hasOwn(table, key)) return table[key];
  return reporter.fail(
    "invalid-option",
    NOWHERE,
    `there is no ${what} '${key}'`,
    suggest(String(key), Object.keys(table)),
  );
}

function failed(
  { diagnostics }: { diagnostics: readonly Diagnostic[] },
): { ok: false; diagnostics: readonly Diagnostic[] } {
  return { ok: false, diagnostics };
}
