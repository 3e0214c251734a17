import {
  BOOL,
  type Declaration,
  type EntryPoint,
  type Expression,
  EXTENSIONS,
  type Member,
  type Module,
  type StageVariable,
  type StructType,
} from "../ir/mod.ts";
import { overrideValue } from "../semantics/constants/fold.ts";
import { paddingAfter } from "../semantics/layout.ts";
import { sortFew } from "../semantics/sort.ts";
import { byPlace, reflectBindings } from "./bindings.ts";
import {
  type BindingInfo,
  type EntryPointInfo,
  type MemberInfo,
  type OverrideInfo,
  type Reflection,
  type StageVariableInfo,
  type StructInfo,
} from "./types.ts";

type Mutable<Info> = { -readonly [Key in keyof Info]: Info[Key] };

export function reflectModule(module: Module): Reflection {
  const bindings = reflectBindings(module);
  return {
    structs: module.structs.map(reflectStruct),
    entryPoints: module.entryPoints.map((entryPoint) => reflectEntryPoint(entryPoint, bindings)),
    bindings: sortFew([...bindings.values()], byPlace),
    overrides: module.globals.filter(({ kind }) => kind === "override").map(reflectOverride),
    features: featuresOf(module),
    languageFeatures: module.languageFeatures.size === 0 ? [] : [...module.languageFeatures].sort(),
  };
}

export function featuresOf({ extensions }: Module): Reflection["features"] {
  return extensions.size === 0 ? [] : [...extensions].map((extension) => EXTENSIONS[extension]).sort();
}

function reflectStruct(struct: StructType): StructInfo {
  const { name, size, align } = struct;
  return { name, size, align, members: struct.members.map((member) => reflectMember(struct, member)) };
}

function reflectMember(struct: StructType, member: Member): MemberInfo {
  const { name, type, offset, size, align } = member;
  const info: Mutable<MemberInfo> = {
    name,
    type: type.name,
    offset,
    size,
    align,
    padding: paddingAfter(struct, member),
  };
  if (type.kind === "array" || type.kind === "matrix") info.stride = type.stride;
  return info;
}

function reflectEntryPoint(entryPoint: EntryPoint, all: ReadonlyMap<Declaration, BindingInfo>): EntryPointInfo {
  const bindings: BindingInfo[] = [];
  const overrides: string[] = [];
  const info: Mutable<EntryPointInfo> = {
    name: entryPoint.function.name,
    stage: entryPoint.stage,
    inputs: entryPoint.inputs.map(reflectStageVariable),
    outputs: entryPoint.outputs.map(reflectStageVariable),
    bindings,
    overrides,
  };
  for (const global of entryPoint.globals) {
    if (global.binding !== undefined) bindings.push(all.get(global)!);
    else if (global.kind === "override") overrides.push(global.name);
    else if (global.type.space === "immediate") info.immediateSize = global.type.element!.size;
  }
  sortFew(bindings, byPlace);
  const sizes = entryPoint.workgroupSize;
  if (sizes !== undefined) info.workgroupSize = [sizeOf(sizes[0]), sizeOf(sizes[1]), sizeOf(sizes[2])];
  if (entryPoint.subgroupSize !== undefined) info.subgroupSize = sizeOf(entryPoint.subgroupSize);
  return info;
}

function sizeOf(size: Expression): number | null {
  return overrideValue(size) as number | undefined ?? null;
}

function reflectStageVariable({ name, type, io }: StageVariable): StageVariableInfo {
  if (io.builtin !== undefined) return { name, type: type.name, builtin: io.builtin };
  const info: Mutable<StageVariableInfo> = { name, type: type.name, location: io.location };
  if (io.blendSource !== undefined) info.blendSource = io.blendSource;
  if (io.interpolation !== undefined) info.interpolation = io.interpolation;
  if (io.sampling !== undefined) info.sampling = io.sampling;
  return info;
}

function reflectOverride({ name, type, override, initializer }: Declaration): OverrideInfo {
  const value = initializer && overrideValue(initializer);
  return {
    name,
    ...(override!.id !== undefined && { id: override!.id }),
    type: type.name,
    ...(value !== undefined && { default: type === BOOL ? value === 1 : value as number }),
  };
}
