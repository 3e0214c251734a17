/**
 * Races shaderc against its peers in one run, warm, and prints how many times as fast it is.
 *
 *     deno task compare [files…] [--corpus folder] [--only text] [--bun] [--each]
 *
 * Without files it takes the real shaders of the corpus. `--bun` also times shaderc under Bun, and `--each` lists
 * every input, worst first.
 *
 * @module
 */
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { DEFAULT_FOLDER } from "../scripts/conformance/corpus.ts";
import { findBun } from "../scripts/package/bun.ts";
import { type Contestant, geometricMean, measure, type Race } from "./race.ts";

const { values: flags, positionals: files } = parseArgs({
  allowPositionals: true,
  options: {
    corpus: { type: "string", default: DEFAULT_FOLDER },
    only: { type: "string", default: "" },
    bun: { type: "boolean", default: false },
    each: { type: "boolean", default: false },
    /** Prints just our times for the race of this name, as JSON. */
    alone: { type: "string" },
  },
});

function timesUnderBun(race: Race): number[] {
  const args = [import.meta.filename!, ...files, "--corpus", flags.corpus, "--alone", race.name];
  return JSON.parse(execFileSync(findBun(), args, { encoding: "utf8" })).map((time: number | null) => time ?? NaN);
}

function report(
  { inputs, unit }: Race,
  runtime: string,
  ours: readonly number[],
  peers: Record<string, readonly number[]>,
): void {
  const speed = (times: readonly number[]): string => {
    const rates = times.map((time, i) => (unit?.count ?? inputs[i].text.length) / time / 1000);
    return `${geometricMean(rates.filter(Number.isFinite)).toFixed(1)} ${unit ? `million ${unit.name}` : "MB"}/s`;
  };
  console.log(`  shaderc under ${runtime}: ${speed(ours)}`);
  for (const [name, times] of Object.entries(peers)) {
    const ratios = times.map((time, i) => time / ours[i]);
    const both = ratios.filter(Number.isFinite);
    const range = `from ${Math.min(...both).toFixed(1)}x to ${
      Math.max(...both).toFixed(1)
    }x over ${both.length} inputs`;
    console.log(`    ${geometricMean(both).toFixed(1).padStart(5)}x ${name} (${speed(times)}), ${range}`);
    if (flags.each) {
      const rows = ratios.map((ratio, i) => ({ ratio, name: inputs[i].name })).filter(({ ratio }) => ratio > 0);
      for (const { ratio, name } of rows.sort((a, b) => a.ratio - b.ratio)) {
        console.log(`      ${ratio.toFixed(1).padStart(5)}x ${name}`);
      }
    }
  }
}

async function run(race: Race): Promise<void> {
  console.log(`${race.name}, ${race.inputs.length} inputs`);
  const opened = Object.entries(await race.peers());
  for (const [name, peer] of opened) if (typeof peer === "string") console.log(`  ${name} is left out, as ${peer}`);
  const ready = opened.filter((entry): entry is [string, Contestant] => typeof entry[1] !== "string");
  const [ours, ...others] = measure([race.ours, ...ready.map(([, peer]) => peer)], race.inputs);
  const peers = { ...Object.fromEntries(ready.map(([name], i) => [name, others[i]])), ...await race.timeOthers?.() };
  if (peers.Tint && peers.naga) {
    peers["the faster of Tint and naga"] = peers.Tint.map((time, i) => Math.min(time, peers.naga[i] || Infinity));
  }
  report(race, "Deno", ours, peers);
  if (flags.bun) report(race, "Bun", timesUnderBun(race), peers);
  await race.afterwards?.();
}

const folder = join(import.meta.dirname!, "races");
for (const file of readdirSync(folder).sort().reverse()) {
  const races: Race[] = await (await import(pathToFileURL(join(folder, file)).href)).default(flags.corpus, files);
  for (const race of races.filter(({ inputs }) => inputs.length > 0)) {
    if (race.name === flags.alone) console.log(JSON.stringify(measure([race.ours], race.inputs)[0]));
    else if (flags.alone === undefined && race.name.includes(flags.only)) await run(race);
  }
}
process.exit();
