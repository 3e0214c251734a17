import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { check } from "../../mod.ts";
import { assertAnnotations, readCases } from "../support/annotated.ts";
import { tintError } from "../support/dawn.ts";
import { testWith } from "../support/tools.ts";

const FOLDER = join(import.meta.dirname!, "diagnostics");

for (const file of readdirSync(FOLDER).sort()) {
  const path = join(FOLDER, file);

  Deno.test(`diagnostics: ${file}`, () => assertAnnotations(path, (source) => check(source).diagnostics));

  testWith({}, `Tint gives the same verdicts: ${file}`, async () => {
    for (const { title, source } of readCases(path)) {
      assert.equal(await tintError(source) === undefined, check(source).ok, title);
    }
  });
}
