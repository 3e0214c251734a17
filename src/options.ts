import type { ImportCache } from "./front/wgsl/wesl/cache.ts";
import type { Extension, Language, LanguageFeature, Stage } from "./ir/mod.ts";

/** What a pipeline chooses from a shader. */
export interface PipelineOptions {
  /** Keeps this entry point alone, and runs the checks that WebGPU runs when it creates a pipeline. */
  readonly entry?: string;
  /** Values by name or by `@id`. Given together with `entry`, they must leave no override in use without a value. */
  readonly overrides?: Readonly<Record<string, number | boolean>>;
}

export interface Options extends PipelineOptions {
  /** By default it follows from `path`, or else it is WGSL. */
  readonly lang?: Language;
  /** The name of the source in diagnostics, and the place that imports start from. */
  readonly path?: string;
  /** For languages whose source does not say. */
  readonly stage?: Stage;
  /** For a GLSL vertex or fragment shader: the other of the two. They are checked as a pair, and share one layout. */
  readonly linkWith?: { readonly source: string; readonly path?: string };
  /** For GLSL that draws into a texture: its rows then lie in memory as GL's would, with the bottom row first. */
  readonly offscreen?: boolean;
  /** Macros, and features for `@if`. */
  readonly defines?: Readonly<Record<string, string | boolean>>;
  /** Gives the text of an imported or included file, or undefined if there is none. */
  readonly read?: (path: string) => string | undefined;
  /** The absolute folder that a relative `path` starts from. With it, `wesl.toml` is also looked for above there. */
  readonly workingFolder?: string;
  /** Where `#include` looks, after the folder of the file that it stands in. */
  readonly includeFolders?: readonly string[];
  /** Where `package::` is looked for first, if no `wesl.toml` says. Next come the folder of `path` and those above. */
  readonly packageRoot?: string;
  /** Shared by the shaders of a build, it lets each imported file be parsed once. */
  readonly cache?: ImportCache;
  /**
   * Allows only these, and by default all. It takes extensions or the device features behind them, and language
   * features, so `[...device.features, ...navigator.gpu.wgslLanguageFeatures]` describes a browser.
   */
  readonly features?: readonly (Extension | LanguageFeature | string & Record<never, never>)[];
}
