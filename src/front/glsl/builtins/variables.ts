import * as ir from "../../../ir/mod.ts";
import { BOOL, type BuiltinValue, F32, I32, type Precision, type Type, U32 } from "../../../ir/mod.ts";
import { StructBuilder } from "../../../semantics/layout.ts";
import type { Direction } from "../../../semantics/interface.ts";
import { ofDeclared } from "../../../semantics/precision.ts";
import { NOWHERE, type Span } from "../../../text/source.ts";
import type { Name } from "../../c/syntax/tree.ts";
import { type GlslChecker, type Variable, variable } from "../check/checker.ts";
import { addStageVariable } from "../interface/stage-variables.ts";
import { type Availability, whyMissing } from "./form.ts";

interface BuiltinVariable extends Availability {
  declare(checker: GlslChecker, at: Span, name: string): Variable;
}

const VEC4 = ir.vectorOf(F32, 4);
const GRID = ir.vectorOf(U32, 3);
/** What WebGPU and WebGL 2 both give by default. */
const DRAW_BUFFERS = 8;

function crossing(
  direction: Direction,
  type: Type,
  precision: Precision,
  io: Partial<ir.Io>,
): BuiltinVariable["declare"] {
  return (checker, { start, end }, name) =>
    addStageVariable(checker, { start, end, name, type, precision }, direction, { ...ir.emptyIo(), ...io });
}

function input(stage: ir.Stage, builtin: BuiltinValue, type: Type, more?: Availability): BuiltinVariable {
  return { stage, declare: crossing("input", type, type === BOOL ? undefined : "highp", { builtin }), ...more };
}

function output(
  stage: ir.Stage,
  type: Type,
  precision: Precision,
  io: Partial<ir.Io>,
  more?: Availability,
): BuiltinVariable {
  return { stage, declare: crossing("output", type, precision, io), ...more };
}

function constant(value: number | readonly number[], more?: Availability): BuiltinVariable {
  const [type, precision]: [Type, Precision] = typeof value === "number"
    ? [I32, "mediump"]
    : [ir.vectorOf(I32, 3), "highp"];
  const declare = (_: GlslChecker, at: Span): Variable =>
    variable(at, (use) => ofDeclared(ir.constant(use, type, value), precision), "a constant");
  return { declare, ...more };
}

/** What GL keeps as state, and the host must now write among the uniforms. */
function uniform(type: (checker: GlslChecker) => Type, more?: Availability): BuiltinVariable {
  const declare = (checker: GlslChecker, at: Span, name: string): Variable =>
    variable(
      at,
      checker.resources.looseUniform({ ...NOWHERE, name, type: type(checker), precision: "highp" }),
      "a uniform",
    );
  return { declare, ...more };
}

function depthRange(checker: GlslChecker): Type {
  const builder = new StructBuilder();
  for (const name of ["near", "far", "diff"]) builder.add(NOWHERE, name, F32, F32.size, F32.align, undefined, "highp");
  const struct = checker.resources.shareStruct(builder.finish("gl_DepthRangeParameters"));
  checker.structs.push(struct);
  return struct;
}

function drawBuffers({ version, profile }: GlslChecker): number {
  return version > 100 || profile.extensions.has("GL_EXT_draw_buffers") ? DRAW_BUFFERS : 1;
}

const IN_100 = { until: 100 } as const;
const IN_300 = { since: 300 } as const;
const IN_310 = { since: 310 } as const;
const BLENDING = { until: 100, extension: "GL_EXT_blend_func_extended" } as const;

const VARIABLES: Readonly<Record<string, BuiltinVariable>> = {
  gl_Position: output("vertex", VEC4, "highp", { builtin: "position" }),
  gl_PointSize: output("vertex", F32, "highp", { builtin: "point_size" }),
  gl_VertexID: input("vertex", "vertex_index", I32, IN_300),
  gl_InstanceID: input("vertex", "instance_index", I32, IN_300),
  gl_DrawID: uniform(() => I32, { stage: "vertex", extension: "GL_ANGLE_multi_draw" }),

  gl_FragCoord: input("fragment", "position", VEC4),
  gl_FrontFacing: input("fragment", "front_facing", BOOL),
  gl_PointCoord: {
    stage: "fragment",
    declare: crossing("input", ir.vectorOf(F32, 2), "mediump", { builtin: "point_coord" }),
  },
  gl_FragColor: output("fragment", VEC4, "mediump", { location: 0 }, IN_100),
  gl_FragData: {
    stage: "fragment",
    until: 100,
    declare: (checker, ...rest) =>
      crossing("output", ir.arrayOf(VEC4, drawBuffers(checker)), "mediump", { location: 0 })(checker, ...rest),
  },
  gl_SecondaryFragColorEXT: output("fragment", VEC4, "mediump", { location: 0, blendSource: 1 }, BLENDING),
  gl_FragDepth: output("fragment", F32, "highp", { builtin: "frag_depth" }, IN_300),
  gl_FragDepthEXT: output("fragment", F32, "highp", { builtin: "frag_depth" }, {
    until: 100,
    extension: "GL_EXT_frag_depth",
  }),
  gl_HelperInvocation: {
    stage: "fragment",
    since: 310,
    declare: (checker, at) =>
      variable(at, (use) => {
        checker.lacks(use, "no target can tell whether an invocation is a helper");
        return ir.name(use, ir.declare(checker, use, "let", "gl_HelperInvocation", BOOL));
      }, "an input"),
  },

  gl_NumWorkGroups: input("compute", "num_workgroups", GRID),
  gl_WorkGroupID: input("compute", "workgroup_id", GRID),
  gl_LocalInvocationID: input("compute", "local_invocation_id", GRID),
  gl_GlobalInvocationID: input("compute", "global_invocation_id", GRID),
  gl_LocalInvocationIndex: input("compute", "local_invocation_index", U32),
  gl_WorkGroupSize: {
    stage: "compute",
    declare({ workgroupSize, reporter }, at): Variable {
      const size = workgroupSize ??
        reporter.fail("unknown-name", at, "the size of the workgroup has not been declared yet");
      return variable(at, (use) => ofDeclared(ir.constant(use, GRID, size), "highp"), "a constant");
    },
  },

  gl_DepthRange: uniform(depthRange),

  // The least that OpenGL ES 3.0 or 3.1 must offer.
  gl_MaxVertexAttribs: constant(16),
  gl_MaxVertexUniformVectors: constant(256),
  gl_MaxVaryingVectors: constant(15, IN_100),
  gl_MaxVertexOutputVectors: constant(16, IN_300),
  gl_MaxFragmentInputVectors: constant(15, IN_300),
  gl_MaxVertexTextureImageUnits: constant(16),
  gl_MaxCombinedTextureImageUnits: constant(32),
  gl_MaxTextureImageUnits: constant(16),
  gl_MaxFragmentUniformVectors: constant(224),
  gl_MaxDrawBuffers: { declare: (checker, ...rest) => constant(drawBuffers(checker)).declare(checker, ...rest) },
  gl_MaxDualSourceDrawBuffersEXT: constant(1, { extension: BLENDING.extension }),
  gl_MinProgramTexelOffset: constant(-8, IN_300),
  gl_MaxProgramTexelOffset: constant(7, IN_300),
  gl_MaxImageUnits: constant(4, IN_310),
  gl_MaxVertexImageUniforms: constant(0, IN_310),
  gl_MaxFragmentImageUniforms: constant(0, IN_310),
  gl_MaxComputeImageUniforms: constant(4, IN_310),
  gl_MaxCombinedImageUniforms: constant(4, IN_310),
  gl_MaxCombinedShaderOutputResources: constant(4, IN_310),
  gl_MaxComputeWorkGroupCount: constant([65535, 65535, 65535], IN_310),
  gl_MaxComputeWorkGroupSize: constant([128, 128, 64], IN_310),
  gl_MaxComputeUniformComponents: constant(512, IN_310),
  gl_MaxComputeTextureImageUnits: constant(16, IN_310),
  gl_MaxComputeAtomicCounters: constant(8, IN_310),
  gl_MaxComputeAtomicCounterBuffers: constant(1, IN_310),
  gl_MaxVertexAtomicCounters: constant(0, IN_310),
  gl_MaxFragmentAtomicCounters: constant(0, IN_310),
  gl_MaxCombinedAtomicCounters: constant(8, IN_310),
  gl_MaxAtomicCounterBindings: constant(1, IN_310),
  gl_MaxVertexAtomicCounterBuffers: constant(0, IN_310),
  gl_MaxFragmentAtomicCounterBuffers: constant(0, IN_310),
  gl_MaxCombinedAtomicCounterBuffers: constant(1, IN_310),
  gl_MaxAtomicCounterBufferSize: constant(32, IN_310),
};

export const BUILTIN_VARIABLE_NAMES: readonly string[] = Object.keys(VARIABLES);

/** Declares it when it is first named. */
export function builtinVariable(checker: GlslChecker, name: Name): Variable | undefined {
  const text = checker.names[name.symbol];
  let found = checker.builtinVariables.get(text);
  if (found !== undefined || !Object.hasOwn(VARIABLES, text)) return found;
  const fault = whyMissing(VARIABLES[text], checker.profile);
  if (fault !== undefined) checker.reporter.fail("version", name, `'${text}' ${fault}`);
  checker.builtinVariables.set(text, found = VARIABLES[text].declare(checker, name, text));
  return found;
}
