import assert from "node:assert/strict";
import { symlinkSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { computeShader, Sandbox } from "../cli/harness.ts";
import { catchUp, importer, openProject } from "./projects.ts";

const COMMENTED = `// kept\n${computeShader(1)}`;

Deno.test("no output replaces an input, however links lead to it", async () => {
  await using sandbox = new Sandbox({ "s/a.wgsl": COMMENTED, "links/x": "", "back/x": "" });
  symlinkSync("s", sandbox.path("alias"));
  symlinkSync("../s/a.wgsl", sandbox.path("links/a.wgsl"));
  for (const [input, output] of [["s", "s"], ["s/a.wgsl", "s"], ["s", "alias"], ["s", "links"], ["links", "s"]]) {
    const { reports } = await openProject(sandbox, [input], output, ["wgsl"]).build();
    assert.match(reports[0].failure!, /would overwrite an input/, `${input} to ${output}`);
    assert.equal(sandbox.read("s/a.wgsl"), COMMENTED);
  }
});

Deno.test("no output replaces a file that a later shader imports", async () => {
  await using sandbox = new Sandbox({
    "wesl.toml": 'root = "."',
    "s/a.wgsl": computeShader(1),
    "s/z.wesl": importer("lib::a"),
    "lib/a.wgsl": "const size = 2;",
  });
  const { reports } = await openProject(sandbox, ["s"], "lib", ["wgsl"]).build();
  assert.match(reports[0].failure!, /would overwrite an input/);
  assert.equal(sandbox.read("lib/a.wgsl"), "const size = 2;");
});

Deno.test("outputs may lie beside their sources, unless they would become sources", async () => {
  await using sandbox = new Sandbox({ "s/a.wesl": computeShader(1) });
  const { reports } = await openProject(sandbox, ["s"], "s", ["wgsl"]).build();
  assert.match(reports[0].failure!, /would be taken for an input/);
  await openProject(sandbox, ["s"], "s").build();
  assert.deepEqual(sandbox.list("s"), ["a.json", "a.spv", "a.wesl"]);
});

Deno.test("two sources cannot share an output, and the one that is left gets it", async () => {
  await using sandbox = new Sandbox({ "s/a.wgsl": computeShader(1), "s/a.wesl": computeShader(2) });
  const project = openProject(sandbox, ["s", "s/a.wgsl"], "out");
  const { reports } = await project.build();
  assert.equal(reports.length, 2);
  assert.match(reports[0].failure!, /a\.wesl' and '.*a\.wgsl' would share the output/);
  assert.deepEqual(sandbox.list("out"), []);
  sandbox.remove("s/a.wgsl");
  await catchUp(project, sandbox, "s/a.wgsl");
  assert.equal(sandbox.sizeIn("out/a.json"), 2);
});

Deno.test("only our own outputs are removed", async () => {
  await using sandbox = new Sandbox({ "s/a.wgsl": computeShader(1), "s/b.wgsl": "fn (", "out/b.spv": "theirs" });
  const project = openProject(sandbox, ["s"], "out");
  await project.build();
  sandbox.write("s/a.wgsl", "const a = 1;");
  sandbox.remove("s/b.wgsl");
  await catchUp(project, sandbox, "s");
  assert.deepEqual(sandbox.list("out"), ["a.json", "b.spv"]);
});

Deno.test("what could not be written is written with the next change", async () => {
  await using sandbox = new Sandbox({ "s/a.wgsl": computeShader(1), "s/b.wgsl": computeShader(1), "out": "a file" });
  const project = openProject(sandbox, ["s"], "out");
  assert.match((await project.build()).failure!, /^cannot write '.*a\.spv'/);
  sandbox.remove("out");
  sandbox.write("s/b.wgsl", computeShader(2));
  await catchUp(project, sandbox, "s/b.wgsl");
  assert.deepEqual([sandbox.sizeIn("out/a.json"), sandbox.sizeIn("out/b.json")], [1, 2]);
});

Deno.test("killing a build leaves no torn output", async () => {
  const structs = Array.from({ length: 300 }, (_, index) => `struct S${index} { a: f32, b: vec3f }`).join("\n");
  await using sandbox = new Sandbox();
  for (let index = 0; index < 150; index++) sandbox.write(`s/${index}.wgsl`, structs);
  for (const delay of [0, 7, 20]) {
    const output = `out${delay}`;
    const running = sandbox.start(`build s -t json -o ${output}`);
    await running.until(() => sandbox.has(`${output}/0.json`));
    await sleep(delay);
    await running.stop("SIGKILL");
    for (const name of sandbox.list(output).filter((name) => !name.startsWith("."))) {
      assert.equal(JSON.parse(sandbox.read(`${output}/${name}`)).structs.length, 300);
    }
  }
});
