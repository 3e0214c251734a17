import { type FSWatcher, watch } from "chokidar";
import { dirname, resolve } from "node:path";
import { cannot, Failure, isWithin } from "./files.ts";
import type { Project, Update } from "./project.ts";

export interface Listener {
  /** `time` is how long the build took, in ms. */
  onUpdate(update: Update, time: number): void;
  onFailure(failure: Failure): void;
}

/** The events of one save come within this many ms. */
const SETTLE_TIME = 1;
/** How long a file must stay empty or missing before that is believed, in ms. */
const SAVE_TIME = 100;

/**
 * Rebuilds a project as its files change. An event is no more than a hint of where to look, so it does not matter
 * what kind it is, whether it is repeated, or in which order events come.
 */
export class Watcher {
  /** By the folder that they watch. */
  readonly #watchers = new Map<string, FSWatcher>();
  /** For each path that has been read, the folder to watch for it, unless it lies in a watched tree. */
  #folders = new Map<string, string | undefined>();
  #tree: FSWatcher | undefined;
  #hints = new Set<string>();
  #timer: ReturnType<typeof setTimeout> | undefined;
  #doubtfulSince: number | undefined;
  /** Builds wait for one another. */
  #queue: Promise<void> = Promise.resolve();
  #isClosed = false;

  constructor(readonly project: Project, readonly listener: Listener) {}

  /** Makes the first build. It starts to watch before that, so that no change falls in between. */
  async start(): Promise<Update> {
    const { inputs } = this.project;
    const trees = inputs.roots.filter(({ isFolder }) => isFolder).map(({ absolute }) => absolute);
    const first = (async () => {
      if (trees.length > 0) {
        const isAboveTree = (path: string): boolean => trees.some((tree) => isWithin(path, tree));
        this.#tree = this.#watch(
          trees,
          Infinity,
          (path, isFolder) => inputs.covers(path, isFolder) || isAboveTree(path),
        );
        await new Promise<void>((ready) => this.#tree!.once("ready", ready));
      }
      return this.project.build();
    })();
    this.#queue = first.then(() => this.#followReads(), () => {});
    await this.#queue;
    return first;
  }

  /** Lets the build that is under way finish. */
  async close(): Promise<void> {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    await this.#queue;
    await Promise.all([this.#tree, ...this.#watchers.values()].map((watcher) => watcher?.close()));
  }

  #watch(folders: string[], depth: number, isWanted: (path: string, isFolder: boolean) => boolean): FSWatcher {
    const ignored = (path: string, stats?: { isDirectory(): boolean }): boolean =>
      stats !== undefined && !isWanted(resolve(path), stats.isDirectory());
    // chokidar holds a file's second change back for 50 ms, but its raw events come at once.
    return watch(folders, { depth, ignored, ignoreInitial: true, atomic: false, ignorePermissionErrors: true })
      .on("all", (_event, path) => this.#hint(resolve(path)))
      .on("raw", (_event, name, details) => {
        const { watchedPath } = details as { watchedPath?: string };
        const path = resolve(watchedPath ?? "", name ?? "");
        if (this.#folders.has(path) || isWanted(path, false)) this.#hint(path);
      })
      .on("error", (thrown) => this.listener.onFailure(cannot("watch", folders[0], thrown)));
  }

  #hint(path: string): void {
    this.#hints.add(path);
    this.#schedule();
  }

  #schedule(): void {
    if (this.#timer !== undefined || this.#isClosed) return;
    this.#timer = setTimeout(() => this.#queue = this.#queue.then(() => this.#catchUp()), SETTLE_TIME);
  }

  async #catchUp(): Promise<void> {
    const start = performance.now();
    const hints = this.#hints;
    this.#timer = undefined;
    this.#hints = new Set();
    try {
      const change = this.project.survey(hints);
      if (change?.mayBeMidSave && start - (this.#doubtfulSince ??= start) < SAVE_TIME) {
        this.#hints = hints;
        return this.#schedule();
      }
      this.#doubtfulSince = undefined;
      if (change === undefined) return;
      const update = await this.project.apply(change);
      this.listener.onUpdate(update, performance.now() - start);
      await this.#followReads();
    } catch (thrown) {
      if (!(thrown instanceof Failure)) throw thrown;
      this.listener.onFailure(thrown);
    }
  }

  /** Watches the folders of the files that were read or missed outside the watched trees, and no others. */
  async #followReads(): Promise<void> {
    const { graph, inputs } = this.project;
    const earlier = this.#folders;
    const needed = new Set<string>();
    this.#folders = new Map();
    for (const path of graph.paths()) {
      const folder = earlier.has(path) ? earlier.get(path) : inputs.covers(path) ? undefined : dirname(path);
      this.#folders.set(path, folder);
      if (folder === undefined) continue;
      needed.add(folder);
      // It may have changed since it was read, while nothing looked out for it.
      if (!earlier.has(path)) this.#hint(path);
    }
    for (const [folder, watcher] of this.#watchers) {
      if (needed.delete(folder)) continue;
      this.#watchers.delete(folder);
      await watcher.close();
    }
    for (const folder of needed) {
      const watcher = this.#watch([folder], 0, (path) => this.#folders.has(path) || isWithin(path, folder));
      this.#watchers.set(folder, watcher.once("ready", () => this.#hint(folder)));
    }
  }
}
