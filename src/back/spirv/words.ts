import type { Op } from "./vocabulary.ts";

/** An instruction's length shares a word with its opcode. */
export const MOST_WORDS_IN_INSTRUCTION = 0xffff;

const encoder = new TextEncoder();

/** A growing list of words, and the instructions that they make up. */
export class Words {
  data = new Int32Array(1024);
  length = 0;

  #reserve(count: number): Int32Array {
    if (this.length + count <= this.data.length) return this.data;
    const larger = new Int32Array((this.length + count) * 2);
    larger.set(this.data);
    return this.data = larger;
  }

  push(word: number): void {
    this.#reserve(1)[this.length++] = word;
  }

  /** Adds an instruction. Its operands end at the first one that is left out. */
  add(op: Op, a?: number, b?: number, c?: number, d?: number, e?: number, f?: number, g?: number): void {
    const data = this.#reserve(8);
    const start = this.length;
    let end = start + 1;
    if (a !== undefined) data[end++] = a;
    if (b !== undefined) data[end++] = b;
    if (c !== undefined) data[end++] = c;
    if (d !== undefined) data[end++] = d;
    if (e !== undefined) data[end++] = e;
    if (f !== undefined) data[end++] = f;
    if (g !== undefined) data[end++] = g;
    data[start] = end - start << 16 | op;
    this.length = end;
  }

  /** Adds operands to the last instruction, which begins at `start`. */
  extend(start: number, operands: ArrayLike<number>, from = 0, to = operands.length): void {
    const data = this.#reserve(to - from);
    for (let i = from; i < to; i++) data[this.length++] = operands[i];
    data[start] += to - from << 16;
  }

  /** Adds a string to the last instruction, which begins at `start`: UTF-8, ended and padded with zeros. */
  extendWithText(start: number, text: string): void {
    const data = this.#reserve(text.length + 1);
    let end = this.length;
    let word = 0;
    for (let i = 0; i < text.length; i++) {
      const code = text.charCodeAt(i);
      if (code > 0x7f) return this.extend(start, textWords(text));
      word |= code << (i & 3) * 8;
      if ((i & 3) === 3) {
        data[end++] = word;
        word = 0;
      }
    }
    data[end++] = word;
    data[start] += end - this.length << 16;
    this.length = end;
  }

  append(other: Words): void {
    this.#reserve(other.length).set(other.data.subarray(0, other.length), this.length);
    this.length += other.length;
  }
}

export function textWords(text: string): Int32Array {
  const bytes = encoder.encode(text);
  const words = new Int32Array((bytes.length >> 2) + 1);
  bytes.forEach((byte, i) => words[i >> 2] |= byte << (i & 3) * 8);
  return words;
}

/** Allocating typed arrays would take longer than writing a small shader, so the lists are kept for the next one. */
const spare: Words[] = [];
const MOST_WORDS_KEPT = 1 << 18;

export function borrowWords(): Words {
  return spare.pop() ?? new Words();
}

export function returnWords(words: Words): void {
  words.length = 0;
  if (words.data.length <= MOST_WORDS_KEPT) spare.push(words);
}
