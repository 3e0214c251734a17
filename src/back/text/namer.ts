export interface NamingRules {
  /** Whether the target has its own use for a name. A struct's member may share one with a builtin function. */
  isReserved(name: string, isMember?: boolean): boolean;
  /** The nearest spelling that the target can read. It need not be unique. */
  legalize(name: string): string;
}

/** For the C family: letters, digits and single underscores, and no underscore first. */
export function asciiName(name: string): string {
  if (isAsciiName(name)) return name;
  const ascii = name.normalize("NFD").replace(/\p{M}/gu, "").replace(
    /\W/gu,
    (letter) => `u${letter.codePointAt(0)!.toString(16)}`,
  );
  return ascii.replace(/_+/g, "_").replace(/^_|^$/, "u_");
}

/** Every name comes through here, and a loop is faster than a regular expression. */
function isAsciiName(name: string): boolean {
  const underscore = 0x5f;
  let previous = underscore;
  for (let i = 0; i < name.length; i++) {
    const code = name.charCodeAt(i);
    const isLetter = (code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a;
    const isDigit = code >= 0x30 && code <= 0x39;
    if (code === underscore ? previous === underscore : !isLetter && !isDigit) return false;
    previous = code;
  }
  return name !== "";
}

/** The names of one function, innermost last. */
interface Locals {
  readonly taken: Set<string>;
  readonly order: string[];
  /** The last suffix that each name got, so that many temporaries are named in linear time. */
  readonly suffixes: Map<string, number>;
}

function noLocals(): Locals {
  return { taken: new Set(), order: [], suffixes: new Map() };
}

/**
 * Hands out names that clash with nothing in scope. A name is kept as its author wrote it wherever that is possible,
 * and otherwise gets a number. No name hides another, since C's scopes begin earlier than WGSL's.
 */
export class Namer {
  protected readonly globals = new Set<string>();
  /** A helper is written in the middle of the function that first needs it, so functions nest here. */
  readonly #functions: Locals[] = [noLocals()];
  /** How many of `#functions` are open. Those beyond are empty, and kept to be used again. */
  #depth = 1;
  protected locals: Locals = this.#functions[0];

  constructor(readonly rules: NamingRules) {}

  /** Takes a name as it is, even one that is reserved. */
  keep(name: string): string {
    this.globals.add(name);
    return name;
  }

  global(wanted: string): string {
    return this.keep(this.choose(wanted, this.#isFreeEverywhere, this.#functions[0].suffixes));
  }

  readonly #isFreeEverywhere = (name: string): boolean => {
    for (let i = 0; i < this.#depth; i++) if (this.#functions[i].taken.has(name)) return false;
    return !this.globals.has(name);
  };

  local(wanted: string): string {
    const { taken, order, suffixes } = this.locals;
    const name = this.choose(wanted, this.#isFreeLocally, suffixes);
    taken.add(name);
    order.push(name);
    return name;
  }

  readonly #isFreeLocally = (name: string): boolean => !this.locals.taken.has(name) && !this.isHidden(name);

  /** Whether a local of this name would hide something that the function may need. */
  protected isHidden(name: string): boolean {
    return this.globals.has(name);
  }

  /** The names for the members of one struct, which must also stay clear of `avoided`. */
  members(wanted: readonly string[], avoided?: ReadonlySet<string>): string[] {
    const taken = new Set<string>();
    const suffixes = new Map<string, number>();
    const isFree = (name: string): boolean => !taken.has(name) && !avoided?.has(name);
    return wanted.map((own) => {
      const name = this.choose(own, isFree, suffixes, true);
      taken.add(name);
      return name;
    });
  }

  protected choose(
    wanted: string,
    isFree: (name: string) => boolean,
    suffixes: Map<string, number>,
    isMember = false,
  ): string {
    const base = this.rules.legalize(wanted);
    if (isFree(base) && !this.rules.isReserved(base, isMember)) return base;
    for (let suffix = (suffixes.get(base) ?? 0) + 1;; suffix++) {
      const name = base.endsWith("_") ? base + suffix : `${base}_${suffix}`;
      if (!isFree(name) || this.rules.isReserved(name)) continue;
      suffixes.set(base, suffix);
      return name;
    }
  }

  /** Gives the mark to close the scope with. */
  openScope(): number {
    return this.locals.order.length;
  }

  closeScope(mark: number): void {
    const { taken, order } = this.locals;
    while (order.length > mark) taken.delete(order.pop()!);
  }

  openFunction(): void {
    this.locals = this.#functions[this.#depth++] ??= noLocals();
  }

  closeFunction(): void {
    this.closeScope(0);
    if (this.locals.suffixes.size > 0) this.locals.suffixes.clear();
    this.locals = this.#functions[--this.#depth - 1];
  }
}
