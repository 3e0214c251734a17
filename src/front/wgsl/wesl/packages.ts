import type { Reporter } from "../../../text/diagnostics.ts";
import { ancestorsOf, folderOf, joinPath } from "../../../text/paths.ts";
import type { Files } from "./files.ts";
import { type Package, readManifest } from "./manifest.ts";

/** Finds packages by their `wesl.toml`, and reads each of those once. */
export class Packages {
  readonly #byFolder = new Map<string, Package | undefined>();

  constructor(readonly files: Files, readonly reporter: Reporter) {}

  /** The package of the root file. */
  around(path: string): Package {
    const folders = ancestorsOf(folderOf(path));
    const { packageRoot } = this.files.options;
    const roots = [...new Set(packageRoot === undefined ? folders : [this.files.fullPath(packageRoot), ...folders])];
    return this.#firstOf(folders) ?? { folder: undefined, roots, dependencies: new Map() };
  }

  /** The folders in which the package that `owner` knows by `name` may lie, and the package if it is there. */
  dependency(owner: Package, name: string): { folders: string[]; found: Package | undefined } {
    const { folder, dependencies } = owner;
    const listed = dependencies === "auto" ? undefined : dependencies.get(name);
    const published = dependencies === "auto" ? npmNames(name) : listed?.package === undefined ? [] : [listed.package];
    const folders = listed?.path !== undefined
      ? [joinPath(folder!, listed.path)]
      : published.flatMap((name) => ancestorsOf(folder!).map((above) => joinPath(above, "node_modules", name)));
    return { folders, found: this.#firstOf(folders) };
  }

  #firstOf(folders: readonly string[]): Package | undefined {
    for (const folder of folders) {
      if (!this.#byFolder.has(folder)) {
        const file = this.files.read(joinPath(folder, "wesl.toml"));
        this.#byFolder.set(folder, file && readManifest(file, folder, this.reporter));
      }
      const found = this.#byFolder.get(folder);
      if (found !== undefined) return found;
    }
    return undefined;
  }
}

/** WESL spells `@scope/my-name` as `scope__my_name`. */
function npmNames(name: string): string[] {
  const scoped = name.includes("__") ? `@${name.replace("__", "/")}` : name;
  return [...new Set([scoped, scoped.replaceAll("_", "-")])];
}
