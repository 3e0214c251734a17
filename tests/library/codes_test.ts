import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CODES } from "../../src/text/codes.ts";

const ROOT = join(import.meta.dirname!, "..", "..");

Deno.test("each diagnostic code is documented", () => {
  const documented = readFileSync(join(ROOT, "docs", "diagnostics.md"), "utf8").match(/(?<=^\| `)[\w-]+(?=` +\|)/gm)!;
  assert.deepEqual(documented.toSorted(), CODES.toSorted());
});

Deno.test("each diagnostic code is expected by some test", () => {
  const files = readdirSync(join(ROOT, "tests"), { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile()
  );
  const text = files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), "utf8")).join("");
  assert.deepEqual(CODES.filter((code) => !new RegExp(`["\\[ ]${code}["\\]:]`).test(text)), []);
});
