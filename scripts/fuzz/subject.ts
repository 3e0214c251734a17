import type { Options } from "../../mod.ts";

export interface Seed {
  readonly source: string;
  readonly options?: Options;
}

/** What the fuzzer needs to know of a language. Each file in `languages` exports one. */
export interface Subject {
  /** Valid shaders in groups, each of which is drawn from as often as any other. */
  seeds(corpus: string): readonly (readonly Seed[])[];
  readonly vocabulary: readonly string[];
  /** The message of the compiler that we should agree with, if it refuses a source. */
  readonly oracle?: (source: string) => Promise<string | undefined>;
}
