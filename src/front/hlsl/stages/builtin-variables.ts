import * as ir from "../../../ir/mod.ts";
import type { Declaration, SpirvNotes, Type } from "../../../ir/mod.ts";
import type { Direction } from "../../../semantics/interface.ts";
import type { Span } from "../../../text/source.ts";
import type { HlslChecker } from "../check/checker.ts";

/** SPIR-V's builtins that the IR lacks. */
// deno-fmt-ignore
export const enum BuiltIn {
  ClipDistance = 3, CullDistance = 4, Layer = 9, ViewportIndex = 10, SampleId = 18, SamplePosition = 19, HelperInvocation = 23,
  SubgroupSize = 36, SubgroupLane = 41,
  BaseVertex = 4424, BaseInstance = 4425, DrawIndex = 4426, PrimitiveShadingRate = 4432, DeviceIndex = 4438,
  ViewIndex = 4440, ShadingRate = 4444, FragStencilRef = 5014, FullyCovered = 5264, BaryCoord = 5286,
}

const needs = (capability: number, extension?: string): SpirvNotes => ({
  capabilities: [capability],
  extensions: extension ? [extension] : [],
});
const BUILT_IN_DECORATION = 11;
const LAYERED = needs(5254, "SPV_EXT_shader_viewport_index_layer");
const SHADING_RATE = needs(4422, "SPV_KHR_fragment_shading_rate");

function needsOf(builtIn: BuiltIn, direction: Direction): SpirvNotes | undefined {
  switch (builtIn) {
    case BuiltIn.ClipDistance:
      return needs(32);
    case BuiltIn.CullDistance:
      return needs(33);
    case BuiltIn.Layer:
    case BuiltIn.ViewportIndex:
      return direction === "output" ? LAYERED : needs(builtIn === BuiltIn.Layer ? 2 : 57);
    case BuiltIn.SampleId:
    case BuiltIn.SamplePosition:
      return needs(35);
    case BuiltIn.SubgroupSize:
    case BuiltIn.SubgroupLane:
      return needs(61);
    case BuiltIn.BaseVertex:
    case BuiltIn.BaseInstance:
    case BuiltIn.DrawIndex:
      return needs(4427);
    case BuiltIn.DeviceIndex:
      return needs(4437);
    case BuiltIn.ViewIndex:
      return needs(4439);
    case BuiltIn.PrimitiveShadingRate:
    case BuiltIn.ShadingRate:
      return SHADING_RATE;
    case BuiltIn.FragStencilRef:
      return { ...needs(5013, "SPV_EXT_shader_stencil_export"), modes: [{ code: 5027, operands: [] }] };
    case BuiltIn.FullyCovered:
      return needs(5265, "SPV_EXT_fragment_fully_covered");
    case BuiltIn.BaryCoord:
      return needs(5284, "SPV_KHR_fragment_shader_barycentric");
  }
}

export function builtinVariable(
  checker: HlslChecker,
  at: Span,
  name: string,
  type: Type,
  direction: Direction,
  builtIn: number,
): Declaration {
  const variable = checker.addGlobal(
    at,
    "var",
    name,
    ir.referenceTo(type, direction, direction === "input" ? "read" : "read_write"),
  );
  variable.spirv = {
    ...needsOf(builtIn, direction),
    decorations: [{ code: BUILT_IN_DECORATION, operands: [builtIn] }],
  };
  return variable;
}
