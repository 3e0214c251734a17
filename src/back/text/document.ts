import type { Namer } from "./namer.ts";

/** The parts of a file, in their order. Within one, a definition follows all that it needed while it was written. */
export const enum Section {
  Header,
  Types,
  Constants,
  Globals,
  Helpers,
  Functions,
}

/** The text of one output file, written line by line into definitions that may be started inside one another. */
export class Document {
  /** The lines of each definition in each section. An empty one is a reserved line that was not needed. */
  readonly #sections: string[][][] = [[], [], [], [], [], []];
  #lines: string[] = [];
  #indent = "";
  readonly #scopes: number[] = [];

  constructor(readonly namer: Namer, readonly indentStep: string) {}

  /** Adds the lines that `write` makes to a section. It has locals of its own. */
  define(section: Section, write: () => void): void {
    const lines = this.#lines;
    const indent = this.#indent;
    this.#lines = [];
    this.#indent = "";
    const mark = this.namer.openFunction();
    write();
    this.namer.closeFunction(mark);
    if (this.#lines.length > 0) this.#sections[section].push(this.#lines);
    this.#lines = lines;
    this.#indent = indent;
  }

  /** Adds a definition of one line to a section. */
  defineLine(section: Section, text: string): void {
    this.#sections[section].push([text]);
  }

  line(text: string): void {
    this.#lines.push(this.#indent + text);
  }

  /** Keeps a place for a line that may turn out to be needed, and gives the function that fills it. */
  reserveLine(): (text: string) => void {
    const [lines, indent] = [this.#lines, this.#indent];
    const index = lines.push("") - 1;
    return (text) => lines[index] = indent + text;
  }

  /** Writes `header` and a brace. The locals named since `scope` end with the block. */
  open(header: string, scope: number = this.namer.openScope()): void {
    this.line(header === "" ? "{" : `${header} {`);
    this.#indent += this.indentStep;
    this.#scopes.push(scope);
  }

  /** Like `open`, for a header that depends on the block. Gives the function that fills it in. */
  openPending(): (header: string) => void {
    const fill = this.reserveLine();
    this.#indent += this.indentStep;
    this.#scopes.push(this.namer.openScope());
    return (header) => fill(`${header} {`);
  }

  /** Ends a block with a brace, and `rest` after it. */
  close(rest = ""): void {
    this.#leave();
    this.line(`}${rest}`);
  }

  /** Ends a block and starts another on the same line, as `else` does. */
  reopen(header: string): void {
    this.#leave();
    this.open(`} ${header}`);
  }

  #leave(): void {
    this.#indent = this.#indent.slice(this.indentStep.length);
    this.namer.closeScope(this.#scopes.pop()!);
  }

  /** Definitions of one line stand together, and a blank line sets off all others. */
  toString(): string {
    const all: string[] = [];
    for (const definitions of this.#sections) {
      let followsOneLine = false;
      for (const lines of definitions) {
        if (all.length > 0 && !(followsOneLine && lines.length === 1)) all.push("");
        for (let i = 0; i < lines.length; i++) if (lines[i] !== "") all.push(lines[i]);
        followsOneLine = lines.length === 1;
      }
    }
    all.push("");
    return all.join("\n");
  }
}
