import type { Module } from "../../ir/mod.ts";
import { lowerBufferViews } from "../../lower/buffer-views.ts";
import { demoteDiscards } from "../../lower/demote.ts";
import { lowerForC } from "../../lower/for-c/mod.ts";
import { initializeAtRunTime } from "../../lower/initializers.ts";
import { deriveLinearIndices } from "../../lower/linear-indices.ts";
import { splitPaddedStores } from "../../lower/padded-stores.ts";
import { lowerPointerParameters } from "../../lower/pointer-parameters.ts";
import { zeroWorkgroupVariables } from "../../lower/workgroup-zeroing.ts";
import type { Reporter } from "../../text/diagnostics.ts";
import { NOWHERE } from "../../text/source.ts";
import { type BackEnd, GLSL_VERSIONS, type GlslVersion } from "../back-end.ts";
import { canBeCopied } from "../text/kinds.ts";
import { describeTarget } from "../text/target-info.ts";
import { glslDialect } from "./dialect.ts";
import { writeFile } from "./file.ts";
import { BufferLayouts } from "./layout.ts";
import { GlslPrinter } from "./printer.ts";
import { Profile } from "./profile.ts";

export const glslBackEnd: BackEnd = {
  extension: ".glsl",
  isForPipelines: true,
  isPerEntryPoint: true,
  write({ module: source, options: { glslVersion }, reporter }) {
    if (glslVersion !== undefined && !GLSL_VERSIONS.includes(glslVersion)) {
      reporter.fail("invalid-option", NOWHERE, `the GLSL version must be ${GLSL_VERSIONS.join(" or ")}`);
    }
    const given = new BufferLayouts(source);
    const module = lower(source, given, glslVersion, reporter);
    // The only buffers that lowering changes are the misfits.
    const layouts = given.misfits.size === 0 ? given : new BufferLayouts(module);
    const printer = new GlslPrinter(module, source, layouts, reporter, new Profile(reporter, glslVersion));
    const code = writeFile(printer);
    return { code, reflection: describeTarget(printer, () => ({ writtenName: "main", slots: printer.slots.all })) };
  },
};

function lower(source: Module, layouts: BufferLayouts, version: GlslVersion | undefined, reporter: Reporter): Module {
  let module = initializeAtRunTime(source, reporter);
  module = lowerBufferViews(module, reporter, (variable) => layouts.misfits.has(variable));
  // These two write functions that take pointers into buffers, so they come before those are removed.
  module = splitPaddedStores(demoteDiscards(module));
  module = lowerPointerParameters(module, reporter, { removes: (type) => !canBeCopied(type), inlinesLets: true });
  module = zeroWorkgroupVariables(deriveLinearIndices(module), reporter);
  const is310 = version === 310 || source.entryPoints[0].stage === "compute";
  return lowerForC(module, glslDialect(is310, source.guarded));
}
