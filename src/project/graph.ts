import { dirname } from "node:path";
import { realPath } from "./files.ts";
import type { Fingerprint } from "./reader.ts";

interface Node {
  /** The sources that asked for the file, and what each of them found. */
  readonly readers: Map<string, Fingerprint>;
  real?: string;
}

/** Which source read or missed which file. All paths are absolute. */
export class Graph {
  readonly #nodes = new Map<string, Node>();
  readonly #reads = new Map<string, readonly string[]>();

  paths(): Iterable<string> {
    return this.#nodes.keys();
  }

  readersOf(path: string): ReadonlyMap<string, Fingerprint> {
    return this.#nodes.get(path)!.readers;
  }

  /** The files that a source read, without those that it missed. */
  filesOf(source: string): string[] {
    return this.#reads.get(source)?.filter((path) => this.readersOf(path).get(source) !== undefined) ?? [];
  }

  /** Replaces what is known of a source. */
  record(source: string, reads: ReadonlyMap<string, Fingerprint>): void {
    this.forget(source);
    this.#reads.set(source, [...reads.keys()]);
    for (const [path, fingerprint] of reads) {
      const node = this.#nodes.get(path);
      if (node === undefined) this.#nodes.set(path, { readers: new Map([[source, fingerprint]]) });
      else node.readers.set(source, fingerprint);
    }
  }

  forget(source: string): void {
    for (const path of this.#reads.get(source) ?? []) {
      const { readers } = this.#nodes.get(path)!;
      readers.delete(source);
      if (readers.size === 0) this.#nodes.delete(path);
    }
    this.#reads.delete(source);
  }

  /** The known paths that are one of these places, or lie below one. */
  within(places: ReadonlySet<string>): string[] {
    const folders = new Map<string, boolean>();
    function isInPlace(path: string): boolean {
      if (places.has(path)) return true;
      const folder = dirname(path);
      if (!folders.has(folder)) folders.set(folder, folder !== path && isInPlace(folder));
      return folders.get(folder)!;
    }
    return [...this.#nodes.keys()].filter(isInPlace);
  }

  realPaths(): Set<string> {
    const paths = new Set<string>();
    for (const [path, node] of this.#nodes) paths.add(node.real ??= realPath(path));
    return paths;
  }
}
