import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export const SNAPSHOTS = join(import.meta.dirname!, "..", "snapshots");

/** Compares text with a file under `tests/snapshots`, or writes that file when run by `deno task test:update`. */
export function assertSnapshot(name: string, actual: string): void {
  const path = join(SNAPSHOTS, name);
  if (Deno.args.includes("--update")) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, actual);
  }
  assert(existsSync(path), `there is no snapshot ${name}; run 'deno task test:update'`);
  assert.equal(actual, readFileSync(path, "utf8"));
}
