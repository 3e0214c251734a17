import { build, type Plugin } from "esbuild";
import { join } from "node:path";

// The library is synchronous, so it cannot `import()` a front end or a back end when it needs one. In a bundle, esbuild
// turns `require()` into a synchronous call that evaluates a module and its imports, and that is what happens here.

const TABLES = /[\\/]src[\\/](compile|targets)\.ts$/;
const DOORS = /^\.\/((front|back)\/\w+|reflect\/typescript)\/mod\.ts$/;

/** Gives the tables of languages and targets stand-ins, each of which evaluates its module when it is first used. */
export const deferral: Plugin = {
  name: "deferral",
  setup({ onResolve, onLoad }): void {
    onResolve({ filter: DOORS }, ({ path, importer, resolveDir }) => {
      return TABLES.test(importer) ? { namespace: "deferred", path, pluginData: resolveDir } : undefined;
    });
    onLoad({ filter: /./, namespace: "deferred" }, async ({ path, pluginData: resolveDir }) => {
      return { contents: standIns(path, await exportsOf(join(resolveDir, path))), resolveDir };
    });
  },
};

async function exportsOf(path: string): Promise<string[]> {
  const { metafile } = await build({ entryPoints: [path], format: "esm", metafile: true, write: false });
  return Object.values(metafile.outputs)[0].exports;
}

/** A front end is called and a back end is read, so a stand-in passes on both. */
function standIns(path: string, names: readonly string[]): string {
  return `
    let loaded;
    const load = () => loaded ??= require(${JSON.stringify(path)});
    const standIn = (name) => new Proxy(load, {
      get: (_, key) => load()[name][key],
      apply: (_, __, args) => load()[name](...args),
    });
    ${names.map((name) => `export const ${name} = /* @__PURE__ */ standIn("${name}");`).join("\n")}
  `;
}
