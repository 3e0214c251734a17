import { harmless } from "../text/render.ts";
import { SourceFile } from "../text/source.ts";
import type { PrecisionInfo } from "./types.ts";

const LEGEND = "Under each expression: h for highp, m for mediump, l for lowp.";

/** A source with its expressions underlined by their precisions, the inner ones first. */
export function drawPrecisions(source: string, path: string, precisions: readonly PrecisionInfo[]): string {
  const file = new SourceFile(source, path);
  const rows = new Map<number, string[][]>();
  // All that a macro stands for lies at one place, and the whole comes last.
  const own = new Map(
    precisions.filter((info) => info.path === path).map((
      info,
    ) => [[info.line, info.column, info.endLine, info.endColumn].join(), info]),
  );
  for (const { line, column, endLine, endColumn, precision } of own.values()) {
    const [start, end] = [column - 1, endLine === line ? endColumn - 1 : file.line(line).length];
    const below = rows.get(line) ?? [];
    rows.set(line, below);
    const lowest = below.findLastIndex((row) => row.slice(Math.max(start - 1, 0), end + 1).some(Boolean));
    const row = below[lowest + 1] ??= [];
    for (let i = start; i < end; i++) row[i] = precision[0];
  }
  const lines = [LEGEND];
  for (let line = 1, count = file.locate(source.trimEnd().length).line; line <= count; line++) {
    const text = file.line(line);
    lines.push(`${String(line).padStart(5)} | ${text.split("\t").map(harmless).join("\t")}`.trimEnd());
    for (const row of rows.get(line) ?? []) {
      lines.push(`      | ${Array.from(row, (mark, i) => text[i] === "\t" ? "\t" : mark ?? " ").join("")}`);
    }
  }
  return `${lines.join("\n")}\n`;
}
