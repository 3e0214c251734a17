import { type Build, buildSource, type Settings } from "./build.ts";
import type { Source } from "./inputs.ts";
import type { Reader } from "./reader.ts";

/** Takes each build once, in any order, with the index of its source. */
export type Receiver = (index: number, build: Build) => void;

/** A thread has to load the compiler and warm it up. It earns that back only with this much work left, in ms. */
const WORTH_THREADS = 1000;
/** Until this many ms have passed, the pace so far says more about warming up than about the work. */
const WARM_UP = 100;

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
    const wantsThreads = jobs === undefined ? elapsed > WARM_UP && elapsed * left > WORTH_THREADS * done : jobs > 1;
    if (wantsThreads && left > 1) {
      const { buildOnThreads } = await import("./threads.ts");
      return buildOnThreads(sources.slice(done), settings, reader, jobs, (at, build) => receive(done + at, build));
    }
    receive(done, buildSource(sources[done], settings, reader));
  }
}
