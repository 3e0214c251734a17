import * as ir from "../../../ir/mod.ts";
import type { Declaration, Expression, Member, StructType } from "../../../ir/mod.ts";
import { endOf, type Field, type Layouts } from "../../../semantics/layout-rules.ts";
import type { Span } from "../../../text/source.ts";
import { refer } from "./access.ts";
import { viewOfMember } from "./places.ts";
import { closeMembers, type Shapes, storedMember } from "./shapes.ts";

/** Gives a reference or a value each time that a variable is named. */
export type Source = (at: Span) => Expression;

/** One buffer for variables that are declared one by one. Code can use them before the last is known. */
export class GatheredBlock {
  variable: Declaration | undefined;
  readonly fields: Field[] = [];
  /** Where the variables so far stop. */
  end = 0;
  readonly #names = new Set<string>();

  /** `declare` makes the variable, when the first member comes. */
  constructor(
    readonly structName: string,
    readonly layouts: Layouts,
    readonly declare: (type: StructType) => Declaration,
  ) {}

  /** It goes at `offset`, or else after the others. Of a name that is taken, it gets a longer form. */
  add(
    shapes: Shapes,
    declared: Pick<Member, "name" | "type" | "precision" | "start" | "end">,
    isRowMajor = false,
    offset?: number,
  ): Source {
    const { type } = declared;
    let { name } = declared;
    while (this.#names.has(name)) name += "_";
    this.#names.add(name);
    const member = storedMember(declared, name, type, 0);
    const placed = this.layouts.field(member, this.end, isRowMajor);
    const field = offset === undefined ? placed : { ...placed, offset };
    const stored = shapes.ofField(field);
    const variable = this.variable ??= this.declare(
      Object.assign(ir.structOf(this.structName, stored.members), { members: [] }),
    );
    const members = variable.type.element!.members as Member[];
    for (const part of stored.members) Object.assign(part, { index: members.push(part) - 1 });
    this.fields.push(field);
    this.end = Math.max(this.end, endOf(field));
    return (at) => viewOfMember(at, refer(at, variable), type, stored);
  }

  /** Completes the type, and gives it. */
  finish(): StructType | undefined {
    const struct = this.variable?.type.element as StructType | undefined;
    if (struct === undefined) return undefined;
    const { size, align, traits, depth } = ir.structOf(
      "",
      closeMembers(struct.members as Member[], ir.roundUp(this.end, 16)),
    );
    return Object.assign(struct, { size, align, traits, depth });
  }
}
