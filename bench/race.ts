import type { Options } from "../src/mod.ts";

/** Compiles one text. It throws if the text is refused, so that nobody wins by giving up early. */
export type Contestant = (text: string, input: Input) => unknown;

export interface Input {
  readonly name: string;
  readonly text: string;
  readonly options?: Options;
  /** The first entry point, for the targets that take one at a time. */
  readonly entry?: { readonly name: string; readonly stage: "vertex" | "fragment" | "compute" };
}

export interface Race {
  readonly name: string;
  readonly inputs: readonly Input[];
  readonly ours: Contestant;
  /** What to give speeds in, if not in bytes: millions of something that each input holds `count` of. */
  readonly unit?: { readonly name: string; readonly count: number };
  /** Opened only when the race is run. A peer that is not to be had gives the reason in its place. */
  peers(): Promise<Record<string, Contestant | string>>;
  /** For peers in another process, which time themselves: the milliseconds for each input. */
  timeOthers?(): Promise<Record<string, number[]>>;
  /** Prints any figures of another kind. */
  afterwards?(): Promise<void>;
}

const WARM_UP_MS = 1500;
const BATCH_MS = 6;
const ROUNDS = 5;
let serial = 0;

/** Milliseconds for each call. Every call gets a text that nobody has seen, as Tint keeps a cache. */
function timeBatch(contestant: Contestant, input: Input, calls: number): number {
  // Parsing JSON gives a flat string, as reading a file would.
  const texts = Array.from(
    { length: calls },
    (): string => JSON.parse(JSON.stringify(`${input.text}\n// ${serial++}\n`)),
  );
  const started = performance.now();
  for (const text of texts) contestant(text, input);
  return (performance.now() - started) / calls;
}

export function accepts(contestant: Contestant, input: Input): boolean {
  try {
    contestant(input.text, input);
    return true;
  } catch {
    return false;
  }
}

/** The median time of each contestant for each input, or NaN where it refuses. They take turns, to share any noise. */
export function measure(contestants: readonly Contestant[], inputs: readonly Input[]): number[][] {
  const accepted = contestants.map((contestant) => inputs.filter((input) => accepts(contestant, input)));
  contestants.forEach((contestant, i) => {
    for (const until = performance.now() + WARM_UP_MS; performance.now() < until;) {
      for (const input of accepted[i]) timeBatch(contestant, input, 1);
    }
  });
  const times = contestants.map((): number[] => []);
  for (const input of inputs) {
    const calls = contestants.map((contestant, i) =>
      accepted[i].includes(input) ? Math.ceil(BATCH_MS / timeBatch(contestant, input, 2)) : 0
    );
    const rounds = Array.from(
      { length: ROUNDS },
      () => contestants.map((contestant, i) => calls[i] > 0 ? timeBatch(contestant, input, calls[i]) : NaN),
    );
    times.forEach((list, i) => list.push(median(rounds.map((round) => round[i]))));
  }
  return times;
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export function geometricMean(values: readonly number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

/** For a contestant that gives a result, where others throw. */
export function succeed(result: { ok: boolean }): void {
  if (!result.ok) throw new Error("refused");
}
