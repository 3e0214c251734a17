// Installs the last commit with npm, as a tarball and from git, and uses each install. npm sees Node but no Deno or
// Bun.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, realpathSync, symlinkSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";
import manifest from "../package.json" with { type: "json" };
import { REPOSITORY, Sandbox } from "../tests/cli/harness.ts";
import { findTool } from "../tests/support/tools.ts";
import { findBun } from "./package/bun.ts";
import { exercise } from "./package/exercise.ts";

const { name } = manifest;

/** It is JavaScript and TypeScript at once. The last line is right only if the types are more than `any`. */
const PROGRAM = `import { compile, main } from "${name}";
import { check } from "${name}/compiler";
for (const path of ${JSON.stringify(Object.keys(manifest.exports))}) await import("${name}" + path.slice(1));
const result = compile("@compute @workgroup_size(1) fn main() {}", { target: "spirv" });
console.log(result.ok && result.code[0].toString(16), check("fn (").ok, typeof main);
// @ts-expect-error
compile("", { target: "no such target" });
`;

await using sandbox = new Sandbox();
mkdirSync(sandbox.path("bin"));
// The last four are for git and for npm's scripts.
for (const tool of ["node", "npm", "git", "sh", "sed", "basename", "uname"]) {
  symlinkSync(realpathSync(findTool(tool)!), sandbox.path(`bin/${tool}`));
}
const env = { ...Deno.env.toObject(), PATH: sandbox.path("bin") };

function run(folder: string, program: string, ...args: string[]): string {
  const { status, stdout, stderr } = spawnSync(program, args, { cwd: sandbox.path(folder), env, encoding: "utf8" });
  assert.equal(status, 0, `${program} ${args.join(" ")}\n${stdout}${stderr}`);
  return stdout;
}

async function checkInstall(folder: string, source: string): Promise<void> {
  sandbox.write(`${folder}/package.json`, '{ "type": "module" }');
  for (const file of ["use.js", "use.ts"]) sandbox.write(`${folder}/${file}`, PROGRAM);
  run(folder, sandbox.path("bin/npm"), "install", source);
  for (const [runtime, ...flags] of [[sandbox.path("bin/node")], [findBun()], [Deno.execPath(), "run"]]) {
    assert.equal(run(folder, runtime, ...flags, "use.js").replace(/\p{Cc}\[\d+m/gu, ""), "7230203 false function\n");
  }
  const compiler = sandbox.path("clone/node_modules/.bin/tsc");
  run(folder, compiler, "use.ts", "--noEmit", "--strict", "--module", "nodenext", "--target", "es2022");
  // For a browser, esbuild refuses any import from Node.
  const stdin = { contents: `export * from "${name}/compiler"`, resolveDir: sandbox.path(folder) };
  await build({ stdin, bundle: true, platform: "browser", write: false });
  console.log(`ok: the library from the ${folder} has types, and runs under Node, Bun and Deno`);
  await exercise(`the command from the ${folder}`, [sandbox.path(`${folder}/node_modules/.bin/shaderc`)], env);
}

run(".", sandbox.path("bin/git"), "clone", "--quiet", REPOSITORY, "clone");
run("clone", sandbox.path("bin/npm"), "install");
const tarball = run("clone", sandbox.path("bin/npm"), "pack", "--silent").trim();
await checkInstall("tarball", sandbox.path(`clone/${tarball}`));
await checkInstall("repository", `git+${pathToFileURL(REPOSITORY)}`);
