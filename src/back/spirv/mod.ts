/**
 * SPIR-V 1.3 for Vulkan 1.1 and later. After two lowerings, which most modules skip, one walk over the IR writes the
 * words. Types and constants are declared as that walk meets them.
 *
 * @module
 */
import type { Module } from "../../ir/mod.ts";
import { lowerBufferViews } from "../../lower/buffer-views.ts";
import { lowerPointerParameters } from "../../lower/pointer-parameters.ts";
import type { EntryPointInfo, Reflection } from "../../reflect/types.ts";
import { LIMITS } from "../../text/limits.ts";
import { NOWHERE } from "../../text/source.ts";
import type { BackEnd, Job, Output } from "../back-end.ts";
import { writeEntryPoint } from "./entry-points.ts";
import { declareGlobal, isTightUniform, markCoherent } from "./globals.ts";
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
  const specIds = new SpecIds(job.reflection.overrides);
  for (const global of module.globals) declareGlobal(writer, global, specIds);
  const sizeSelectors = declareSpecializedSize(writer, specIds);
  for (const func of module.functions) {
    if (func.parameters.length > LIMITS.parameters) {
      reporter.fail(
        "limit",
        func,
        `with the indices of its pointers, '${func.name}' has too many parameters for SPIR-V`,
      );
    }
    writeFunction(writer, func);
    if (writer.builder.nextId > LIMITS.spirvIds) {
      reporter.fail("limit", func, `a SPIR-V module can have at most ${LIMITS.spirvIds} values`);
    }
  }
  for (const entryPoint of module.entryPoints) writeEntryPoint(writer, entryPoint, job.options);
  markCoherent(writer);
  const code = writer.finish();
  return specIds.given.size === 0
    ? { code }
    : { code, reflection: withSpecIds(job.reflection, specIds, sizeSelectors) };
}

function lower({ module, reporter }: Job): Module {
  // SPIR-V can pass a pointer only to a whole variable, never one into a buffer, and drivers mishandle passed textures.
  const specialized = lowerPointerParameters(module, reporter, { removes: () => true });
  return lowerBufferViews(specialized, reporter, isTightUniform());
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
