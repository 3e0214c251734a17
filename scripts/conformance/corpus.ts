import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import type { Options, Stage } from "../../mod.ts";
import type { Needs } from "../../tests/support/tools.ts";

/** One line of a corpus. A suite adds the fields that only its corpus has. */
export interface Case {
  readonly id: string;
  readonly lang: Options["lang"];
  readonly source: string;
  readonly expect: "ok" | "error" | "warning" | "pipeline-error";
  readonly stage?: Stage;
  readonly entry?: string;
  readonly overrides?: Options["overrides"];
  readonly entryPoints?: readonly { readonly name: string; readonly stage: Stage }[];
}

/** Nothing for a pass, the reason for a failure, or why the case could not be tried. */
export type Outcome = undefined | string | { readonly skipped: string };

/** One score: a way to judge the cases of one corpus. */
export interface Suite<Of extends Case = Case> {
  readonly name: string;
  readonly corpus: string;
  readonly needs?: Needs;
  readonly includes?: (testCase: Of) => boolean;
  /** Without `--full`, only every n-th case is judged. */
  readonly sampleEvery?: number;
  /** Gives an outcome for each case, in order. It gets them all at once, so that it can batch the calls to a tool. */
  judge(cases: readonly Of[]): readonly Outcome[] | Promise<readonly Outcome[]>;
}

export const DEFAULT_FOLDER = join(import.meta.dirname!, "..", "..", "..", "shared", "corpus");

export function readCorpus<Of extends Case = Case>(folder: string, name: string): Of[] {
  const text = gunzipSync(readFileSync(join(folder, `${name}.jsonl.gz`))).toString();
  return text.trimEnd().split("\n").map((line) => JSON.parse(line));
}

export function optionsOf({ lang, stage, entry, overrides }: Case): Options {
  return { lang, stage, entry, overrides };
}
