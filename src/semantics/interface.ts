import {
  BOOL,
  type BuiltinValue,
  type Declaration,
  type Extension,
  F32,
  type Io,
  isInteger,
  type LanguageFeature,
  type Stage,
  type StageVariable,
  type Type,
  U32,
  vectorOf,
} from "../ir/mod.ts";
import type { Reporter } from "../text/diagnostics.ts";
import type { Span } from "../text/source.ts";

export type Direction = "input" | "output";

export interface BuiltinValueInfo {
  /** Undefined for `clip_distances`, which is an array of up to 8 `f32`. */
  readonly type: Type | undefined;
  readonly input?: readonly Stage[];
  readonly output?: readonly Stage[];
  readonly extension?: Extension;
  readonly languageFeature?: LanguageFeature;
  readonly isBeyondWgsl?: boolean;
  /** The largest group of compute invocations in which all get the same value. */
  readonly uniformIn?: "workgroup" | "subgroup";
}

const GRID: BuiltinValueInfo = { type: vectorOf(U32, 3), input: ["compute"] };
const LINEAR: BuiltinValueInfo = { type: U32, input: ["compute"], languageFeature: "linear_indexing" };
const LANE: BuiltinValueInfo = { type: U32, input: ["compute", "fragment"], extension: "subgroups" };
const SUBGROUPS: BuiltinValueInfo = { ...LANE, input: ["compute"], languageFeature: "subgroup_id" };

export const BUILTIN_VALUES: Readonly<Record<BuiltinValue, BuiltinValueInfo>> = {
  vertex_index: { type: U32, input: ["vertex"] },
  instance_index: { type: U32, input: ["vertex"] },
  position: { type: vectorOf(F32, 4), input: ["fragment"], output: ["vertex"] },
  clip_distances: { type: undefined, output: ["vertex"], extension: "clip_distances" },
  front_facing: { type: BOOL, input: ["fragment"] },
  frag_depth: { type: F32, output: ["fragment"] },
  primitive_index: { type: U32, input: ["fragment"], extension: "primitive_index" },
  sample_index: { type: U32, input: ["fragment"] },
  sample_mask: { type: U32, input: ["fragment"], output: ["fragment"] },
  local_invocation_id: GRID,
  local_invocation_index: { type: U32, input: ["compute"] },
  global_invocation_id: GRID,
  global_invocation_index: LINEAR,
  workgroup_id: { ...GRID, uniformIn: "workgroup" },
  workgroup_index: LINEAR,
  num_workgroups: { ...GRID, uniformIn: "workgroup" },
  subgroup_invocation_id: LANE,
  subgroup_size: { ...LANE, uniformIn: "workgroup" },
  subgroup_id: { ...SUBGROUPS, uniformIn: "subgroup" },
  num_subgroups: { ...SUBGROUPS, uniformIn: "workgroup" },
  point_size: { type: F32, output: ["vertex"], isBeyondWgsl: true },
  point_coord: { type: vectorOf(F32, 2), input: ["fragment"], isBeyondWgsl: true },
};

/** Checks that a type can cross between stages in the way that `io` says. */
export function checkIoType(reporter: Reporter, at: Span, type: Type, { builtin, location }: Io): void {
  if (builtin !== undefined) {
    const expected = BUILTIN_VALUES[builtin].type;
    const isDistances = type.kind === "array" && type.element === F32 && type.count >= 1 && type.count <= 8;
    if (expected === undefined ? !isDistances : type !== expected) {
      const name = expected?.name ?? "array<f32, N> with N up to 8";
      reporter.error("stage-interface", at, `the builtin '${builtin}' has the type ${name}, not ${type.name}`);
    }
  }
  if (location !== undefined && (type.kind !== "scalar" && type.kind !== "vector" || type.scalar === BOOL)) {
    reporter.error("stage-interface", at, `a location holds a number or a vector of numbers, not ${type.name}`);
  }
}

/** Gathers and checks the inputs or the outputs of one entry point. */
export class InterfaceBuilder {
  readonly variables: StageVariable[] = [];
  readonly #taken = new Map<BuiltinValue | number, Span>();

  constructor(readonly reporter: Reporter, readonly stage: Stage, readonly direction: Direction) {}

  /** Adds a parameter or a result, or each of its members if it is a struct. */
  add(at: Span, name: string, type: Type, io: Io | undefined, parameter: Declaration | undefined): void {
    if (type.kind !== "struct" || io !== undefined) {
      return this.#addVariable({ name, type, io: io!, parameter, member: undefined, start: at.start, end: at.end }, at);
    }
    for (const member of type.members) {
      const { name, type, io, start, end } = member;
      this.#addVariable({ name, type, io: io!, parameter, member, start, end }, at);
    }
  }

  #addVariable(variable: StageVariable, user: Span): void {
    const fault = this.#faultIn(variable);
    const key = variable.io?.builtin ?? (variable.io?.location ?? 0) + (variable.io?.blendSource ?? 0) / 2;
    const first = this.#taken.get(key);
    if (fault === undefined && first === undefined) {
      this.#taken.set(key, variable);
      this.variables.push(variable);
      return;
    }
    const notes: [Span, string][] = [];
    if (fault === undefined) notes.push([first!, "it is first used here"]);
    if (variable.member !== undefined) notes.push([user, `the struct is a ${this.stage} ${this.direction} here`]);
    const what = typeof key === "string" ? `the builtin '${key}'` : `location ${Math.floor(key)}`;
    this.reporter.error("stage-interface", variable, fault ?? `${what} is used by two ${this.direction}s`, { notes });
  }

  #faultIn({ name, type, io, member }: StageVariable): string | undefined {
    const { stage, direction } = this;
    if (type.kind === "struct" && member !== undefined) return `structs cannot nest in the ${direction} of a stage`;
    if (io?.builtin !== undefined) {
      if (io.location !== undefined) return `'${name}' cannot be both a builtin and at a location`;
      if (BUILTIN_VALUES[io.builtin][direction]?.includes(stage)) return undefined;
      return `the builtin '${io.builtin}' is not an ${direction} of the ${stage} stage`;
    }
    if (io?.location === undefined) return `the ${direction} '${name}' needs a location or a builtin`;
    if (stage === "compute") return "the compute stage has no locations";
    if (io.blendSource !== undefined && (stage !== "fragment" || direction !== "output")) {
      return "only a fragment output can be a blend source";
    }
    const isInterpolated = direction === (stage === "vertex" ? "output" : "input");
    if (isInterpolated && type.scalar !== undefined && isInteger(type.scalar) && io.interpolation !== "flat") {
      return `the integer ${direction} '${name}' needs flat interpolation`;
    }
  }
}
