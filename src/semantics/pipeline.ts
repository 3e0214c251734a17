import type { EntryPoint, Module } from "../ir/mod.ts";
import type { Reporter } from "../text/diagnostics.ts";
import { NOWHERE } from "../text/source.ts";
import { suggest } from "../text/wording.ts";

// The checks that wait until an entry point is chosen.

export function findEntryPoint(reporter: Reporter, { entryPoints }: Module, name: string): EntryPoint {
  const names = entryPoints.map((entryPoint) => entryPoint.function.name);
  return entryPoints[names.indexOf(name)] ??
    reporter.fail("unknown-entry", NOWHERE, `the shader has no entry point '${name}'`, suggest(name, names));
}

export function checkSubgroupFit(reporter: Reporter, { workgroupSize, subgroupSize }: EntryPoint): void {
  const width = workgroupSize?.[0];
  if (width?.kind !== "constant" || subgroupSize?.kind !== "constant") return;
  if (Number(width.value) % Number(subgroupSize.value) === 0) return;
  const message =
    `the workgroup's width (${width.value}) must be a multiple of the subgroup size (${subgroupSize.value})`;
  reporter.error("out-of-range", width, message);
}
