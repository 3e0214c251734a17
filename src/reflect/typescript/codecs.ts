import { type Module, roundUp, type StructType, type Type } from "../../ir/mod.ts";
import { bufferStructs, HOST_SPACES, runtimeArrayOf } from "../../semantics/layout.ts";
import { NOWHERE } from "../../text/source.ts";
import { Helpers } from "./helpers.ts";
import { nameStructs } from "./names.ts";
import { block, doc, key, type Lines, plus, spaced } from "./text.ts";

/** Writes, for each type that a buffer can hold, an object with its size, a writer and a reader. */
export class Codecs {
  readonly helpers: Helpers = new Helpers();
  /** In the module's order, so that each struct follows those that it holds. */
  readonly names: ReadonlyMap<StructType, string>;

  constructor(readonly module: Module) {
    this.names = nameStructs(bufferStructs(module).filter((struct) => unwrapped(struct) === struct));
  }

  writeStruct(struct: StructType): Lines {
    const name = this.names.get(struct)!;
    const fields = struct.members.map(({ name, type, offset }) => [
      doc(`\`${type.name}\`, at byte ${offset}.`),
      `${key(name)}: ${this.#typeOf(type)};`,
    ]);
    return spaced([
      [doc(`The struct \`${struct.name}\`.`), block(`export interface ${name} {`, fields, "}")],
      [
        doc(`How \`${struct.name}\` lies in a buffer. Sizes and offsets are in bytes.`),
        block(`export const ${name} = {`, this.#codec(struct), "} as const;"),
      ],
    ]);
  }

  /** Nothing if the module has no buffers. */
  writeBuffers(): Lines {
    const variables = this.module.globals.filter(({ type }) => HOST_SPACES.includes(type.space!));
    const entries = variables.filter(({ type }) => type.element!.kind !== "buffer").map(({ name, type }) => {
      const held = type.element!;
      return held.kind === "struct"
        ? `${key(name)}: ${this.names.get(held)},`
        : [doc(`\`${held.name}\``), block(`${key(name)}: {`, this.#codec(held), "},")];
    });
    if (entries.length === 0) return [];
    return [doc("What each buffer variable holds."), block("export const buffers = {", entries, "} as const;")];
  }

  #codec(type: Type): Lines {
    const typeName = this.#typeOf(type);
    const tail = runtimeArrayOf(type);
    const offsets = type.members?.map(({ name, offset }) => `${key(name)}: ${offset},`);
    const layout = [
      tail !== undefined && doc("With one element in the runtime-sized array, which is the least that can be bound."),
      `size: ${type.size},`,
      `align: ${type.align},`,
      (tail !== undefined || type.kind === "array") && `stride: ${tail?.stride ?? type.stride},`,
      offsets !== undefined && block("offsets: {", offsets, "},"),
    ];
    const write = [
      doc("Writes a value at a byte offset. It allocates nothing, and leaves padding as it is."),
      block(`write(view: DataView, value: ${typeName}, offset = 0): void {`, this.#writeWhole(type), "},"),
    ];
    if (tail === undefined) {
      return spaced([
        layout,
        write,
        block(`read(view: DataView, offset = 0): ${typeName} {`, this.#readWhole(type), "},"),
      ]);
    }

    const end = plus(`count * ${tail.stride}`, tail.offset);
    // A storage binding is a whole number of words.
    const size = tail.stride % 4 === 0 && tail.offset % 4 === 0 ? end : `Math.ceil((${end}) / 4) * 4`;
    const sizeFor = [
      doc("The size of a buffer whose runtime-sized array has this many elements."),
      block("sizeFor(count: number): number {", [`return Math.max(${size}, ${roundUp(type.size, 4)});`], "},"),
    ];
    const room = `view.byteLength - offset${tail.offset === 0 ? "" : ` - ${tail.offset}`}`;
    const parameters = `view: DataView, offset = 0, count = Math.floor((${room}) / ${tail.stride})`;
    const read = [
      doc("Reads `count` elements of the runtime-sized array, and by default as many as the view holds."),
      block(`read(${parameters}): ${typeName} {`, this.#readWhole(type), "},"),
    ];
    return spaced([layout, sizeFor, write, read]);
  }

  #typeOf(type: Type): string {
    if (type.kind === "struct") return this.names.get(type)!;
    if (type.kind === "vector" || type.kind === "matrix") return this.helpers.alias(type);
    if (type.kind !== "array") return "number";
    const element = unwrapped(type.element);
    if (element.kind === "scalar") return this.helpers.numbers(element);
    if (element.kind === "atomic") return this.helpers.numbers(element.element);
    return `readonly ${element.kind === "array" ? `(${this.#typeOf(element)})` : this.#typeOf(element)}[]`;
  }

  #writeWhole(type: Type): Lines {
    if (type.kind !== "struct") return this.#write(type, "offset", "value", 0);
    return type.members.map(({ name, type, offset }) => this.#write(type, plus("offset", offset), `value.${name}`, 0));
  }

  #readWhole(type: Type): Lines {
    if (type.kind !== "struct") return [`return ${this.#read(type, "offset", 0)};`];
    const fields = type.members.map(({ name, type, offset }) =>
      `${key(name)}: ${this.#read(type, plus("offset", offset), 0)},`
    );
    return block("return {", fields, "};");
  }

  /** `at` and `value` are expressions, and `depth` counts the loops around them. */
  #write(type: Type, at: string, value: string, depth: number): Lines {
    const { helpers } = this;
    if (type.kind === "struct") return [`${this.names.get(type)}.write(view, ${value}, ${at});`];
    if (type.kind === "vector") return [helpers.writeVector(type, at, value)];
    if (type.kind === "matrix") return [helpers.writeMatrix(type, at, value)];
    if (type.kind !== "array") return [helpers.writeScalar((type.element ?? type).scalar!, at, value)];
    const index = indexAt(depth);
    const length = type.count === 0 ? `${value}.length` : helpers.lengthOf(value, type.count);
    const element = this.#write(
      unwrapped(type.element),
      `${at} + ${index} * ${type.stride}`,
      `${value}[${index}]!`,
      depth + 1,
    );
    return block(`for (let ${index} = 0; ${index} < ${length}; ${index}++) {`, element, "}");
  }

  #read(type: Type, at: string, depth: number): string {
    const { helpers } = this;
    if (type.kind === "struct") return `${this.names.get(type)}.read(view, ${at})`;
    if (type.kind === "vector") return helpers.readVector(type, at);
    if (type.kind === "matrix") return helpers.readMatrix(type, at);
    if (type.kind !== "array") return helpers.readScalar((type.element ?? type).scalar!, at);
    const index = indexAt(depth);
    const element = this.#read(unwrapped(type.element), `${at} + ${index} * ${type.stride}`, depth + 1);
    return `Array.from({ length: ${type.count || "count"} }, (_, ${index}) => ${element})`;
  }
}

/** A front end gives an array a wider stride by wrapping each element in a struct, which users need not see. */
function unwrapped(type: Type): Type {
  const isWrapper = type.kind === "struct" && type.name.startsWith("Padded_") && type.members[0].end === NOWHERE.end;
  return isWrapper ? type.members[0].type : type;
}

function indexAt(depth: number): string {
  return depth === 0 ? "i" : `i${depth}`;
}
