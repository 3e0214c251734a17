import type { BuiltinValue, Io, Stage } from "../../ir/mod.ts";
import type { Direction } from "../../semantics/interface.ts";

/** The linear indices have been derived from the others by now. */
const BUILTINS: Readonly<Record<BuiltinValue, string | undefined>> = {
  vertex_index: "vertex_id",
  instance_index: "instance_id",
  position: "position",
  clip_distances: "clip_distance",
  front_facing: "front_facing",
  frag_depth: "depth",
  primitive_index: "primitive_id",
  sample_index: "sample_id",
  sample_mask: "sample_mask",
  local_invocation_id: "thread_position_in_threadgroup",
  local_invocation_index: "thread_index_in_threadgroup",
  global_invocation_id: "thread_position_in_grid",
  global_invocation_index: undefined,
  workgroup_id: "threadgroup_position_in_grid",
  workgroup_index: undefined,
  num_workgroups: "threadgroups_per_grid",
  subgroup_invocation_id: "thread_index_in_simdgroup",
  subgroup_size: "threads_per_simdgroup",
  subgroup_id: "simdgroup_index_in_threadgroup",
  num_subgroups: "simdgroups_per_threadgroup",
  point_size: "point_size",
  point_coord: "point_coord",
};

/** What stands between the double brackets of an input or an output. */
export function attributeOf(io: Io, stage: Stage, direction: Direction): string {
  const { builtin, location, blendSource } = io;
  if (builtin === "frag_depth") return `${BUILTINS[builtin]}(${io.depthMode ?? "any"})`;
  if (builtin !== undefined) return BUILTINS[builtin] + (io.invariant && direction === "output" ? ", invariant" : "");
  if (stage === "vertex" && direction === "input") return `attribute(${location})`;
  if (stage === "fragment" && direction === "output") {
    return `color(${location})${blendSource === undefined ? "" : `, index(${blendSource})`}`;
  }
  const interpolation = interpolationOf(io);
  return `user(locn${location})${interpolation === "center_perspective" ? "" : `, ${interpolation}`}`;
}

function interpolationOf({ interpolation, sampling = "center" }: Io): string {
  if (interpolation === "flat") return "flat";
  return `${sampling}_${interpolation === "linear" ? "no_perspective" : "perspective"}`;
}
