import { abandon, recover } from "../../../text/diagnostics.ts";
import type { Span } from "../../../text/source.ts";
import { suggest } from "../../../text/wording.ts";
import { PREDECLARED_NAMES } from "../vocabulary.ts";
import type { Import } from "./imports.ts";
import type { Loader, SourceModule } from "./loader.ts";
import type { Mark, Passage } from "./outline.ts";

/** A passage of some module, as a part of one linked program. */
export interface Part {
  readonly module: SourceModule;
  readonly passage: Passage;
  /** Its name in the linked text. */
  name: string;
}

/** What the root file reaches. */
export interface Graph {
  /** The root's own come first. */
  readonly parts: ReadonlySet<Part>;
  /** For each module that has a part, what the global names and paths in its parts mean. A builtin is undefined. */
  readonly scopes: ReadonlyMap<SourceModule, ReadonlyMap<string, Part | null | undefined>>;
  /** Those that the root file declares or imports publicly. */
  readonly exposed: ReadonlySet<Part>;
  /** Where each builtin is first used. */
  readonly builtins: ReadonlyMap<string, { readonly module: SourceModule; readonly at: Span }>;
}

let predeclaredNames: ReadonlySet<string> | undefined;

export function isPredeclared(name: string): boolean {
  return (predeclaredNames ??= new Set(PREDECLARED_NAMES)).has(name);
}

export function resolveAll(loader: Loader): Graph {
  return new Resolver(loader).run();
}

class Resolver implements Graph {
  readonly parts = new Set<Part>();
  /** A name that has an error is null, so that it is reported once. */
  readonly scopes = new Map<SourceModule, Map<string, Part | null | undefined>>();
  readonly exposed = new Set<Part>();
  readonly builtins = new Map<string, { module: SourceModule; at: Span }>();
  readonly #partsByPassage = new Map<Passage, Part>();
  /** Where each public import leads, or null while it is being followed and after an error. */
  readonly #reexports = new Map<Import, Part | null>();
  readonly #wildcards = new Map<Import, SourceModule | null>();

  constructor(readonly loader: Loader) {}

  run(): Graph {
    const { root } = this.loader;
    for (const passage of root.outline.passages) this.exposed.add(this.#include(this.#partOf(root, passage)));
    for (const item of root.outline.imports.values()) {
      if (!item.isPublic) continue;
      try {
        this.exposed.add(this.#include(this.#reexport(root, item), item.name));
      } catch (thrown) {
        recover(thrown);
      }
    }
    // The loop also visits the parts that it adds.
    for (const { module, passage } of this.parts) {
      const scope = this.scopes.get(module)!;
      for (const mark of passage.marks) {
        if (mark.kind !== "global" || scope.has(mark.text)) continue;
        scope.set(mark.text, null);
        try {
          const part = this.#resolve(module, mark);
          const alias = module === root && root.outline.imports.has(mark.text) ? mark.text : undefined;
          scope.set(mark.text, part && this.#include(part, alias));
        } catch (thrown) {
          recover(thrown);
        }
      }
    }
    return this;
  }

  #partOf(module: SourceModule, passage: Passage): Part {
    let part = this.#partsByPassage.get(passage);
    if (part === undefined) {
      this.#partsByPassage.set(passage, part = { module, passage, name: passage.name?.text ?? "" });
    }
    return part;
  }

  /** The first part of a module brings the assertions of that module with it. */
  #include(part: Part, alias?: string): Part {
    if (this.parts.has(part)) return part;
    const { module } = part;
    if (!this.scopes.has(module)) {
      this.scopes.set(module, new Map());
      const assertions = module === this.loader.root ? [] : module.outline.passages.filter(({ name }) => !name);
      for (const passage of assertions) this.parts.add(this.#partOf(module, passage));
    }
    part.name = alias ?? part.name;
    this.parts.add(part);
    return part;
  }

  #resolve(module: SourceModule, mark: Mark): Part | undefined {
    const { declared, imports } = module.outline;
    const own = declared.get(mark.text);
    if (own !== undefined) return this.#partOf(module, own);
    const [first, ...rest] = mark.text.split("::");
    const item = imports.get(first);
    if (rest.length > 0) return this.#follow(module, [...item?.path ?? [first], ...rest], mark);
    if (item !== undefined) return item.isPublic ? this.#reexport(module, item) : this.#follow(module, item.path, item);
    const part = this.#throughWildcards(module, mark);
    if (part !== undefined) return part;
    if (!isPredeclared(first)) {
      const near = suggest(first, [...imports.keys(), ...PREDECLARED_NAMES, ...declared.keys()]);
      this.loader.fail(module, "unknown-name", mark, `'${first}' is not declared`, near);
    }
    if (!this.builtins.has(first)) this.builtins.set(first, { module, at: mark });
    return undefined;
  }

  #follow(from: SourceModule, path: readonly string[], at: Span): Part {
    const [module, found] = this.#lookUp(from, path, at);
    if (!("marks" in found)) return this.#reexport(module, found);
    if (!this.#canSee(from, module, found)) {
      const reason = found.visibility === "private" ? "is private to its module" : "is not public";
      this.loader.fail(from, "visibility", at, `'${path.join("::")}' ${reason}`);
    }
    return this.#partOf(module, found);
  }

  #canSee(from: SourceModule, module: SourceModule, { visibility }: Passage): boolean {
    if (from === module || visibility === "public") return true;
    return visibility === "package" && this.loader.packageOf(from) === this.loader.packageOf(module);
  }

  /** The module that a path leads into, and what has the last name of the path there. */
  #lookUp(from: SourceModule, path: readonly string[], at: Span): [SourceModule, Passage | Import] {
    const { loader } = this;
    const name = path.at(-1)!;
    if (path.length === 1) loader.fail(from, "wrong-kind", at, `'${name}' names a package, not a declaration`);
    const module = loader.load(from, path.slice(0, -1), at);
    const found = exportOf(module, name);
    if (found !== undefined) return [module, found];
    const { file, declared, imports } = module.outline;
    const details = imports.has(name)
      ? { help: "it imports that name, and can pass it on with 'public import'" }
      : suggest(name, [...declared.keys()]);
    return loader.fail(from, "unknown-name", at, `'${file.path}' does not declare '${name}'`, details);
  }

  /** Follows a chain of public imports to its declaration. */
  #reexport(from: SourceModule, first: Import): Part {
    const chain = new Set<Import>();
    let [module, item] = [from, first];
    let part = this.#reexports.get(item);
    while (part === undefined) {
      chain.add(item);
      this.#reexports.set(item, null);
      const [next, found] = this.#lookUp(module, item.path, item);
      if ("marks" in found) {
        if (found.visibility !== "public") {
          this.loader.fail(module, "visibility", item, `'${found.name!.text}' must be public to be imported publicly`);
        }
        part = this.#partOf(next, found);
      } else {
        if (chain.has(found)) this.loader.fail(module, "cycle", item, `'${item.name}' is imported in a circle`);
        [module, item] = [next, found];
        part = this.#reexports.get(item);
      }
    }
    for (const link of chain) this.#reexports.set(link, part);
    return part ?? abandon();
  }

  #throughWildcards(from: SourceModule, mark: Mark): Part | undefined {
    let first: { part: Part; item: Import } | undefined;
    for (const item of from.outline.wildcards) {
      const module = this.#wildcardModule(from, item);
      const found = exportOf(module, mark.text);
      if (found === undefined || "marks" in found && !this.#canSee(from, module, found)) continue;
      const part = "marks" in found ? this.#partOf(module, found) : this.#reexport(module, found);
      if (part === (first ??= { part, item }).part) continue;
      this.loader.fail(from, "ambiguous-name", mark, `two wildcard imports provide '${mark.text}'`, {
        notes: [[first.item, "this is one"], [item, "this is the other"]],
        help: "import the one that is meant by name",
      });
    }
    return first?.part;
  }

  #wildcardModule(from: SourceModule, item: Import): SourceModule {
    const { loader } = this;
    if (this.#wildcards.has(item)) return this.#wildcards.get(item) ?? abandon();
    this.#wildcards.set(item, null);
    const module = loader.load(from, item.path, item);
    const refuse = (rule: string, message: string): void => {
      if (item.relaxed.includes(rule) || from.outline.relaxed.includes(rule)) return;
      const help = `import by name, or put '@diagnostic(off, ${rule})' before the import`;
      loader.fail(from, "visibility", item, message, { help });
    };
    if (loader.packageOf(module) !== loader.packageOf(from)) {
      if (!module.outline.isWildcardable) {
        refuse("unsupported_wildcard", `'${item.path.join("::")}' is not wildcardable`);
      }
      if (loader.packageOf(from) !== loader.packageOf(loader.root)) {
        refuse("cross_package_wildcard", "a library cannot import from another by wildcard");
      }
    }
    this.#wildcards.set(item, module);
    return module;
  }
}

function exportOf({ outline }: SourceModule, name: string): Passage | Import | undefined {
  const item = outline.imports.get(name);
  return item?.isPublic ? item : outline.declared.get(name);
}
