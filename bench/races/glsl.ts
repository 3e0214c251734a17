import { optionsOf, readCorpus } from "../../scripts/conformance/corpus.ts";
import { compile } from "../../src/mod.ts";
import { type Input, median, type Race, succeed } from "../race.ts";

const ROUNDS = 7;
const EMPTY = { name: "empty", text: "#version 300 es\nvoid main() {}", options: { stage: "vertex" } } as const;

/**
 * ANGLE compiles to SPIR-V in another process, so the time of a bare call there is taken off each of its times. A
 * second figure takes off all that an empty shader costs it, though nothing is taken off ours.
 */
async function timeAngle(inputs: readonly Input[]): Promise<Record<string, number[]>> {
  const { CHROMIUM, runAngle } = await import("../../tests/glsl-input/angle.ts");
  if (CHROMIUM.chromium === undefined) return {};
  const all = [EMPTY, ...inputs];
  // The first round warms up. Chromium keeps a cache, so no two texts are alike.
  const jobs = Array.from(
    { length: ROUNDS + 1 },
    (_, round) =>
      all.map(({ text, options }) => ({ code: `${text}\nconst int round${round} = 0;`, stage: options!.stage! })),
  );
  const results = (await runAngle(jobs.flat())).slice(all.length);
  const [empty, ...times] = all.map((_, i) =>
    median(
      results.filter((_, at) => at % all.length === i).map(({ error, milliseconds }) => error ? NaN : milliseconds),
    )
  );
  const roundTrip = median(results.map(({ roundTrip }) => roundTrip));
  return {
    ANGLE: times.map((time) => time - roundTrip),
    "ANGLE, less an empty shader": times.map((time) => time > empty ? time - empty : NaN),
  };
}

export default function races(corpus: string, files: readonly string[]): Race[] {
  const cases = files.length > 0 ? [] : readCorpus(corpus, "glsl-real").filter(({ id }) => id.includes("/three/"));
  const inputs = cases.map((testCase): Input => ({
    name: testCase.id,
    text: testCase.source,
    options: optionsOf(testCase),
  }));
  return [{
    name: "GLSL to spirv",
    inputs,
    ours: (text, { options }) => succeed(compile(text, { ...options, target: "spirv" })),
    peers: () => Promise.resolve({}),
    timeOthers: () => timeAngle(inputs),
  }];
}
