import * as esbuild from "esbuild";
import * as vite from "vite";
import { compile } from "../../src/mod.ts";
import forEsbuild from "../../src/plugins/esbuild.ts";
import forVite from "../../src/plugins/vite.ts";
import { Sandbox } from "../../tests/cli/harness.ts";
import { distinctTexts, milliseconds, printRow, type Setting, timeSaves, writeTree } from "./setting.ts";

const ROUNDS = 4;
/** Vite's watcher drops a change that comes sooner after the last one, in ms. */
const VITE_PAUSE = 120;

const QUIET = { configFile: false, logLevel: "silent" } as const;

const BUNDLERS: Record<string, (root: string, entry: string) => Promise<unknown>> = {
  esbuild: (root, entry) =>
    esbuild.build({ absWorkingDir: root, entryPoints: [entry], bundle: true, write: false, plugins: [forEsbuild()] }),
  Vite: (root, entry) => {
    const build = { write: false, minify: false, rollupOptions: { input: `${root}/${entry}` } };
    return vite.build({ ...QUIET, root, build, plugins: [forVite()] });
  },
};

function importing(paths: readonly string[]): string {
  return paths.map((path, index) => `import s${index} from "./${path}"; console.log(s${index});\n`).join("");
}

export async function plugins({ shaders }: Setting): Promise<void> {
  await using app = new Sandbox();
  const paths = writeTree(app, "shaders", shaders);
  const modules = shaders.map((text, index) => {
    app.write(`ready/${index}.ts`, compile(text, { target: "ts" }).code!);
    return `ready/${index}.ts`;
  });
  app.write("shaders.js", importing(paths));
  app.write("ready.js", importing(modules));

  console.log(`Bundling ${shaders.length} real shaders, warm, and the same modules written beforehand`);
  for (const [name, bundle] of Object.entries(BUNDLERS)) {
    const times = { "shaders.js": Infinity, "ready.js": Infinity };
    for (let round = 0; round < ROUNDS; round++) {
      writeTree(app, "shaders", distinctTexts(shaders, shaders.length));
      for (const entry of ["shaders.js", "ready.js"] as const) {
        const start = performance.now();
        await bundle(app.root, entry);
        times[entry] = Math.min(times[entry], performance.now() - start);
      }
    }
    printRow(name, Object.values(times).map(milliseconds).join(" and "));
  }

  console.log("From a save of one of them to new code");
  const edit = (round: number): void => app.write(paths[round], distinctTexts([shaders[round]], 1)[0]);
  await rebuildWithEsbuild(app, edit);
  await updateWithVite(app, edit);
}

async function rebuildWithEsbuild(app: Sandbox, edit: (round: number) => void): Promise<void> {
  const options = { absWorkingDir: app.root, entryPoints: ["shaders.js"], bundle: true, write: false };
  const context = await esbuild.context({ ...options, plugins: [forEsbuild()] });
  await context.rebuild();
  await timeSaves("esbuild: rebuild", (round) => {
    edit(round);
    return context.rebuild();
  });
  await context.dispose();
}

async function updateWithVite(app: Sandbox, edit: (round: number) => void): Promise<void> {
  let onUpdate = (_url: string): void => {};
  const observer: vite.Plugin = {
    name: "observer",
    hotUpdate({ modules }): void {
      if (this.environment.name === "client" && modules.length > 0) setTimeout(() => onUpdate(modules[0].url));
    },
  };
  const settings = { ...QUIET, root: app.root, server: { middlewareMode: true, ws: false } } as const;
  const server = await vite.createServer({ ...settings, plugins: [forVite(), observer] });
  const { client } = server.environments;
  await client.transformRequest("/shaders.js");
  await client.waitForRequestsIdle();
  await timeSaves("Vite: hot update", async (round) => {
    edit(round);
    await client.transformRequest(await new Promise((arrive) => onUpdate = arrive));
  }, VITE_PAUSE);
  await server.close();
}
