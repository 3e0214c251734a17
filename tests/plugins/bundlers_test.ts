import assert from "node:assert/strict";
import { join } from "node:path";
import * as esbuild from "esbuild";
import * as vite from "vite";
import { shaderLoader } from "../../src/plugins/core.ts";
import type { PluginOptions } from "../../src/plugins/options.ts";
import forEsbuild from "../../src/plugins/esbuild.ts";
import forVite from "../../src/plugins/vite.ts";
import { Sandbox } from "../cli/harness.ts";
import { testWith } from "../support/tools.ts";
import { eventually } from "./eventually.ts";

const APP = {
  "main.js": 'import blur from "./blur.wgsl"; console.log(blur.constants.radius);',
  "blur.wgsl": "const radius = package::sizes::wide;",
};
const BROKEN = { ...APP, "sizes.wesl": "const small = 1;\nconst wide = /* é */ smal;" };

function esbuildOptions(folder: string, options?: PluginOptions) {
  const settings = { bundle: true, write: false, logLevel: "silent" } as const;
  return { ...settings, absWorkingDir: folder, entryPoints: ["main.js"], plugins: [forEsbuild(options)] };
}

function viteConfig(root: string): vite.InlineConfig {
  const build = {
    minify: false,
    rollupOptions: { input: join(root, "main.js"), output: { entryFileNames: "main.js" } },
  };
  return { root, build, configFile: false, logLevel: "silent", plugins: [forVite()] };
}

testWith({}, "esbuild gets errors in its own form, placed in the imported file", async () => {
  await using app = new Sandbox(BROKEN);
  const { errors: [{ detail, location, notes }] } = await esbuild.build(esbuildOptions(app.root)).catch((failure) =>
    failure
  );
  assert.equal(detail.code, "unknown-name");
  assert.deepEqual([location.file, location.line, location.column, location.length], ["sizes.wesl", 2, 22, 4]);
  assert.equal(notes[0].text, "did you mean 'small'?");
});

testWith({}, "Vite gets errors in its own form, placed in the imported file", async () => {
  await using app = new Sandbox(BROKEN);
  const { errors: [{ loc, frame }] } = await vite.build(viteConfig(app.root)).catch((failure) => failure);
  assert.deepEqual({ ...loc }, { file: app.path("sizes.wesl"), line: 2, column: 21 });
  assert.match(frame, /did you mean 'small'/);
});

testWith({}, "esbuild rebuilds when a missing import appears, and when it changes", async () => {
  await using app = new Sandbox(APP);
  const options = esbuildOptions(app.root);
  let result: esbuild.BuildResult | undefined;
  options.plugins.push({ name: "spy", setup: (build) => build.onEnd((ended) => void (result = ended)) });
  const context = await esbuild.context(options);
  try {
    await context.watch();
    await eventually(() => result?.errors[0]?.detail.code === "unknown-module");
    for (const value of [7, 88]) {
      app.write("sizes.wesl", `const wide = ${value};`);
      await eventually(() => result?.outputFiles?.[0]?.text.includes(`radius: ${value}`));
    }
  } finally {
    await context.dispose();
  }
});

testWith({}, "Vite's watching build rebuilds when an import changes", async () => {
  await using app = new Sandbox({ ...APP, "sizes.wesl": "const wide = 7;" });
  const config = viteConfig(app.root);
  const watcher = await vite.build({ ...config, build: { ...config.build, watch: {} } }) as vite.Rollup.RollupWatcher;
  let builds = 0;
  watcher.on("event", ({ code }) => void (builds += Number(code === "END")));
  try {
    await eventually(() => builds === 1);
    app.write("sizes.wesl", "const wide = 88;");
    await eventually(() => builds > 1 && app.read("dist/main.js").includes("radius: 88"));
  } finally {
    await watcher.close();
  }
});

testWith({}, "both bundlers can still import a shader as text", async () => {
  await using app = new Sandbox({ ...APP, "main.js": 'import text from "./blur.wgsl?raw"; console.log(text);' });
  await vite.build(viteConfig(app.root));
  assert.match(app.read("dist/main.js"), /package::sizes/);
  app.write("main.js", 'import text from "./blur.wgsl" with { type: "text" }; console.log(text);');
  assert.match((await esbuild.build(esbuildOptions(app.root))).outputFiles[0].text, /package::sizes/);
});

testWith({}, "types are saved beside the shader, but never over a file that somebody wrote", async () => {
  await using app = new Sandbox({ ...APP, "sizes.wesl": "const wide = 7;" });
  await esbuild.build(esbuildOptions(app.root, { types: false }));
  assert(!app.has("blur.wgsl.ts"));
  await esbuild.build(esbuildOptions(app.root));
  assert.match(app.read("blur.wgsl.ts"), /radius: 7/);
  app.write("blur.wgsl.ts", "mine");
  const { warnings } = await esbuild.build(esbuildOptions(app.root));
  assert.match(warnings[0].text, /is not replaced/);
  assert.equal(app.read("blur.wgsl.ts"), "mine");
});

testWith(
  {},
  "Vite's server follows imports that appear or lie outside its root, and serves no other shader",
  async () => {
    await using app = new Sandbox({
      "web/main.js": APP["main.js"],
      "web/blur.wgsl": APP["blur.wgsl"],
      "secret.wgsl": "const key = 1;",
    });
    const root = app.path("web");
    const server = await vite.createServer({
      ...viteConfig(root),
      server: { host: "127.0.0.1", port: 0, fs: { allow: [root] } },
    });
    try {
      await server.listen();
      const get = async (path: string) => (await fetch(new URL(path, server.resolvedUrls!.local[0]))).text();
      const [, shader] = /from "(.*)"/.exec(await get("/main.js"))!;
      assert.match(await get(shader), /there is no module/);
      const edit = (name: string, value: number) =>
        eventually(async () => {
          app.write(name, `const wide = ${value};`);
          await new Promise((resolve) => setTimeout(resolve, 100));
          return (await get(shader)).includes(`radius: ${value}`);
        });
      await edit("sizes.wesl", 1);
      await edit("sizes.wesl", 2);
      await edit("web/sizes.wgsl", 3);
      for (const query of ["?import", "?lang.ts", "?import&lang.ts"]) {
        assert.doesNotMatch(await get(`/@fs${app.root}/secret.wgsl${query}`), /const key/);
      }
      assert(!app.has("secret.wgsl.ts"));
    } finally {
      await server.close();
    }
  },
);

Deno.test("a shader is compiled again only when a file that it read or missed has changed", async () => {
  await using app = new Sandbox({ ...APP, "sizes.wgsl": "const wide = 1;" });
  const loadShader = shaderLoader({});
  const load = () => loadShader(app.path("blur.wgsl"));
  const first = load();
  app.remove("blur.wgsl.ts");
  assert.equal(load().diagnostics, first.diagnostics);
  assert.equal(app.read("blur.wgsl.ts"), first.code);
  for (const [name, value] of [["sizes.wgsl", 2], ["sizes.wesl", 3]] as const) {
    app.write(name, `const wide = ${value};`);
    assert.match(load().code!, new RegExp(`radius: ${value}`));
  }
});
