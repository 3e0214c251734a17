import assert from "node:assert/strict";
import type { Options } from "../../mod.ts";
import { linkFiles, tokensOf } from "./link.ts";

type Files = Record<string, string>;

/** The first file is the root. */
export function assertLinks(files: Files, expected: string, options?: Options): void {
  const { wgsl, diagnostics } = linkFiles(files, options);
  assert.deepEqual(diagnostics.map(({ message }) => message), []);
  assert.equal(tokensOf(wgsl!), tokensOf(expected));
}

/** Asserts that the only error has this code, and begins where one of the files has a `»`. It gives that error. */
export function assertRefused(marked: Files, code: string, options?: Options) {
  const files = Object.fromEntries(Object.entries(marked).map(([path, text]) => [path, text.replace("»", "")]));
  const [path, text] = Object.entries(marked).find(([, text]) => text.includes("»"))!;
  const lines = text.slice(0, text.indexOf("»")).split("\n");
  const { diagnostics } = linkFiles(files, options);
  assert.deepEqual(
    diagnostics.map(({ code, path, line, column }) => `${path}:${line}:${column} ${code}`),
    [`${path}:${lines.length}:${lines.at(-1)!.length + 1} ${code}`],
    `${text}\n${JSON.stringify(diagnostics, undefined, 1)}`,
  );
  return diagnostics[0];
}
