import type { BindGroupLayoutEntry, BindingInfo, EntryPointInfo, Reflection } from "../types.ts";
import { block, doc, key, type Lines, list, quoted, spaced } from "./text.ts";

/** One layout for a group. A group has several if entry points put different resources at one binding. */
export interface Group {
  /** What follows `group` in its name. */
  readonly suffix: string;
  readonly index: number;
  readonly users: readonly EntryPointInfo[];
  readonly bindings: readonly BindingInfo[];
  /** Declared in the group, but reached by no entry point. */
  readonly unused: readonly BindingInfo[];
}

function groupBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  return groups;
}

export function groupsOf({ bindings, entryPoints }: Reflection): Group[] {
  const uses = entryPoints.flatMap((user) => user.bindings.map((binding) => ({ user, binding })));
  const usesByGroup = groupBy(uses, ({ binding }) => binding.group);
  return [...groupBy(bindings, ({ group }) => group)].flatMap(([index, declared]) => {
    const uses = usesByGroup.get(index) ?? [];
    const reached = new Set(uses.map(({ binding }) => binding));
    const unused = declared.filter((binding) => !reached.has(binding));
    const byUser = groupBy(uses, ({ user }) => user);
    const families = familiesOf(new Map([...byUser].map(([user, own]) => [user, own.map(({ binding }) => binding)])));
    return families.map((users) => {
      const own = new Set(users.flatMap((user) => byUser.get(user)!.map(({ binding }) => binding)));
      const suffix = families.length === 1 ? `${index}` : `${index}_${users[0].name}`;
      return { suffix, index, users, bindings: declared.filter((binding) => own.has(binding)), unused };
    });
  });
}

/** Gathers entry points that can share a layout. One that uses no contested binding is in every family, and last. */
function familiesOf(uses: ReadonlyMap<EntryPointInfo, readonly BindingInfo[]>): EntryPointInfo[][] {
  const rivals = groupBy([...new Set([...uses.values()].flat())], ({ binding }) => binding);
  const families: { users: EntryPointInfo[]; slots: Map<number, BindingInfo> }[] = [];
  const neutral: EntryPointInfo[] = [];
  for (const [user, bindings] of uses) {
    const contested = bindings.filter(({ binding }) => rivals.get(binding)!.length > 1);
    if (contested.length === 0) {
      neutral.push(user);
      continue;
    }
    let family = families.find(({ slots }) => contested.every((own) => (slots.get(own.binding) ?? own) === own));
    if (family === undefined) families.push(family = { users: [], slots: new Map() });
    family.users.push(user);
    for (const own of contested) family.slots.set(own.binding, own);
  }
  return families.length === 0 ? [neutral] : families.map(({ users }) => [...users, ...neutral]);
}

export function writeGroup({ suffix, index, users, bindings, unused }: Group): Lines {
  const typeName = `Group${suffix}`;
  const fields = [
    bindings.map((
      info,
    ) => [doc(`\`@binding(${info.binding}) ${info.type}\``), `${key(info.name)}: ${resourceType(info)};`]),
    unused.map((
      info,
    ) => [doc("No entry point uses it, so it is ignored."), `${key(info.name)}?: ${resourceType(info)};`]),
  ];
  const options = bindings.flatMap(({ name, layout }) => {
    const [usual, other] = choiceOf(layout) ?? [];
    return other === undefined ? [] : [[doc(`By default ${usual}.`), `${key(name)}?: ${usual} | ${other};`]];
  });
  const hasChoices = options.length > 0;
  const choices = hasChoices ? `choices?: ChoicesFor${typeName}` : "";
  const entries = bindings.map(({ name, binding, layout }) => {
    const value = `resources.${name}`;
    const resource = layout.buffer ? `"buffer" in ${value} ? ${value} : { buffer: ${value} }` : value;
    return list("{", [`binding: ${binding}`, `resource: ${resource}`], "},");
  });
  const resources = `${entries.length === 0 ? "_" : ""}resources: ${typeName}`;
  const usedBy = users.length === 0 ? "" : `, for ${users.map(({ name }) => `\`${name}\``).join(", ")}`;

  const methods = spaced([
    [`index: ${index},`],
    block(`descriptor(${choices}): GPUBindGroupLayoutDescriptor {`, [
      block("return {", [block("entries: [", bindings.map(writeEntry), "],")], "};"),
    ], "},"),
    block(`createLayout(device: GPUDevice${hasChoices ? `, ${choices}` : ""}): GPUBindGroupLayout {`, [
      `return device.createBindGroupLayout(group${suffix}.descriptor(${hasChoices ? "choices" : ""}));`,
    ], "},"),
    block(`create(device: GPUDevice, layout: GPUBindGroupLayout, ${resources}): GPUBindGroup {`, [
      block("return device.createBindGroup({", ["layout,", block("entries: [", entries, "],")], "});"),
    ], "},"),
  ]);
  return spaced([
    [doc(`The resources of \`@group(${index})\`.`), block(`export interface ${typeName} {`, fields, "}")],
    hasChoices
      ? [
        doc("What the shader cannot tell. A texture that is not filterable needs a sampler that does not filter."),
        block(`export interface ChoicesFor${typeName} {`, options, "}"),
      ]
      : [],
    [doc(`\`@group(${index})\`${usedBy}.`), block(`export const group${suffix} = {`, methods, "} as const;")],
  ]);
}

function resourceType({ layout }: BindingInfo): string {
  if (layout.buffer) return "GPUBuffer | GPUBufferBinding";
  if (layout.externalTexture) return "GPUExternalTexture | GPUTextureView";
  return layout.sampler ? "GPUSampler" : "GPUTextureView";
}

/** The kind of texture or sampler that reflection gives, and the other that the shader may work with, as literals. */
function choiceOf({ texture, sampler }: BindGroupLayoutEntry): [string, string] | undefined {
  if (sampler?.type === "filtering") return ['"filtering"', '"non-filtering"'];
  if (texture?.sampleType === "float") return ['"float"', '"unfilterable-float"'];
  if (texture?.sampleType === "unfilterable-float" && !texture.multisampled) return ['"unfilterable-float"', '"float"'];
  return undefined;
}

const STAGE_NAMES = ["vertex", "fragment", "compute"];

function writeEntry({ name, layout }: BindingInfo): Lines {
  const { binding, visibility, ...kinds } = layout;
  const [[kind, details]] = Object.entries(kinds);
  const [usual, other] = choiceOf(layout) ?? [];
  const fields = Object.entries(details).map(([field, value]) => {
    const literal = typeof value === "string" ? quoted(value) : String(value);
    // With `??`, a resource named `constructor` would find what every object inherits.
    return `${field}: ${literal === usual ? `choices?.${name} === ${other} ? ${other} : ${usual}` : literal}`;
  });
  return block("{", [
    `binding: ${binding}, // ${name}`,
    `visibility: ${visibility}, // ${STAGE_NAMES.filter((_, bit) => visibility & 1 << bit).join(", ")}`,
    list(`${kind}: {`, fields, "},"),
  ], "},");
}
