import type { BuiltinValue, Io, Stage } from "../../../ir/mod.ts";
import { BUILTIN_VALUES, type Direction } from "../../../semantics/interface.ts";
import { LIMITS } from "../../../text/limits.ts";
import type { Span } from "../../../text/source.ts";
import { suggest } from "../../../text/wording.ts";
import type { WhlslChecker } from "../check/checker.ts";
import type { Semantic } from "../syntax/tree.ts";
import { FLOAT, Holds, predeclaredTypes, SAMPLER, type Type, vectorOf, VOID } from "../types.ts";

interface SystemValue {
  /** Undefined where the IR has none. */
  readonly builtin: BuiltinValue | undefined;
  readonly type: string;
  /** Where that is not just where the IR has the builtin. */
  readonly use?: `${Stage} ${Direction}`;
}

export const SYSTEM_VALUES: ReadonlyMap<string, SystemValue> = new Map(Object.entries<SystemValue>({
  SV_InstanceID: { builtin: "instance_index", type: "uint" },
  SV_VertexID: { builtin: "vertex_index", type: "uint" },
  PSIZE: { builtin: "point_size", type: "float" },
  SV_Position: { builtin: "position", type: "float4" },
  SV_IsFrontFace: { builtin: "front_facing", type: "bool" },
  SV_SampleIndex: { builtin: "sample_index", type: "uint" },
  SV_InnerCoverage: { builtin: undefined, type: "uint", use: "fragment input" },
  SV_Target: { builtin: undefined, type: vectorOf(FLOAT, 4).name, use: "fragment output" },
  SV_Depth: { builtin: "frag_depth", type: "float" },
  SV_Coverage: { builtin: "sample_mask", type: "uint", use: "fragment output" },
  SV_DispatchThreadID: { builtin: "global_invocation_id", type: "uint3" },
  SV_GroupID: { builtin: "workgroup_id", type: "uint3" },
  SV_GroupIndex: { builtin: "local_invocation_index", type: "uint" },
  SV_GroupThreadID: { builtin: "local_invocation_id", type: "uint3" },
}));

/** A parameter, a result or a field, on the way into or out of an entry point. */
export interface Part {
  readonly at: Span;
  /** As in `input.light.color`. */
  readonly path: string;
  readonly type: Type;
  readonly semantic: Semantic | undefined;
  readonly qualifiers: Partial<Io>;
}

/** One that is no struct, and so has a semantic. */
export interface Leaf extends Part {
  readonly semantic: Semantic;
}

/** Finds and checks the inputs or the outputs of one entry point. */
export class Gatherer {
  readonly #taken = new Map<string, Span>();

  constructor(readonly checker: WhlslChecker, readonly stage: Stage, readonly direction: Direction) {}

  /** Adds the leaves of a part to a list, in the order of its fields. */
  gather(part: Part, leaves: Leaf[] = []): Leaf[] {
    const { reporter } = this.checker;
    const { at, path, type, semantic } = part;
    if (type.fields !== undefined || type === VOID) {
      if (semantic !== undefined) {
        reporter.error("semantic", semantic, `${type === VOID ? "void" : "a struct"} cannot have a semantic`);
      }
      for (const [name, { type: own, node }] of type.fields ?? []) {
        this.gather({
          at: node,
          path: `${path}.${name}`,
          type: own,
          semantic: node.semantic,
          qualifiers: node.qualifiers,
        }, leaves);
      }
      return leaves;
    }
    if (semantic === undefined) {
      return reporter.fail("semantic", at, `the ${this.direction} '${path}' needs a semantic`);
    }
    const first = this.#taken.get(semantic.text);
    if (first !== undefined) {
      const notes = [[first, "it is first used here"] as const];
      reporter.fail("semantic", semantic, `two ${this.direction}s have the semantic '${semantic.text}'`, { notes });
    }
    this.#taken.set(semantic.text, semantic);
    const fault = this.#faultIn(type, semantic);
    if (fault !== undefined) reporter.fail("semantic", semantic, `'${semantic.text}' ${fault}`);
    leaves.push({ ...part, semantic });
    return leaves;
  }

  #faultIn(type: Type, semantic: Semantic): string | undefined {
    const { stage, direction } = this;
    const { name, letter, index } = semantic;
    let isInPlace = direction === "input";
    let expected: string | false;
    if (name === "register") expected = !fitsRegister(type, letter) && REGISTERS[letter];
    else if (name === "specialized") expected = !type.isNumber && "a number";
    else if (name === "attribute") {
      isInPlace = stage === "vertex" || stage === "fragment" && isInPlace;
      expected = type.holds(Holds.Reference | Holds.Handle | Holds.Atomic | Holds.Bool) && "numbers";
    } else {
      const { builtin, type: own, use } = SYSTEM_VALUES.get(name) ??
        this.checker.reporter.fail(
          "semantic",
          semantic,
          `there is no semantic '${name}'`,
          suggest(name, [...SYSTEM_VALUES.keys()]),
        );
      isInPlace = use ? use === `${stage} ${direction}` : BUILTIN_VALUES[builtin!][direction]?.includes(stage) ?? false;
      expected = type !== predeclaredTypes().get(own) && own;
    }
    if (!isInPlace) return `is not an ${direction} of the ${stage} stage`;
    if (expected) return `is for ${expected}, not ${type.name}`;
    if (Math.max(index, semantic.space) >= LIMITS.resources) return `is past the limit of ${LIMITS.resources - 1}`;
    if (name !== "register" || type.isHandle) return undefined;
    const { element } = type;
    if (element!.holds(Holds.Reference | Holds.Handle)) return `is a buffer, which cannot hold ${element!.name}`;
  }
}

const REGISTERS: Readonly<Record<string, string>> = {
  b: "a constant buffer or an array",
  t: "a texture, a constant buffer or an array",
  u: "a texture, a buffer or an array",
  s: "a sampler",
};

function fitsRegister(type: Type, letter: string): boolean {
  if (letter === "s") return type === SAMPLER;
  if (type.isReference) return type.space === "constant" || type.space === "device" && letter === "u";
  return type.kind === "array" || type.kind === "texture" && letter !== "b";
}
