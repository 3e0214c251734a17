import { type Declaration, F32, type Module, type Stage, type TextureType } from "../ir/mod.ts";
import { forEachSampling } from "../semantics/sampling.ts";
import type { BindGroupLayoutEntry, BindingInfo, Reflection, ViewDimension } from "./types.ts";

const VISIBILITY: Readonly<Record<Stage, number>> = { vertex: 1, fragment: 2, compute: 4 };
const TEXTURE_ACCESS = { read: "read-only", write: "write-only", read_write: "read-write" } as const;

export function byPlace(a: BindingInfo, b: BindingInfo): number {
  return a.group - b.group || a.binding - b.binding;
}

/** Each resource of a module, with the layout entry that admits the most that WebGPU would. */
export function reflectBindings(module: Module): Map<Declaration, BindingInfo> {
  // A float texture must be filterable only if it meets a sampler, and a sampler may filter only such textures.
  const sampled = new Set<Declaration>();
  const cannotFilter = new Set<Declaration>();
  forEachSampling(module.functions, (texture, sampler) => {
    const whole = texture.type.element!;
    const { family, element } = (whole.kind === "array" ? whole.element : whole) as TextureType;
    sampled.add(texture);
    if (family === "depth" || element !== F32) cannotFilter.add(sampler);
  });

  const bindings = new Map<Declaration, BindingInfo>();
  for (const variable of module.globals) {
    if (variable.binding === undefined) continue;
    const { group, binding, array } = variable.binding;
    const whole = variable.type.element!;
    const type = array === undefined ? whole : whole.element!;
    const layout: BindGroupLayoutEntry = { binding, visibility: 0 };
    if (type.kind === "texture") describeTexture(layout, type, sampled.has(variable));
    else if (type.kind === "sampler") {
      const plain = cannotFilter.has(variable) ? "non-filtering" : "filtering";
      layout.sampler = { type: type.family === "comparison" ? "comparison" : plain };
    } else {
      const { space, access } = variable.type;
      const kind = space === "uniform" ? "uniform" : access === "read" ? "read-only-storage" : "storage";
      layout.buffer = { type: kind, minBindingSize: Math.max(type.size, variable.viewedBytes) };
    }
    bindings.set(variable, {
      group,
      binding,
      name: variable.name,
      type: whole.name,
      layout,
      ...array && { count: whole.count },
    });
  }
  for (const { stage, globals } of module.entryPoints) {
    for (const variable of globals) {
      if (variable.binding !== undefined) bindings.get(variable)!.layout.visibility |= VISIBILITY[stage];
    }
  }
  return bindings;
}

/** A reflection with other descriptions of its bindings, which must all be at different places. */
export function withBindings(reflection: Reflection, others: Iterable<BindingInfo>): Reflection {
  const keyOf = ({ group, binding }: BindingInfo): string => `${group} ${binding}`;
  const byKey = new Map([...others].map((info) => [keyOf(info), info]));
  const replace = (list: readonly BindingInfo[]): BindingInfo[] => list.map((info) => byKey.get(keyOf(info))!);
  const entryPoints = reflection.entryPoints.map((info) => ({ ...info, bindings: replace(info.bindings) }));
  return { ...reflection, entryPoints, bindings: replace(reflection.bindings) };
}

function describeTexture(layout: BindGroupLayoutEntry, texture: TextureType, isSampled: boolean): void {
  const { family, element, multisampled, dimension } = texture;
  const viewDimension = (texture.arrayed ? `${dimension}-array` : dimension) as ViewDimension;
  if (family === "external") layout.externalTexture = {};
  else if (family === "storage") {
    layout.storageTexture = { access: TEXTURE_ACCESS[texture.access], format: texture.format!, viewDimension };
  } else {
    const ofFloats = family === "depth" ? "depth" : isSampled ? "float" : "unfilterable-float";
    layout.texture = {
      sampleType: element === F32 ? ofFloats : element.family as "sint" | "uint",
      viewDimension,
      multisampled,
    };
  }
}
