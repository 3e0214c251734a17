import { readdirSync } from "node:fs";
import { join } from "node:path";
import { compile } from "../../mod.ts";
import { assertAnnotations } from "../support/annotated.ts";

const FOLDER = join(import.meta.dirname!, "diagnostics");

for (const file of readdirSync(FOLDER).sort()) {
  Deno.test(`WHLSL diagnostics: ${file}`, () => {
    assertAnnotations(join(FOLDER, file), (source) => compile(source, { lang: "whlsl", target: "wgsl" }).diagnostics);
  });
}
