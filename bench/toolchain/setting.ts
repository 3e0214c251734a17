import { setTimeout as sleep } from "node:timers/promises";
import type { Sandbox } from "../../tests/cli/harness.ts";
import { median } from "../race.ts";

/** One way to run the command. */
export interface Way {
  readonly name: string;
  readonly command: string[];
}

export interface Setting {
  readonly ways: readonly Way[];
  /** The one language to generate large shaders in, if not all. */
  readonly lang: string | undefined;
  /** Real ones. */
  readonly shaders: readonly string[];
}

let serial = 0;

/** The shaders in turn. A comment makes each text one that no cache has seen. */
export function distinctTexts(shaders: readonly string[], count: number): string[] {
  return Array.from({ length: count }, (_, index) => `${shaders[index % shaders.length]}\n// ${serial++}\n`);
}

/** Writes the texts a hundred to a folder, and gives their paths. */
export function writeTree(sandbox: Sandbox, folder: string, texts: readonly string[]): string[] {
  return texts.map((text, index) => {
    const path = `${folder}/${Math.floor(index / 100)}/s${index}.wgsl`;
    sandbox.write(path, text);
    return path;
  });
}

export function printRow(name: string, figures: string): void {
  console.log(`  ${name.padEnd(48)} ${figures}`);
}

export function milliseconds(time: number): string {
  return `${time.toFixed(time < 100 ? 1 : 0).padStart(6)} ms`;
}

const SAVES = 60;
/** Less than the 50 ms for which chokidar holds back a file's next change. */
const PAUSE = 30;

/** Times a save again and again. It resolves when the save has arrived. */
export async function timeSaves(name: string, save: (round: number) => Promise<unknown>, pause = PAUSE): Promise<void> {
  const times: number[] = [];
  for (let round = 0; round < SAVES; round++) {
    await sleep(pause);
    const start = performance.now();
    await save(round);
    times.push(performance.now() - start);
  }
  const slow = times.toSorted((a, b) => a - b)[Math.floor(0.95 * SAVES)];
  printRow(name, `${milliseconds(median(times))} median, ${milliseconds(slow)} 95th percentile`);
}
