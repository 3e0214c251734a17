/**
 * Mutates valid shaders, and looks for faults of the compiler, slow answers, and verdicts that differ from an oracle's.
 *
 *     deno task fuzz [--lang wgsl] [--seed 1] [--count 10000] [--corpus folder] [--targets] [--validate] [--out folder]
 *
 * Mutant `n` of a seed is always the same. `--targets` also writes each valid mutant to every target,
 * `--validate` has its SPIR-V and WGSL judged by `spirv-val` and Tint, and `--out` keeps the mutants that are reported.
 * It fails on any fault, or if fewer than 99.9% of the verdicts agree.
 *
 * @module
 */
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { analyze, type Diagnostic, type Options, type Shader, type Target } from "../mod.ts";
import { TARGETS } from "../src/targets.ts";
import { tintError } from "../tests/support/dawn.ts";
import { spirvError } from "../tests/support/spirv-tools.ts";
import { DEFAULT_FOLDER } from "./conformance/corpus.ts";
import { mutate, pick, seededRandom } from "./fuzz/mutate.ts";
import type { Subject } from "./fuzz/subject.ts";

const { values: flags } = parseArgs({
  options: {
    lang: { type: "string", default: "wgsl" },
    seed: { type: "string", default: "1" },
    count: { type: "string", default: "10000" },
    corpus: { type: "string", default: DEFAULT_FOLDER },
    targets: { type: "boolean", default: false },
    validate: { type: "boolean", default: false },
    out: { type: "string" },
  },
});
const SLOW_MS = 2000;
const LEAST_AGREEMENT = 0.999;

const subject: Subject = (await import(`./fuzz/languages/${flags.lang}.ts`)).default;
const groups = subject.seeds(flags.corpus);
const tally = { accepted: 0, faults: 0, disagreements: 0 };

function report(kind: "faults" | "disagreements", name: string, source: string, message: string): void {
  tally[kind]++;
  console.log(`${name}: ${message.trimEnd().replaceAll("\n", "\n  ")}`);
  if (flags.out === undefined) return;
  mkdirSync(flags.out, { recursive: true });
  writeFileSync(join(flags.out, `${name}.${flags.lang}`), source);
}

function writeEverywhere(shader: Shader): Diagnostic[] {
  const narrowed = shader.configure({ entry: shader.reflection.entryPoints.at(0)?.name });
  const written = (Object.keys(TARGETS) as Target[]).map((target) => narrowed.shader?.write(target));
  return [narrowed, ...written, shader.write("wgsl", { minify: true })].flatMap((result) => result?.diagnostics ?? []);
}

async function faultOfOutput(shader: Shader): Promise<string | undefined> {
  const [spirv, wgsl] = [shader.write("spirv").code, shader.write("wgsl").code];
  return (spirv && spirvError(spirv)) ?? (wgsl && await tintError(wgsl));
}

async function examine(name: string, source: string, options: Options): Promise<void> {
  const started = performance.now();
  const { ok, diagnostics, shader } = analyze(source, options);
  const fault = [...diagnostics, ...shader && flags.targets ? writeEverywhere(shader) : []].find(({ code }) =>
    code === "internal"
  );
  if (fault !== undefined) return report("faults", name, source, `${fault.message}\n${fault.help}`);
  if (performance.now() - started > SLOW_MS) return report("faults", name, source, `took over ${SLOW_MS} ms`);
  if (ok) tally.accepted++;
  // Inline SPIR-V is taken on trust, so it can ask for a module that is not valid.
  const invalid = shader && flags.validate && !/vk::(?:ext_|spirv|spv)/i.test(source) && await faultOfOutput(shader);
  if (invalid) return report("faults", name, source, invalid);
  if (subject.oracle === undefined) return;
  const refusal = await subject.oracle(source);
  if (ok && refusal !== undefined) {
    report("disagreements", name, source, `only the oracle refuses: ${refusal.split("\n")[0]}`);
  }
  const error = diagnostics.find(({ severity }) => severity === "error");
  if (error && refusal === undefined) {
    report("disagreements", name, source, `only we refuse, at line ${error.line}: ${error.message}`);
  }
}

const count = Number(flags.count);
for (let i = 0; i < count; i++) {
  const random = seededRandom(Number(flags.seed) * 0x100_0003 + i);
  const { source, options } = pick(random, pick(random, groups));
  await examine(`${flags.seed}-${i}`, mutate(random, source, subject.vocabulary), {
    ...options,
    lang: flags.lang as Options["lang"],
  });
}
const agreement = 1 - tally.disagreements / count;
const verdicts = subject.oracle
  ? `, ${tally.disagreements} disagreements (${(agreement * 100).toFixed(3)}% agree)`
  : "";
console.log(`${count} mutants, ${tally.accepted} valid, ${tally.faults} faults${verdicts}`);
Deno.exit(tally.faults === 0 && agreement >= LEAST_AGREEMENT ? 0 : 1);
