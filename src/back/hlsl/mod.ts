import type { Declaration, Module, Type } from "../../ir/mod.ts";
import { lowerBufferViews } from "../../lower/buffer-views.ts";
import { lowerForC } from "../../lower/for-c/mod.ts";
import { initializeAtRunTime } from "../../lower/initializers.ts";
import { deriveLinearIndices } from "../../lower/linear-indices.ts";
import { lowerPointerParameters } from "../../lower/pointer-parameters.ts";
import { zeroWorkgroupVariables } from "../../lower/workgroup-zeroing.ts";
import type { Reporter } from "../../text/diagnostics.ts";
import type { BackEnd } from "../back-end.ts";
import { canBeCopied, isUniformBuffer } from "../text/kinds.ts";
import { HLSL_DIALECT } from "./dialect.ts";
import { HlslPrinter } from "./module.ts";
import { isPackable } from "./packing.ts";

export const hlslBackEnd: BackEnd = {
  extension: ".hlsl",
  isForPipelines: true,
  isPerEntryPoint: false,
  write: ({ module, reporter }) => new HlslPrinter(lower(module, reporter), reporter).print(),
};

function lower(source: Module, reporter: Reporter): Module {
  let module = initializeAtRunTime(source, reporter);
  module = lowerBufferViews(module, reporter, needsRows);
  const removes = (type: Type): boolean => type.kind === "pointer" && !canBeCopied(type);
  module = lowerPointerParameters(module, reporter, { removes, inlinesLets: true });
  // These come after the lowerings that copy functions, as they hand the parameters of entry points on to locals.
  module = deriveLinearIndices(zeroWorkgroupVariables(module, reporter));
  return lowerForC(module, HLSL_DIALECT);
}

/** Whether a constant buffer has a layout that HLSL cannot declare, so that it must be read as rows of words. */
function needsRows(variable: Declaration): boolean {
  return isUniformBuffer(variable) && !isPackable(variable.type.element!);
}
