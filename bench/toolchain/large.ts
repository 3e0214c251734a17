import { readFileSync } from "node:fs";
import { TARGETS } from "../../src/targets.ts";
import { Sandbox } from "../../tests/cli/harness.ts";
import { findTool } from "../../tests/support/tools.ts";
import { GENERATORS } from "../generators.ts";
import { run } from "./processes.ts";
import { milliseconds, printRow, type Setting } from "./setting.ts";

/** The first shows what starting costs. */
const LENGTHS = [1e3, 1e6, 1e7];
const ROUNDS = 2;

/** The least time of some runs in ms, and their highest peak of resident memory in MB. */
function costOf(sandbox: Sandbox, gnuTime: string, command: readonly string[]): { time: number; peak: number } {
  const costs = Array.from({ length: ROUNDS }, () => {
    const { time } = run(sandbox, [gnuTime, "--format=%M", "--output=peak", ...command]);
    return { time, peak: Number(readFileSync(sandbox.path("peak"), "utf8")) * 1024 / 1e6 };
  });
  return { time: Math.min(...costs.map(({ time }) => time)), peak: Math.max(...costs.map(({ peak }) => peak)) };
}

function growth([start, small, large]: readonly number[]): string {
  return `${((large - start) / (small - start)).toFixed(1).padStart(4)}x`;
}

export async function large({ ways, lang }: Setting): Promise<void> {
  console.log("A generated shader of 1 MB and one of 10 MB: time, peak memory, and their growth beyond start-up");
  const gnuTime = findTool("gtime", "time");
  if (gnuTime === undefined) return console.log("  left out, as it needs GNU time");
  for (const [language, { extension, entry, generate }] of Object.entries(GENERATORS)) {
    if (lang !== undefined && lang !== language) continue;
    await using sandbox = new Sandbox(Object.fromEntries(LENGTHS.map((size) => [size + extension, generate(size)])));
    const builds = Object.entries(TARGETS).map(([target, { isPerEntryPoint }]) =>
      `build -t ${target}${isPerEntryPoint && entry !== undefined ? ` --entry ${entry}` : ""}`
    );
    for (const { name, command } of ways) {
      console.log(`${language}, ${name}`);
      for (const job of ["check", ...builds]) {
        const costs = LENGTHS.map((size) =>
          costOf(sandbox, gnuTime, [...command, ...job.split(" "), size + extension])
        );
        const [times, peaks] = [costs.map(({ time }) => time), costs.map(({ peak }) => peak)];
        const memory = peaks.slice(1).map((peak) => `${peak.toFixed(0).padStart(5)} MB`).join("");
        printRow(job, `${times.slice(1).map(milliseconds).join("")} ${growth(times)} ${memory} ${growth(peaks)}`);
      }
    }
  }
}
