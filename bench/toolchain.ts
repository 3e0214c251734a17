/**
 * Times the compiler as users meet it: as a process, in the watcher and in the bundlers.
 *
 *     deno task bench:toolchain [--corpus folder] [--only cold,folders,threads,large,watch,plugins] [--way text]
 *         [--lang name]
 *
 * It makes `dist/shaderc` first. `--way executable` leaves out the other ways to run the command, and
 * `--lang wgsl` leaves the other languages out of `large`.
 *
 * @module
 */
import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import process from "node:process";
import { parseArgs } from "node:util";
import { DEFAULT_FOLDER, readCorpus } from "../scripts/conformance/corpus.ts";
import { COMMAND, EXECUTABLE } from "../scripts/package/bundle.ts";
import { FROM_SOURCE } from "../tests/cli/harness.ts";
import { large } from "./toolchain/large.ts";
import { plugins } from "./toolchain/plugins.ts";
import { cold, folders, threads } from "./toolchain/processes.ts";
import type { Setting } from "./toolchain/setting.ts";
import { watch } from "./toolchain/watch.ts";

const BENCHMARKS = { cold, folders, threads, large, watch, plugins };

const WAYS = {
  "the executable": [resolve(EXECUTABLE)],
  "Deno, from source": FROM_SOURCE,
  "Node, the package": ["node", resolve(COMMAND)],
};

const { values: flags } = parseArgs({
  options: {
    corpus: { type: "string", default: DEFAULT_FOLDER },
    only: { type: "string", default: Object.keys(BENCHMARKS).join() },
    way: { type: "string", default: "" },
    lang: { type: "string" },
  },
});

execFileSync(Deno.execPath(), ["task", "--quiet", "compile:bun"]);
const setting: Setting = {
  ways: Object.entries(WAYS).map(([name, command]) => ({ name, command })).filter(({ name }) =>
    name.includes(flags.way)
  ),
  lang: flags.lang,
  shaders: readCorpus(flags.corpus, "wgsl-real").map(({ source }) => source),
};
for (const [name, benchmark] of Object.entries(BENCHMARKS)) {
  if (flags.only.split(",").includes(name)) await benchmark(setting);
}
process.exit();
