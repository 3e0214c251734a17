import { dirname, extname, join, matchesGlob, relative, resolve } from "node:path";
import { type Package, readManifest } from "../front/wgsl/wesl/manifest.ts";
import { attempt } from "../result.ts";
import { Reporter } from "../text/diagnostics.ts";
import { SourceFile } from "../text/source.ts";
import { isWithin } from "./files.ts";
import { Reader } from "./reader.ts";

/** Applies `include` and `exclude` of `wesl.toml` to the files that are found in folders. It reads each just once. */
export class Selection {
  readonly #packages = new Map<string, Package | undefined>();

  /** The path is absolute. A package has no say over other languages, or over files outside its root. */
  has(path: string): boolean {
    const owner = /\.w[eg]sl$/.test(path) ? this.#packageOf(dirname(path)) : undefined;
    if (owner === undefined || !isWithin(resolve(owner.roots[0]), path)) return true;
    const matches = (pattern: string): boolean => matchesGlob(relative(owner.folder!, path), globOf(pattern));
    return (owner.include?.some(matches) ?? true) && !owner.exclude?.some(matches);
  }

  #packageOf(folder: string): Package | undefined {
    if (this.#packages.has(folder)) return this.#packages.get(folder);
    const { text, absolute } = new Reader(false).read(join(folder, "wesl.toml"));
    let owner: Package | undefined;
    if (text !== undefined) {
      // An error in it is left to the linker, which can show its place.
      const file = new SourceFile(text, absolute);
      const reporter = new Reporter(file);
      owner = attempt(reporter, () => ({ owner: readManifest(file, folder, reporter) })).owner;
    } else if (dirname(folder) !== folder) owner = this.#packageOf(dirname(folder));
    this.#packages.set(folder, owner);
    return owner;
  }
}

/** A pattern that ends with neither an extension nor a wildcard names a folder. */
function globOf(pattern: string): string {
  const isFolder = extname(pattern) === "" && !/[*?][^/]*$/.test(pattern);
  return join(pattern, isFolder ? "**" : "");
}
