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
  /** The text of each definition in each section. */
  readonly #sections: string[][] = [[], [], [], [], [], []];
  /** For each section, whether its last definition has just one line. */
  readonly #endsInOneLine = [false, false, false, false, false, false];
  /** Of the definition at hand. An empty one is a reserved line that has not been needed. */
  #lines: string[] = [];
  #hasReservedLines = false;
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
    if (this.#lines.length > 0) this.#add(section, this.#lines);
    this.#lines = lines;
    this.#indent = indent;
  }

  /** Adds a definition of one line to a section. */
  defineLine(section: Section, text: string): void {
    this.#add(section, [text]);
  }

  /** Definitions of one line stand together, and a blank line sets off all others. */
  #add(section: Section, lines: readonly string[]): void {
    const definitions = this.#sections[section];
    const isOneLine = lines.length === 1;
    if (!isOneLine || !this.#endsInOneLine[section]) definitions.push("");
    this.#endsInOneLine[section] = isOneLine;
    // Joining now frees the many small strings that the lines are made of.
    definitions.push(isOneLine ? lines[0] : (this.#hasReservedLines ? lines.filter(Boolean) : lines).join("\n"));
  }

  line(text: string): void {
    this.#lines.push(this.#indent + text);
  }

  /** Keeps a place for a line that may turn out to be needed, and gives the function that fills it. */
  reserveLine(): (text: string) => void {
    const lines = this.#lines;
    const indent = this.#indent;
    this.#hasReservedLines = true;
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

  toString(): string {
    const all = ([] as string[]).concat(...this.#sections);
    // No blank line comes before the first definition, and a line break follows the last.
    all.shift();
    all.push("");
    return all.join("\n");
  }
}
