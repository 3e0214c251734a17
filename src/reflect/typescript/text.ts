// TypeScript as text. All that comes from a shader passes through these, so that it stays text.

/** Lines, which may be nested for convenience. `false` stands for no line. */
export type Lines = readonly (string | false | Lines)[];

function append(into: string[], lines: Lines, indent: string): void {
  for (const line of lines) {
    if (typeof line === "string") into.push(line && indent + line);
    else if (line !== false) append(into, line, indent);
  }
}

/** Indents lines between an opening and a closing line. */
export function block(open: string, lines: Lines, close: string): string[] {
  const all = [open];
  append(all, lines, "  ");
  if (all.length === 1) return [open + close];
  all.push(close);
  return all;
}

const SHORT_LINE = 100;

/** Items between braces, on one line if that is short. */
export function list(open: string, items: readonly string[], close: string): string[] {
  const line = `${open} ${items.join(", ")} ${close}`;
  return items.length > 0 && line.length <= SHORT_LINE ? [line] : block(open, items.map((item) => `${item},`), close);
}

/** Puts an empty line between those of the paragraphs that have any lines. */
export function spaced(paragraphs: readonly Lines[]): string[] {
  const all: string[] = [];
  for (const lines of paragraphs) {
    if (lines.length > 0 && all.length > 0) all.push("");
    append(all, lines, "");
  }
  return all;
}

/** The same text in one piece, which takes far less memory. It cannot be indented any more. */
export function joined(lines: Lines): Lines {
  return lines.length === 0 ? lines : [spaced([lines]).join("\n")];
}

export function doc(...lines: string[]): string[] {
  return lines.length === 1 ? [`/** ${lines[0]} */`] : ["/**", ...lines.map((line) => ` * ${line}`), " */"];
}

export function quoted(text: string): string {
  return JSON.stringify(text);
}

/** For a value that is too new for some sets of WebGPU types to list. */
export function asNewer(text: string, type: string): string {
  return `${quoted(text)} as string as ${type}`;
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
