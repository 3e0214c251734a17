import { parse as parseToml, TomlError } from "smol-toml";
import type { Reporter } from "../../../text/diagnostics.ts";
import { isAbsolute, joinPath } from "../../../text/paths.ts";
import { NOWHERE, type SourceFile, type Span } from "../../../text/source.ts";

/** A tree of modules, which `package::` or the name of a dependency leads into. */
export interface Package {
  /** The folder of its `wesl.toml`, if it has one. */
  readonly folder: string | undefined;
  /** The folders to look for its modules in. With a `wesl.toml` there is just one. */
  readonly roots: readonly string[];
  readonly dependencies: ReadonlyMap<string, Dependency> | "auto";
  /** Patterns for the files that belong to it. They have no say in what can be imported. */
  readonly include?: readonly string[];
  readonly exclude?: readonly string[];
}

/** One of the two is set: a folder, or the name of an npm package. */
interface Dependency {
  readonly path?: string;
  readonly package?: string;
}

const EDITION = "2026_pre";

function isTable(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function isRelativePath(value: unknown): value is string {
  return typeof value === "string" && !isAbsolute(value);
}

/**
 * Reads the `wesl.toml` of a folder. An error in it ends the compilation, since every import would fail because of it.
 */
export function readManifest(file: SourceFile, folder: string, reporter: Reporter): Package {
  function refuse(key: string, message: string): never {
    reporter.locator = file;
    return reporter.halt("invalid-manifest", placeOfKey(file.text, key), message);
  }

  function patterns(key: string, value: unknown): string[] | undefined {
    if (value === undefined || Array.isArray(value) && value.every(isRelativePath)) return value;
    refuse(key, `'${key}' must be a list of relative patterns`);
  }

  function dependency([name, entry]: [string, unknown]): [string, Dependency] {
    const { path, package: published } = isTable(entry) ? entry : { path: null, package: null };
    if (isRelativePath(path) && published === undefined) return [name, { path }];
    if (path === undefined && typeof (published ?? name) === "string") {
      return [name, { package: `${published ?? name}` }];
    }
    refuse(name, `the dependency '${name}' must be a table with a relative 'path', a 'package' or neither`);
  }

  const { edition = EDITION, root = "shaders", dependencies = {}, include, exclude } = readToml(file, reporter);
  if (edition !== EDITION) refuse("edition", `the only edition of WESL is '${EDITION}'`);
  if (!isRelativePath(root)) refuse("root", "'root' must be a relative path");
  if (dependencies !== "auto" && !isTable(dependencies)) {
    refuse("dependencies", `'dependencies' must be a table or "auto"`);
  }
  return {
    folder,
    roots: [joinPath(folder, root)],
    dependencies: dependencies === "auto" ? "auto" : new Map(Object.entries(dependencies).map(dependency)),
    include: patterns("include", include),
    exclude: patterns("exclude", exclude),
  };
}

/** The parser keeps no places, so this finds a line that begins with the key. */
function placeOfKey(text: string, key: string): Span {
  const before = new RegExp(`^[ \\t["']*(?=${key.replace(/\W/g, ".")}\\b)`, "m").exec(text);
  const start = before === null ? 0 : before.index + before[0].length;
  return before === null ? NOWHERE : { start, end: start + key.length };
}

function readToml(file: SourceFile, reporter: Reporter): Record<string, unknown> {
  try {
    return parseToml(file.text);
  } catch (thrown) {
    if (!(thrown instanceof TomlError)) throw thrown;
    reporter.locator = { locate: () => ({ path: file.path, line: thrown.line, column: thrown.column }) };
    const reason = thrown.message.split("\n")[0].replace("Invalid TOML document: ", "");
    return reporter.halt("invalid-manifest", NOWHERE, `this is not TOML: ${reason}`);
  }
}
