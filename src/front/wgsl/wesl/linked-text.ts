import { lastAtOrBefore, type Locator, type Position, type SourceFile, type Span } from "../../../text/source.ts";
import type { SourceModule } from "./loader.ts";
import { type FreshNames, renameLocals } from "./names.ts";
import type { Graph, Part } from "./resolve.ts";

/** WGSL made of pieces of several files, which knows where each came from. */
export class LinkedText implements Locator {
  text = "";
  readonly #starts: number[] = [];
  readonly #origins: (Span & { readonly file: SourceFile })[] = [];

  /** It begins with a line break that stands for the start of the root file, as offset 0 is the place of no place. */
  constructor(root: SourceFile) {
    this.add(root, 0, 0, "\n");
  }

  /** Adds a range of a file, or a text that stands for it. */
  add(file: SourceFile, start: number, end: number, text: string = file.text.slice(start, end)): void {
    this.#starts.push(this.text.length);
    this.#origins.push({ file, start, end });
    this.text += text;
  }

  locate(offset: number): Position {
    const index = lastAtOrBefore(this.#starts, offset);
    const { file, start, end } = this.#origins[index];
    return file.locate(Math.min(start + offset - this.#starts[index], end));
  }
}

export function writeLinked(root: SourceModule, graph: Graph, names: FreshNames): LinkedText {
  const linked = new LinkedText(root.outline.file);
  const written = new Set<string>();
  for (const module of new Set([root, ...graph.scopes.keys()])) {
    const { file, directives } = module.outline;
    for (const { kind, words, start, end } of directives) {
      const key = `${kind} ${words.map(({ text }) => text)}`;
      if (module !== root && (kind === "diagnostic" || written.has(key))) continue;
      written.add(key);
      linked.add(file, start, end);
      linked.text += "\n";
    }
  }
  for (const part of graph.parts) {
    linked.text += "\n";
    if (part.module !== root && part.passage.isFunction) writeFilters(linked, part);
    writePart(linked, part, graph, names);
    linked.text += "\n";
  }
  return linked;
}

/** The `diagnostic` directives of an imported file go on its functions, so that they silence nothing else. */
function writeFilters(linked: LinkedText, { module: { outline }, passage }: Part): void {
  const filtered = [...passage.filtered];
  for (const { kind, words, start, end } of outline.directives) {
    if (kind !== "diagnostic" || filtered.includes(words[1]?.text)) continue;
    filtered.push(words[1]?.text);
    linked.add(outline.file, start, end, `@diagnostic(${words.map(({ text }) => text).join(", ")})\n`);
  }
}

function writePart(linked: LinkedText, part: Part, graph: Graph, names: FreshNames): void {
  const { file } = part.module.outline;
  const scope = graph.scopes.get(part.module)!;
  const locals = renameLocals(part, graph, names);
  let at = part.passage.start;
  for (const { kind, text, start, end } of part.passage.marks) {
    const name = kind === "global" ? scope.get(text)?.name : locals.get(text);
    if (kind === "cut") {
      if (start > at) linked.add(file, at, start);
      // The space before a cut serves for what follows it, and without any the tokens around it could fuse.
      if (start >= at && /\w/.test(file.text[start - 1])) linked.text += " ";
      for (at = Math.max(at, end); /[ \t\r\n]/.test(file.text[at]);) at++;
    } else if (name !== undefined && name !== text) {
      linked.add(file, at, start);
      linked.add(file, start, at = end, name);
    }
  }
  linked.add(file, at, part.passage.end);
}
