/**
 * Scores the compiler on the corpora in a folder, and fails if a score is below the one on record.
 *
 *     deno task conformance [folder] [--only text] [--full] [--show count] [--record]
 *
 * Each file in `conformance/suites` exports its suites, and has their scores in the JSON file beside it.
 *
 * @module
 */
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { missingFrom } from "../tests/support/tools.ts";
import { DEFAULT_FOLDER, readCorpus, type Suite } from "./conformance/corpus.ts";

const { values: flags, positionals: [folder = DEFAULT_FOLDER] } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: "string", default: "" },
    full: { type: "boolean", default: false },
    show: { type: "string", default: "3" },
    record: { type: "boolean", default: false },
  },
});

/** Prints the score of a suite, and gives the number of cases that passed. */
async function score(suite: Suite): Promise<number> {
  const started = performance.now();
  const every = flags.full ? 1 : suite.sampleEvery ?? 1;
  const cases = readCorpus(folder, suite.corpus).filter(suite.includes ?? Boolean).filter((_, i) => i % every === 0);
  const outcomes = await suite.judge(cases);
  const failures = cases.flatMap(({ id }, i) => typeof outcomes[i] === "string" ? [`${id}: ${outcomes[i]}`] : []);
  const skipped = Map.groupBy(outcomes.filter((outcome) => typeof outcome === "object"), ({ skipped }) => skipped);
  const passed = cases.filter((_, i) => i < outcomes.length && outcomes[i] === undefined).length;
  const sample = every > 1 ? `, a sample of 1 in ${every}` : "";
  const seconds = ((performance.now() - started) / 1000).toFixed(1);
  console.log(`${suite.name}: ${passed} of ${cases.length} right, ${failures.length} wrong${sample} (${seconds} s)`);
  for (const [reason, { length }] of skipped) console.log(`  ${length} not tried: ${reason}`);
  for (const failure of failures.slice(0, Number(flags.show))) console.log(`  ${failure.replaceAll("\n", "\n    ")}`);
  return passed;
}

const problems: string[] = [];
const suitesFolder = join(import.meta.dirname!, "conformance", "suites");
for (const file of readdirSync(suitesFolder).filter((name) => name.endsWith(".ts")).sort()) {
  const suites: Suite[] = (await import(pathToFileURL(join(suitesFolder, file)).href)).default;
  const recordPath = join(suitesFolder, file.replace(/ts$/, "json"));
  const record: Record<string, number> = existsSync(recordPath) ? JSON.parse(readFileSync(recordPath, "utf8")) : {};
  for (const suite of suites.filter(({ name }) => name.includes(flags.only))) {
    const missing = missingFrom(suite.needs ?? {}).join(", ");
    if (missing !== "") {
      console.log(`${suite.name}: skipped, as it needs ${missing}`);
      if (Deno.env.get("CI")) problems.push(`${suite.name} cannot be skipped in CI`);
      continue;
    }
    const passed = await score(suite);
    if (flags.record && !flags.full) {
      record[suite.name] = passed;
      writeFileSync(recordPath, JSON.stringify(record, undefined, 2) + "\n");
    } else if (!(passed >= record[suite.name])) {
      problems.push(`${suite.name} scores ${passed}, and the record is ${record[suite.name] ?? "missing"}`);
    }
  }
}
for (const problem of problems) console.error(`error: ${problem}`);
Deno.exit(problems.length === 0 ? 0 : 1);
