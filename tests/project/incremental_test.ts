import * as fc from "fast-check";
import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { Watcher } from "../../src/project/watch.ts";
import { computeShader, Sandbox } from "../cli/harness.ts";
import { runTool } from "../support/tools.ts";
import { catchUp, importer, openProject } from "./projects.ts";

Deno.test("a change rebuilds just its dependants, and a save without one nothing", async () => {
  await using sandbox = new Sandbox({ "s/lib.wesl": "const size = 1;" });
  for (let index = 0; index < 30; index++) {
    sandbox.write(`s/s${index}.wesl`, index < 10 ? importer("lib") : computeShader(1));
  }
  const project = openProject(sandbox, ["s"], "out", ["spirv"]);
  await project.build();
  assert.equal(await catchUp(project, sandbox, "s"), undefined);
  sandbox.write("s/lib.wesl", "const size = 2;");
  const update = await catchUp(project, sandbox, "s/lib.wesl");
  assert.deepEqual([update!.built.length, update!.written], [11, 10]);
});

Deno.test("a dependant that saw the new text early does not hide the change from the others", async () => {
  await using sandbox = new Sandbox({ "s/lib.wesl": "const size = 1;", "s/a.wesl": "", "s/b.wesl": importer("lib") });
  const project = openProject(sandbox, ["s"], "out");
  await project.build();
  sandbox.write("s/lib.wesl", "const size = 2;");
  sandbox.write("s/a.wesl", importer("lib"));
  await catchUp(project, sandbox, "s/a.wesl");
  await catchUp(project, sandbox, "s/lib.wesl");
  assert.deepEqual([sandbox.sizeIn("out/a.json"), sandbox.sizeIn("out/b.json")], [2, 2]);
});

Deno.test("a file that is empty or missing may be in the middle of a save", async () => {
  await using sandbox = new Sandbox({ "s/a.wgsl": computeShader(1) });
  const project = openProject(sandbox, ["s"], "out");
  await project.build();
  const isDoubtful = () => project.survey(new Set([sandbox.path("s/a.wgsl")]))!.mayBeMidSave;
  sandbox.write("s/a.wgsl", "");
  assert(isDoubtful());
  sandbox.remove("s/a.wgsl");
  assert(isDoubtful());
  sandbox.write("s/a.wgsl", computeShader(2));
  assert(!isDoubtful());
});

Deno.test("threads give the same bytes, and the same messages in the same order", async () => {
  await using sandbox = new Sandbox({ "s/lib.wesl": "const size = 3;" });
  const deep = `const a = ${"(".repeat(500)}1${")".repeat(500)};\n`;
  for (let index = 0; index < 200; index++) {
    sandbox.write(`s/${index % 3}/s${index}.wesl`, importer(index % 7 === 0 ? "absent" : "lib") + deep);
  }
  const alone = await openProject(sandbox, ["s"], "one").build();
  // Holding this thread up gives the workers the time to start.
  const pause = new Int32Array(new SharedArrayBuffer(4));
  const onProgress = (done: number) => done < 30 && Atomics.wait(pause, 0, 0, 50);
  const together = await openProject(sandbox, ["s"], "many", undefined, { jobs: 3, onProgress }).build();
  assert.deepEqual(together, alone);
  assert.deepEqual(sandbox.contents("many"), sandbox.contents("one"));
});

const FOLDERS = ["s/a", "s/b", "s/a/c"];
const LIBRARIES = ["s/near", "far/away"];
const folder = fc.constantFrom("s", ...FOLDERS);
const file = fc.tuple(folder, fc.constantFrom("x", "y", "z")).map(([folder, name]) => `${folder}/${name}.wesl`);
const library = fc.constantFrom(...LIBRARIES);
const size = fc.integer({ min: 1, max: 200 });
const text = fc.oneof(
  size.map((size) => computeShader(size)),
  library.map((name) => importer(name.replace("/", "::"))),
  fc.constantFrom("", "fn ("),
);
const save = fc.constantFrom("write" as const, "writeAtomically" as const);

function move(sandbox: Sandbox, from: string, to: string): void {
  if (!sandbox.has(from) || from.startsWith(to) || to.startsWith(from)) return;
  sandbox.remove(to);
  sandbox.rename(from, to);
}

const step: fc.Arbitrary<(sandbox: Sandbox) => unknown> = fc.oneof(
  {
    weight: 5,
    arbitrary: fc.tuple(save, file, text).map(([how, name, text]) => (box: Sandbox) => box[how](name, text)),
  },
  fc.tuple(save, library, fc.constantFrom(".wesl", ".wgsl"), size).map(
    ([how, name, extension, size]) => (box: Sandbox) =>
      box[how](name + (name.startsWith("far") ? extension : ".wesl"), `const size = ${size};`),
  ),
  fc.oneof(file, fc.constantFrom(...FOLDERS, "far", "far/away.wesl", "s/near.wesl")).map((name) => (box: Sandbox) =>
    box.remove(name)
  ),
  fc.tuple(file, file).map(([from, to]) => (box: Sandbox) => move(box, from, to)),
  fc.shuffledSubarray(FOLDERS, { minLength: 2 }).map(([from, to]) => (box: Sandbox) => move(box, from, to)),
  fc.constantFrom(0, 1, 3, 15).map((time) => () => sleep(time)),
);

/** A shader that has broken keeps its last good output, which a clean build does not have. */
async function expectedOutputs(sandbox: Sandbox): Promise<(actual: Record<string, string>) => boolean> {
  sandbox.remove("clean");
  const { built, reports } = await openProject(sandbox, ["s"], "clean").build();
  const broken = built.filter((_, index) => !reports[index].ok).map(({ stem }) => stem);
  const clean = sandbox.contents("clean");
  return (actual) => {
    const sound = Object.entries(actual).filter(([name]) => !broken.includes(name.replace(/\.\w+$/, "")));
    return isDeepStrictEqual(Object.fromEntries(sound), clean);
  };
}

Deno.test("bursts of random edits, renames and deletions always end equal to a clean build", async () => {
  await using sandbox = new Sandbox({ "wesl.toml": 'root = "."', "s/x.wesl": computeShader(1) });
  const watcher = new Watcher(openProject(sandbox, ["s"], "out"), { onUpdate() {}, onFailure: assert.ifError });
  await watcher.start();
  const seed = Number(Deno.env.get("SEED") ?? 1);
  const bursts = await fc.sample(fc.array(step, { minLength: 1, maxLength: 40, size: "max" }), { seed, numRuns: 30 });
  try {
    for (const burst of bursts) {
      for (const act of burst) {
        const pause = act(sandbox);
        if (pause !== undefined) await pause;
      }
      const isRight = await expectedOutputs(sandbox);
      for (const end = performance.now() + 10_000; !isRight(sandbox.contents("out")); await sleep(10)) {
        if (performance.now() > end) assert.deepEqual(sandbox.contents("out"), sandbox.contents("clean"));
      }
    }
  } finally {
    await watcher.close();
  }
});

Deno.test("memory is flat over 10,000 edits", async () => {
  const script = join(import.meta.dirname!, "edits.ts");
  const { ok, output } = await runTool(Deno.execPath(), ["run", "-A", "--v8-flags=--expose-gc", script]);
  assert(ok, output);
  const heaps = output.trim().split("\n").map(Number);
  assert(heaps[4] - heaps[1] < 1_500_000, output);
});
