import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { check, type Stage } from "../../mod.ts";
import { assertAnnotations, readCases } from "../support/annotated.ts";
import { findGlslang, glslangError } from "../support/glslang.ts";
import { testWith } from "../support/tools.ts";
import { angleErrors, CHROMIUM } from "./angle.ts";

const FOLDER = join(import.meta.dirname!, "diagnostics");

/** A title starts with the stage, unless that is the vertex stage. */
function stageOf(title: string): Stage {
  return /^(fragment|compute):/.exec(title)?.[1] as Stage ?? "vertex";
}

for (const file of readdirSync(FOLDER).sort()) {
  const path = join(FOLDER, file);
  const cases = readCases(path).map(({ title, source }) => ({ title, code: source, stage: stageOf(title) }));
  const checked = new Map(cases.map(({ code, stage }) => [code, () => check(code, { lang: "glsl", stage })]));
  const assertVerdicts = (errors: (string | undefined)[]) =>
    cases.forEach(({ title, code }, i) =>
      assert.equal(checked.get(code)!().ok, errors[i] === undefined, `${title}: ${errors[i]}`)
    );

  Deno.test(`GLSL diagnostics: ${file}`, () => assertAnnotations(path, (source) => checked.get(source)!().diagnostics));

  if (file.includes("310")) {
    testWith(
      { glslang: findGlslang() },
      `glslang gives the same verdicts: ${file}`,
      () => assertVerdicts(cases.map(glslangError)),
    );
  } else {
    testWith(CHROMIUM, `ANGLE gives the same verdicts: ${file}`, async () => assertVerdicts(await angleErrors(cases)));
  }
}
