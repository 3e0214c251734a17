import * as ir from "../../ir/mod.ts";
import type { BuiltinValue, Io, StageVariable } from "../../ir/mod.ts";
import type { Direction } from "../../semantics/interface.ts";
import { Section } from "../text/document.ts";
import type { GlslPrinter } from "./printer.ts";

/** The inputs that are one of GLSL's variables, perhaps converted. */
const INPUTS: Partial<Record<BuiltinValue, string>> = {
  vertex_index: "uint(gl_VertexID)",
  position: "gl_FragCoord",
  front_facing: "gl_FrontFacing",
  primitive_index: "uint(gl_PrimitiveID)",
  sample_index: "uint(gl_SampleID)",
  sample_mask: "uint(gl_SampleMaskIn[0])",
  local_invocation_id: "gl_LocalInvocationID",
  local_invocation_index: "gl_LocalInvocationIndex",
  global_invocation_id: "gl_GlobalInvocationID",
  workgroup_id: "gl_WorkGroupID",
  num_workgroups: "gl_NumWorkGroups",
  subgroup_invocation_id: "gl_SubgroupInvocationID",
  subgroup_size: "gl_SubgroupSize",
  subgroup_id: "gl_SubgroupID",
  num_subgroups: "gl_NumSubgroups",
  // The picture is turned over, and GL counts this from the top of its own.
  point_coord: "vec2(gl_PointCoord.x, 1.0 - gl_PointCoord.y)",
};

function isVarying(stage: ir.Stage, direction: Direction, { io }: StageVariable): boolean {
  return io.location !== undefined && direction === (stage === "vertex" ? "output" : "input");
}

/** GLSL ES 3.00 matches the stages by name, so the name says the location. */
function varyingName({ location }: Io): string {
  return `varying_${location}`;
}

/** Takes the names of the varyings before anything else can. */
export function reserveVaryings(printer: GlslPrinter, { stage, inputs, outputs }: ir.EntryPoint): void {
  for (const { io } of stage === "vertex" ? outputs : inputs) {
    if (io.location !== undefined) printer.namer.keep(varyingName(io));
  }
}

/** Reads and writes the inputs and outputs of a stage, and declares those at locations. */
export class StageVariables {
  /** Each writes a declaration, once the version is settled. */
  readonly #declarations: (() => string)[] = [];

  constructor(readonly printer: GlslPrinter) {}

  /** The text of an input's value. */
  read(variable: StageVariable): string {
    const { builtin } = variable.io;
    if (builtin === undefined) {
      const name = this.#declare(variable, "input");
      return variable.type.scalar === ir.F16 ? `${this.printer.typeName(variable.type)}(${name})` : name;
    }
    this.#require(variable, builtin);
    if (builtin !== "instance_index") return INPUTS[builtin]!;
    // GL counts from zero in each draw, whichever instance is its first.
    const { slots } = this.printer;
    const name = slots.name("first_instance");
    this.#declarations.push(() =>
      `${slots.add({ name, kind: "value", holds: "first-instance" })}uniform uint ${name};`
    );
    return `uint(gl_InstanceID) + ${name}`;
  }

  /** Writes the statements that set an output. `value` is a postfix expression without effects. */
  write(variable: StageVariable, value: string): void {
    const { out, module } = this.printer;
    const { type, io: { builtin, invariant } } = variable;
    if (builtin !== undefined) this.#require(variable, builtin);
    switch (builtin) {
      case undefined: {
        const converted = type.scalar === ir.F16 ? `${this.printer.typeName(storedType(type))}(${value})` : value;
        return out.line(`${this.#declare(variable, "output")} = ${converted};`);
      }
      case "position":
        if (invariant) this.#declarations.push(() => "invariant gl_Position;");
        // GL's framebuffer starts at the bottom of clip space, and its depth runs from -w to w.
        out.line(`gl_Position = ${value};`);
        out.line("gl_Position.yz = vec2(-gl_Position.y, 2.0 * gl_Position.z - gl_Position.w);");
        if (!module.entryPoints[0].outputs.some(({ io }) => io.builtin === "point_size")) {
          out.line("gl_PointSize = 1.0;");
        }
        return;
      case "point_size":
        return out.line(`gl_PointSize = ${value};`);
      case "clip_distances":
        for (let i = 0; i < type.count; i++) out.line(`gl_ClipDistance[${i}] = ${value}[${i}];`);
        return;
      case "sample_mask":
        return out.line(`gl_SampleMask[0] = int(${value});`);
      default:
        return out.line(`gl_FragDepth = ${value};`);
    }
  }

  declareAll(): void {
    const { out } = this.printer;
    for (const text of this.#declarations) out.defineLine(Section.Globals, text());
  }

  #require(at: StageVariable, builtin: BuiltinValue): void {
    const { profile } = this.printer;
    if (builtin === "clip_distances") profile.enable("EXT_clip_cull_distance");
    else if (builtin === "sample_index" || builtin === "sample_mask") {
      profile.prefer310();
      profile.enable("OES_sample_variables");
    } else if (builtin === "primitive_index" || builtin.includes("subgroup")) {
      profile.require310(at, `the builtin '${builtin}'`);
      profile.enable(builtin === "primitive_index" ? "EXT_geometry_shader" : "KHR_shader_subgroup_basic");
    }
  }

  #declare(variable: StageVariable, direction: Direction): string {
    const { stage, namer, profile } = this.printer;
    const { io } = variable;
    const keyword = direction === "input" ? "in" : "out";
    const crosses = isVarying(stage, direction, variable);
    const name = crosses ? varyingName(io) : namer.global(`${keyword}_${variable.name}`);
    const precision = (variable.member ?? variable.parameter)?.precision;
    const declarator = this.printer.declarator(storedType(variable.type), name, precision);
    const qualifiers = crosses ? this.#interpolation(io) : "";
    if (io.blendSource !== undefined) profile.enable("EXT_blend_func_extended");
    const index = io.blendSource === undefined ? "" : `, index = ${io.blendSource}`;
    this.#declarations.push(() => {
      const layout = crosses && profile.version === 300 ? "" : `layout(location = ${io.location}${index}) `;
      return `${layout}${qualifiers}${keyword} ${declarator};`;
    });
    return name;
  }

  #interpolation({ interpolation, sampling }: Io): string {
    if (interpolation === "flat") return "flat ";
    if (interpolation === "linear") this.printer.profile.enable("NV_shader_noperspective_interpolation");
    if (sampling === "sample") this.printer.profile.enable("OES_shader_multisample_interpolation");
    const where = sampling === "centroid" || sampling === "sample" ? `${sampling} ` : "";
    return interpolation === "linear" ? `noperspective ${where}` : where;
  }
}

/** Halves cross between stages as full floats. */
function storedType(type: ir.Type): ir.Type {
  return type.scalar === ir.F16 ? ir.shapedLike(ir.F32, type.count) : type;
}
