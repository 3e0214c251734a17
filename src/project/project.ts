import type { Build, Report, Settings } from "./build.ts";
import { Failure } from "./files.ts";
import { Graph } from "./graph.ts";
import type { Inputs, Source } from "./inputs.ts";
import { Outputs } from "./outputs.ts";
import { Reader } from "./reader.ts";
import { buildAll } from "./schedule.ts";

export interface ProjectOptions {
  /** Without one, nothing is written. */
  readonly outputFolder?: string;
  /** Whether `survey` will be used. */
  readonly isIncremental?: boolean;
  /** How many threads to use. By default that depends on the cores, and on how long the build takes. */
  readonly jobs?: number;
  readonly onProgress?: (done: number, total: number) => void;
}

/** What has to be done to catch up with the files. */
export interface Change {
  readonly added: readonly Source[];
  readonly stale: readonly Source[];
  readonly removed: readonly Source[];
  /** Whether a file has become empty or has gone, as it does for a moment while an editor saves it. */
  readonly mayBeMidSave: boolean;
  /** Holds what the survey saw, so that this is what gets built. */
  readonly reader: Reader;
}

export interface Update {
  /** With their reports in the same order, which does not depend on threads. */
  readonly built: readonly Source[];
  readonly reports: readonly Report[];
  readonly removed: readonly Source[];
  /** How many outputs had to be written. */
  readonly written: number;
  /** The trouble that put a stop to writing. */
  readonly failure?: string;
}

/** Keeps an output folder in step with its sources. */
export class Project {
  readonly graph = new Graph();
  readonly outputs: Outputs | undefined;
  /** By absolute path, as are the sets below. */
  readonly sources = new Map<string, Source>();
  readonly broken = new Set<string>();
  /** Those whose outputs could not be written. Each later change tries them again. */
  readonly #unwritten = new Set<string>();

  constructor(readonly inputs: Inputs, readonly settings: Settings, readonly options: ProjectOptions = {}) {
    if (options.outputFolder !== undefined) this.outputs = new Outputs(options.outputFolder, inputs);
  }

  /** The first build. */
  build(): Promise<Update> {
    const reader = new Reader(this.options.isIncremental ?? false);
    return this.apply({ added: this.inputs.scan(), stale: [], removed: [], mayBeMidSave: false, reader });
  }

  /** Finds what really changed at or below some absolute paths, if anything did. It alters nothing. */
  survey(places: ReadonlySet<string>): Change | undefined {
    const reader = new Reader(true);
    const found = new Map<string, Source>();
    for (const place of places) for (const source of this.inputs.scan(place)) found.set(source.absolute, source);
    const added = [...found.values()].filter(({ absolute }) => !this.sources.has(absolute));
    let mayBeMidSave = added.some(({ path }) => !reader.read(path).text);

    const removed = new Set<Source>();
    const stale = new Set<Source>();
    for (const path of this.graph.within(places)) {
      if (this.sources.has(path) && !found.has(path)) removed.add(this.sources.get(path)!);
      const { fingerprint, text } = reader.read(path);
      for (const [source, seen] of this.graph.readersOf(path)) {
        if (seen === fingerprint) continue;
        stale.add(this.sources.get(source)!);
        mayBeMidSave ||= !text;
      }
    }
    if (added.length + stale.size + removed.size === 0) return undefined;

    for (const source of this.#unwritten) stale.add(this.sources.get(source)!);
    for (const source of [...added, ...removed]) this.outputs?.rivalsOf(source).forEach((rival) => stale.add(rival));
    const remaining = [...stale].filter((source) => !removed.has(source));
    remaining.sort((a, b) => a.path < b.path ? -1 : 1);
    return { added, stale: remaining, removed: [...removed], mayBeMidSave, reader };
  }

  async apply({ added, stale, removed, reader }: Change): Promise<Update> {
    const { outputs } = this;
    const built = [...added, ...stale];
    const round: Round = { written: 0 };
    for (const source of removed) this.#remove(source, round);
    for (const source of added) {
      this.sources.set(source.absolute, source);
      outputs?.claim(source);
    }

    const reports = new Array<Report>(built.length);
    const held = new Map<number, Build>();
    let done = 0;
    await buildAll(built, this.settings, reader, this.options.jobs, (index, build) => {
      this.graph.record(built[index].absolute, build.reads);
      if (outputs?.mayReplaceInput(built[index], build.artifacts)) held.set(index, build);
      else reports[index] = this.#commit(built[index], build, round);
      this.options.onProgress?.(++done, built.length);
    });
    if (held.size > 0) round.realInputs = this.graph.realPaths();
    for (const [index, build] of held) reports[index] = this.#commit(built[index], build, round);
    return { built, reports, removed, written: round.written, failure: round.failure };
  }

  #remove(source: Source, round: Round): void {
    this.graph.forget(source.absolute);
    for (const known of [this.sources, this.broken, this.#unwritten]) known.delete(source.absolute);
    noteFailure(round, () => this.outputs?.release(source));
  }

  /** Writes a build, unless it failed: then the last good outputs stay. */
  #commit(source: Source, { report, artifacts }: Build, round: Round): Report {
    const { outputs } = this;
    const objection = outputs?.objection(source, artifacts, (real) => round.realInputs?.has(real) ?? false);
    this.#unwritten.delete(source.absolute);
    if (objection !== undefined || !report.ok) {
      this.broken.add(source.absolute);
      return { ...report, ok: false, failure: report.failure ?? objection };
    }
    this.broken.delete(source.absolute);
    // What stops one write is likely to stop all, and is worth saying once.
    if (outputs !== undefined && round.failure === undefined) {
      noteFailure(round, () => round.written += outputs.write(source, artifacts));
    }
    if (round.failure !== undefined) this.#unwritten.add(source.absolute);
    return report;
  }
}

/** What `apply` keeps track of while it runs. */
interface Round {
  written: number;
  failure?: string;
  realInputs?: ReadonlySet<string>;
}

function noteFailure(round: Round, step: () => void): void {
  try {
    step();
  } catch (thrown) {
    if (!(thrown instanceof Failure)) throw thrown;
    round.failure ??= thrown.message;
  }
}
