import { Buffer } from "node:buffer";
import { f16FromBits } from "../../src/semantics/constants/float16.ts";
import type { Case, Outcome } from "./corpus.ts";

// Cases that run one compute dispatch. The corpora and `tests/programs` have this same form, for every target.

/** A word of floats passes if its bits are equal, or if it is within a tolerance. */
export type Comparison = "exact" | "f32" | "f16";

export interface RunBuffer {
  readonly group: number;
  readonly binding: number;
  readonly kind: "uniform" | "storage";
  /** In base64. Its length is the size to bind. */
  readonly before: string;
  /** Left out if the contents do not matter afterwards. */
  readonly after?: string;
  readonly compare?: Comparison;
}

export interface Run {
  readonly workgroups: readonly number[];
  readonly buffers: readonly RunBuffer[];
  readonly compare?: Comparison;
  /** Whether any NaN passes for any other, among floats. */
  readonly mergesNans?: boolean;
}

export interface RunCase extends Case {
  readonly entry: string;
  readonly run: Run;
}

export function isRunCase(testCase: Case): testCase is RunCase {
  return "run" in testCase;
}

export function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  return new Uint8Array(Buffer.from(base64, "base64"));
}

/** Compares the contents of each buffer after a run, given in the order of `run.buffers`, with what they should be. */
export function judgeRun(run: Run, results: readonly Uint8Array[]): Outcome {
  for (const [i, { group, binding, after, compare }] of run.buffers.entries()) {
    if (after === undefined) continue;
    const difference = firstDifference(
      Buffer.from(results[i]),
      Buffer.from(after, "base64"),
      compare ?? run.compare,
      run.mergesNans,
    );
    if (difference !== undefined) return `buffer ${group}:${binding} ${difference}`;
  }
}

function firstDifference(
  got: Buffer,
  wanted: Buffer,
  compare: Comparison = "exact",
  mergesNans = false,
): string | undefined {
  if (got.length < wanted.length) return `has ${got.length} bytes, not ${wanted.length}`;
  const width = compare === "f16" || wanted.length % 4 !== 0 ? 2 : 4;
  const tolerance = compare === "f16" ? 2e-2 : 1e-3;
  const float = (bytes: Buffer, at: number): number =>
    width === 2 ? f16FromBits(bytes.readUint16LE(at)) : bytes.readFloatLE(at);
  for (let at = 0; at < wanted.length; at += width) {
    const [bits, wantedBits] = [got.readUintLE(at, width), wanted.readUintLE(at, width)];
    if (bits === wantedBits) continue;
    const [value, wantedValue] = [float(got, at), float(wanted, at)];
    const isNear = Math.abs(value - wantedValue) <= tolerance * Math.max(1, Math.abs(wantedValue));
    if (compare !== "exact" && Number.isFinite(wantedValue) && isNear) continue;
    if (mergesNans && compare !== "exact" && Number.isNaN(value) && Number.isNaN(wantedValue)) continue;
    return `has 0x${bits.toString(16)} (${value}) at byte ${at}, not 0x${wantedBits.toString(16)} (${wantedValue})`;
  }
}
