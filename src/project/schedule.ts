import { type Build, buildSource, type Settings } from "./build.ts";
import type { Source } from "./inputs.ts";
import type { Reader } from "./reader.ts";

/** Takes each build once, in any order, with the index of its source. */
export type Receiver = (index: number, build: Build) => void;

/**
 * About what a thread takes to start, in ms, going by this one: little in the executable, and much under a JIT. Until
 * as long has passed, the pace of a build says more about warming up than about the work.
 */
const START_UP = Math.min(Math.max(performance.now(), 10), 100);
/** A thread has to load the compiler and warm it up. It earns that back only with a share of this many ms. */
const LEAST_SHARE = 5 * START_UP;

/** Builds on this thread, and calls in more threads once it is clear that they will pay. */
export async function buildAll(
  sources: readonly Source[],
  settings: Settings,
  reader: Reader,
  jobs: number | undefined,
  receive: Receiver,
): Promise<void> {
  const start = performance.now();
  for (let done = 0; done < sources.length; done++) {
    const left = sources.length - done;
    const elapsed = performance.now() - start;
    const worthwhile = elapsed > START_UP && done > 0 ? Math.floor(elapsed / done * left / LEAST_SHARE) : 1;
    const wanted = Math.min(jobs ?? worthwhile, left);
    if (wanted > 1) {
      const { buildOnThreads, CORES } = await import("./threads.ts");
      const count = jobs === undefined ? Math.min(wanted, CORES) : wanted;
      return buildOnThreads(sources.slice(done), settings, reader, count, (at, build) => receive(done + at, build));
    }
    receive(done, buildSource(sources[done], settings, reader));
  }
}
