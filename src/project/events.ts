import { type FSWatcher, watch } from "chokidar";
import type { Stats } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileKindOf } from "../languages.ts";
import { cannot, type Failure, isWithin, statIfAny } from "./files.ts";
import type { Inputs } from "./inputs.ts";

/** Between closing and watching again, in ms. Deno lets go of a folder a little after its watcher has closed. */
const RESTART_PAUSE = 10;

/**
 * Watches the named folders, and the files that builds have read or missed. It passes on no more than hints of where to
 * look, so it does not matter what kind an event is, whether it is repeated, or in which order events come.
 */
export class Events {
  readonly #trees: readonly string[];
  #treeWatcher: FSWatcher | undefined;
  /** The folders in the trees. Once one is gone, nothing else tells that it was a folder. */
  readonly #treeFolders = new Set<string>();
  /** For each file that has been read or missed, the folder to watch for it, unless the trees take care of it. */
  #followed = new Map<string, string | undefined>();
  readonly #folderWatchers = new Map<string, FSWatcher>();
  /** Changes to the watchers wait for one another. */
  #queue: Promise<void> = Promise.resolve();
  #isRestartDue = false;
  #isClosed = false;

  constructor(
    readonly inputs: Inputs,
    readonly onHint: (path: string) => void,
    readonly onFailure: (failure: Failure) => void,
  ) {
    this.#trees = inputs.roots.filter(({ isFolder }) => isFolder).map(({ absolute }) => absolute);
  }

  start(): Promise<void> {
    return this.#enqueue(() => this.#watchTrees());
  }

  /** Watches these absolute paths from now on, in place of those given before, and the named files even if gone. */
  follow(paths: Iterable<string>): void {
    const named = this.inputs.roots.filter(({ isFolder }) => !isFolder).map(({ absolute }) => absolute);
    const earlier = this.#followed;
    const widened = new Set<string>();
    this.#followed = new Map();
    for (const path of [...named, ...paths]) {
      const folder = earlier.has(path) ? earlier.get(path) : this.#isShaderInTree(path) ? undefined : dirname(path);
      this.#followed.set(path, folder);
      if (folder !== undefined && !earlier.has(path)) widened.add(folder);
    }
    this.#enqueue(() => this.#watchFolders(widened));
  }

  close(): Promise<void> {
    this.#isClosed = true;
    return this.#queue.then(() => this.#closeWatchers());
  }

  #enqueue(step: () => Promise<void>): Promise<void> {
    return this.#queue = this.#queue.then(() => this.#isClosed ? undefined : step());
  }

  async #watchTrees(): Promise<void> {
    if (this.#trees.length === 0) return;
    this.#treeFolders.clear();
    this.#treeWatcher = this.#watch(this.#trees, Infinity, (path, stats) => this.#mattersInTree(path, stats));
    await whenReady(this.#treeWatcher);
  }

  /** A watcher never comes back to a file that it has ignored, so one that has more to watch is replaced. */
  async #watchFolders(widened: ReadonlySet<string>): Promise<void> {
    const needed = new Set(this.#followed.values());
    for (const [folder, watcher] of this.#folderWatchers) {
      if (needed.has(folder) && !widened.has(folder)) continue;
      this.#folderWatchers.delete(folder);
      await watcher.close();
    }
    for (const folder of needed) {
      if (folder === undefined || this.#folderWatchers.has(folder)) continue;
      const watcher = this.#watch([folder], 0, (path) => this.#followed.get(path) === folder);
      this.#folderWatchers.set(folder, watcher);
      await whenReady(watcher);
      // They may have changed while nothing looked out for them.
      for (const [path, watched] of this.#followed) if (watched === folder) this.onHint(path);
    }
  }

  /**
   * For when a folder has come or gone. A new one can change before it is watched, and runtimes differ in what they
   * report of one that was moved or replaced. So everything is watched afresh, and then looked at afresh.
   */
  #restart(): void {
    if (this.#isRestartDue) return;
    this.#isRestartDue = true;
    this.#enqueue(async () => {
      await this.#closeWatchers();
      await sleep(RESTART_PAUSE);
      this.#isRestartDue = false;
      await this.#watchTrees();
      for (const tree of this.#trees) this.onHint(tree);
      await this.#watchFolders(new Set());
    });
  }

  async #closeWatchers(): Promise<void> {
    const watchers = [this.#treeWatcher, ...this.#folderWatchers.values()];
    this.#folderWatchers.clear();
    await Promise.all(watchers.map((watcher) => watcher?.close()));
  }

  #watch(folders: readonly string[], depth: number, matters: (path: string, stats?: Stats) => boolean): FSWatcher {
    const leadsToFolder = (path: string): boolean => folders.some((folder) => isWithin(path, folder));
    const ignored = (path: string, stats?: Stats): boolean =>
      !leadsToFolder(resolve(path)) && !matters(resolve(path), stats);

    // chokidar holds a file's next change back for 50 ms, but its raw events come at once.
    const onRaw = (event: string, name: string | null, details: unknown): void => {
      const watched = resolve((details as { watchedPath?: string }).watchedPath ?? "");
      // What is watched is a folder, or else a link to a file.
      const path = this.#followed.has(watched) ? watched : resolve(watched, name ?? "");
      if (!ignored(path) || this.#isShaderInTree(path)) this.onHint(path);
      // A folder reports its own removal under its own name.
      const isOwn = path !== watched && name === basename(watched);
      if (event === "rename" && (isOwn || leadsToFolder(path) || this.#treeFolders.has(path))) this.#restart();
    };

    return watch([...folders], { depth, ignored, ignoreInitial: true, atomic: false, ignorePermissionErrors: true })
      .on("raw", onRaw)
      .on("all", (_event, path) => this.onHint(resolve(path)))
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
}

function whenReady(watcher: FSWatcher): Promise<void> {
  return new Promise((ready) => watcher.once("ready", ready));
}
