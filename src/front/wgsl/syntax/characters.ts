import type { Reporter } from "../../../text/diagnostics.ts";
import { NON_ASCII } from "../../../text/symbols.ts";

// The parts of scanning that are not tokens: comments, text beyond ASCII, and stray characters.

/** Built from a string, as compiling the Unicode classes of a literal would slow every start. */
export const UNICODE_NAME: RegExp = new RegExp("[_\\p{XID_Start}]\\p{XID_Continue}*", "uy");
export const UNICODE_BLANK = /[\u0085\u200e\u200f\u2028\u2029]/y;

function isUnicodeLineBreak(code: number): boolean {
  return code === 0x85 || code === 0x2028 || code === 0x2029;
}

function reportNull(at: number, reporter: Reporter): never {
  return reporter.halt("invalid-character", { start: at, end: at + 1 }, "a shader cannot contain a null character", {
    help: "if the file is saved as UTF-16, save it as UTF-8",
  });
}

export function skipLineComment(text: string, bytes: Uint8Array, start: number, reporter: Reporter): number {
  for (let at = start + 2;; at++) {
    const byte = bytes[at];
    if (byte > 0x0d && byte < NON_ASCII) continue;
    if (byte === 0) return at === text.length ? at : reportNull(at, reporter);
    if (byte === NON_ASCII ? isUnicodeLineBreak(text.charCodeAt(at)) : byte >= 0x0a) return at;
  }
}

export function skipBlockComment(text: string, bytes: Uint8Array, start: number, reporter: Reporter): number {
  let depth = 1;
  for (let at = start + 2; at < text.length; at++) {
    const byte = bytes[at];
    if (byte === 0x2a && bytes[at + 1] === 0x2f) {
      if (--depth === 0) return at + 2;
      at++;
    } else if (byte === 0x2f && bytes[at + 1] === 0x2a) depth++, at++;
    else if (byte === 0) reportNull(at, reporter);
  }
  return reporter.halt("unterminated-comment", { start, end: start + 2 }, "this comment is never closed", {
    help: "block comments nest, so each '/*' needs its own '*/'",
  });
}

const ADVICE: Readonly<Record<string, string>> = {
  "\ufeff": "this is a byte order mark; remove it, or decode the file with TextDecoder, which does",
  "\ufffd": "the file is not valid UTF-8 here; save it as UTF-8",
  "\u00a0": "this is a no-break space; replace it with an ordinary space",
  "\u200b": "this is a zero-width space; remove it",
  "#": "WGSL has no preprocessor",
  "?": "WGSL has no '?:'; write select(if_false, if_true, condition)",
  '"': "WGSL has no strings",
};

/** Reports a character that starts no token, once for a run of the same, and gives the offset after it. */
export function skipStrayCharacters(text: string, start: number, reporter: Reporter): number {
  const code = text.codePointAt(start)!;
  if (code === 0) reportNull(start, reporter);
  const character = String.fromCodePoint(code);
  let end = start;
  while (text.startsWith(character, end)) end += character.length;
  const shown = code > 0x20 && code < 0x7f ? `'${character}'` : `U+${code.toString(16).toUpperCase().padStart(4, "0")}`;
  const message = `the character ${shown} cannot appear here`;
  // Text in another encoding would give an error for every few characters.
  if (character === "\ufffd") reporter.halt("invalid-character", { start, end }, message, { help: ADVICE[character] });
  reporter.error("invalid-character", { start, end }, message, { help: ADVICE[character] });
  return end;
}
