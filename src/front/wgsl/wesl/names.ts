import type { Loader } from "./loader.ts";
import { type Graph, isPredeclared, type Part } from "./resolve.ts";

/** Hands out names that differ from all that it has been told of, by adding a number. */
export class FreshNames {
  readonly taken = new Set<string>();
  readonly #nextNumbers = new Map<string, number>();

  after(base: string, alsoTaken?: ReadonlySet<string>): string {
    for (let number = this.#nextNumbers.get(base) ?? 0;; number++) {
      const name = base + number;
      if (this.taken.has(name) || alsoTaken?.has(name) || isPredeclared(name)) continue;
      this.#nextNumbers.set(base, number + 1);
      this.taken.add(name);
      return name;
    }
  }
}

/**
 * Gives each part a name of its own. Where two want the same, the root's wins, then one that the host knows by name,
 * and then the one that is reached first. None may hide a builtin that another module uses.
 */
export function chooseNames(loader: Loader, { parts, exposed, builtins }: Graph): FreshNames {
  const names = new FreshNames();
  const rank = (part: Part): number => exposed.has(part) ? 0 : part.passage.isForHost ? 1 : 2;
  const named = [...parts].filter(({ passage }) => passage.name !== undefined).sort((a, b) => rank(a) - rank(b));
  const displaced: Part[] = [];
  for (const part of named) {
    const use = builtins.get(part.name);
    if (use !== undefined && exposed.has(part) && part.passage.isForHost) {
      const message =
        `the builtin '${part.name}' is hidden by the '${part.name}' of '${loader.root.outline.file.path}'`;
      const help = "rename that declaration; the linker cannot, as the host knows it by its name";
      loader.fail(use.module, "redeclaration", use.at, message, { help });
    }
    if (use !== undefined || names.taken.has(part.name)) displaced.push(part);
    else names.taken.add(part.name);
  }
  for (const part of displaced) part.name = names.after(part.name);
  return names;
}

/** New names for the locals of a part that would hide a declaration which it reaches by another spelling. */
export function renameLocals({ module, passage }: Part, { scopes }: Graph, names: FreshNames): Map<string, string> {
  const scope = scopes.get(module)!;
  const renamed = new Map<string, string>();
  let locals: Set<string> | undefined;
  for (const { kind, text } of passage.marks) {
    const name = kind === "global" ? scope.get(text)?.name : undefined;
    if (name === undefined || name === text || renamed.has(name)) continue;
    locals ??= new Set(passage.marks.filter(({ kind }) => kind === "local").map(({ text }) => text));
    if (locals.has(name)) renamed.set(name, names.after(name, locals));
  }
  return renamed;
}
