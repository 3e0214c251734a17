import { isAbsolute, relative, resolve } from "node:path";
import { Failure, realPath, writeIfChanged } from "./files.ts";
import type { Project } from "./project.ts";

/** Writes which files each output was made from, as rules that Make and Ninja read. */
export function writeDepfile(path: string, { sources, outputs, graph }: Project): void {
  if (graph.realPaths().has(realPath(resolve(path)))) {
    throw new Failure(`the depfile '${path}' would overwrite an input`);
  }
  let text = "";
  const imports = new Set<string>();
  for (const source of sources.values()) {
    const targets = outputs!.filesOf(source);
    if (targets.length === 0) continue;
    if (targets.some((target) => resolve(target) === resolve(path))) {
      throw new Failure(`the depfile '${path}' would overwrite an output`);
    }
    // Build tools match names as text, so files are spelled as the source was.
    const files = graph.filesOf(source.absolute).map((file) => isAbsolute(source.path) ? file : relative(".", file));
    text += `${targets.map(escape).join(" ")}:${files.map((file) => ` ${escape(file)}`).join("")}\n`;
    for (const file of files) if (resolve(file) !== source.absolute) imports.add(file);
  }
  // Without a rule of its own, an import that has been deleted would stop Make.
  for (const file of imports) text += `${escape(file)}:\n`;
  writeIfChanged(path, text);
}

function escape(path: string): string {
  if (/[\n\r\t]/.test(path)) throw new Failure(`a depfile cannot name '${path}', as it has a tab or a line break`);
  return path.replace(/(\\*)([ #]|:(?!\\))/g, "$1$1\\$2").replaceAll("$", "$$$$");
}
