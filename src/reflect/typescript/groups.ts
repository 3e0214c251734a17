import { STAGES, TIER1_TEXEL_FORMATS } from "../../ir/mod.ts";
import { groupBy } from "../../text/group-by.ts";
import { byPlace } from "../bindings.ts";
import type { BindGroupLayoutEntry, BindingInfo, EntryPointInfo, Reflection } from "../types.ts";
import { asNewer, block, doc, key, type Lines, list, quoted, spaced } from "./text.ts";

/** One layout for a group. A group has several if entry points put different resources at one binding. */
export interface Group {
  /** What follows `group` in its name. */
  readonly suffix: string;
  readonly index: number;
  readonly users: readonly EntryPointInfo[];
  /** With those that only a linked shader of another stage reaches. */
  readonly bindings: readonly BindingInfo[];
  /** Declared in the group, but reached by no entry point. */
  readonly unused: readonly BindingInfo[];
}

/** What each entry point reaches of one group. */
type Uses = Map<EntryPointInfo, BindingInfo[]>;

export function groupsOf({ bindings, entryPoints }: Reflection): Group[] {
  const usesByGroup = new Map<number, Uses>(bindings.map(({ group }) => [group, new Map()]));
  for (const user of entryPoints) {
    for (const [index, own] of groupBy(user.bindings, ({ group }) => group)) usesByGroup.get(index)!.set(user, own);
  }
  return [...groupBy(bindings, ({ group }) => group)].flatMap(([index, declared]) => {
    const uses = usesByGroup.get(index)!;
    const reached = new Set([...uses.values()].flat());
    const others = declared.filter((binding) => !reached.has(binding));
    const unused = others.filter(({ layout }) => layout.visibility === 0);
    const ofPartner = others.filter(({ layout }) => layout.visibility !== 0);
    const families = familiesOf(uses, reached);
    return families.map((users) => {
      const suffix = families.length === 1 ? `${index}` : `${index}_${users[0].name}`;
      const own = new Set(users.flatMap((user) => uses.get(user)!));
      return { suffix, index, users, bindings: [...own, ...ofPartner].sort(byPlace), unused };
    });
  });
}

/** To look at more would take quadratic time in a shader of thousands of entry points. */
const RECENT_FAMILIES = 64;

/** Gathers entry points that can share a layout. One that uses no contested binding is in every family, and last. */
function familiesOf(uses: Uses, reached: ReadonlySet<BindingInfo>): EntryPointInfo[][] {
  const rivals = groupBy([...reached], ({ binding }) => binding);
  const families: { users: EntryPointInfo[]; slots: Map<number, BindingInfo> }[] = [];
  const neutral: EntryPointInfo[] = [];
  for (const [user, bindings] of uses) {
    const contested = bindings.filter(({ binding }) => rivals.get(binding)!.length > 1);
    if (contested.length === 0) {
      neutral.push(user);
      continue;
    }
    let family = families.slice(-RECENT_FAMILIES).find(({ slots }) =>
      contested.every((own) => (slots.get(own.binding) ?? own) === own)
    );
    if (family === undefined) families.push(family = { users: [], slots: new Map() });
    family.users.push(user);
    for (const own of contested) family.slots.set(own.binding, own);
  }
  return families.length === 0 ? [neutral] : families.map(({ users }) => [...users, ...neutral]);
}

export function writeGroup(group: Group): Lines {
  const { suffix, index, users, bindings, unused } = group;
  const fields = [
    bindings.map((
      info,
    ) => [doc(`\`@binding(${info.binding}) ${info.type}\``), `${key(info.name)}: ${resourceType(info)};`]),
    unused.map((
      info,
    ) => [doc("No entry point uses it, so it is ignored."), `${key(info.name)}?: ${resourceType(info)};`]),
  ];
  const choices = writeChoices(group);
  const usedBy = users.length === 0 ? "" : `, for ${users.map(({ name }) => `\`${name}\``).join(", ")}`;
  return spaced([
    [doc(`The resources of \`@group(${index})\`.`), block(`export interface Group${suffix} {`, fields, "}")],
    choices,
    [
      doc(`\`@group(${index})\`${usedBy}.`),
      block(`export const group${suffix} = {`, writeMethods(group, choices.length > 0), "} as const;"),
    ],
  ]);
}

function writeChoices({ suffix, bindings }: Group): Lines {
  const fields = bindings.flatMap(({ name, layout }) => {
    const [usual, other] = choiceOf(layout) ?? [];
    return other === undefined ? [] : [doc(`By default ${usual}.`), `${key(name)}?: ${usual} | ${other};`];
  });
  if (fields.length === 0) return [];
  return [
    doc("What the shader cannot tell. A texture that is not filterable needs a sampler that does not filter."),
    block(`export interface ChoicesForGroup${suffix} {`, fields, "}"),
  ];
}

function writeMethods({ suffix, index, bindings }: Group, hasChoices: boolean): Lines {
  const choices = hasChoices ? `choices?: ChoicesForGroup${suffix}` : "";
  const resources = `${bindings.length === 0 ? "_" : ""}resources: Group${suffix}`;
  const descriptor = block("return {", block("entries: [", bindings.map(writeLayoutEntry), "],"), "};");
  const entries = block("entries: [", bindings.map(writeEntry), "],");
  return spaced([
    [`index: ${index},`],
    block(`descriptor(${choices}): GPUBindGroupLayoutDescriptor {`, descriptor, "},"),
    block(`createLayout(device: GPUDevice${choices && `, ${choices}`}): GPUBindGroupLayout {`, [
      `return device.createBindGroupLayout(group${suffix}.descriptor(${choices && "choices"}));`,
    ], "},"),
    block(`create(device: GPUDevice, layout: GPUBindGroupLayout, ${resources}): GPUBindGroup {`, [
      block("return device.createBindGroup({", ["layout,", entries], "});"),
    ], "},"),
  ]);
}

function writeEntry({ name, binding, layout }: BindingInfo): Lines {
  const value = `resources.${name}`;
  const resource = layout.buffer ? `"buffer" in ${value} ? ${value} : { buffer: ${value} }` : value;
  return list("{", [`binding: ${binding}`, `resource: ${resource}`], "},");
}

function resourceType({ layout }: BindingInfo): string {
  if (layout.buffer) return "GPUBuffer | GPUBufferBinding";
  // Deno's types know nothing of external textures.
  if (layout.externalTexture) return "GPUBindingResource";
  return layout.sampler ? "GPUSampler" : "GPUTextureView";
}

/** The kind of texture or sampler that reflection gives, and the other that the shader may work with, as literals. */
function choiceOf({ texture, sampler }: BindGroupLayoutEntry): [string, string] | undefined {
  if (sampler?.type === "filtering") return ['"filtering"', '"non-filtering"'];
  if (texture?.sampleType === "float") return ['"float"', '"unfilterable-float"'];
  if (texture?.sampleType === "unfilterable-float" && !texture.multisampled) return ['"unfilterable-float"', '"float"'];
  return undefined;
}

function writeLayoutEntry({ name, layout }: BindingInfo): Lines {
  const { binding, visibility, ...kinds } = layout;
  const [[kind, details]] = Object.entries(kinds);
  const [usual, other] = choiceOf(layout) ?? [];
  const fields = Object.entries(details).map(([field, value]) => {
    if (TIER1_TEXEL_FORMATS.some((format) => format === value)) {
      return `format: ${asNewer(`${value}`, "GPUTextureFormat")}`;
    }
    const literal = typeof value === "string" ? quoted(value) : String(value);
    // With `??`, a resource named `constructor` would find what every object inherits.
    return `${field}: ${literal === usual ? `choices?.${name} === ${other} ? ${other} : ${usual}` : literal}`;
  });
  return block("{", [
    `binding: ${binding}, // ${name}`,
    `visibility: ${visibility}, // ${STAGES.filter((_, bit) => visibility & 1 << bit).join(", ")}`,
    list(`${kind}: {`, fields, "},"),
  ], layout.externalTexture ? "} as GPUBindGroupLayoutEntry," : "},");
}
