import type { Stage } from "../../ir/mod.ts";
import type { Slot } from "../../reflect/types.ts";
import type { Namer } from "../text/namer.ts";
import type { Profile } from "./profile.ts";

/**
 * Names and numbers what the host binds. The stages of a program share both, and neither stage knows of the other, so
 * a vertex shader has names that start with `vs_` and the odd numbers, and a fragment shader has the rest.
 */
export class Slots {
  readonly all: Slot[] = [];
  readonly #counts: Partial<Record<Slot["kind"], number>> = {};

  constructor(readonly stage: Stage, readonly namer: Namer, readonly profile: Profile) {}

  /** A name that no other stage has, be it for a uniform or for a vertex attribute. */
  name(wanted: string): string {
    if (this.stage === "vertex") return this.namer.global(`vs_${wanted}`);
    const mayClash = this.stage === "fragment" && /^(?:vs|in)_/.test(this.namer.rules.legalize(wanted));
    return this.namer.global(mayClash ? `fs_${wanted}` : wanted);
  }

  /** Gives the slot a number, and returns what goes before its declaration. The version must be settled by now. */
  add(slot: Omit<Slot, "index">, ...qualifiers: string[]): string {
    const { name, kind } = slot;
    const count = this.#counts[kind] ?? 0;
    this.#counts[kind] = count + 1;
    const index = this.stage === "compute" ? count : 2 * count + Number(this.stage === "vertex");
    this.all.push(Object.assign({ name, kind, index }, slot));
    if (this.profile.version === 310 && kind !== "value") qualifiers.push(`binding = ${index}`);
    return qualifiers.length === 0 ? "" : `layout(${qualifiers.join(", ")}) `;
  }
}
