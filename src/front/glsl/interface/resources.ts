import * as ir from "../../../ir/mod.ts";
import type { Declaration, Expression, Member, StructType, Type } from "../../../ir/mod.ts";
import { endOf, type Field, Layouts, STD140 } from "../../../semantics/layout-rules.ts";
import { LIMITS } from "../../../text/limits.ts";
import { NOWHERE, type Span } from "../../../text/source.ts";
import type { Named } from "../../c/check/variables.ts";
import { refer } from "../../c/lower/access.ts";
import { viewOfMember } from "../../c/lower/places.ts";
import { closeMembers, Shapes } from "../../c/lower/shapes.ts";
import type { GlslChecker } from "../check/checker.ts";
import { typeName } from "../types.ts";
import type { Listed } from "./listing.ts";

/** Gives a reference or a value each time that a variable is named. */
export type Source = (at: Span) => Expression;

/** What one stage has declared for the other to find. */
interface Shared extends Named {
  readonly source: Source;
  readonly usedBy: Set<GlslChecker>;
}

interface LooseBlock {
  readonly variable: Declaration;
  readonly members: Member[];
  readonly names: Set<string>;
  last?: Field;
}

/** The uniforms, blocks, samplers, images and counters of one shader, or of a vertex and a fragment shader together. */
export class Resources {
  /** The stage that is being checked. */
  checker!: GlslChecker;
  readonly variables: Declaration[] = [];
  /** The sampler that goes with each texture. */
  readonly samplers = new Map<Declaration, Declaration>();
  readonly blockTypes = new Set<Type>();
  readonly memberQualifiers = new Map<Member, { isReadOnly: boolean; isWriteOnly: boolean }>();
  /** What reflection lists, as GL would. */
  readonly listed: Listed[] = [];

  readonly #wanted = new Map<Declaration, number>();
  readonly #shared = new Map<string, Shared>();
  readonly #structs = new Map<string, StructType>();
  readonly #layouts = new Layouts(STD140);
  #loose: LooseBlock | undefined;
  #shapes: Shapes | undefined;

  constructor(readonly atomics: ReadonlySet<number>) {}

  get shapes(): Shapes {
    if (this.#shapes?.builder !== this.checker) this.#shapes = new Shapes(this.checker, this.atomics);
    return this.#shapes;
  }

  /** A variable that the host binds, at the `wanted` binding if that is free. */
  add(at: Span, name: string, type: Type, wanted?: number): Declaration {
    const variable = this.checker.addGlobal(at, "var", name, type);
    if (this.variables.push(variable) > LIMITS.resources) {
      this.checker.reporter.halt("limit", at, `a shader can have at most ${LIMITS.resources} resources`);
    }
    if (wanted !== undefined) this.#wanted.set(variable, wanted);
    return variable;
  }

  /** The struct that the other stage has declared in the same way, or else this one. */
  shareStruct(struct: StructType): StructType {
    const key = `${struct.name} ${describeMembers(struct)}`;
    const known = this.#structs.get(key);
    const isShared = known !== undefined && !this.checker.ownStructs.has(known) &&
      this.checker.function === undefined &&
      known.members.every(({ type }, i) => type === struct.members[i].type);
    const chosen = isShared ? known : struct;
    this.#structs.set(key, chosen);
    this.checker.ownStructs.add(chosen);
    return chosen;
  }

  /** What the other stage has declared under this key, or else what `declare` gives. */
  share(key: string, named: Named, declare: () => Source): Source {
    const { checker, checker: { reporter } } = this;
    const shared = this.#shared.get(key) ?? { ...named, source: declare(), usedBy: new Set() };
    this.#shared.set(key, shared);
    const refuse = (own: string, other: string): never =>
      reporter.fail("linking", named, `'${named.name}' is ${own} here, and ${other} in the vertex shader`, {
        notes: [[shared, "the vertex shader declares it here"]],
      });
    if (shared.type !== named.type) {
      const [own, other] = [typeName(named.type), typeName(shared.type)];
      refuse(own, own === other ? "declared otherwise" : other);
    }
    if (shared.precision === named.precision) return (at) => (shared.usedBy.add(checker), shared.source(at));
    return (at) => {
      if (shared.usedBy.size > 0) refuse(named.precision!, shared.precision!);
      return Object.assign(shared.source(at), { precision: named.precision });
    };
  }

  /** Adds a member to the one block that holds all uniforms outside blocks. One that `isOurs` yields its name. */
  looseUniform(named: Named, isOurs = false): Source {
    return this.share(isOurs ? `ours ${named.name}` : named.name, named, () => this.#addLoose(named));
  }

  #addLoose(named: Named): Source {
    const { start, end, type, precision } = named;
    let { name } = named;
    while (this.#loose?.names.has(name)) name += "_";
    const member: Member = {
      name,
      type,
      index: 0,
      offset: 0,
      size: type.size,
      align: type.align,
      io: undefined,
      precision,
      start,
      end,
    };
    const field = this.#layouts.field(member, endOf(this.#loose?.last));
    const stored = this.shapes.ofField(field);
    const loose = this.#loose ??= this.#openLoose(stored.members[0]);
    Object.assign(stored.members[0], { index: loose.members.push(stored.members[0]) - 1 });
    if (loose.members.length > LIMITS.structMembers || endOf(field) > LIMITS.uniformSize) {
      this.checker.reporter.halt(
        "limit",
        named,
        `there can be at most ${LIMITS.structMembers} uniforms, of ${LIMITS.uniformSize} bytes in all`,
      );
    }
    loose.names.add(name);
    loose.last = field;
    this.listed.push({ name, variable: loose.variable, field });
    return (at) => viewOfMember(at, refer(at, loose.variable), type, stored);
  }

  /** Functions use the block before all of its members are known, so its type is completed in `finish`. */
  #openLoose(first: Member): LooseBlock {
    const struct = ir.structOf("Uniforms", [first]);
    const members = struct.members as Member[];
    members.pop();
    const variable = this.add(NOWHERE, "uniforms", ir.referenceTo(struct, "uniform", "read"), 0);
    return { variable, members, names: new Set() };
  }

  /** Completes the block of loose uniforms, and numbers the bindings within a group. */
  finish(group: number): void {
    const loose = this.#loose;
    if (loose !== undefined) {
      const struct = loose.variable.type.element as StructType;
      const { size, align, traits, depth } = ir.structOf(
        "",
        closeMembers(loose.members, ir.roundUp(endOf(loose.last), 16)),
      );
      this.checker.structs.push(Object.assign(struct, { size, align, traits, depth }));
      // It yields to what the source has asked for.
      this.#wanted.delete(loose.variable);
      this.#wanted.set(loose.variable, 0);
    }
    const taken = new Set<number>();
    const bind = (variable: Declaration, binding: number): void => {
      variable.binding = { group, binding };
      taken.add(binding);
    };
    for (const [variable, binding] of this.#wanted) if (!taken.has(binding)) bind(variable, binding);
    let next = 0;
    for (const variable of this.variables.filter(({ binding }) => binding === undefined)) {
      while (taken.has(next)) next++;
      bind(variable, next);
    }
  }
}

export function describeMembers({ members }: StructType): string {
  return members.map(({ name, type, precision }) => `${precision} ${type.name} ${name}`).join();
}
