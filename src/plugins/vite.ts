import { resolve } from "node:path";
import type { Plugin, ViteDevServer } from "vite";
import type { Diagnostic } from "../text/diagnostics.ts";
import { renderDiagnostics } from "../text/render.ts";
import { type Loaded, SHADER_PATH, shaderLoader } from "./core.ts";
import type { PluginOptions } from "./options.ts";

export type { PluginOptions };

/** With this after its path, Vite takes a module for TypeScript. */
const AS_TYPESCRIPT = "?lang.ts";

/** Lets Vite import shaders, as the modules that the `ts` target writes. */
export default function shaderc(options: PluginOptions = {}): Plugin {
  const loadShader = shaderLoader(options);
  let server: ViteDevServer | undefined;
  /** Each imported shader, and the paths that it depends on. Vite's own graph cannot hold those that are missing. */
  const dependencies = new Map<string, ReadonlySet<string>>();
  return {
    name: "shaderc",
    enforce: "pre",

    configureServer(started): void {
      server = started;
    },

    async resolveId(source, importer, { scan }: { scan?: boolean; isEntry: boolean }) {
      // Only what code imports is served, since `server.fs.allow` does not cover what a plugin loads.
      const isRequest = server !== undefined && (importer === undefined || importer.endsWith(".html"));
      if (scan || isRequest || !SHADER_PATH.test(source)) return undefined;
      const resolved = await this.resolve(source, importer);
      if (resolved === null || resolved.external || !SHADER_PATH.test(resolved.id)) return resolved;
      const id = resolved.id + AS_TYPESCRIPT;
      if (!dependencies.has(id)) dependencies.set(id, new Set());
      return id;
    },

    load(id): string | undefined {
      if (!dependencies.has(id)) return undefined;
      const loaded = loadShader(resolve(id.slice(0, -AS_TYPESCRIPT.length)));
      const { code, diagnostics, failure, found, missed } = loaded;
      dependencies.set(id, new Set([...found, ...missed]));
      if (server !== undefined) server.watcher.add([...found]);
      else for (const file of code === undefined ? [...found, ...missed] : found) this.addWatchFile(file);

      if (code === undefined) {
        return this.error(failure ?? logOf(diagnostics.filter(({ severity }) => severity === "error"), loaded));
      }
      if (diagnostics.length > 0) this.warn(logOf(diagnostics, loaded));
      if (failure !== undefined) this.warn(failure);
      return code;
    },

    hotUpdate({ file, modules }) {
      const path = resolve(file);
      const stale = [...dependencies].filter(([, paths]) => paths.has(path));
      const shaders = stale.flatMap(([id]) => this.environment.moduleGraph.getModuleById(id) ?? []);
      return shaders.length === 0 ? undefined : [...new Set([...modules, ...shaders])];
    },
  };
}

interface Log {
  readonly message: string;
  readonly id: string;
  readonly loc: { file: string; line: number; column: number };
  readonly frame: string;
}

/** Vite shows one message and one place, so its frame holds the rest. It counts columns from 0. */
function logOf(diagnostics: readonly Diagnostic[], { texts }: Loaded): Log {
  const [{ message, path, line, column }] = diagnostics;
  const frame = renderDiagnostics(diagnostics, { read: (path) => texts.get(path) });
  return { message, id: path, loc: { file: path, line, column: column - 1 }, frame };
}
