import { type Dirent, readdirSync, statSync } from "node:fs";
import { basename, dirname, extname, join, relative, resolve, sep } from "node:path";
import { fileKindOf } from "../languages.ts";
import { cannot, isAbsence, isWithin, readText, realPath, statIfAny } from "./files.ts";
import { canPair, siblingOf } from "./pairs.ts";
import { Selection } from "./selection.ts";

export const STANDARD_INPUT = "-";

/** A shader to build. */
export interface Source {
  /** As the user would write it. */
  readonly path: string;
  readonly absolute: string;
  /** Where its outputs go below the output folder, without their extensions. */
  readonly stem: string;
  /** The named folder in which it was found. */
  readonly packageRoot?: string;
  /** The path of the shader of the other stage, which it is linked with whenever that file exists. */
  readonly partner?: string;
  /** Of standard input, which has no file. */
  readonly text?: string;
}

/** One of the paths that the user gave. */
interface Root {
  readonly path: string;
  readonly absolute: string;
  readonly isFolder: boolean;
  /** The real path of the output folder, unless the root itself lies in there. */
  readonly excluded: string | undefined;
  readonly text?: string;
}

/** Decides which files are sources: those that were named, and those with a shader's extension in named folders. */
export class Inputs {
  readonly roots: readonly Root[];
  readonly #selection = new Selection();
  /** The named files that could have a partner, by absolute path. */
  readonly #stageFiles: ReadonlyMap<string, Root>;

  constructor(paths: readonly string[], outputFolder?: string) {
    const output = outputFolder === undefined ? undefined : realPath(resolve(outputFolder));
    this.roots = [...new Set(paths)].map((path) => openRoot(path, output));
    const stageFiles = this.roots.filter(({ path, isFolder }) => !isFolder && siblingOf(path) !== undefined);
    this.#stageFiles = new Map(stageFiles.map((root) => [root.absolute, root]));
  }

  get isOneFile(): boolean {
    return this.roots.length === 1 && !this.roots[0].isFolder;
  }

  /** The sources at or below an absolute path, or else all of them. Their order is the same on every system. */
  scan(place?: string): Source[] {
    const sources = new Map<string, Source>();
    for (const root of this.roots) {
      const found: string[] = [];
      if (place === undefined || isWithin(place, root.absolute)) {
        if (root.isFolder) walk(root, root.absolute, found);
        else if (place === undefined || statIfAny(root.absolute) !== undefined) found.push(root.absolute);
      } else if (root.isFolder && reaches(root, place, dirname(place))) {
        visit(root, place, undefined, found);
      }
      for (const absolute of found) {
        if (sources.has(absolute) || root.isFolder && !this.#selection.has(absolute)) continue;
        const source = sourceAt(root, absolute);
        sources.set(absolute, { ...source, partner: this.#partnerOf(source) });
      }
    }
    return [...sources.values()];
  }

  /** Whether the search of the named folders comes past an absolute path. */
  covers(path: string, isFolder = false): boolean {
    return this.roots.some((root) => root.isFolder && reaches(root, path, isFolder ? path : dirname(path)));
  }

  /** Whether a file at this real path would be taken for a source. */
  wouldFind(real: string): boolean {
    return fileKindOf(real) !== undefined && this.roots.some((root) => {
      const path = resolve(root.absolute, relative(realPath(root.absolute), real));
      return root.isFolder && reaches(root, path, dirname(path));
    });
  }

  /** The input of the same stem. Two named files need not share a stem, if they are the only ones of their kind. */
  #partnerOf({ path, absolute }: Source): string | undefined {
    const sibling = siblingOf(absolute);
    if (sibling === undefined) return undefined;
    if (this.covers(sibling)) return siblingOf(path);
    if (this.#stageFiles.size !== 2) return this.#stageFiles.get(sibling)?.path;
    return [...this.#stageFiles.values()].find((root) =>
      canPair(absolute, root.absolute) && !this.covers(root.absolute)
    )
      ?.path;
  }
}

function openRoot(path: string, output: string | undefined): Root {
  const absolute = resolve(path);
  try {
    if (path === STANDARD_INPUT) {
      return { path: "<stdin>", absolute, isFolder: false, excluded: undefined, text: readText(0) };
    }
    const isFolder = statSync(path).isDirectory();
    const holdsRoot = output === undefined || isWithin(output, realPath(absolute));
    return { path, absolute, isFolder, excluded: holdsRoot ? undefined : output };
  } catch (thrown) {
    throw cannot("read", path, thrown);
  }
}

function sourceAt(root: Root, absolute: string): Source {
  if (root.text !== undefined) return { path: root.path, absolute, stem: "stdin", text: root.text };
  if (!root.isFolder) return { path: root.path, absolute, stem: stemOf(basename(absolute)) };
  const inner = below(root, absolute);
  return { path: join(root.path, inner), absolute, stem: stemOf(inner), packageRoot: root.path };
}

/** An extension that names a stage stays, as it is all that tells `blur.vert` from `blur.frag`. */
function stemOf(path: string): string {
  return fileKindOf(path)?.stage === undefined ? path.slice(0, path.length - extname(path).length) : path;
}

function below({ absolute }: Root, path: string): string {
  return path.slice(absolute.endsWith(sep) ? absolute.length : absolute.length + 1);
}

function isPassedOver(name: string): boolean {
  return name.startsWith(".") || name === "node_modules";
}

function isOutput({ excluded }: Root, folder: string): boolean {
  return excluded !== undefined && isWithin(excluded, realPath(folder));
}

function reaches(root: Root, path: string, folder: string): boolean {
  return isWithin(root.absolute, path) && !below(root, path).split(sep).some(isPassedOver) && !isOutput(root, folder);
}

function walk(root: Root, folder: string, found: string[]): void {
  let entries: Dirent[];
  try {
    entries = readdirSync(folder, { withFileTypes: true });
  } catch (thrown) {
    if (isAbsence(thrown)) return;
    throw cannot("read", join(root.path, below(root, folder)), thrown);
  }
  for (const entry of entries.sort((a, b) => a.name < b.name ? -1 : 1)) {
    if (!isPassedOver(entry.name)) visit(root, join(folder, entry.name), entry, found);
  }
}

function visit(root: Root, path: string, entry: Dirent | undefined, found: string[]): void {
  const mayBeLink = entry === undefined || entry.isSymbolicLink();
  const kind = mayBeLink ? statIfAny(path) : entry;
  if (kind?.isFile() && fileKindOf(path) !== undefined) found.push(path);
  if (kind?.isDirectory() && !isOutput(root, path) && !(mayBeLink && leadsBack(root, path))) walk(root, path, found);
}

/** Whether a link leads to a folder that the way to the link went through, or to one above that. */
function leadsBack(root: Root, link: string): boolean {
  const target = realPath(link);
  for (let folder = dirname(link);; folder = dirname(folder)) {
    if (isWithin(target, realPath(folder))) return true;
    if (folder === root.absolute) return false;
  }
}
