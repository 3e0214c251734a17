import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { type Build, buildSource, type Settings } from "./build.ts";
import { Failure } from "./files.ts";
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

export const CORES = availableParallelism();

/** A batch ends after this many ms. That keeps messages few, and lets the threads finish together. */
const BATCH_TIME = 10;

const WORKER_SCRIPT = new URL(import.meta.url.endsWith(".ts") ? "./worker.ts" : "./worker.js", import.meta.url);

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
  count: number,
  receive: Receiver,
): Promise<void> {
  const next = new Int32Array(new SharedArrayBuffer(4));
  const work: Work = { sources, settings, isIncremental: reader.isIncremental, next };
  const arrived: Batch[] = [];
  let failure: Failure | undefined;
  let wake = (): void => {};

  function startWorker(): Worker {
    const worker = new Worker(WORKER_SCRIPT, { workerData: work });
    worker.on("message", (batch: Batch) => {
      arrived.push(batch);
      wake();
    });
    worker.on("error", ({ message }: Error) => {
      failure = new Failure(`a thread failed: ${message}; try '--jobs 1'`);
      wake();
    });
    return worker;
  }

  const workers = Array.from({ length: count - 1 }, startWorker);
  try {
    for (let left = sources.length; left > 0;) {
      if (failure !== undefined) throw failure;
      const batch = arrived.shift() ?? buildBatch(work, reader);
      for (const [index, build] of batch) receive(index, build);
      left -= batch.size;
      if (batch.size === 0) await new Promise<void>((resolve) => wake = resolve);
      else if (arrived.length === 0) await setImmediate();
    }
  } finally {
    for (const worker of workers) worker.terminate();
  }
}
