import { execFileSync, spawnSync } from "node:child_process";
import { resolve } from "node:path";
import { optionsOf, readCorpus } from "../../scripts/conformance/corpus.ts";
import type { HlslCase } from "../../scripts/conformance/suites/hlsl-input.ts";
import { compile } from "../../src/mod.ts";
import { accepts, type Contestant, type Input, type Race, succeed } from "../race.ts";

const EXTENSIONS = { vertex: "vert", fragment: "frag", compute: "comp" };
const ROUNDS = 3;

async function openGlslang(): Promise<Contestant | string> {
  const { findGlslang, glslangToSpirv } = await import("../../tests/support/glslang.ts");
  if (findGlslang() === undefined) return "it is not installed";
  return (code, { options }) => {
    const { error } = glslangToSpirv({ code, lang: "hlsl", stage: options!.stage!, validates: false });
    succeed({ ok: error === undefined });
  };
}

function leastTime(work: () => unknown): number {
  return Math.min(...Array.from({ length: ROUNDS }, () => {
    const start = performance.now();
    work();
    return performance.now() - start;
  }));
}

/**
 * glslang's command links all that it is given into one program, so it needs a process for each shader. Its library
 * stands in for the single process that it lacks, without the time to start one or to read and write files.
 */
async function raceFolder(all: readonly Input[]): Promise<void> {
  const glslang = await openGlslang();
  if (typeof glslang === "string") return;
  const { FROM_SOURCE, Sandbox } = await import("../../tests/cli/harness.ts");
  const { EXECUTABLE } = await import("../../scripts/package/bundle.ts");
  execFileSync(Deno.execPath(), ["task", "--quiet", "compile:bun"]);
  const inputs = all.filter((input) => accepts(glslang, input));
  const paths = inputs.map(({ options }, i) => `shaders/s${i}.${EXTENSIONS[options!.stage!]}.hlsl`);
  await using sandbox = new Sandbox(Object.fromEntries(paths.map((path, i) => [path, inputs[i].text])));
  const run = (program: string, ...args: string[]): void =>
    succeed({ ok: spawnSync(program, args, { cwd: sandbox.root }).status === 0 });
  const peers = Object.entries({
    "glslang's library": leastTime(() => inputs.forEach((input) => glslang(input.text, input))),
    "a glslang for each file": leastTime(() => paths.forEach((path) => run("glslang", "-D", "-V", "-e", "main", path))),
  });
  console.log(`  one process for a folder of ${inputs.length}`);
  for (
    const [name, [program, ...args]] of [["the executable", [resolve(EXECUTABLE)]], ["Deno", FROM_SOURCE]] as const
  ) {
    const time = leastTime(() => (sandbox.remove("out"), run(program, ...args, "build", "shaders", "-t", "spirv")));
    const ratios = peers.map(([peer, theirs]) => `${(theirs / time).toFixed(1)}x ${peer} (${theirs.toFixed(0)} ms)`);
    console.log(`    ${name}: ${time.toFixed(0)} ms, ${ratios.join(", ")}`);
  }
}

export default function races(corpus: string, files: readonly string[]): Race[] {
  const cases = files.length > 0 ? [] : readCorpus<HlslCase>(corpus, "hlsl").filter(({ tier }) => tier === "real");
  const inputs = cases.map((each): Input => ({ name: each.id, text: each.source, options: optionsOf(each) }));
  return [{
    name: "HLSL to spirv",
    inputs,
    ours: (text, { options }) => succeed(compile(text, { ...options, target: "spirv" })),
    peers: async () => ({ "glslang's library": await openGlslang() }),
    afterwards: () => raceFolder(inputs),
  }];
}
