import type { Code } from "./codes.ts";
import { LIMITS } from "./limits.ts";
import type { Locator, Position, Span } from "./source.ts";

export type Severity = "error" | "warning" | "note";

/** A message about a range of source text. The end is exclusive. */
export interface Note extends Position {
  readonly message: string;
  readonly endLine: number;
  readonly endColumn: number;
}

export interface Diagnostic extends Note {
  readonly severity: Severity;
  readonly code: Code;
  /** Related places, in the order in which to read them. */
  readonly notes: readonly Note[];
  /** Advice that belongs to no place: a near name, the closest overloads, a layout. May span several lines. */
  readonly help?: string;
}

/** What a diagnostic may say beyond its one sentence. */
export interface Details {
  readonly notes?: readonly (readonly [Span, string])[];
  readonly help?: string;
}

/** Unwinds to the nearest point of recovery. It is no `Error`, as capturing a stack trace is slow. */
class Unwind {}
const ABANDONED = new Unwind();
const HALTED = new Unwind();

/** Gives up on the construct at hand without a word, because its cause has been reported. */
export function abandon(): never {
  throw ABANDONED;
}

/** For a `catch` clause at a point of recovery: passes on whatever is not an abandoned construct. */
export function recover(thrown: unknown): void {
  if (thrown !== ABANDONED) throw thrown;
}

/** Runs one check, so that an error in it does not hide those in others. */
export function recovering<Result>(check: () => Result): Result | undefined {
  try {
    return check();
  } catch (thrown) {
    recover(thrown);
  }
}

export function stopOnErrors(reporter: Reporter): void {
  if (reporter.errorCount > 0) abandon();
}

/** Whether a thrown value stands for something that has been reported. */
export function isReported(thrown: unknown): boolean {
  return thrown instanceof Unwind;
}

/** Collects the diagnostics of one compilation. */
export class Reporter {
  readonly diagnostics: Diagnostic[] = [];
  errorCount = 0;
  #isErrorsOnly = false;

  constructor(public locator: Locator) {}

  report(severity: Severity, code: Code, span: Span, message: string, details?: Details): void {
    if (severity === "error") this.errorCount++;
    else if (this.#isErrorsOnly || this.diagnostics.length - this.errorCount >= LIMITS.diagnostics) return;
    const halt = this.errorCount > LIMITS.diagnostics;
    const notes = details?.notes?.map(([at, text]) => this.#note(at, text)) ?? [];
    const diagnostic: Diagnostic = halt
      ? { severity, code: "limit", ...this.#note(span, `stopped after ${LIMITS.diagnostics} errors`), notes: [] }
      : { severity, code, ...this.#note(span, message), notes, ...(details?.help && { help: details.help }) };
    this.diagnostics.push(diagnostic);
    if (halt) throw HALTED;
  }

  /** Reports an error after which work on the construct can go on. */
  error(code: Code, span: Span, message: string, details?: Details): void {
    this.report("error", code, span, message, details);
  }

  /** Reports an error and abandons the construct. */
  fail(code: Code, span: Span, message: string, details?: Details): never {
    this.report("error", code, span, message, details);
    throw ABANDONED;
  }

  /** Reports an error and ends the compilation. */
  halt(code: Code, span: Span, message: string, details?: Details): never {
    this.report("error", code, span, message, details);
    throw HALTED;
  }

  /** For a second pass over a source, whose warnings have been given once. */
  errorsOnly<Value>(pass: () => Value): Value {
    const was = this.#isErrorsOnly;
    this.#isErrorsOnly = true;
    const value = pass();
    this.#isErrorsOnly = was;
    return value;
  }

  #note(span: Span, message: string): Note {
    const start = this.locator.locate(span.start);
    const end = this.locator.locate(span.end);
    return { message, ...start, endLine: end.line, endColumn: end.column };
  }
}
