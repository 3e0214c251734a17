import assert from "node:assert/strict";
import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import * as esbuild from "esbuild";
import type { Page } from "playwright-core";
import * as vite from "vite";
import forEsbuild from "../../src/plugins/esbuild.ts";
import forVite from "../../src/plugins/vite.ts";
import { runTsc } from "../bindings/support.ts";
import { REPOSITORY, Sandbox } from "../cli/harness.ts";
import { findChromium, withPage } from "../support/chromium.ts";
import { findTool, testWith } from "../support/tools.ts";
import { eventually } from "./eventually.ts";

const defines = { NEBULAE: true };

function copyOfExample(): Sandbox {
  const app = new Sandbox();
  const filter = (path: string) => !/galaxy.(node_modules|dist)|\.w[eg]sl\.ts$/.test(path);
  cpSync(join(REPOSITORY, "examples", "galaxy"), app.root, { recursive: true, filter });
  return app;
}

function edit(app: Sandbox, name: string, from: string, to: string): void {
  app.write(name, app.read(name).replaceAll(from, to));
}

function viteConfig(root: string): vite.InlineConfig {
  return { root, configFile: false, logLevel: "silent", plugins: [forVite({ defines })] };
}

/** The colours that the page shows in the middle and in a corner. */
async function colorsOf(page: Page): Promise<{ core: number[]; corner: number[] }> {
  const png = (await page.screenshot()).toString("base64");
  return page.evaluate(`(async () => {
    const image = await createImageBitmap(await (await fetch("data:image/png;base64,${png}")).blob());
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    const at = (x, y) => [...context.getImageData(x, y, 1, 1).data.slice(0, 3)];
    return { core: at(image.width / 2, image.height / 2), corner: at(0, 0) };
  })()`);
}

/** Opens the application, and waits for a bright core on the dark blue of space. */
async function openGalaxy(page: Page, url: string): Promise<void> {
  await page.setViewportSize({ width: 160, height: 90 });
  await page.goto(url);
  await eventually(async () => {
    const { core, corner: [red, , blue] } = await colorsOf(page);
    return core[0] > 200 && red < blue && blue < 60;
  });
}

testWith({ chromium: findChromium() }, "the example builds under both bundlers, and draws a galaxy", async () => {
  await using app = copyOfExample();
  await vite.build({ ...viteConfig(app.root), base: "./", build: { outDir: "vite" } });
  await esbuild.build({
    ...{ absWorkingDir: app.root, entryPoints: ["src/main.ts"], outdir: "esbuild", bundle: true, format: "esm" },
    plugins: [forEsbuild({ defines, minify: true })],
  });
  app.write("esbuild/index.html", app.read("index.html").replace("src/main.ts", "main.js"));
  await withPage(async (page) => {
    for (const bundler of ["vite", "esbuild"]) {
      await openGalaxy(page, new URL(`/${bundler}/index.html`, page.url()).href);
    }
  }, ({ url }) => {
    const { pathname } = new URL(url);
    const headers = { "content-type": pathname.endsWith(".js") ? "text/javascript" : "text/html" };
    return new Response(/\.(js|html)$/.test(pathname) ? app.read(pathname) : "", { headers });
  });
});

testWith({ node: findTool("node") }, "renaming a field of a uniform is a type error in the example", async () => {
  await using app = copyOfExample();
  symlinkSync(join(REPOSITORY, "node_modules"), app.path("node_modules"));
  await vite.build(viteConfig(app.root));
  assert.deepEqual(runTsc(app.root), []);
  for (const name of ["shaders/lib/scene.wesl", "shaders/orbits.wesl"]) edit(app, name, "seconds", "time");
  await vite.build(viteConfig(app.root));
  assert.match(runTsc(app.root).join(), /^src\/renderer\.ts.*'Scene'/);
});

testWith({ chromium: findChromium() }, "under Vite, an edit to an imported file arrives as a hot update", async () => {
  await using app = copyOfExample();
  const server = await vite.createServer({ ...viteConfig(app.root), server: { host: "127.0.0.1", port: 0 } });
  try {
    await server.listen();
    await withPage(async (page) => {
      await openGalaxy(page, server.resolvedUrls!.local[0]);
      await page.evaluate("globalThis.isSamePage = true");
      edit(app, "shaders/lib/color.wesl", "vec3f(0.001,", "vec3f(brightness,");
      const overlay = page.locator("vite-error-overlay");
      assert.match(await overlay.locator(".message-body").innerText(), /'brightness' is not declared/);
      assert.match(await overlay.locator(".file").innerText(), /color\.wesl:8:/);
      edit(app, "shaders/lib/color.wesl", "brightness", "9");
      await eventually(async () => (await colorsOf(page)).corner[0] > 250);
      assert.equal(await page.evaluate("globalThis.isSamePage"), true);
    });
  } finally {
    await server.close();
  }
});
