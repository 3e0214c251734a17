import type { Binding, BuiltinValue, DeviceFeature, Io, LanguageFeature, Stage, TexelFormat } from "../ir/mod.ts";

/** What a host program needs to know of a shader. It is plain data, so it can be stored as JSON. */
export interface Reflection {
  readonly structs: readonly StructInfo[];
  readonly entryPoints: readonly EntryPointInfo[];
  /** Sorted by group, then by binding. */
  readonly bindings: readonly BindingInfo[];
  readonly overrides: readonly OverrideInfo[];
  /** What to pass as `requiredFeatures` when requesting a device. */
  readonly features: readonly DeviceFeature[];
  /** What `navigator.gpu.wgslLanguageFeatures` must have. */
  readonly languageFeatures: readonly LanguageFeature[];
  /** For GLSL and HLSL: where each uniform, buffer variable, sampler, image and counter of the source has gone. */
  readonly uniforms?: readonly UniformInfo[];
  /** How to reach all this in the code that was written, if its language has names and bindings of its own. */
  readonly target?: TargetInfo;
}

/** Sizes are in bytes. A runtime-sized array counts as one element. */
export interface StructInfo {
  readonly name: string;
  readonly size: number;
  readonly align: number;
  readonly members: readonly MemberInfo[];
}

export interface MemberInfo {
  readonly name: string;
  /** In WGSL's notation, such as `array<vec3<f32>, 4>`. */
  readonly type: string;
  readonly offset: number;
  readonly size: number;
  readonly align: number;
  /** The bytes between the end of its value and the next member, or the end of the struct. */
  readonly padding: number;
  /** From one element of an array, or one column of a matrix, to the next. */
  readonly stride?: number;
}

export interface EntryPointInfo {
  readonly name: string;
  readonly stage: Stage;
  /** A size is null if it depends on an override that has no value. */
  readonly workgroupSize?: readonly [number | null, number | null, number | null];
  readonly inputs: readonly StageVariableInfo[];
  readonly outputs: readonly StageVariableInfo[];
  /** For WHLSL: each input and output that the source declares, resources and specialized constants included. */
  readonly semantics?: readonly SemanticInfo[];
  /** The resources that it reaches. */
  readonly bindings: readonly BindingInfo[];
  /** The names of the overrides that it reaches. */
  readonly overrides: readonly string[];
  /** The size of the immediate data that it reaches, if any. */
  readonly immediateSize?: number;
  /** The subgroup size that its pipeline must require. It is null if it depends on an override that has no value. */
  readonly subgroupSize?: number | null;
  /** In SPIR-V, a specialization constant that must have this value for the workgroup size to be this entry point's. */
  readonly sizeSelector?: { readonly id: number; readonly value: number };
}

export interface StageVariableInfo {
  readonly name: string;
  readonly type: string;
  readonly builtin?: BuiltinValue;
  readonly location?: number;
  readonly blendSource?: number;
  readonly interpolation?: Io["interpolation"];
  readonly sampling?: Io["sampling"];
}

export interface SemanticInfo {
  /** From a parameter, or from `result`, through the fields of structs: `input.light.color`. */
  readonly path: string;
  /** These two are in the source's notation. */
  readonly type: string;
  readonly semantic: string;
  readonly direction: "input" | "output";
  /** Where a resource is bound. */
  readonly group?: number;
  readonly binding?: number;
  /** The name of the override that a specialized constant has become. */
  readonly override?: string;
}

export interface BindingInfo {
  readonly group: number;
  readonly binding: number;
  readonly name: string;
  readonly type: string;
  readonly layout: BindGroupLayoutEntry;
  /** Of an array of resources, which only SPIR-V has. It is 0 if the pipeline layout decides. */
  readonly count?: number;
  /** Of an HLSL sampler that SPIR-V combines with its texture: the binding that the two share there. */
  readonly spirvBinding?: number;
}

export interface UniformInfo {
  /** As GL names it, such as `lights[1].color`. */
  readonly name: string;
  /** In the source's notation. Of an array, the type of its elements. */
  readonly type: string;
  readonly group: number;
  readonly binding: number;
  /** Within the buffer, in bytes. A boolean takes 4. */
  readonly offset?: number;
  /** It is 0 for an array whose length the buffer decides. */
  readonly count?: number;
  readonly arrayStride?: number;
  readonly matrixStride?: number;
  readonly rowMajor?: boolean;
  /** Where the sampler that was split from this texture is bound, in the same group. */
  readonly samplerBinding?: number;
}

/** The precision of one GLSL expression. Lines and columns are as in a diagnostic. */
export interface PrecisionInfo {
  readonly precision: "lowp" | "mediump" | "highp";
  readonly type: string;
  readonly path: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

export type ViewDimension = "1d" | "2d" | "2d-array" | "3d" | "cube" | "cube-array";

/** A `GPUBindGroupLayoutEntry`, spelled out so that the library needs no WebGPU types. */
export interface BindGroupLayoutEntry {
  binding: number;
  /** The `GPUShaderStage` bits of the entry points that reach it. */
  visibility: number;
  buffer?: { type: "uniform" | "storage" | "read-only-storage"; minBindingSize: number };
  sampler?: { type: "filtering" | "non-filtering" | "comparison" };
  texture?: {
    sampleType: "float" | "unfilterable-float" | "depth" | "sint" | "uint";
    viewDimension: ViewDimension;
    multisampled: boolean;
  };
  storageTexture?: {
    access: "write-only" | "read-only" | "read-write";
    format: TexelFormat;
    viewDimension: ViewDimension;
  };
  externalTexture?: Record<never, never>;
}

export interface OverrideInfo {
  readonly name: string;
  readonly id?: number;
  readonly type: string;
  /** Left out if there is none, or if it depends on an override that has no value. */
  readonly default?: number | boolean;
  /** In SPIR-V, the specialization constant that gives it a value, if it has none. */
  readonly specId?: number;
}

export interface TargetInfo {
  readonly entryPoints: readonly TargetEntryPoint[];
  /** The overrides that have no value. The code compiles once the macro of each is defined. */
  readonly macros: readonly { readonly override: string; readonly macro: string }[];
  /** In MSL, those overrides are function constants instead, which the host sets by these indices. */
  readonly functionConstants?: readonly { readonly override: string; readonly index: number }[];
}

export interface TargetEntryPoint {
  /** As in the source. */
  readonly name: string;
  /** As in the code that was written. */
  readonly writtenName: string;
  /** All that the host must bind for it. */
  readonly slots: readonly Slot[];
}

/** One place where the host binds something. `docs/targets` gives each target's rules. */
export interface Slot {
  /** As in the code that was written. */
  readonly name: string;
  /** The series that `index` counts in: a class of registers in HLSL, a table in MSL, a kind of unit in GLSL. */
  readonly kind:
    | "b"
    | "t"
    | "u"
    | "s"
    | "buffer"
    | "texture"
    | "sampler"
    | "threadgroup"
    | "uniform"
    | "storage"
    | "image"
    | "value";
  readonly index: number;
  /** The register space, in HLSL. */
  readonly space?: number;
  /**
   * A resource of the source, its immediate data, a workgroup array of open length, or data that the target needs
   * beyond those.
   */
  readonly holds:
    | "resource"
    | "immediate"
    | "workgroup"
    | "builtins"
    | "buffer-sizes"
    | "first-instance"
    | "levels"
    | "samples";
  /** The resource that it holds. */
  readonly resource?: Binding;
  /** The sampler that is combined with that resource. */
  readonly sampler?: Binding;
  /** Where each value lies within added data, in bytes. */
  readonly fields?: readonly { readonly name: string; readonly offset: number; readonly resource?: Binding }[];
}
