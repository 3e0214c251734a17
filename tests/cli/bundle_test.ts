import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { relative } from "node:path";
import { build, type Plugin } from "esbuild";
import { OPTIONS } from "../../scripts/package/bundle.ts";
import { testWith } from "../support/tools.ts";
import { computeShader, REPOSITORY, Sandbox } from "./harness.ts";

/** Has each module of the source print its path when it is evaluated. */
const announcing: Plugin = {
  name: "announcing",
  setup({ onLoad }) {
    onLoad({ filter: /\.ts$/, namespace: "file" }, ({ path }) => {
      const name = JSON.stringify(relative(REPOSITORY, path).replaceAll("\\", "/"));
      return { contents: `${readFileSync(path, "utf8")}\nconsole.log(${name});`, loader: "ts" };
    });
  },
};

testWith({}, "the bundle evaluates a front end, a back end or the watcher only when it is used", async () => {
  await using sandbox = new Sandbox({ "a.wgsl": computeShader(1) }, [Deno.execPath(), "run", "-A", "lib/cli.js"]);
  const plugins = [...OPTIONS.plugins, announcing];
  await build({ ...OPTIONS, absWorkingDir: REPOSITORY, outdir: sandbox.path("lib"), plugins });

  async function partsFor(args: string): Promise<string[]> {
    const { status, stdout } = await sandbox.run(args);
    assert.equal(status, 0);
    const parts =
      /(?<=^src\/)((front|back)\/\w+|reflect\/typescript)(?=\/mod\.ts$)|(?<=^src\/project\/)(watch|threads)/gm;
    return [...stdout.match(parts) ?? []].sort();
  }

  assert.deepEqual(await partsFor("--version"), []);
  assert.deepEqual(await partsFor("check a.wgsl"), ["front/wgsl"]);
  assert.deepEqual(await partsFor("build a.wgsl"), ["back/spirv", "front/wgsl"]);
  assert.deepEqual(await partsFor("build a.wgsl -t hlsl,msl"), ["back/hlsl", "back/msl", "front/wgsl"]);
});
