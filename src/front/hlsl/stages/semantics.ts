import * as ir from "../../../ir/mod.ts";
import type { BuiltinValue, Io, Stage, Type } from "../../../ir/mod.ts";
import type { Direction } from "../../../semantics/interface.ts";
import { BuiltIn } from "./builtin-variables.ts";

/** What a system value is at one end of one stage. */
export type Meaning =
  | { readonly kind: "location" | "target" | "ignored" }
  | { readonly kind: "builtin"; readonly builtin: BuiltinValue; readonly depthMode?: Io["depthMode"] }
  | { readonly kind: "spirv"; readonly builtIn: BuiltIn; readonly type: Type }
  /** All those of one kind go into one array. */
  | { readonly kind: "distance"; readonly builtIn: BuiltIn };

type Places = Partial<Record<`${Stage} ${Direction}`, Meaning>>;

export const AT_LOCATION: Meaning = { kind: "location" };
const builtin = (builtin: BuiltinValue, depthMode?: Io["depthMode"]): Meaning => ({
  kind: "builtin",
  builtin,
  depthMode,
});
const spirv = (builtIn: BuiltIn, type: Type = ir.U32): Meaning => ({ kind: "spirv", builtIn, type });
/** A vertex shader writes it, a pixel shader reads it, and a vertex buffer may carry it. */
const passed = (written: Meaning, read = written): Places => ({
  "vertex input": AT_LOCATION,
  "vertex output": written,
  "fragment input": read,
});

/** By the semantic in upper case, without its index, or by the name that `vk::builtin` takes. */
export const SYSTEM_VALUES: Readonly<Record<string, Places>> = {
  SV_POSITION: passed(builtin("position")),
  SV_CLIPDISTANCE: passed({ kind: "distance", builtIn: BuiltIn.ClipDistance }),
  SV_CULLDISTANCE: passed({ kind: "distance", builtIn: BuiltIn.CullDistance }),
  SV_RENDERTARGETARRAYINDEX: passed(spirv(BuiltIn.Layer)),
  SV_VIEWPORTARRAYINDEX: passed(spirv(BuiltIn.ViewportIndex)),
  SV_SHADINGRATE: {
    "vertex output": spirv(BuiltIn.PrimitiveShadingRate),
    "fragment input": spirv(BuiltIn.ShadingRate),
  },
  SV_VERTEXID: { "vertex input": builtin("vertex_index") },
  SV_INSTANCEID: { ...passed(AT_LOCATION), "vertex input": builtin("instance_index") },
  SV_STARTVERTEXLOCATION: { "vertex input": spirv(BuiltIn.BaseVertex, ir.I32) },
  SV_STARTINSTANCELOCATION: { "vertex input": spirv(BuiltIn.BaseInstance) },
  SV_VIEWID: { "vertex input": spirv(BuiltIn.ViewIndex), "fragment input": spirv(BuiltIn.ViewIndex) },
  SV_ISFRONTFACE: { "fragment input": builtin("front_facing") },
  SV_PRIMITIVEID: { "fragment input": builtin("primitive_index") },
  SV_SAMPLEINDEX: { "fragment input": builtin("sample_index") },
  SV_COVERAGE: { "fragment input": builtin("sample_mask"), "fragment output": builtin("sample_mask") },
  SV_INNERCOVERAGE: { "fragment input": spirv(BuiltIn.FullyCovered, ir.BOOL) },
  SV_BARYCENTRICS: { "fragment input": spirv(BuiltIn.BaryCoord, ir.vectorOf(ir.F32, 3)) },
  SV_TARGET: { "fragment output": { kind: "target" } },
  SV_DEPTH: { "fragment output": builtin("frag_depth") },
  SV_DEPTHGREATEREQUAL: { "fragment output": builtin("frag_depth", "greater") },
  SV_DEPTHLESSEQUAL: { "fragment output": builtin("frag_depth", "less") },
  SV_STENCILREF: { "fragment output": spirv(BuiltIn.FragStencilRef) },
  SV_DISPATCHTHREADID: { "compute input": builtin("global_invocation_id") },
  SV_GROUPID: { "compute input": builtin("workgroup_id") },
  SV_GROUPTHREADID: { "compute input": builtin("local_invocation_id") },
  SV_GROUPINDEX: { "compute input": builtin("local_invocation_index") },

  PointSize: { "vertex output": builtin("point_size"), "fragment input": { kind: "ignored" } },
  HelperInvocation: { "fragment input": spirv(BuiltIn.HelperInvocation, ir.BOOL) },
  BaseVertex: { "vertex input": spirv(BuiltIn.BaseVertex, ir.I32) },
  BaseInstance: { "vertex input": spirv(BuiltIn.BaseInstance) },
  DrawIndex: { "vertex input": spirv(BuiltIn.DrawIndex) },
  DeviceIndex: Object.fromEntries(ir.STAGES.map((stage) => [`${stage} input`, spirv(BuiltIn.DeviceIndex)])),
};
