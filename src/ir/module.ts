import type { Span } from "../text/source.ts";
import { Effect, type Expression, type Precision } from "./expressions.ts";
import type { Extension, LanguageFeature } from "./features.ts";
import type { SpirvNotes } from "./spirv.ts";
import type { Block } from "./statements.ts";
import type { Member, StructType, Type } from "./types.ts";
import type { Value } from "./values.ts";

export type Language = "wgsl" | "glsl" | "hlsl" | "whlsl";

export interface Module {
  readonly language: Language;
  /** Whether WGSL's guarantees must be upheld: clamped indices, defined division, zeroed variables and the rest. */
  readonly guarded: boolean;
  /** In each of these three lists, an item follows everything that it uses. */
  readonly structs: readonly StructType[];
  readonly globals: readonly Declaration[];
  readonly functions: readonly FunctionDeclaration[];
  readonly entryPoints: readonly EntryPoint[];
  readonly extensions: ReadonlySet<Extension>;
  /** Those that the source requires or relies on. */
  readonly languageFeatures: ReadonlySet<LanguageFeature>;
  /** The uniformity rules that the source turned off or down somewhere. */
  readonly relaxedRules: ReadonlySet<UniformityRule>;
  /** Whether float arithmetic must be done as it is written, with no operations fused. */
  readonly isPrecise?: boolean;
  readonly spirv?: SpirvNotes;
  /** Every declaration's `id` is below this. */
  declarationCount: number;
}

export type UniformityRule = "derivative_uniformity" | "subgroup_uniformity";

export type Global = Declaration | FunctionDeclaration;

/** Anything named that holds a value. Its span is that of its name. */
export interface Declaration extends Span {
  readonly kind: "var" | "let" | "const" | "override" | "parameter";
  /** As written: it may shadow another, or be a keyword of the target. */
  readonly name: string;
  /** Dense within the module, so that a pass can keep its notes in an array. */
  readonly id: number;
  /** A reference type for a `var`. Only a `const` may be abstract. */
  readonly type: Type;
  readonly initializer: Expression | undefined;
  precision: Precision;
  /** Of a resource. */
  binding: Binding | undefined;
  /** Of an untyped buffer or a pointer to one: the least size that the views into it need. */
  viewedBytes: number;
  /** Of an override. */
  override: OverrideInfo | undefined;
  /** What a module-scope declaration names directly. It is undefined for locals and parameters. */
  uses: readonly Global[] | undefined;
  /** Of a resource: whether other workgroups must see what is written to it. */
  isCoherent?: boolean;
  spirv?: SpirvNotes;
}

export interface Binding {
  readonly group: number;
  readonly binding: number;
  /** Set where the type is an array of resources, not the contents of one. Only SPIR-V has these. */
  readonly array?: { readonly isNonUniform: boolean };
}

export interface OverrideInfo {
  readonly id: number | undefined;
  /** The value that the options give, or else that of the initializer where it can be worked out. */
  readonly value: Value | undefined;
  /** Whether `value` comes from the options. */
  readonly isGiven: boolean;
}

export interface FunctionDeclaration extends Span {
  readonly kind: "function";
  readonly name: string;
  /** From the same series as the ids of other declarations. */
  readonly id: number;
  readonly parameters: readonly Declaration[];
  readonly result: Type;
  /** Of the result. */
  precision: Precision;
  body: Block;
  /** What a caller can observe. */
  effects: number;
  /** What the source of the function names directly, be it in code that was folded away or is unreachable. */
  uses: readonly Global[];
  /** The samplers that each texture is read with, here or in a function that is handed one of the two. */
  samplings: Map<Declaration, Set<Declaration>> | undefined;
  spirv?: SpirvNotes;
}

export const STAGES = ["vertex", "fragment", "compute"] as const;
export type Stage = typeof STAGES[number];

/** No function calls an entry point's function. */
export interface EntryPoint {
  readonly function: FunctionDeclaration;
  readonly stage: Stage;
  /** Three integer expressions, for the compute stage. */
  readonly workgroupSize: readonly Expression[] | undefined;
  readonly subgroupSize: Expression | undefined;
  readonly inputs: readonly StageVariable[];
  readonly outputs: readonly StageVariable[];
  /** The module-scope variables and overrides that it reaches, in the module's order. */
  readonly globals: readonly Declaration[];
}

/** One input or output of a stage. */
export interface StageVariable extends Span {
  readonly name: string;
  readonly type: Type;
  readonly io: Io;
  /** The parameter that an input arrives in. An output lies in the function's result. */
  readonly parameter: Declaration | undefined;
  /** Where it lies in that parameter or result, if that is a struct. */
  readonly member: Member | undefined;
}

/** How a value crosses between stages: as a builtin value or at a location. */
export interface Io {
  builtin: BuiltinValue | undefined;
  location: number | undefined;
  blendSource: number | undefined;
  /** Left undefined where the source has the default, which is `perspective`, then `center` or `first`. */
  interpolation: "perspective" | "linear" | "flat" | undefined;
  sampling: "center" | "centroid" | "sample" | "first" | "either" | undefined;
  invariant: boolean;
  depthMode: "less" | "greater" | undefined;
  spirv?: SpirvNotes;
}

// deno-fmt-ignore
export type BuiltinValue =
  | "vertex_index" | "instance_index" | "position" | "clip_distances"
  | "front_facing" | "frag_depth" | "primitive_index" | "sample_index" | "sample_mask"
  | "local_invocation_id" | "local_invocation_index" | "global_invocation_id" | "global_invocation_index"
  | "workgroup_id" | "workgroup_index" | "num_workgroups"
  | "subgroup_invocation_id" | "subgroup_size" | "subgroup_id" | "num_subgroups"
  | "point_size" | "point_coord";

/** Whatever hands out ids: a module, or one in the making. */
export type DeclarationCounter = Pick<Module, "declarationCount">;

export function declare(
  counter: DeclarationCounter,
  at: Span,
  kind: Declaration["kind"],
  name: string,
  type: Type,
  initializer?: Expression,
): Declaration {
  return {
    kind,
    name,
    id: counter.declarationCount++,
    start: at.start,
    end: at.end,
    type,
    initializer,
    precision: undefined,
    binding: undefined,
    viewedBytes: 0,
    override: undefined,
    uses: undefined,
  };
}

export function declareFunction(
  counter: DeclarationCounter,
  at: Span,
  name: string,
  parameters: readonly Declaration[],
  result: Type,
): FunctionDeclaration {
  return {
    kind: "function",
    name,
    id: counter.declarationCount++,
    start: at.start,
    end: at.end,
    parameters,
    result,
    precision: undefined,
    body: [],
    effects: Effect.None,
    uses: [],
    samplings: undefined,
  };
}

export function emptyIo(): Io {
  return {
    builtin: undefined,
    location: undefined,
    blendSource: undefined,
    interpolation: undefined,
    sampling: undefined,
    invariant: false,
    depthMode: undefined,
  };
}
