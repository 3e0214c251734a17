import type { WriteOptions } from "../back/back-end.ts";
import type { Options } from "../options.ts";

export interface PluginOptions
  extends
    Pick<Options, "defines" | "features" | "includeFolders" | "offscreen">,
    Pick<WriteOptions, "minify" | "halfFloats"> {
  /** Unless it is false, the module of `blur.wgsl` is also saved as `blur.wgsl.ts`, where editors find its types. */
  readonly types?: boolean;
}
