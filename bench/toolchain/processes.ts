import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { findBun } from "../../scripts/package/bun.ts";
import { Sandbox } from "../../tests/cli/harness.ts";
import { dawnDevice } from "../../tests/support/dawn.ts";
import { findTool } from "../../tests/support/tools.ts";
import { distinctTexts, milliseconds, printRow, type Setting, writeTree } from "./setting.ts";

// Each time is that of a whole process, and the least of several. Rivals take turns, so that they share any noise.

/** Gives the time that it took, in ms. */
type Trial = () => number;

function leastTimes(rounds: number, trials: readonly Trial[]): number[] {
  const times = Array.from({ length: rounds }, () => trials.map((trial) => trial()));
  return trials.map((_, index) => Math.min(...times.map((round) => round[index])));
}

/** Runs a command without earlier outputs, which it would find that it need not write. */
export function run(sandbox: Sandbox, [program, ...args]: readonly string[]): { time: number; messages: string } {
  sandbox.remove("out");
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(program, args, { cwd: sandbox.root, maxBuffer: 1 << 28 });
  const time = performance.now() - start;
  assert.equal(status, 0, `${stderr}`);
  return { time, messages: `${stdout}` };
}

function trialOf(sandbox: Sandbox, command: readonly string[], args = ""): Trial {
  return () => run(sandbox, [...command, ...args.match(/\S+/g) ?? []]).time;
}

export async function cold({ ways, shaders }: Setting): Promise<void> {
  const [shader] = shaders.toSorted((a, b) => Math.abs(a.length - 12_000) - Math.abs(b.length - 12_000));
  await using sandbox = new Sandbox({ "a.wgsl": shader, "empty.js": "" });
  execFileSync(findBun(), ["build", "--compile", "--bytecode", "empty.js"], { cwd: sandbox.root });
  const builds = ways.map(({ command }) => trialOf(sandbox, command, "build a.wgsl -t spirv"));
  const [empty, ...times] = leastTimes(40, [trialOf(sandbox, [sandbox.path("empty")]), ...builds]);
  console.log(`One real shader of ${shader.length} bytes to SPIR-V`);
  printRow("an empty Bun executable", milliseconds(empty));
  ways.forEach(({ name }, i) => printRow(name, `${milliseconds(times[i])}, ${(times[i] / empty).toFixed(1)}x as long`));
}

export async function folders({ ways, shaders }: Setting): Promise<void> {
  const device = await dawnDevice();
  for (const count of [10, 1000]) {
    await using sandbox = new Sandbox();
    writeTree(sandbox, "shaders", distinctTexts(shaders, count));
    const tint: Trial = () => {
      const texts = distinctTexts(shaders, count);
      const start = performance.now();
      for (const code of texts) device.createShaderModule({ code });
      return performance.now() - start;
    };
    const [peer, ...times] = leastTimes(4, [
      tint,
      ...ways.map(({ command }) => trialOf(sandbox, command, "check shaders")),
    ]);
    console.log(`Checking ${count} real shaders`);
    printRow("Tint, warm, with the texts in memory", milliseconds(peer));
    ways.forEach(({ name }, i) =>
      printRow(name, `${milliseconds(times[i])}, ${(peer / times[i]).toFixed(1)}x as fast`)
    );
  }
}

export async function threads({ ways, shaders }: Setting): Promise<void> {
  console.log("Building 10,000 real shaders to SPIR-V and JSON, on one core and on two");
  const taskset = findTool("taskset");
  if (taskset === undefined) return console.log("  left out, as it needs taskset");
  await using sandbox = new Sandbox();
  const warning =
    "@fragment fn warns(@location(0) x: f32) { @diagnostic(info, derivative_uniformity) if x > 0 { _ = dpdx(x); } }";
  writeTree(sandbox, "shaders", distinctTexts([...shaders, warning], 10_000));
  for (const { name, command } of ways) {
    const results = new Set<string>();
    const trials = ["0", "0,1"].map((cores): Trial => () => {
      const { time, messages } = run(sandbox, [taskset, "-c", cores, ...command, "build", "shaders", "--format=json"]);
      assert.match(messages, /dpdx/);
      results.add(messages + sandbox.digest("out"));
      return time;
    });
    const [one, two] = leastTimes(2, trials);
    assert.equal(results.size, 1, "the outputs or the messages differ");
    printRow(
      name,
      `${milliseconds(one)} and ${milliseconds(two)}, ${(one / two).toFixed(2)}x as fast, with equal results`,
    );
  }
}
