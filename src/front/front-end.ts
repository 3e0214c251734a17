import type { Module } from "../ir/mod.ts";
import type { Options } from "../options.ts";
import type { Reporter } from "../text/diagnostics.ts";
import type { PrecisionInfo, Reflection } from "../reflect/types.ts";
import type { Locator } from "../text/source.ts";

/** Reads and checks a source. What it gives is of use only if it has reported no error. */
export type FrontEnd = (source: string, options: Options, reporter: Reporter) => Program;

export interface Program {
  readonly module: Module;
  /** For the offsets in the module. */
  readonly locator: Locator;
  /** The module as WGSL, if that is what it was read from: the source itself, or the source linked to its imports. */
  readonly wgsl?: string;
  /**
   * The module with values given to its overrides. With `pipeline`, it holds just what the entry points of those names
   * reach, and each override that has a value, given or by default, has become a constant.
   */
  recheck(reporter: Reporter, overrides: Options["overrides"], pipeline?: ReadonlySet<string>): Module;
  /** Readies the module, or a part of it, for a target. It reports what the source has and the target lacks. */
  adapt?(module: Module, target: string, options: { readonly halfFloats?: boolean }, reporter: Reporter): Module;
  /** Adds to the reflection what the module cannot tell. */
  describe?(reflection: Reflection): Reflection;
  /** Another form of the program, if a target should be written from that. */
  variantFor?(target: string): Program | undefined;
  precisions?(): readonly PrecisionInfo[];
}
