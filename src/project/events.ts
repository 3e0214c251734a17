import { type FSWatcher, watch } from "chokidar";
import type { Stats } from "node:fs";
import { dirname, resolve } from "node:path";
import { fileKindOf } from "../languages.ts";
import { cannot, type Failure, isWithin, statIfAny } from "./files.ts";
import type { Inputs } from "./inputs.ts";

/**
 * Watches the named folders, and the files that builds have read or missed. It passes on no more than hints of where to
 * look, so it does not matter what kind an event is, whether it is repeated, or in which order events come.
 */
export class Events {
  #trees: FSWatcher | undefined;
  /** The folders in the trees. Once one is gone, nothing else tells that it was a folder. */
  readonly #treeFolders = new Set<string>();
  /** For each file that has been read or missed, the folder to watch for it, unless the trees take care of it. */
  #followed = new Map<string, string | undefined>();
  readonly #byFolder = new Map<string, FSWatcher>();

  constructor(
    readonly inputs: Inputs,
    readonly onHint: (path: string) => void,
    readonly onFailure: (failure: Failure) => void,
  ) {}

  async watchTrees(): Promise<void> {
    const trees = this.inputs.roots.filter(({ isFolder }) => isFolder).map(({ absolute }) => absolute);
    if (trees.length === 0) return;
    const watcher = this.#trees = this.#watch(trees, Infinity, (path, stats) => this.#mattersInTree(path, stats));
    watcher.on("unlinkDir", (path) => this.#treeFolders.delete(resolve(path)));
    await new Promise<void>((ready) => watcher.once("ready", ready));
  }

  /** Watches these absolute paths from now on, in place of those given before. */
  async follow(paths: Iterable<string>): Promise<void> {
    const earlier = this.#followed;
    const needed = new Set<string>();
    const widened = new Set<string>();
    this.#followed = new Map();
    for (const path of paths) {
      const folder = earlier.has(path) ? earlier.get(path) : this.#isShaderInTree(path) ? undefined : dirname(path);
      this.#followed.set(path, folder);
      if (folder !== undefined) needed.add(folder);
      if (folder !== undefined && !earlier.has(path)) widened.add(folder);
    }
    // A watcher never comes back to a file that it has ignored, so one with more to watch starts again.
    for (const [folder, watcher] of this.#byFolder) {
      if (needed.has(folder) && !widened.has(folder)) continue;
      this.#byFolder.delete(folder);
      await watcher.close();
    }
    for (const folder of widened) {
      const watcher = this.#watch([folder], 0, (path) => this.#followed.get(path) === folder);
      this.#byFolder.set(folder, watcher.once("ready", () => this.#hintFollowed(folder)));
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.#trees, ...this.#byFolder.values()].map((watcher) => watcher?.close()));
  }

  #watch(folders: string[], depth: number, matters: (path: string, stats?: Stats) => boolean): FSWatcher {
    const leadsToFolder = (path: string): boolean => folders.some((folder) => isWithin(path, folder));
    const isWanted = (path: string, stats?: Stats): boolean => leadsToFolder(path) || matters(path, stats);
    const ignored = (path: string, stats?: Stats): boolean => !isWanted(resolve(path), stats);
    return watch(folders, { depth, ignored, ignoreInitial: true, atomic: false, ignorePermissionErrors: true })
      .on("all", (_event, path) => this.onHint(resolve(path)))
      // chokidar holds a file's next change back for 50 ms, but its raw events come at once.
      .on("raw", (_event, name, details) => {
        const path = resolve((details as { watchedPath?: string }).watchedPath ?? "", name ?? "");
        if (isWanted(path)) this.onHint(path);
      })
      .on(
        "error",
        (thrown) => this.onFailure(cannot("watch", (thrown as { path?: string }).path ?? folders[0], thrown)),
      );
  }

  /** An editor's temporary file must not matter: when it vanishes, chokidar would list its whole folder again. */
  #mattersInTree(path: string, given?: Stats): boolean {
    if (this.#followed.has(path)) return this.#followed.get(path) === undefined;
    const stats = given === undefined || given.isSymbolicLink() ? statIfAny(path) : given;
    if (stats === undefined) return this.#treeFolders.has(path);
    if (!stats.isDirectory()) return this.#isShaderInTree(path);
    if (!this.inputs.covers(path, true)) return false;
    this.#treeFolders.add(path);
    return true;
  }

  #isShaderInTree(path: string): boolean {
    return fileKindOf(path) !== undefined && this.inputs.covers(path);
  }

  /** They may have changed since they were read, while nothing looked out for them. */
  #hintFollowed(folder: string): void {
    for (const [path, watched] of this.#followed) if (watched === folder) this.onHint(path);
  }
}
