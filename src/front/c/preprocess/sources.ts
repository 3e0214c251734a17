import { lastAtOrBefore, type Locator, type Position, SourceFile } from "../../../text/source.ts";

const CONTINUATION = /\\(?:\r\n|\r|\n)/g;

/** One file of a compilation. Its offsets count from `base`, and leave out each backslash that joins two lines. */
export class Source {
  /** What is scanned: the file with its continued lines joined. */
  readonly text: string;
  readonly #file: SourceFile;
  /** Where in `text` each join lies, and how many characters are gone by then. */
  readonly #joins = [0];
  readonly #removed = [0];

  constructor(text: string, readonly path: string, readonly base: number) {
    this.#file = new SourceFile(text, path);
    this.text = !text.includes("\\") ? text : text.replace(CONTINUATION, (join: string, at: number) => {
      const removed = this.#removed.at(-1)!;
      this.#joins.push(at - removed);
      this.#removed.push(removed + join.length);
      return "";
    });
  }

  locate(offset: number): Position {
    const at = offset - this.base;
    return this.#file.locate(at + this.#removed[lastAtOrBefore(this.#joins, at)]);
  }
}

/** All the files of a compilation, laid end to end so that one offset tells both the file and the place. */
export class Sources implements Locator {
  /** The offset past the last file. */
  length = 0;
  readonly #sources: Source[] = [];
  readonly #bases: number[] = [];

  add(text: string, path: string): Source {
    const source = new Source(text, path, this.length);
    this.#sources.push(source);
    this.#bases.push(this.length);
    this.length += source.text.length + 1;
    return source;
  }

  locate(offset: number): Position {
    return this.#sources[lastAtOrBefore(this.#bases, offset)].locate(offset);
  }
}
