/** A name as a small integer, so that looking it up is indexing an array. */
export type SymbolId = number;

/** Stands for every UTF-16 code unit outside ASCII in the bytes of a text. */
export const NON_ASCII = 0x80;

const encoder = new TextEncoder();

/** Writes one byte for each code unit of `text`, so that offsets agree, and a zero after the last. */
export function fillBytes(text: string, bytes: Uint8Array): void {
  const { read, written } = encoder.encodeInto(text, bytes);
  if (read !== text.length || written !== read) {
    for (let i = 0; i < text.length; i++) bytes[i] = Math.min(text.charCodeAt(i), NON_ASCII);
  }
  bytes[text.length] = 0;
}

/** Folds one more byte into the hash of a name, which starts at 0. */
export function hashStep(hash: number, byte: number): number {
  return Math.imul(hash ^ byte, 0x01000193);
}

const FIRST_CAPACITY = 4096;

/** Interns names straight from a scanner's bytes. The predeclared names have the first ids, in their order. */
export class SymbolTable {
  /** The spelling of each symbol. */
  names: string[] = [];
  /** Open addressing: each slot is 0 or an id plus 1. */
  #slots = new Int32Array(FIRST_CAPACITY);
  #hashes = new Int32Array(FIRST_CAPACITY / 2);
  /** Symbol `i` is spelled by `#spellings` from `#offsets[i]` up to `#offsets[i + 1]`. */
  #offsets = new Int32Array(FIRST_CAPACITY / 2 + 1);
  #spellings = new Uint8Array(FIRST_CAPACITY * 8);
  #scratch = new Uint8Array(64);
  readonly #unicode = new Map<string, SymbolId>();
  readonly #predeclared: readonly string[];
  readonly #predeclaredSlots: Int32Array;

  constructor(predeclared: readonly string[]) {
    const bytes = encoder.encode(predeclared.join(""));
    let start = 0;
    for (const name of predeclared) {
      let hash = 0;
      for (let i = 0; i < name.length; i++) hash = hashStep(hash, bytes[start + i]);
      this.#add(name, bytes, start, start += name.length, hash);
    }
    this.#predeclared = predeclared;
    this.#predeclaredSlots = this.#slots.slice();
  }

  /** Forgets all but the predeclared names. The list in `names` is left to whoever holds it. */
  reset(): void {
    this.names = this.#predeclared.slice();
    if (this.#slots.length === FIRST_CAPACITY) this.#slots.set(this.#predeclaredSlots);
    else this.#slots = this.#predeclaredSlots.slice();
    this.#unicode.clear();
  }

  /** The id of the ASCII name at `start` up to `end` in `text` and its `bytes`. */
  intern(text: string, bytes: Uint8Array, start: number, end: number, hash: number): SymbolId {
    const slots = this.#slots;
    const mask = slots.length - 1;
    for (let slot = (hash ^ hash >>> 15) & mask; slots[slot] !== 0; slot = slot + 1 & mask) {
      const id = slots[slot] - 1;
      if (this.#hashes[id] !== hash) continue;
      const spellings = this.#spellings;
      let known = this.#offsets[id];
      if (this.#offsets[id + 1] - known !== end - start) continue;
      let at = start;
      while (at < end && bytes[at] === spellings[known]) at++, known++;
      if (at === end) return id;
    }
    return this.#add(text.slice(start, end), bytes, start, end, hash);
  }

  /** The id of an ASCII name that is in no scanned text. */
  internText(name: string): SymbolId {
    const bytes = this.#scratch = grown(this.#scratch, name.length);
    let hash = 0;
    for (let i = 0; i < name.length; i++) hash = hashStep(hash, bytes[i] = name.charCodeAt(i));
    return this.intern(name, bytes, 0, name.length, hash);
  }

  /** The id of a name that is not all ASCII. It is kept without a spelling, which no ASCII name matches. */
  internUnicode(name: string): SymbolId {
    let id = this.#unicode.get(name);
    if (id === undefined) this.#unicode.set(name, id = this.#add(name, this.#spellings, 0, 0, 0));
    return id;
  }

  #add(name: string, bytes: Uint8Array, start: number, end: number, hash: number): SymbolId {
    const id = this.names.length;
    if (id * 2 >= this.#slots.length) this.#grow();
    let at = this.#offsets[id];
    if (at + end - start > this.#spellings.length) this.#spellings = grown(this.#spellings, (at + end - start) * 2);
    for (let i = start; i < end; i++) this.#spellings[at++] = bytes[i];
    this.#offsets[id + 1] = at;
    this.#hashes[id] = hash;
    this.names.push(name);
    this.#place(id);
    return id;
  }

  #place(id: SymbolId): void {
    if (this.#offsets[id] === this.#offsets[id + 1]) return;
    const hash = this.#hashes[id];
    const mask = this.#slots.length - 1;
    let slot = (hash ^ hash >>> 15) & mask;
    while (this.#slots[slot] !== 0) slot = slot + 1 & mask;
    this.#slots[slot] = id + 1;
  }

  #grow(): void {
    const capacity = this.#slots.length * 4;
    this.#slots = new Int32Array(capacity);
    this.#hashes = grown(this.#hashes, capacity / 2);
    this.#offsets = grown(this.#offsets, capacity / 2 + 1);
    for (let id = 0; id < this.names.length; id++) this.#place(id);
  }
}

/** A typed array with the same contents and at least this length. */
export function grown<Items extends Uint8Array | Int32Array | Uint32Array>(items: Items, length: number): Items {
  if (items.length >= length) return items;
  const larger = new (items.constructor as new (length: number) => Items)(length);
  larger.set(items);
  return larger;
}
