import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { type Build, buildSource, type Settings } from "./build.ts";
import type { Source } from "./inputs.ts";
import type { Reader } from "./reader.ts";
import type { Receiver } from "./schedule.ts";

/** What all threads are given. Each takes sources from the front until none is left. */
export interface Work {
  readonly sources: readonly Source[];
  readonly settings: Settings;
  readonly isIncremental: boolean;
  /** In shared memory: the index of the first source that no thread has taken. */
  readonly next: Int32Array;
}

/** Builds by the index of their source. */
export type Batch = Map<number, Build>;

/** A batch ends after this many ms. That keeps messages few, and lets the threads finish together. */
const BATCH_TIME = 10;

/** An empty batch means that all work has been taken. */
export function buildBatch({ sources, settings, next }: Work, reader: Reader): Batch {
  const batch: Batch = new Map();
  const end = performance.now() + BATCH_TIME;
  do {
    const index = Atomics.add(next, 0, 1);
    if (index >= sources.length) break;
    batch.set(index, buildSource(sources[index], settings, reader));
  } while (performance.now() < end);
  return batch;
}

/** This thread receives every build, and makes builds of its own in the time that is left. */
export async function buildOnThreads(
  sources: readonly Source[],
  settings: Settings,
  reader: Reader,
  jobs: number | undefined,
  receive: Receiver,
): Promise<void> {
  const next = new Int32Array(new SharedArrayBuffer(4));
  const work: Work = { sources, settings, isIncremental: reader.isIncremental, next };
  const missing = new Set(sources.keys());
  const arrived: Batch[] = [];
  let wake = (): void => {};
  let hasLostWorker = false;

  const script = new URL(import.meta.url.endsWith(".ts") ? "./worker.ts" : "./worker.js", import.meta.url);
  const workers = Array.from({ length: Math.min(jobs ?? availableParallelism(), sources.length) - 1 }, () => {
    return new Worker(script, { workerData: work })
      .on("message", (batch: Batch) => (arrived.push(batch), wake()))
      .on("error", () => (hasLostWorker = true, wake()));
  });

  try {
    while (missing.size > 0) {
      const batch = arrived.shift() ?? buildBatch(work, reader);
      for (const [index, build] of batch) if (missing.delete(index)) receive(index, build);
      if (batch.size === 0 && hasLostWorker) break;
      if (batch.size === 0) await new Promise<void>((resolve) => wake = resolve);
      else if (arrived.length === 0) await setImmediate();
    }
  } finally {
    for (const worker of workers) worker.terminate();
  }
  // A worker that ran out of memory has left these behind.
  for (const index of missing) receive(index, buildSource(sources[index], settings, reader));
}
