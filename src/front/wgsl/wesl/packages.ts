import { parse as parseToml, TomlError } from "smol-toml";
import type { Reporter } from "../../../text/diagnostics.ts";
import { ancestorsOf, folderOf, isAbsolute, joinPath } from "../../../text/paths.ts";
import type { SourceFile } from "../../../text/source.ts";
import type { Files } from "./files.ts";

/** A tree of modules, which `package::` or the name of a dependency leads into. */
export interface Package {
  /** The folder of its `wesl.toml`, if it has one. */
  readonly folder: string | undefined;
  /** The folders to look for its modules in. With a `wesl.toml` there is just one. */
  readonly roots: readonly string[];
  readonly dependencies: ReadonlyMap<string, Dependency> | "auto";
}

/** One of the two is set: a folder, or the name of an npm package. */
interface Dependency {
  readonly path?: string;
  readonly package?: string;
}

const EDITION = "2026_pre";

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
    const published = dependencies === "auto" ? npmNames(name) : listed ? [listed.package ?? name] : [];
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

function isTable(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isRelativePath(value: unknown): value is string {
  return typeof value === "string" && !isAbsolute(value);
}

/** An error in it ends the compilation, since every import would fail because of it. */
function readManifest(file: SourceFile, folder: string, reporter: Reporter): Package {
  const refuse = (key: string, message: string): never => {
    const start = file.text.search(new RegExp(`(?<=^[ \\t\\["']*)${key.replace(/\W/g, ".")}\\b`, "m"));
    reporter.locator = file;
    return reporter.halt(
      "invalid-manifest",
      { start: Math.max(start, 0), end: start < 0 ? 0 : start + key.length },
      message,
    );
  };
  const { edition = EDITION, root = "shaders", dependencies = {} } = readToml(file, reporter);
  if (edition !== EDITION) refuse("edition", `the only edition of WESL is '${EDITION}'`);
  if (!isRelativePath(root)) return refuse("root", "'root' must be a relative path");
  const roots = [joinPath(folder, root)];
  if (dependencies === "auto") return { folder, roots, dependencies };
  if (!isTable(dependencies)) return refuse("dependencies", "'dependencies' must be a table or \"auto\"");

  const listed = new Map<string, Dependency>();
  for (const [name, entry] of Object.entries(dependencies)) {
    const isSound = isTable(entry) &&
      (entry.path === undefined
        ? typeof (entry.package ?? "") === "string"
        : isRelativePath(entry.path) && !entry.package);
    if (!isSound) {
      refuse(name, `the dependency '${name}' must be a table with a relative 'path', a 'package' or neither`);
    }
    listed.set(name, entry as Dependency);
  }
  return { folder, roots, dependencies: listed };
}

function readToml(file: SourceFile, reporter: Reporter): Record<string, unknown> {
  try {
    return parseToml(file.text);
  } catch (thrown) {
    if (!(thrown instanceof TomlError)) throw thrown;
    reporter.locator = { locate: () => ({ path: file.path, line: thrown.line, column: thrown.column }) };
    const reason = thrown.message.split("\n")[0].replace("Invalid TOML document: ", "");
    return reporter.halt("invalid-manifest", { start: 0, end: 0 }, `this is not TOML: ${reason}`);
  }
}
