import { Events } from "./events.ts";
import { Failure } from "./files.ts";
import type { Project, Update } from "./project.ts";

export interface Listener {
  /** `time` is how long the rebuild took, in ms. */
  onUpdate(update: Update, time: number): void;
  onFailure(failure: Failure): void;
}

/** The events of one save come within this many ms. */
const SETTLE_TIME = 1;
/** How long a file must stay empty or missing before that is believed, in ms. */
const SAVE_TIME = 100;

/** Rebuilds a project as its files change. */
export class Watcher {
  readonly #events: Events;
  #hints = new Set<string>();
  #timer: ReturnType<typeof setTimeout> | undefined;
  #doubtfulSince: number | undefined;
  /** Builds wait for one another. */
  #queue: Promise<unknown> = Promise.resolve();
  #isClosed = false;

  constructor(readonly project: Project, readonly listener: Listener) {
    this.#events = new Events(project.inputs, (path) => this.#hint(path), (failure) => listener.onFailure(failure));
  }

  /** Makes the first build. Watching begins before that, so that no change falls in between. */
  start(): Promise<Update> {
    const first = this.#events.start().then(async () => {
      const update = await this.project.build();
      this.#events.follow(this.project.graph.paths());
      return update;
    });
    this.#queue = Promise.allSettled([first]);
    return first;
  }

  /** Lets the build that is under way finish. */
  async close(): Promise<void> {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    await this.#queue;
    await this.#events.close();
  }

  #hint(path: string): void {
    this.#hints.add(path);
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
        return hints.forEach((path) => this.#hint(path));
      }
      this.#doubtfulSince = undefined;
      if (change === undefined) return;
      const update = await this.project.apply(change);
      const time = performance.now() - start;
      this.#events.follow(this.project.graph.paths());
      this.listener.onUpdate(update, time);
    } catch (thrown) {
      if (!(thrown instanceof Failure)) throw thrown;
      this.listener.onFailure(thrown);
    }
  }
}
