import type { Declaration, Module } from "../../../ir/mod.ts";
import { forEachSampling } from "../../../semantics/sampling.ts";
import { expectArguments, findAttribute, integerArgument, integerAttribute } from "../check/attributes.ts";
import type { HlslChecker } from "../check/checker.ts";
import type { Attribute, Declarator } from "../syntax/tree.ts";
import type { ResourceKind } from "./types.ts";

/** What the source says of where a resource is bound. */
export interface Request {
  readonly registers: ResourceKind["registers"];
  readonly group: number;
  readonly binding: number | undefined;
  /** Whether that is from `vk::binding`, and not from a register. */
  readonly isVulkan: boolean;
  readonly counterBinding: number | undefined;
  variable?: Declaration;
  isArray?: boolean;
  counter?: Declaration;
}

export function requestFor(
  checker: HlslChecker,
  attributes: readonly Attribute[],
  { annotations }: Pick<Declarator, "annotations">,
  registers: Request["registers"],
): Request {
  const counterBinding = integerAttribute(checker, attributes, "vk::counter_binding");
  const attribute = findAttribute(attributes, "vk::binding");
  if (attribute !== undefined) {
    const [binding, group = 0] = expectArguments(checker, attribute, 1, 2).map((node) =>
      integerArgument(checker, node)
    );
    return { registers, group, binding, isVulkan: true, counterBinding };
  }
  const register = annotations.find(({ name }) => name === "register");
  const numberAfter = (pattern: RegExp): number | undefined => {
    const digits = register?.words?.map((word) => pattern.exec(word)?.[1]).find(Boolean);
    return digits === undefined ? undefined : Number(digits);
  };
  const [binding, group] = [numberAfter(/^[btus](\d{1,9})$/), numberAfter(/^space(\d{1,9})$/)];
  if (register !== undefined && (binding ?? group) === undefined) {
    checker.reporter.fail("invalid-attribute", register, `expected a register such as '${registers}0'`);
  }
  const letter = binding === undefined ? registers : register!.words!.find((word) => /^[btus]\d/.test(word))![0];
  // DXC lets textures and samplers have each other's registers.
  if (letter !== registers && !/^[ts]+$/.test(letter + registers)) {
    checker.reporter.error("invalid-attribute", register!, `this needs a register such as '${registers}${binding}'`);
  }
  return { registers, group: group ?? 0, binding, isVulkan: false, counterBinding };
}

/**
 * Vulkan has one series of bindings where Direct3D has four. A register whose number is taken moves up by this much.
 */
const SHIFTS = { b: 0, t: 100, u: 200, s: 300 };

/**
 * Numbers every resource. Returns, by group and binding, the samplers that would share a binding in Vulkan, with that
 * one.
 */
export function assignBindings(checker: HlslChecker, { functions }: Pick<Module, "functions">): Map<string, number> {
  const { resources: { requests }, settings, isNonUniform } = checker;
  const holders = new Map<string, Request>();
  const firstFree = new Map<number, number>();
  const holderOf = (group: number, binding: number): Request | undefined => holders.get(`${group} ${binding}`);
  const bind = (request: Request, variable: Declaration, from: number | undefined, mayShare = false): void => {
    const { group, isArray } = request;
    let binding = from ?? firstFree.get(group) ?? 0;
    while (!mayShare && holderOf(group, binding) !== undefined) binding++;
    if (from === undefined) firstFree.set(group, binding);
    if (!mayShare) holders.set(`${group} ${binding}`, request);
    variable.binding = isArray ? { group, binding, array: { isNonUniform } } : { group, binding };
  };
  const partners = new Map<Declaration, Set<Declaration>>();
  forEachSampling(
    functions,
    (texture, sampler) => partners.set(sampler, (partners.get(sampler) ?? new Set()).add(texture)),
  );

  const stated = requests.filter(({ binding }) => binding !== undefined)
    .sort((a, b) => Number(b.isVulkan) - Number(a.isVulkan) || SHIFTS[a.registers] - SHIFTS[b.registers]);
  const contested = stated.filter((request) =>
    holderOf(request.group, request.binding!) || bind(request, request.variable!, request.binding)
  );
  for (const request of requests) {
    if (request.counter && request.counterBinding !== undefined) {
      bind(request, request.counter, request.counterBinding);
    }
  }
  const isForDirect3d = contested.some(({ registers }) => registers !== "s");
  const combined = new Map<string, number>();
  for (const request of contested) {
    const { variable: sampler, group, binding, registers } = request;
    const texture = holderOf(group, binding!)!.variable!;
    const isPair = !isForDirect3d && texture.type.space === "handle" &&
      [...partners.get(sampler!) ?? []].every((used) => used === texture);
    if (isPair && settings.isForVulkan) bind(request, sampler!, binding, true);
    else {
      bind(request, sampler!, binding! + SHIFTS[registers]);
      if (isPair) combined.set(`${group} ${sampler!.binding!.binding}`, binding!);
    }
  }
  for (const request of requests) {
    for (const variable of [request.variable, request.counter]) {
      if (variable && variable.binding === undefined) bind(request, variable, undefined);
    }
  }
  return combined;
}
