/**
 * SPIR-V 1.3 for Vulkan 1.1 and later. After two lowerings, which most modules skip, one walk over the IR writes the
 * words. Types and constants are declared as that walk meets them.
 *
 * @module
 */
import type { FunctionDeclaration, Module, Type } from "../../ir/mod.ts";
import { lowerBufferViews } from "../../lower/buffer-views.ts";
import { lowerPointerParameters } from "../../lower/pointer-parameters.ts";
import type { EntryPointInfo, Reflection } from "../../reflect/types.ts";
import { LIMITS } from "../../text/limits.ts";
import { NOWHERE } from "../../text/source.ts";
import type { BackEnd, Job, Output } from "../back-end.ts";
import { writeEntryPoint } from "./entry-points.ts";
import { declareGlobal, isTightUniform, markCoherent } from "./globals.ts";
import { applyNotes } from "./inline.ts";
import { SpecIds } from "./overrides.ts";
import { writeFunction } from "./statements.ts";
import { declareSpecializedSize } from "./workgroups.ts";
import { Writer } from "./writer.ts";

export const spirvBackEnd: BackEnd<Uint32Array> = {
  extension: ".spv",
  isForPipelines: true,
  isPerEntryPoint: false,
  write,
};

function write(job: Job): Output<Uint32Array> {
  const { reporter } = job;
  if (job.module.entryPoints.length === 0) {
    reporter.fail("unknown-entry", NOWHERE, "a SPIR-V module needs an entry point, and the shader has none");
  }
  const module = lower(job);
  const writer = new Writer(module, reporter);
  applyNotes(writer, module.spirv);
  const specIds = new SpecIds(job.reflection.overrides);
  for (const global of module.globals) declareGlobal(writer, global, specIds);
  const sizeSelectors = declareSpecializedSize(writer, specIds);
  for (const func of module.functions) {
    writeFunction(writer, func);
    checkLimits(writer, func);
  }
  for (const entryPoint of module.entryPoints) {
    writeEntryPoint(writer, entryPoint, job.options);
    checkLimits(writer, entryPoint.function);
  }
  markCoherent(writer);
  const code = writer.finish();
  return specIds.given.size === 0
    ? { code }
    : { code, reflection: withSpecIds(job.reflection, specIds, sizeSelectors) };
}

/** SPIR-V can pass a pointer only to a whole variable outside a buffer, and drivers mishandle passed textures. */
function lower({ module, reporter }: Job): Module {
  const passesWholeVariables = !module.languageFeatures.has("unrestricted_pointer_parameters");
  const removes = (type: Type): boolean => type.kind !== "pointer" || !passesWholeVariables;
  return lowerBufferViews(lowerPointerParameters(module, reporter, { removes }), reporter, isTightUniform());
}

/** Reports at the function that has just been written, if the module has outgrown what every driver must take. */
function checkLimits({ reporter, builder, globalCount }: Writer, func: FunctionDeclaration): void {
  if (func.parameters.length > LIMITS.parameters) {
    reporter.fail("limit", func, `with the indices of its pointers, '${func.name}' has too many parameters for SPIR-V`);
  }
  if (builder.nextId > LIMITS.spirvIds || globalCount > LIMITS.spirvVariables) {
    const most = `${LIMITS.spirvIds} values and ${LIMITS.spirvVariables} module-scope variables`;
    reporter.fail("limit", func, `a SPIR-V module can have at most ${most}`);
  }
}

function withSpecIds(
  { overrides, entryPoints }: Reflection,
  { given }: SpecIds,
  sizeSelectors: ReadonlyMap<string, EntryPointInfo["sizeSelector"]> | undefined,
): Partial<Reflection> {
  return {
    overrides: overrides.map((info) => given.has(info.name) ? { ...info, specId: given.get(info.name) } : info),
    entryPoints: entryPoints.map((info) =>
      sizeSelectors?.has(info.name) ? { ...info, sizeSelector: sizeSelectors.get(info.name) } : info
    ),
  };
}
