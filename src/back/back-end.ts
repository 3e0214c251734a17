import type { Module } from "../ir/mod.ts";
import type { Reflection } from "../reflect/types.ts";
import type { Reporter } from "../text/diagnostics.ts";

export const GLSL_VERSIONS = [300, 310] as const;
export type GlslVersion = typeof GLSL_VERSIONS[number];

/** What only some targets have a use for. */
export interface WriteOptions {
  /** For `wgsl`: shorten names, and drop white space and dead code. */
  readonly minify?: boolean;
  /** For `glsl`: the version of GLSL ES. By default it is 300 where the entry point fits that. */
  readonly glslVersion?: GlslVersion;
  /**
   * For `spirv`: negate the Y of `position`, as Vulkan's clip space has Y down. Turn it off if the viewport flips. It
   * is off by default for HLSL.
   */
  readonly flipY?: boolean;
  /** For GLSL input: do `mediump` and `lowp` float arithmetic in 16 bits. */
  readonly halfFloats?: boolean;
}

/** What a back end is given. It reports what its target cannot express, with `reporter.fail("unsupported", …)`. */
export interface Job {
  readonly module: Module;
  readonly reflection: Reflection;
  /** The WGSL that the module was read from, unless an entry point or overrides have been chosen since. */
  readonly wgsl: string | undefined;
  readonly options: WriteOptions;
  readonly reporter: Reporter;
}

export interface Output<Code> {
  readonly code: Code;
  /**
   * What the target adds to the reflection: the bindings and entry points that it renumbers, splits, adds or renames.
   */
  readonly reflection?: Partial<Reflection>;
}

export interface BackEnd<Code extends string | Uint32Array = string> {
  /** Of its files, with the period. */
  readonly extension: string;
  /**
   * Whether it writes code for pipelines. Its module then holds only what the entry points reach, and each override
   * that has a value has become a constant. One without a value is still an override.
   */
  readonly isForPipelines: boolean;
  /** Whether a file holds just one entry point. Its module then has just one. */
  readonly isPerEntryPoint: boolean;
  write(job: Job): Output<Code>;
}
