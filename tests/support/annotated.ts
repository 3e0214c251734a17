import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import type { Diagnostic, Note } from "../../mod.ts";

/**
 * Files of small programs with their diagnostics as comments, each under the text that it is about:
 *
 *     // === a title that starts a case
 *     const a: u32 = -1;
 *     //             ^^ error[constant-evaluation]: -1 cannot be represented as u32
 *
 * `deno task test:update` rewrites those comments.
 */
export interface AnnotatedCase {
  readonly title: string;
  /** Without the annotations. */
  readonly source: string;
}

const ANNOTATION = /^\/\/ *(?:\^+|<|\|)(?: .*)?\n/gm;

export function readCases(path: string): AnnotatedCase[] {
  const [, ...parts] = readFileSync(path, "utf8").replace(ANNOTATION, "").split(/^\/\/ === (.*)\n/m);
  return parts.flatMap((title, i) => i % 2 === 0 ? [{ title, source: parts[i + 1] }] : []);
}

function annotate(source: string, diagnostics: readonly Diagnostic[]): string {
  const below = source.split("\n").map((line) => [line]);
  const add = ({ line, column, endLine, endColumn, message }: Note, label: string, help = ""): void => {
    const width = Math.max(1, (endLine === line ? endColumn : below[line - 1][0].length + 1) - column);
    // The comment's own slashes cover the first two columns.
    const marker = column < 3 ? "//<" : `//${" ".repeat(column - 3)}${"^".repeat(width)}`;
    const helpLines = help === "" ? [] : help.split("\n").map((text) => `// | ${text}`);
    below[Math.min(line, below.length - 1) - 1].push(`${marker} ${label}: ${message}`, ...helpLines);
  };
  for (const diagnostic of diagnostics) {
    add(diagnostic, `${diagnostic.severity}[${diagnostic.code}]`, diagnostic.help);
    diagnostic.notes.forEach((note, i) => add(note, `note ${i + 1}`));
  }
  return below.flat().join("\n");
}

export function assertAnnotations(path: string, diagnose: (source: string) => readonly Diagnostic[]): void {
  const actual = readCases(path).map(({ title, source }) => `// === ${title}\n${annotate(source, diagnose(source))}`)
    .join("");
  if (Deno.args.includes("--update")) writeFileSync(path, actual);
  assert.equal(actual, readFileSync(path, "utf8"));
}
