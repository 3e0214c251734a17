import type { Precision } from "../../ir/mod.ts";
import { Capability, Decoration, Op } from "./vocabulary.ts";
import { borrowWords, returnWords } from "./words.ts";

const MAGIC = 0x07230203;
/** The newest that Vulkan 1.1 takes. */
const VERSION_1_3 = 0x00010300;
const LOGICAL_ADDRESSING = 0;
const PHYSICAL_ADDRESSING = 5348;
const GLSL_MEMORY_MODEL = 1;
const VULKAN_MEMORY_MODEL = 3;
/** Longer debug names are cut, so that they fit in an instruction. */
const LONGEST_NAME = 4096;

/** The id of the `GLSL.std.450` instruction set. */
export const GLSL_SET = 1;

export function isRelaxed(precision: Precision): boolean {
  return precision !== undefined && precision !== "highp";
}

/** The sections of a module, which are filled in any order and joined at the end. */
export class Builder {
  readonly entryPoints = borrowWords();
  readonly modes = borrowWords();
  readonly #strings = borrowWords();
  readonly #names = borrowWords();
  readonly #decorations = borrowWords();
  /** Types, constants and module-scope variables. */
  readonly declarations = borrowWords();
  readonly functions = borrowWords();
  readonly capabilities = new Set([Capability.Shader]);
  readonly extensions = new Set<string>();
  /** Where each shared declaration begins, by its hash. */
  readonly #shared = new Map<number, number>();
  readonly #sets = new Map([["GLSL.std.450", GLSL_SET]]);
  nextId = GLSL_SET + 1;

  /** The id of an extended instruction set. An extension brings each one, but for those of GLSL. */
  importSet(name: string): number {
    if (!this.#sets.has(name)) this.#sets.set(name, this.nextId++);
    if (name.startsWith("SPV_")) this.extensions.add(name);
    if (name.startsWith("NonSemantic.")) this.extensions.add("SPV_KHR_non_semantic_info");
    return this.#sets.get(name)!;
  }

  string(text: string): number {
    const start = this.#strings.length;
    this.#strings.add(Op.String, this.nextId);
    this.#strings.extendWithText(start, text.slice(0, LONGEST_NAME));
    return this.nextId++;
  }

  annotate(op: Op, operands: readonly number[]): void {
    const start = this.#decorations.length;
    this.#decorations.add(op);
    this.#decorations.extend(start, operands);
  }

  name(id: number, name: string): void {
    const start = this.#names.length;
    this.#names.add(Op.Name, id);
    this.#names.extendWithText(start, name.slice(0, LONGEST_NAME));
  }

  nameMember(struct: number, index: number, name: string): void {
    const start = this.#names.length;
    this.#names.add(Op.MemberName, struct, index);
    this.#names.extendWithText(start, name.slice(0, LONGEST_NAME));
  }

  decorate(id: number, decoration: Decoration, value?: number): void {
    this.#decorations.add(Op.Decorate, id, decoration, value);
  }

  decorateMember(struct: number, index: number, decoration: Decoration, value?: number): void {
    this.#decorations.add(Op.MemberDecorate, struct, index, decoration, value);
  }

  /** Gives an id the name and the precision of what it stands for. */
  describe(id: number, source: { readonly name: string; readonly precision: Precision }): void {
    this.name(id, source.name);
    if (isRelaxed(source.precision)) this.decorate(id, Decoration.RelaxedPrecision);
  }

  /** A type that is distinct from every other. */
  newType(op: Op, operands: readonly number[]): number {
    const start = this.declarations.length;
    this.declarations.add(op, this.nextId);
    this.declarations.extend(start, operands);
    return this.nextId++;
  }

  /** A type that is declared once, however often it is asked for. */
  sharedType(op: Op, ...operands: number[]): number {
    const start = this.declarations.length;
    this.declarations.add(op, 0);
    this.declarations.extend(start, operands);
    return this.#share(start, 1);
  }

  /** A constant that is declared once, with one word, a list of them or none. */
  sharedConstant(op: Op, type: number, operands?: number | readonly number[]): number {
    const start = this.declarations.length;
    this.declarations.add(op, type, 0, typeof operands === "number" ? operands : undefined);
    if (typeof operands === "object") this.declarations.extend(start, operands);
    return this.#share(start, 2);
  }

  /** Gives an id to the last declaration, or takes it back and gives the id of an equal one. */
  #share(start: number, idOffset: number): number {
    const { data, length } = this.declarations;
    let hash = 0;
    for (let i = start; i < length; i++) hash = Math.imul(hash ^ hash >>> 15 ^ data[i], 0x2c1b3c6d);
    // Declarations whose hashes collide take the keys that follow.
    for (let key = hash >> 2;; key++) {
      const earlier = this.#shared.get(key);
      if (earlier === undefined) {
        this.#shared.set(key, start);
        return data[start + idOffset] = this.nextId++;
      }
      let same = 0;
      while (start + same < length && (same === idOffset || data[earlier + same] === data[start + same])) same++;
      if (start + same === length) {
        this.declarations.length = start;
        return data[earlier + idOffset];
      }
    }
  }

  /** Ends the builder's use. */
  finish(): Uint32Array {
    const head = borrowWords();
    for (const word of [MAGIC, VERSION_1_3, 0, this.nextId, 0]) head.push(word);
    const isVulkan = this.capabilities.has(Capability.VulkanMemoryModel);
    const isPhysical = this.capabilities.has(Capability.PhysicalStorageBufferAddresses);
    if (isVulkan) this.extensions.add("SPV_KHR_vulkan_memory_model");
    if (isPhysical) this.extensions.add("SPV_KHR_physical_storage_buffer");
    for (const capability of this.capabilities) head.add(Op.Capability, capability);
    const addWithText = (op: Op, text: string, id?: number): void => {
      const start = head.length;
      head.add(op, id);
      head.extendWithText(start, text);
    };
    for (const extension of this.extensions) addWithText(Op.Extension, extension);
    for (const [name, id] of this.#sets) addWithText(Op.ExtInstImport, name, id);
    head.add(
      Op.MemoryModel,
      isPhysical ? PHYSICAL_ADDRESSING : LOGICAL_ADDRESSING,
      isVulkan ? VULKAN_MEMORY_MODEL : GLSL_MEMORY_MODEL,
    );

    const { entryPoints, modes, declarations, functions } = this;
    const sections = [head, entryPoints, modes, this.#strings, this.#names, this.#decorations, declarations, functions];
    const words = new Int32Array(sections.reduce((sum, { length }) => sum + length, 0));
    let end = 0;
    for (const section of sections) {
      words.set(section.data.subarray(0, section.length), end);
      end += section.length;
      returnWords(section);
    }
    return new Uint32Array(words.buffer);
  }
}
