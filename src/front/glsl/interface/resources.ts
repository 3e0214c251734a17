import * as ir from "../../../ir/mod.ts";
import type { Declaration, Member, StructType, Type } from "../../../ir/mod.ts";
import { Layouts, STD140 } from "../../../semantics/layout-rules.ts";
import { LIMITS } from "../../../text/limits.ts";
import { NOWHERE, type Span } from "../../../text/source.ts";
import type { Named } from "../../c/check/variables.ts";
import type { Listed } from "../../c/listing.ts";
import { GatheredBlock, type Source } from "../../c/lower/gathered-block.ts";
import { Shapes } from "../../c/lower/shapes.ts";
import type { GlslChecker } from "../check/checker.ts";
import { typeName } from "../types.ts";

/** What one stage has declared for the other to find. */
interface Shared extends Named {
  readonly source: Source;
  readonly usedBy: Set<GlslChecker>;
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
  readonly #loose = new GatheredBlock(
    "Uniforms",
    new Layouts(STD140),
    (struct) => this.add(NOWHERE, "uniforms", ir.referenceTo(struct, "uniform", "read")),
  );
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
    const loose = this.#loose;
    const source = loose.add(this.shapes.readOnly, named);
    if (loose.fields.length > LIMITS.structMembers || loose.end > LIMITS.uniformSize) {
      const message = `there can be at most ${LIMITS.structMembers} uniforms, of ${LIMITS.uniformSize} bytes in all`;
      this.checker.reporter.halt("limit", named, message);
    }
    const field = loose.fields.at(-1)!;
    this.listed.push({ name: field.member.name, variable: loose.variable!, field });
    return source;
  }

  /** Completes the block of loose uniforms, and numbers the bindings within a group. */
  finish(group: number): void {
    const struct = this.#loose.finish();
    if (struct !== undefined) {
      this.checker.structs.push(struct);
      // It comes last, and so yields to what the source has asked for.
      this.#wanted.set(this.#loose.variable!, 0);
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

function describeMembers({ members }: StructType): string {
  return members.map(({ name, type, precision }) => `${precision} ${type.name} ${name}`).join();
}
