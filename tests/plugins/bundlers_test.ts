import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as esbuild from "esbuild";
import * as vite from "vite";
import type { PluginOptions } from "../../src/plugins/options.ts";
import forEsbuild from "../../src/plugins/esbuild.ts";
import forVite from "../../src/plugins/vite.ts";
import { testWith } from "../support/tools.ts";
import { eventually, folderWith } from "./support.ts";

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
  using app = folderWith(BROKEN);
  const { errors: [{ detail, location, notes }] } = await esbuild.build(esbuildOptions(app.path)).catch((failure) =>
    failure
  );
  assert.equal(detail.code, "unknown-name");
  assert.deepEqual([location.file, location.line, location.column, location.length], ["sizes.wesl", 2, 22, 4]);
  assert.equal(notes[0].text, "did you mean 'small'?");
});

testWith({}, "Vite gets errors in its own form, placed in the imported file", async () => {
  using app = folderWith(BROKEN);
  const { errors: [{ loc, frame }] } = await vite.build(viteConfig(app.path)).catch((failure) => failure);
  assert.deepEqual({ ...loc }, { file: join(app.path, "sizes.wesl"), line: 2, column: 21 });
  assert.match(frame, /did you mean 'small'/);
});

testWith({}, "esbuild rebuilds when a missing import appears, and when it changes", async () => {
  using app = folderWith(APP);
  const options = esbuildOptions(app.path);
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
  using app = folderWith({ ...APP, "sizes.wesl": "const wide = 7;" });
  const config = viteConfig(app.path);
  const watcher = await vite.build({ ...config, build: { ...config.build, watch: {} } }) as vite.Rollup.RollupWatcher;
  let builds = 0;
  watcher.on("event", ({ code }) => void (builds += Number(code === "END")));
  try {
    await eventually(() => builds === 1);
    app.write("sizes.wesl", "const wide = 88;");
    await eventually(() =>
      builds > 1 && readFileSync(join(app.path, "dist", "main.js"), "utf8").includes("radius: 88")
    );
  } finally {
    await watcher.close();
  }
});

testWith({}, "both bundlers can still import a shader as text", async () => {
  using app = folderWith({ ...APP, "main.js": 'import text from "./blur.wgsl?raw"; console.log(text);' });
  await vite.build(viteConfig(app.path));
  assert.match(readFileSync(join(app.path, "dist", "main.js"), "utf8"), /package::sizes/);
  app.write("main.js", 'import text from "./blur.wgsl" with { type: "text" }; console.log(text);');
  assert.match((await esbuild.build(esbuildOptions(app.path))).outputFiles[0].text, /package::sizes/);
});

testWith({}, "types are saved beside the shader, but never over a file that somebody wrote", async () => {
  using app = folderWith({ ...APP, "sizes.wesl": "const wide = 7;" });
  const types = join(app.path, "blur.wgsl.ts");
  await esbuild.build(esbuildOptions(app.path, { types: false }));
  assert(!existsSync(types));
  await esbuild.build(esbuildOptions(app.path));
  assert.match(readFileSync(types, "utf8"), /radius: 7/);
  app.write("blur.wgsl.ts", "mine");
  const { warnings } = await esbuild.build(esbuildOptions(app.path));
  assert.match(warnings[0].text, /is not replaced/);
  assert.equal(readFileSync(types, "utf8"), "mine");
});

testWith(
  {},
  "Vite's server follows imports that appear or lie outside its root, and serves no other shader",
  async () => {
    using app = folderWith({
      "web/main.js": APP["main.js"],
      "web/blur.wgsl": APP["blur.wgsl"],
      "secret.wgsl": "const key = 1;",
    });
    const root = join(app.path, "web");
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
        assert.doesNotMatch(await get(`/@fs${app.path}/secret.wgsl${query}`), /const key/);
      }
      assert(!existsSync(join(app.path, "secret.wgsl.ts")));
    } finally {
      await server.close();
    }
  },
);
