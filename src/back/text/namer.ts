export const enum NameUse {
  Global,
  Local,
  Member,
}

export interface NamingRules {
  /** Whether the target has its own use for a name. */
  isReserved(name: string, use: NameUse): boolean;
  /** The nearest spelling that the target can read. It need not be unique. */
  legalize(name: string): string;
}

/** All that is known of one spelling, so that giving a name takes one look-up. */
export class Name {
  /** What the rules make of it, once they have been asked. */
  legal: Name | undefined = undefined;
  /** A bit for each use that the rules have allowed. */
  allowedUses = 0;
  isGlobal = false;
  isType = false;
  /** The depth of the innermost open function that has it as a local, or 0. */
  depth = 0;
  /** The number of the last struct that has it as a member. */
  struct = 0;

  constructor(readonly text: string) {}
}

/**
 * Hands out names that clash with nothing in scope. A name is kept as its author wrote it wherever that is possible,
 * and otherwise gets a number. No name hides another, since C's scopes begin earlier than WGSL's.
 */
export class Namer {
  readonly #names = new Map<string, Name>();
  /** Those in scope, innermost last, and the `depth` that each had before. */
  readonly #locals: Name[] = [];
  readonly #earlierDepths: number[] = [];
  /** A helper is written in the middle of the function that first needs it, so functions nest here. */
  #depth = 1;
  #struct = 0;
  /** For the module, the struct and the function at hand: the last number of each name, which keeps naming linear. */
  readonly #progress: (Map<string, number> | undefined)[] = [];

  constructor(readonly rules: NamingRules) {}

  /** Takes a name as it is, even one that is reserved. */
  keep(text: string): string {
    this.lookUp(text).isGlobal = true;
    return text;
  }

  global(wanted: string): string {
    const name = this.choose(wanted, NameUse.Global);
    name.isGlobal = true;
    return name.text;
  }

  /** Like `global`. In C++, a member would hide the type from the members after it, so none gets this name. */
  type(wanted: string): string {
    const name = this.choose(wanted, NameUse.Global);
    name.isGlobal = name.isType = true;
    return name.text;
  }

  local(wanted: string): string {
    const name = this.choose(wanted, NameUse.Local);
    this.#locals.push(name);
    this.#earlierDepths.push(name.depth);
    name.depth = this.#depth;
    return name.text;
  }

  /** The names for the members of one struct. */
  members(wanted: readonly string[]): string[] {
    this.#struct++;
    this.#progress[NameUse.Member] = undefined;
    return wanted.map((own) => {
      const name = this.choose(own, NameUse.Member);
      name.struct = this.#struct;
      return name.text;
    });
  }

  protected choose(wanted: string, use: NameUse): Name {
    const base = this.#legalize(this.lookUp(wanted));
    if (this.isFree(base, use)) return base;
    const progress = this.progressOf(use);
    const stem = base.text.endsWith("_") ? base.text : `${base.text}_`;
    for (let suffix = (progress.get(base.text) ?? 0) + 1;; suffix++) {
      const name = this.lookUp(stem + suffix);
      if (!this.isFree(name, use)) continue;
      progress.set(base.text, suffix);
      return name;
    }
  }

  #legalize(name: Name): Name {
    if (name.legal !== undefined) return name.legal;
    const text = this.rules.legalize(name.text);
    return name.legal = text === name.text ? name : this.lookUp(text);
  }

  protected lookUp(text: string): Name {
    let name = this.#names.get(text);
    if (name === undefined) this.#names.set(text, name = new Name(text));
    return name;
  }

  protected isFree(name: Name, use: NameUse): boolean {
    const isTaken = use === NameUse.Member
      ? name.isType || name.struct === this.#struct
      : name.isGlobal || (use === NameUse.Local ? name.depth === this.#depth : name.depth > 0);
    if (isTaken || !(name.allowedUses & 1 << use) && this.rules.isReserved(name.text, use)) return false;
    name.allowedUses |= 1 << use;
    return true;
  }

  protected progressOf(use: NameUse): Map<string, number> {
    return this.#progress[use === NameUse.Local ? NameUse.Member + this.#depth : use] ??= new Map();
  }

  /** Gives the mark to close the scope with. */
  openScope(): number {
    return this.#locals.length;
  }

  closeScope(mark: number): void {
    while (this.#locals.length > mark) this.#locals.pop()!.depth = this.#earlierDepths.pop()!;
  }

  /** Gives the mark to close the function with. */
  openFunction(): number {
    this.#progress[NameUse.Member + ++this.#depth] = undefined;
    return this.openScope();
  }

  closeFunction(mark: number): void {
    this.closeScope(mark);
    this.#depth--;
  }
}
