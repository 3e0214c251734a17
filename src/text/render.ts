import { eastAsianWidth } from "get-east-asian-width";
import type { Diagnostic, Note, Severity } from "./diagnostics.ts";
import { SourceFile } from "./source.ts";

/** What a piece of a rendered diagnostic is, so that it can be given a colour. */
export type Role = Severity | "help" | "place" | "gutter";

export interface RenderOptions {
  /** Gives the text of a file. Without it, a diagnostic is shown without its source line. */
  readonly read?: (path: string) => string | undefined;
  readonly style?: (role: Role, text: string) => string;
}

const TAB_WIDTH = 4;
/** How many characters of a long line are shown, and how many of those come before the underline. */
const WINDOW = 160;
const LEAD = 60;

/** Controls, line breaks, lone surrogates and what reorders text: a terminal would act on them. */
const HARMFUL = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}\ufeff]/gu;
const ZERO_WIDTH = /[\p{Mn}\p{Me}\p{Cf}]/u;

/** Lays diagnostics out as text, each with its source line, its notes and its help, and then an empty line. */
export function renderDiagnostics(diagnostics: readonly Diagnostic[], options: RenderOptions = {}): string {
  const { read, style = (_role, text) => text } = options;
  const files = new Map<string, SourceFile | undefined>();

  function sourceLine({ path, line }: Note): string | undefined {
    if (!files.has(path)) {
      const text = read?.(path);
      files.set(path, text === undefined ? undefined : new SourceFile(text, path));
    }
    return files.get(path)?.line(line);
  }

  function renderNote(note: Note, severity: Severity, code: string): string {
    const place = style("place", `${harmless(note.path)}:${note.line}:${note.column}:`);
    const heading = `${place} ${style(severity, `${severity}:`)} ${harmless(note.message)}${code}\n`;
    const line = isAboutWholeFile(note) ? undefined : sourceLine(note);
    if (line === undefined) return heading;
    const { text, indent, length } = excerpt(line, note);
    const number = String(note.line).padStart(5);
    const underline = " ".repeat(indent) + style(severity, "^".repeat(length));
    return `${heading}${style("gutter", `${number} |`)} ${text}\n` +
      `${style("gutter", `${" ".repeat(number.length)} |`)} ${underline}\n`;
  }

  let output = "";
  for (const diagnostic of diagnostics) {
    output += renderNote(diagnostic, diagnostic.severity, ` ${style("gutter", `[${diagnostic.code}]`)}`);
    for (const note of diagnostic.notes) output += renderNote(note, "note", "");
    if (diagnostic.help !== undefined) {
      output += `${style("help", "help:")} ${diagnostic.help.split("\n").map(harmless).join("\n      ")}\n`;
    }
    output += "\n";
  }
  return output;
}

/** Makes text safe to show on one line of a terminal. */
export function harmless(text: string): string {
  return text.replace(HARMFUL, (character) => {
    return `<U+${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}>`;
  });
}

function isAboutWholeFile({ endLine, endColumn }: Note): boolean {
  return endLine === 1 && endColumn === 1;
}

/** The part of a line to show, and where its underline lies, in cells of a terminal. */
function excerpt(line: string, note: Note): { text: string; indent: number; length: number } {
  const start = Math.min(note.column - 1, line.length);
  const end = note.endLine === note.line ? Math.max(start, note.endColumn - 1) : line.length;
  const from = line.length > WINDOW ? characterStart(line, Math.max(0, start - LEAD)) : 0;
  const to = characterStart(line, from + WINDOW);

  const before = display(line.slice(from, start), from > 0 ? "…" : "");
  const marked = display(line.slice(start, Math.min(end, to)), before);
  const text = display(line.slice(Math.min(end, to), to), marked) + (to < line.length ? "…" : "");
  const indent = widthOf(before);
  return { text, indent, length: Math.max(1, widthOf(marked) - indent) };
}

/** Steps back from the middle of a surrogate pair. */
function characterStart(line: string, index: number): number {
  return (line.codePointAt(index - 1) ?? 0) > 0xffff ? index - 1 : index;
}

/** Appends source text to what is shown so far. Tabs become spaces, since the gutter shifts the tab stops. */
function display(source: string, shown: string): string {
  source.split("\t").forEach((piece, index) => {
    if (index > 0) shown += " ".repeat(TAB_WIDTH - widthOf(shown) % TAB_WIDTH);
    shown += harmless(piece);
  });
  return shown;
}

function widthOf(text: string): number {
  let width = 0;
  for (const character of text) width += ZERO_WIDTH.test(character) ? 0 : eastAsianWidth(character.codePointAt(0)!);
  return width;
}
