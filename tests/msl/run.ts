import { Buffer } from "node:buffer";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runTool } from "../support/tools.ts";
import { CLANG, FLAGS, inBatches, joinShaders, mslErrors } from "./clang.ts";
import { entryPointsIn, type Parameter } from "./strict.ts";

/** One dispatch of a kernel. */
export interface Dispatch {
  readonly code: string;
  /** As the code spells it. */
  readonly entry: string;
  readonly workgroups: readonly number[];
  readonly workgroupSize: readonly number[];
  /** By their indices in `[[buffer(n)]]`. */
  readonly buffers: readonly Uint8Array[];
}

/** The buffers afterwards, or else what went wrong. */
export type DispatchResult = readonly Uint8Array[] | string;

/** Textures, SIMD groups and threadgroup memory that the host sizes need a GPU. */
export function canRun(code: string): boolean {
  return !/\[\[(texture|sampler|threadgroup)\(|simd_|simdgroup|quad_(shuffle|broadcast)/.test(code);
}

/** Undefined behaviour ends the kernel. Buffers are aligned to 16 bytes only, and are longer than their types. */
const CHECKS = [
  "-fsanitize=undefined",
  "-fsanitize-trap=all",
  "-fno-sanitize=alignment,array-bounds,function,null,pointer-overflow",
];

/** Runs kernels on the CPU. `flags` go to clang, as `-fsanitize=address` might. */
export function runKernels(dispatches: readonly Dispatch[], flags: readonly string[] = []): Promise<DispatchResult[]> {
  return inBatches(dispatches, async (batch) => {
    const results = await runTogether(batch, flags);
    if (typeof results !== "string") return results;
    // Some do not compile. The others still get their turn.
    const errors = await mslErrors(batch.map(({ code }) => code));
    const rest = await runTogether(batch.filter((_, i) => errors[i] === undefined), flags);
    if (typeof rest === "string") throw new Error(rest);
    return errors.map((error) => error ?? rest.shift()!);
  });
}

async function runTogether(batch: readonly Dispatch[], flags: readonly string[]): Promise<DispatchResult[] | string> {
  if (batch.length === 0) return [];
  const folder = mkdtempSync(join(tmpdir(), "shaderc-msl-"));
  try {
    const program = join(folder, "kernels");
    const adapted = batch.map(withAdapter);
    const shaders = [...new Set(adapted)];
    const kernels = adapted.map((code) => `_${shaders.indexOf(code)}::_run`);
    const table = `const _runner::Kernel _runner::kernels[] = {${kernels}};`;
    const sources = [join(import.meta.dirname!, "runner.cpp"), "-xc++", "-"];
    const args = [...FLAGS, ...CHECKS, ...flags, "-fno-exceptions", "-o", program, ...sources, "-lm"];
    const { ok, output } = await runTool(CLANG!, args, joinShaders(shaders) + table);
    if (!ok) return output;
    const results = join(folder, "results");
    await runTool(program, [results], Buffer.concat(batch.flatMap(encode)));
    return decode(readFileSync(results), batch);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The code, and a function that calls its kernel. */
function withAdapter({ code, entry }: Dispatch): string {
  const { parameters } = entryPointsIn(code).find(({ name }) => name === entry)!;
  const call = `${entry}(${parameters.map(argumentFor).join(", ")})`;
  return `${code}void _run(const _runner::Invocation& _at, char** _buffers) { ${call}; }`;
}

function argumentFor({ type, attribute }: Parameter): string {
  const index = attribute.match(/^buffer\((\d+)\)$/)?.[1];
  if (index !== undefined) return `${type.endsWith("&") ? "*" : ""}(${type.slice(0, -1)}*)_buffers[${index}]`;
  return `${type}(${(type === "uint3" ? [0, 1, 2] : [0]).map((axis) => `_at.${attribute}[${axis}]`)})`;
}

export function words(...values: number[]): Uint8Array {
  return new Uint8Array(Uint32Array.from(values).buffer);
}

function encode({ workgroups, workgroupSize, buffers }: Dispatch): Uint8Array[] {
  const extents = [workgroups, workgroupSize].flatMap(([x, y = 1, z = 1]) => [x, y, z]);
  return [words(...extents, buffers.length), ...buffers.flatMap((bytes) => [words(bytes.length), bytes])];
}

function decode(output: Buffer, batch: readonly Dispatch[]): DispatchResult[] {
  let at = 0;
  const take = (length: number): Buffer => output.subarray(at, at += length);
  return batch.map(({ buffers }) => {
    const signal = take(4).readUint32LE();
    const after = buffers.map(({ length }) => new Uint8Array(take(length)));
    return signal === 0 ? after : `the kernel did something undefined, or did not end (signal ${signal})`;
  });
}
