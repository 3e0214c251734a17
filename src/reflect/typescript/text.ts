// TypeScript as text. All that comes from a shader passes through these, so that it stays text.

/** Lines, which may be nested for convenience. `false` stands for no line. */
export type Lines = readonly (string | false | Lines)[];

export function flatten(lines: Lines): string[] {
  return lines.flatMap((line) => line === false ? [] : typeof line === "string" ? [line] : flatten(line));
}

/** Indents lines between an opening and a closing line. */
export function block(open: string, lines: Lines, close: string): string[] {
  const inner = flatten(lines);
  return inner.length === 0 ? [open + close] : [open, ...inner.map((line) => line && `  ${line}`), close];
}

const SHORT_LINE = 100;

/** Items between braces, on one line if that is short. */
export function list(open: string, items: readonly string[], close: string): string[] {
  const line = `${open} ${items.join(", ")} ${close}`;
  return items.length > 0 && line.length <= SHORT_LINE ? [line] : block(open, items.map((item) => `${item},`), close);
}

/** Puts an empty line between those of the paragraphs that have any lines. */
export function spaced(paragraphs: readonly Lines[]): string[] {
  return paragraphs.map(flatten).flatMap((lines) => lines.length === 0 ? [] : ["", ...lines]).slice(1);
}

export function doc(...lines: string[]): string[] {
  return lines.length === 1 ? [`/** ${lines[0]} */`] : ["/**", ...lines.map((line) => ` * ${line}`), " */"];
}

export function quoted(text: string): string {
  return JSON.stringify(text);
}

/** A template would turn a carriage return into a line feed, and a file cannot hold half of a surrogate pair. */
export function template(text: string): string {
  const escaped = text.replace(/[\\`]|\$\{/g, "\\$&").replace(
    /(?![\t\n])[\p{Cc}\p{Cs}\u2028\u2029]/gu,
    (character) => character === "\r" ? "\\r" : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  return `\`${escaped}\``;
}

/** The key of a property. Written plainly, `__proto__` would set the prototype. */
export function key(name: string): string {
  return name === "__proto__" ? `[${quoted(name)}]` : name;
}

/** `offset + 16`. */
export function plus(base: string, bytes: number): string {
  return bytes === 0 ? base : `${base} + ${bytes}`;
}
