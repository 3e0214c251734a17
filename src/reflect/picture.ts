import { type Member, type Module, roundUp, type StructType, type Type } from "../ir/mod.ts";
import { bufferStructs, findLayoutFault, structsIn, typesInBuffers } from "../semantics/layout.ts";
import type { Reporter } from "../text/diagnostics.ts";
import { LIMITS } from "../text/limits.ts";
import { lastAtOrBefore, NOWHERE } from "../text/source.ts";
import { plural, suggest } from "../text/wording.ts";
import { type OrderRules, smallerOrder } from "./member-order.ts";

const ROW = 16;
const COLUMNS_PER_BYTE = 4;
const PADDING = "·";

/** Draws the struct of this name, or else each that could lie in a buffer, as rows of 16 bytes. */
export function drawLayouts(module: Module, name: string | undefined, reporter: Reporter): string {
  const structs = name === undefined ? bufferStructs(module) : module.structs.filter((struct) => struct.name === name);
  if (name !== undefined && structs.length === 0) {
    const near = suggest(name, module.structs.map(({ name }) => name));
    reporter.fail("unknown-name", NOWHERE, `the shader has no struct '${name}'`, near);
  }
  if (structs.length === 0) return "The shader has no struct that could lie in a buffer.\n";

  // A buffer that already breaks the older rules for uniforms loses nothing by a new order.
  const sound = new Set<Type>();
  const uniforms = typesInBuffers(module, ["uniform"]).filter((type) => findLayoutFault(type, sound) === undefined);
  const inUniforms = structsIn(uniforms);
  const nested = structsIn(uniforms.flatMap((type) => type.members?.map(({ type }) => type) ?? [type]));
  const painter = new Painter();
  return structs.map((struct) => {
    const rules = { isUniform: inUniforms.has(struct), sizeStep: nested.has(struct) ? ROW : 1 };
    return [...painter.draw(struct), ...offerOrder(struct, rules), ""].join("\n");
  }).join("\n");
}

function offerOrder(struct: StructType, rules: OrderRules): string[] {
  const order = smallerOrder(struct, rules);
  if (order === undefined) return [];
  const heading = `In this order it takes ${order.size} bytes, which saves ${struct.size - order.size}:`;
  return ["", heading, "", `struct ${struct.name} {`, ...order.members.map(declarationOf), "}"];
}

function declarationOf({ name, type, size, align }: Member): string {
  const attributes = `${align === type.align ? "" : `@align(${align}) `}${size === type.size ? "" : `@size(${size}) `}`;
  return `  ${attributes}${name}: ${type.name},`;
}

/** A scalar, a vector or a stretch of padding. */
interface Cell {
  /** Undefined for padding. */
  readonly label: string | undefined;
  readonly end: number;
  /** The end of the stretch in which rows would only repeat what has been drawn: a long array or long padding. */
  readonly repeatsUntil: number;
}

class Painter {
  readonly #offsets = new Map<StructType, number[]>();
  readonly #paddings = new Map<Type, number>();

  draw(struct: StructType): string[] {
    const padding = this.#paddingIn(struct);
    const margin = String(struct.size).length + 2;
    const ruler = [0, 4, 8, 12].map((byte) => String(byte).padEnd(4 * COLUMNS_PER_BYTE)).join("").trimEnd();
    const lines = [
      `struct ${struct.name}: ${plural(struct.size, "byte")}, aligned to ${struct.align}, ` +
      (padding === 0 ? "with no padding" : `with ${padding} of padding (${PADDING})`),
      "",
      `${"".padStart(margin)} ${ruler}`,
    ];
    const { members } = struct;
    let next = 0;
    for (let row = 0; row < struct.size; row += ROW) {
      const { repeatsUntil } = this.#cellAt(struct, row);
      const resume = lines.length > LIMITS.pictureRows ? struct.size : repeatsUntil;
      const lastRow = roundUp(resume, ROW) - ROW;
      if (lastRow > row + ROW) {
        lines.push(`${"⋮".padStart(margin)} ${plural((lastRow - row) / ROW, "more row")}`);
        row = lastRow;
      }
      const notes: string[] = [];
      for (; next < members.length && members[next].offset < row + ROW; next++) {
        const { name, type, offset } = members[next];
        if (offset >= row) notes.push(`${name}: ${type.name}`);
      }
      const cells = this.#drawRow(struct, row).padEnd(ROW * COLUMNS_PER_BYTE + 1);
      lines.push(`${String(row).padStart(margin)} ${cells} ${notes.join(", ")}`.trimEnd());
    }
    const last = members.at(-1)!;
    if (last.type.kind === "array" && last.type.count === 0) {
      lines.push(`${"⋮".padStart(margin)} each further element of ${last.name} adds ${last.type.stride} bytes`);
    }
    return lines;
  }

  #drawRow(struct: StructType, row: number): string {
    const rowEnd = Math.min(row + ROW, struct.size);
    let text = "";
    for (let at = row; at < rowEnd;) {
      const { label, end } = this.#cellAt(struct, at);
      const width = (Math.min(end, rowEnd) - at) * COLUMNS_PER_BYTE - 1;
      text += `│${label === undefined ? PADDING.repeat(width) : fit(` ${label}`, width)}`;
      at = end;
    }
    return `${text}│`;
  }

  /** Walks down to what holds a byte. A picture is drawn by rows, since a struct can hold billions of scalars. */
  #cellAt(struct: StructType, byte: number): Cell {
    let type: Type = struct;
    let [label, start, repeatsUntil] = ["", 0, 0];
    while (type.kind === "struct" || type.kind === "array" || type.kind === "matrix") {
      let slotEnd: number;
      if (type.kind === "struct") {
        const members: readonly Member[] = type.members;
        if (!this.#offsets.has(type)) this.#offsets.set(type, members.map(({ offset }) => offset));
        const member: Member = members[lastAtOrBefore(this.#offsets.get(type)!, byte - start)];
        slotEnd = start + (members[member.index + 1]?.offset ?? type.size);
        label += label === "" ? member.name : `.${member.name}`;
        start += member.offset;
        type = member.type;
      } else {
        const index = Math.floor((byte - start) / type.stride);
        const isLong = type.kind === "array" && type.size > 4 * ROW;
        if (isLong && index > 0 && byte - start >= 2 * ROW) repeatsUntil ||= start + type.size;
        label += `[${index}]`;
        start += index * type.stride;
        slotEnd = start + type.stride;
        type = type.element;
      }
      const valueEnd = start + type.size;
      if (byte < valueEnd) continue;
      return { label: undefined, end: slotEnd, repeatsUntil: repeatsUntil || (byte >= valueEnd + ROW ? slotEnd : 0) };
    }
    return { label, end: start + type.size, repeatsUntil };
  }

  /** At every depth. */
  #paddingIn(type: Type): number {
    let padding = this.#paddings.get(type) ?? 0;
    if (this.#paddings.has(type)) return padding;
    const filled = (part: Type): number => part.size - this.#paddingIn(part);
    if (type.kind === "struct") padding = type.members.reduce((rest, { type }) => rest - filled(type), type.size);
    if (type.kind === "array" || type.kind === "matrix") {
      padding = type.size - Math.max(type.count, 1) * filled(type.element);
    }
    this.#paddings.set(type, padding);
    return padding;
  }
}

/** The end of a path says the most, so a long one loses its start. */
function fit(text: string, width: number): string {
  const characters = [...text];
  if (characters.length > width) return `…${characters.slice(1 - width).join("")}`;
  return text + " ".repeat(width - characters.length);
}
