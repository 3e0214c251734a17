/**
 * Compute shaders that every target must run to the same values, one for each thing that a back end owes WGSL.
 * Each is a file in this folder with the entry point `main`. Comments say what its buffers in group 0 hold:
 *
 *     // before 1: i32 -7 0 f32 1.5 4*0     binding 1 starts with two integers, a float and four zeros
 *     // after 0: u32 2*9 0xff              binding 0 must end like this; it starts as 0xaa bytes unless stated
 *     // workgroups: 2 1 1                  one, unless stated
 *
 * A line with the same start goes on with the same buffer. `pad` is a word that must still be 0xaaaaaaaa.
 *
 * @module
 */
import { Buffer } from "node:buffer";
import { readdirSync, readFileSync } from "node:fs";
import { join, parse } from "node:path";
import { reflect } from "../../mod.ts";
import type { RunBuffer, RunCase } from "../../scripts/conformance/run.ts";
import { fileKindOf } from "../../src/languages.ts";
import { f16ToBits } from "../../src/semantics/constants/float16.ts";

const UNTOUCHED = 0xaa;

function encode(type: string, text: string): Buffer {
  const bytes = Buffer.alloc(type === "f16" && text !== "pad" ? 2 : 4, UNTOUCHED);
  if (text === "pad") return bytes;
  if (type === "f16") bytes.writeUint16LE(f16ToBits(Number(text)));
  else if (type === "f32") bytes.writeFloatLE(Number(text));
  else bytes.writeUint32LE(Number(text) >>> 0);
  return bytes;
}

function wordsAfter(source: string, label: string): string[] {
  return [...source.matchAll(new RegExp(`^// ${label}: (.*)`, "gm"))].flatMap((match) => match[1].trim().split(/ +/));
}

function contents(source: string, label: string): Buffer | undefined {
  const parts: Buffer[] = [];
  let type = "u32";
  for (const word of wordsAfter(source, label)) {
    const [text, count = "1"] = word.split("*").reverse();
    if (["u32", "i32", "f32", "f16"].includes(word)) type = word;
    else parts.push(...new Array<Buffer>(Number(count)).fill(encode(type, text)));
  }
  return parts.length === 0 ? undefined : Buffer.concat(parts);
}

function readProgram(folder: string, file: string): RunCase {
  const source = readFileSync(join(folder, file), "utf8");
  const { reflection, diagnostics } = reflect(source, { path: file });
  if (reflection === undefined) throw new Error(`${file}:${diagnostics[0].line}: ${diagnostics[0].message}`);
  const buffers = reflection.bindings.map(({ group, binding, layout }): RunBuffer => {
    const after = contents(source, `after ${binding}`);
    const before = contents(source, `before ${binding}`) ?? Buffer.alloc(after!.length, UNTOUCHED);
    const kind = layout.buffer!.type === "uniform" ? "uniform" : "storage";
    return { group, binding, kind, before: before.toString("base64"), after: after?.toString("base64") };
  });
  const [x = 1, y = 1, z = 1] = wordsAfter(source, "workgroups").map(Number);
  const run = { workgroups: [x, y, z], buffers, compare: "exact" } as const;
  return { id: parse(file).name, ...fileKindOf(file)!, expect: "ok", source, entry: "main", run };
}

export function readPrograms(folder: string): RunCase[] {
  return readdirSync(folder).filter(fileKindOf).sort().map((file) => readProgram(folder, file));
}

export const PROGRAMS: readonly RunCase[] = readPrograms(import.meta.dirname!);
