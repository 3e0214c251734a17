import type { Module } from "../../ir/mod.ts";
import { lowerBufferViews } from "../../lower/buffer-views.ts";
import { lowerForC } from "../../lower/for-c/mod.ts";
import { initializeAtRunTime } from "../../lower/initializers.ts";
import { deriveLinearIndices } from "../../lower/linear-indices.ts";
import { splitPaddedStores } from "../../lower/padded-stores.ts";
import { zeroWorkgroupVariables } from "../../lower/workgroup-zeroing.ts";
import type { Reporter } from "../../text/diagnostics.ts";
import type { BackEnd } from "../back-end.ts";
import { MslDialect } from "./dialect.ts";
import { gatherVariables } from "./gathering.ts";
import { StageInterfaces } from "./interface.ts";
import { Layout } from "./layout.ts";
import { MslPrinter } from "./module.ts";
import { removeUnspeakablePointers } from "./pointers.ts";

export const mslBackEnd: BackEnd = {
  extension: ".metal",
  isForPipelines: true,
  isPerEntryPoint: false,
  write({ module: source, reporter }) {
    let module = lowerMemory(source, reporter);
    const layout = new Layout(module);
    module = removeUnspeakablePointers(module, layout, reporter);
    // Only from here on does every entry point have the inputs that it will be written with.
    const interfaces = new StageInterfaces(layout);
    module = interfaces.lower(deriveLinearIndices(module));
    const dialect = new MslDialect(layout);
    const printer = new MslPrinter(lowerForC(module, dialect), reporter, layout, interfaces, dialect.lengths);
    const target = printer.print();
    return { code: printer.out.toString(), reflection: { target } };
  },
};

/**
 * Views become arrays before workgroup variables are zeroed, and variables are gathered once they have their values.
 */
function lowerMemory(source: Module, reporter: Reporter): Module {
  let module = lowerBufferViews(source, reporter);
  module = initializeAtRunTime(module, reporter);
  module = splitPaddedStores(module);
  module = gatherVariables(module);
  return zeroWorkgroupVariables(module, reporter);
}
