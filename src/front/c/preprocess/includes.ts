import { LIMITS } from "../../../text/limits.ts";
import { folderOf, isAbsolute, joinPath } from "../../../text/paths.ts";
import { expand } from "./expansion.ts";
import type { Preprocessor } from "./preprocessor.ts";
import { type Lexeme, Token } from "./tokens.ts";

/** Looks for the file beside the one that includes it, and then in `options.includeFolders`. */
export function include(preprocessor: Preprocessor, directive: Lexeme, operands: readonly Lexeme[]): void {
  const { reporter, options, frame, frames, onceOnly, sources } = preprocessor;
  const tokens = operands[0]?.kind === Token.Name ? expand(preprocessor, operands) : operands;
  const at = { start: (operands[0] ?? directive).start, end: (operands.at(-1) ?? directive).end };
  const written = preprocessor.spellAll(tokens);
  if (!/^(?:"[^"]+"|<[^>]+>)$/.test(written)) reporter.fail("directive", at, "expected the name of a file in quotes");
  if (frames.length > LIMITS.includeDepth) {
    reporter.halt("limit", at, `includes can nest at most ${LIMITS.includeDepth} deep`, {
      help: "a file that includes itself needs '#pragma once' or a guard",
    });
  }
  if (++preprocessor.includeCount > LIMITS.includes) {
    reporter.halt("limit", at, `a shader can include at most ${LIMITS.includes} files`);
  }

  const name = written.slice(1, -1);
  const folders = [folderOf(frame.path), ...options.includeFolders ?? []];
  const paths = new Set(isAbsolute(name) ? [joinPath(name)] : folders.map((folder) => joinPath(folder, name)));
  for (const path of paths) {
    if (onceOnly.has(path)) return;
    const text = options.read?.(path);
    if (text === undefined) continue;
    if (sources.length + text.length > LIMITS.sourceLength) {
      reporter.halt("limit", at, "a source and its includes can be at most 64 MiB long");
    }
    return preprocessor.enter(text, path);
  }
  const help = options.read === undefined ? "pass 'read' in the options" : `looked for ${[...paths].join(" and ")}`;
  reporter.halt("missing-include", at, `cannot find the file ${written}`, { help });
}
