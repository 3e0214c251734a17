/** A half-open range of offsets. Lines and columns are worked out only when a diagnostic needs them. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** The span of something that the compiler made up. */
export const NOWHERE: Span = { start: 0, end: 0 };

/** Lines and columns count from 1. A column counts UTF-16 code units, as editors and WebGPU do. */
export interface Position {
  readonly path: string;
  readonly line: number;
  readonly column: number;
}

/** Turns the offsets of one compilation into positions, in whichever file they lie. */
export interface Locator {
  locate(offset: number): Position;
}

const LINE_BREAK = /\r\n|[\n\v\f\r\u0085\u2028\u2029]/g;

export class SourceFile implements Locator {
  #lineStarts: number[] | undefined;

  constructor(readonly text: string, readonly path: string) {}

  locate(offset: number): Position {
    const starts = this.#starts();
    const index = lastAtOrBefore(starts, offset);
    return { path: this.path, line: index + 1, column: offset - starts[index] + 1 };
  }

  /** The text of a line, without its line break. */
  line(line: number): string {
    const starts = this.#starts();
    return line > starts.length ? "" : this.text.slice(starts[line - 1], starts[line]).replace(LINE_BREAK, "");
  }

  #starts(): number[] {
    if (this.#lineStarts === undefined) {
      this.#lineStarts = [0];
      while (LINE_BREAK.test(this.text)) this.#lineStarts.push(LINE_BREAK.lastIndex);
    }
    return this.#lineStarts;
  }
}

/** The index of the last of the ascending `offsets` that is not past `offset`. */
export function lastAtOrBefore(offsets: readonly number[], offset: number): number {
  let low = 0;
  for (let high = offsets.length - 1; low < high;) {
    const middle = (low + high + 1) >> 1;
    if (offsets[middle] <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}
