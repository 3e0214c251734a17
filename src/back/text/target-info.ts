import type { EntryPoint } from "../../ir/mod.ts";
import type { Slot, TargetInfo } from "../../reflect/types.ts";
import type { Printer } from "./printer.ts";
import { isOpenOverride, overrideMacro } from "./overrides.ts";

/** What a printer that has done its work adds to the reflection. */
export function describeTarget(
  printer: Printer,
  describe: (entryPoint: EntryPoint) => { readonly writtenName: string; readonly slots: readonly Slot[] },
): { target: TargetInfo } {
  const { entryPoints, globals } = printer.module;
  return {
    target: {
      entryPoints: entryPoints.map((entryPoint) => ({ name: entryPoint.function.name, ...describe(entryPoint) })),
      macros: globals.filter(isOpenOverride).map((open) => ({
        override: open.name,
        macro: overrideMacro(printer, open),
      })),
    },
  };
}
