import type { Report } from "../project/build.ts";
import type { Diagnostic } from "../text/diagnostics.ts";
import { harmless, renderDiagnostics } from "../text/render.ts";
import { plural } from "../text/wording.ts";
import type { Arguments } from "./flags.ts";
import { stderr, stdout, type Stream } from "./terminal.ts";

export const EXIT = { fine: 0, shaderErrors: 1, failure: 2 } as const;
export type Status = typeof EXIT[keyof typeof EXIT];

const FORMATS = ["pretty", "json", "github"] as const;

/** Prints what the compiler has to say, in the format that the flags ask for. */
export class Printer {
  readonly format: typeof FORMATS[number];

  /** `data` is where the formats for programs go. */
  constructor(args: Arguments, readonly data: Stream = stdout) {
    this.format = args.choice("format", FORMATS) ?? "pretty";
  }

  /** Prints the diagnostics and failures of some shaders. Gives the exit status, and a count such as "2 errors". */
  print(reports: readonly Report[], failure?: string): { status: Status; tally: string } {
    const diagnostics = distinct(reports.flatMap((report) => report.diagnostics));
    if (this.format === "json") this.data.write(`${JSON.stringify(diagnostics)}\n`);
    else if (this.format === "github") this.data.write(diagnostics.map(annotation).join(""));
    else if (diagnostics.length > 0) {
      const texts = new Map(reports.flatMap((report) => [...report.texts]));
      stderr.write(renderDiagnostics(diagnostics, { read: (path) => texts.get(path), style: stderr.styler() }));
    }

    const failures = new Set(
      [...reports.map((report) => report.failure), failure].filter((text) => text !== undefined),
    );
    for (const text of failures) printFailure(text);
    const status = failures.size > 0 ? EXIT.failure : reports.every(({ ok }) => ok) ? EXIT.fine : EXIT.shaderErrors;
    return { status, tally: tallyOf(diagnostics) };
  }
}

export function printFailure(message: string): void {
  stderr.write(`shaderc: ${stderr.styler()("error", "error:")} ${harmless(message)}\n`);
}

export function printStatus(line: string): void {
  stderr.write(`${harmless(line)}\n`);
}

/** An error in an imported file comes from each shader that imports it. */
function distinct(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  return [...new Map(diagnostics.map((diagnostic) => [JSON.stringify(diagnostic), diagnostic])).values()];
}

function tallyOf(diagnostics: readonly Diagnostic[]): string {
  const counts = ["error", "warning"].map((kind) => {
    const count = diagnostics.filter(({ severity }) => severity === kind).length;
    return count === 0 ? "" : plural(count, kind);
  });
  return counts.filter((text) => text !== "").join(", ");
}

/** A workflow command of GitHub Actions, which shows the diagnostic beside its line. */
function annotation(diagnostic: Diagnostic): string {
  const { severity, path, line, column, endLine, endColumn, code, notes, help } = diagnostic;
  const lines = [
    diagnostic.message,
    ...notes.map((note) => `${note.path}:${note.line}:${note.column}: note: ${note.message}`),
    ...(help === undefined ? [] : `help: ${help}`.split("\n")),
  ];
  const message = lines.map(harmless).join("\n").replace(/[%\n]/g, encodeURIComponent);
  const file = harmless(path).replace(/[%:,]/g, encodeURIComponent);
  // GitHub takes columns only within one line.
  const columns = line === endLine ? `col=${column},endColumn=${endColumn},` : "";
  const kind = severity === "note" ? "notice" : severity;
  return `::${kind} file=${file},line=${line},${columns}endLine=${endLine},title=${code}::${message}\n`;
}
