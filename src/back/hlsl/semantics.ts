import type { BuiltinValue, EntryPoint, Io, Module, Stage, StageVariable } from "../../ir/mod.ts";
import type { Direction } from "../../semantics/interface.ts";

// Direct3D links two stages only if what they share lies in the same registers, which follow from the order of
// declaration. So the position comes first, then the locations from lowest to highest, and then all else.

/** The builtins that are not listed here are worked out by the entry point. */
const SYSTEM_VALUES: Partial<Record<BuiltinValue, string>> = {
  vertex_index: "SV_VertexID",
  instance_index: "SV_InstanceID",
  position: "SV_Position",
  clip_distances: "SV_ClipDistance",
  front_facing: "SV_IsFrontFace",
  frag_depth: "SV_Depth",
  primitive_index: "SV_PrimitiveID",
  sample_index: "SV_SampleIndex",
  sample_mask: "SV_Coverage",
  local_invocation_id: "SV_GroupThreadID",
  local_invocation_index: "SV_GroupIndex",
  global_invocation_id: "SV_DispatchThreadID",
  workgroup_id: "SV_GroupID",
};

export function semanticOf(io: Io, stage: Stage, direction: Direction): string | undefined {
  if (io.builtin !== undefined) return SYSTEM_VALUES[io.builtin];
  const isTarget = stage === "fragment" && direction === "output";
  return isTarget ? `SV_Target${io.location! + (io.blendSource ?? 0)}` : `TEXCOORD${io.location}`;
}

/** The words before the type of an input or an output. */
export function modifiersOf({ interpolation, sampling, invariant }: Io, stage: Stage, direction: Direction): string {
  if (direction !== (stage === "vertex" ? "output" : "input")) return "";
  if (invariant) return stage === "vertex" ? "precise " : "";
  if (interpolation === "flat") return "nointerpolation ";
  const place = sampling === "centroid" || sampling === "sample" ? `${sampling} ` : "";
  return interpolation === "linear" ? `noperspective ${place}` : place;
}

function rank({ io }: StageVariable): number {
  return io.builtin === "position" ? -1 : (io.location ?? Number.MAX_SAFE_INTEGER) + (io.blendSource ?? 0);
}

export function inLinkOrder(variables: readonly StageVariable[]): readonly StageVariable[] {
  const isInOrder = variables.every((variable, i) => i === 0 || rank(variables[i - 1]) <= rank(variable));
  return isInOrder ? variables : variables.toSorted((a, b) => rank(a) - rank(b));
}

/**
 * The locations that a fragment shader skips, which it must declare all the same for the later ones to line up.
 * They are those of the vertex shader in this module that supplies all of its inputs and leaves the fewest.
 */
export function skippedLocations({ inputs }: EntryPoint, { entryPoints }: Module): StageVariable[] {
  const located = inputs.filter(({ io }) => io.location !== undefined);
  const last = located.reduce((highest, { io }) => Math.max(highest, io.location!), 0);
  if (last < located.length) return [];
  const read = new Map(located.map(({ io, type }) => [io.location, type]));
  let fewest: StageVariable[] | undefined;
  for (const { stage, outputs } of entryPoints) {
    if (stage !== "vertex") continue;
    if (outputs.filter(({ io, type }) => read.get(io.location!) === type).length < read.size) continue;
    const skipped = outputs.filter(({ io }) => io.location! < last && !read.has(io.location!));
    if (fewest === undefined || skipped.length < fewest.length) fewest = skipped;
  }
  return fewest ?? [];
}
