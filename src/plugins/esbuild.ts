import { Buffer } from "node:buffer";
import type { Location, OnLoadResult, PartialMessage, Plugin } from "esbuild";
import type { Diagnostic, Note } from "../text/diagnostics.ts";
import { SourceFile } from "../text/source.ts";
import { type Loaded, SHADER_PATH, shaderLoader } from "./core.ts";
import type { PluginOptions } from "./options.ts";

export type { PluginOptions };

/** Lets esbuild import shaders, as the modules that the `ts` target writes. */
export default function shaderc(options: PluginOptions = {}): Plugin {
  const loadShader = shaderLoader(options);
  return {
    name: "shaderc",
    setup(build): void {
      build.onLoad({ filter: SHADER_PATH, namespace: "file" }, ({ path, with: attributes }) => {
        return attributes.type === undefined ? resultOf(loadShader(path)) : undefined;
      });
    },
  };
}

function resultOf({ code, diagnostics, texts, failure, found, missed }: Loaded): OnLoadResult {
  const files = new Map([...texts].map(([path, text]) => [path, new SourceFile(text, path)]));
  const errors: PartialMessage[] = [];
  const warnings: PartialMessage[] = [];
  for (const diagnostic of diagnostics) {
    (diagnostic.severity === "error" ? errors : warnings).push(messageOf(diagnostic, files));
  }
  if (failure !== undefined) (code === undefined ? errors : warnings).push({ text: failure });
  return { contents: code ?? "", loader: "ts", errors, warnings, watchFiles: [...found, ...missed] };
}

function messageOf(diagnostic: Diagnostic, files: ReadonlyMap<string, SourceFile>): PartialMessage {
  const place = (note: Note): PartialMessage => ({
    text: note.message,
    location: locationOf(note, files.get(note.path)),
  });
  const help = diagnostic.help === undefined ? [] : [{ text: diagnostic.help }];
  return { detail: diagnostic, ...place(diagnostic), notes: [...diagnostic.notes.map(place), ...help] };
}

/** esbuild counts columns in bytes, and from 0. */
function locationOf({ path, line, column, endLine, endColumn }: Note, file: SourceFile | undefined): Partial<Location> {
  const lineText = file?.line(line) ?? "";
  const marked = lineText.slice(column - 1, endLine === line ? endColumn - 1 : undefined);
  const bytesBefore = Buffer.byteLength(lineText.slice(0, column - 1));
  return { file: path, namespace: "file", line, column: bytesBefore, length: Buffer.byteLength(marked), lineText };
}
