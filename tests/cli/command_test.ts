import assert from "node:assert/strict";
import { readFileSync, statSync, symlinkSync } from "node:fs";
import manifest from "../../package.json" with { type: "json" };
import { compile, reflect } from "../../src/mod.ts";
import { findTool, testWith } from "../support/tools.ts";
import { computeShader, FROM_SOURCE, Sandbox } from "./harness.ts";

const BROKEN = "fn f() {\n\tlet a = missing;\n}\n";
const WARNS = "fn f() { return; let a = 1; }\n" + computeShader(1);
const TUNABLE = "@id(7) override size = 1;\n@compute @workgroup_size(size) fn tuned() {}\n";

Deno.test("help and version go to standard output", async () => {
  await using sandbox = new Sandbox();
  const [help, own, version, none] = await Promise.all(
    ["--help", "build -h", "--version", []].map((a) => sandbox.run(a)),
  );
  assert.match(help.stdout, /check <paths…>[^]*--deny-warnings/);
  assert.match(own.stdout, /^Usage: shaderc build[^]*-o, --out/);
  assert.equal(version.stdout, `shaderc ${manifest.version}\n`);
  assert.deepEqual([help.status, version.status, none.status, none.stderr], [0, 0, 2, help.stdout]);
});

Deno.test("misuse and trouble with files get one line and status 2", async () => {
  await using sandbox = new Sandbox({ "s/a.wgsl": computeShader(1), "s/b/b.wgsl": computeShader(1), "empty/x": "" });
  const cases = {
    "chek s": "there is no command 'chek'; did you mean 'check'?",
    "check s --fromat json": "there is no flag '--fromat'; did you mean '--format'?",
    "check s -o x": "check does not take '--out'",
    "build s -o -t json": "'-o' needs a value",
    "build s -t spriv": "there is no target 'spriv'; did you mean 'spirv'?",
    "build s --set size=big": "'--set' takes name=value",
    "build s/a.wgsl -o a.spv": "'-o' takes a folder",
    "build s -t=spriv": "there is no target 'spriv'",
    "check missing": "cannot read 'missing': no such file or folder",
    "check empty": "there is no shader in 'empty'",
    "reflect s": "'s' is a folder; name one file",
    "build s -o empty/x": "a file is in the place of a folder",
    "watch s -o empty/x": "a file is in the place of a folder",
    "build s/a.wgsl --depfile s/a.wgsl": "the depfile 's/a.wgsl' would overwrite an input",
  };
  for (const [args, message] of Object.entries(cases)) {
    const { status, stderr } = await sandbox.run(args);
    assert.match(stderr, /^shaderc: error: .*\n$/, args);
    assert(stderr.includes(message) && status === 2, `${args}: ${status} ${stderr}`);
  }
});

Deno.test("check prints diagnostics in each format", async () => {
  await using sandbox = new Sandbox({ "a,b.wgsl": BROKEN, "fine.wgsl": "\ufeff" + computeShader(1) });
  const pretty = await sandbox.run("check .");
  assert.match(pretty.stderr, /^a,b.wgsl:2:10: error: 'missing' is not declared \[unknown-name\]\n.*\n.*\^{7}\n/);
  assert.match(pretty.stderr, /checked 2 shaders in .* ms: 1 error\n$/);
  const json = await sandbox.run("check . --format json");
  assert.deepEqual(JSON.parse(json.stdout), reflect(BROKEN, { path: "a,b.wgsl" }).diagnostics);
  const github = await sandbox.run("check . --format=github");
  assert.match(github.stdout, /^::error file=a%2Cb.wgsl,line=2,col=10,endColumn=17,endLine=2,title=unknown-name::'mi/);
  assert.deepEqual([pretty.status, json.status, github.status, pretty.stdout, json.stderr], [1, 1, 1, "", ""]);
});

Deno.test("a warning fails a shader only when warnings are denied", async () => {
  await using sandbox = new Sandbox({ "a.wgsl": WARNS });
  assert.equal((await sandbox.run("build a.wgsl --deny-warnings")).status, 1);
  assert.deepEqual(sandbox.list("out"), []);
  assert.equal((await sandbox.run("build a.wgsl")).status, 0);
  assert.deepEqual(sandbox.list("out"), ["a.json", "a.spv"]);
});

Deno.test("build mirrors the tree, and leaves outputs alone that are right already", async () => {
  const source = computeShader(4);
  await using sandbox = new Sandbox({
    "s/fx/my blur.wgsl": source,
    "s/types.wesl": "struct A { a: f32 }",
    "s/broken.wgsl": BROKEN,
    "s/.hidden/a.wgsl": BROKEN,
    "s/notes.txt": "",
  });
  symlinkSync("..", sandbox.path("s/fx/loop"));
  assert.equal((await sandbox.run("build s")).status, 1);
  assert.deepEqual(sandbox.list("out"), ["fx/my blur.json", "fx/my blur.spv", "types.json"]);
  const { code } = compile(source, { target: "spirv" });
  const path = sandbox.path("out/fx/my blur.spv");
  assert.deepEqual([...readFileSync(path)], [...new Uint8Array(code!.slice().buffer)]);
  const { ino, mtimeMs } = statSync(path);
  assert.match((await sandbox.run("build s")).stderr, /built 3 shaders .*: 1 error, 0 files written/);
  assert.deepEqual([statSync(path).ino, statSync(path).mtimeMs], [ino, mtimeMs]);
});

Deno.test("a target with one entry point a file names it, and the JSON says how to bind each", async () => {
  await using sandbox = new Sandbox({ "a.wgsl": computeShader(1, "first") + computeShader(2, "second") });
  await sandbox.run("build a.wgsl -t glsl,json");
  assert.deepEqual(sandbox.list("out"), ["a.first.glsl", "a.json", "a.second.glsl"]);
  const { entryPoints, targets } = JSON.parse(sandbox.read("out/a.json"));
  assert.equal(entryPoints.length, 2);
  assert.deepEqual(targets.glsl.entryPoints.map(({ name }: { name: string }) => name), ["first", "second"]);
});

Deno.test("standard input and output make a filter", async () => {
  await using sandbox = new Sandbox();
  const input = TUNABLE;
  const reflected = await sandbox.run("reflect - --set 7=16", { input });
  assert.deepEqual(JSON.parse(reflected.stdout).entryPoints[0].workgroupSize, [16, 1, 1]);
  const minified = await sandbox.run("build - --lang wgsl -t wgsl --minify", { input });
  assert.equal(minified.stdout, compile(input, { target: "wgsl", minify: true }).code);
  const limited = await sandbox.run("check - --features subgroups", { input: "enable f16;" });
  assert.match(limited.stderr, /^<stdin>:1:8: error: .*\n +1 \| enable f16;/);
});

Deno.test("over a folder, --entry and --set apply to the files that have them", async () => {
  await using sandbox = new Sandbox({ "s/a.wgsl": TUNABLE + computeShader(3, "other"), "s/b.wgsl": computeShader(2) });
  assert.equal((await sandbox.run("build s --set size=8 --entry tuned")).status, 0);
  assert.deepEqual([sandbox.sizeIn("out/a.json"), sandbox.sizeIn("out/b.json")], [8, 2]);
  assert.equal(JSON.parse(sandbox.read("out/a.json")).entryPoints.length, 1);
  const typo = await sandbox.run("check s --set sise=8");
  assert.equal(typo.stderr, "shaderc: error: no shader has the override 'sise'; did you mean 'size'?\n");
  const absent = await sandbox.run("check s --entry draw");
  assert.match(absent.stderr, /no shader has the entry point 'draw'/);
  const single = await sandbox.run("check s/b.wgsl --entry draw");
  assert.deepEqual([typo.status, absent.status, single.status], [2, 2, 1]);
});

Deno.test("imports are found from any working folder, and an error in one is shown once", async () => {
  const importer = "import package::lib::size;\n@if(FAST) @compute @workgroup_size(size) fn main() {}\n";
  await using sandbox = new Sandbox({
    "wesl.toml": 'root = "s"',
    "s/lib.wesl": "const size = 5;",
    "s/fx/a $#.wesl": importer,
    "s/fx/b.wesl": importer,
  });
  const inner = await sandbox.run("reflect b.wesl -D FAST", { folder: "s/fx" });
  assert.deepEqual(JSON.parse(inner.stdout).entryPoints[0].workgroupSize, [5, 1, 1]);
  await sandbox.run("build s/fx -DFAST=true -t spirv --depfile out/d");
  assert.equal(
    sandbox.read("out/d"),
    "out/a\\ $$\\#.spv: s/fx/a\\ $$\\#.wesl wesl.toml s/lib.wesl\nout/b.spv: s/fx/b.wesl wesl.toml s/lib.wesl\n" +
      "wesl.toml:\ns/lib.wesl:\n",
  );
  sandbox.write("s/lib.wesl", "const size = five;");
  const { stderr } = await sandbox.run("check s -D FAST");
  assert.match(stderr, /^s\/lib.wesl:1:14: .*\n +1 \| const size = five;[^]*: 1 error\n$/);
});

Deno.test("a reader that goes away causes no complaint", async () => {
  const structs = Array.from({ length: 3000 }, (_, index) => `struct S${index} { a: f32 }`).join("\n");
  await using sandbox = new Sandbox({ "a.wgsl": structs });
  const whole = await sandbox.run("reflect a.wgsl");
  assert.equal(JSON.parse(whole.stdout).structs.length, 3000);
  const running = sandbox.start("reflect a.wgsl");
  running.child.stdout!.destroy();
  await running.ended;
  assert.deepEqual([running.status, running.stderr], [0, ""]);
});

const script = Deno.build.os === "linux" ? findTool("script") : undefined;

testWith({ script }, "a terminal gets colour, unless NO_COLOR is set", async () => {
  for (const NO_COLOR of ["", "1"]) {
    const env = { ...Deno.env.toObject(), TERM: "xterm", NO_COLOR };
    await using sandbox = new Sandbox({ "a.wgsl": BROKEN }, [script!, "-qec"], env);
    const { stdout } = await sandbox.run([`${FROM_SOURCE.map((word) => `'${word}'`).join(" ")} check a.wgsl`, "log"]);
    assert.match(stdout, /'missing' is not declared/);
    assert.equal(stdout.includes("\x1b[31merror:"), NO_COLOR === "");
  }
});
