import type { BackEnd } from "../back-end.ts";
import { Namer } from "../text/namer.ts";
import { minify } from "./minify.ts";
import { WgslPrinter } from "./module.ts";
import { wgslRules } from "./names.ts";

export const wgslBackEnd: BackEnd = {
  extension: ".wgsl",
  isForPipelines: false,
  isPerEntryPoint: false,
  write: ({ module, options, reporter }) =>
    options.minify ? minify(module, reporter) : new WgslPrinter(module, reporter, new Namer(wgslRules(module))).print(),
};
