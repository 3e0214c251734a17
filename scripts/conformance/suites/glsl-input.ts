import { compile } from "../../../mod.ts";
import { drawOnDawn, type Uniforms } from "../../../tests/glsl-input/draw.ts";
import { hasVulkan } from "../../../tests/support/tools.ts";
import { type Case, optionsOf, type Outcome, type Suite } from "../corpus.ts";
import { refusal } from "../entry-points.ts";
import { translationSuites } from "../translations.ts";
import { verdictSuite } from "../verdicts.ts";

interface DrawCase extends Case {
  readonly run: { readonly uniforms: readonly Uniforms[]; readonly pixel: readonly number[] };
}

async function judgeDrawing(testCase: DrawCase): Promise<Outcome> {
  const { uniforms, pixel } = testCase.run;
  const fragment = compile(testCase.source, { ...optionsOf(testCase), target: "wgsl" });
  if (!fragment.ok) return refusal(fragment.diagnostics);
  const pictures = await drawOnDawn({ fragment }, uniforms.length === 0 ? [{}] : uniforms);
  if (typeof pictures === "string") return pictures;
  const wrong = pictures.findIndex((picture) => picture.join() !== pixel.join());
  return wrong < 0 ? undefined : `draws ${pictures[wrong]} with the values of row ${wrong}`;
}

const drawings: Suite<DrawCase> = {
  name: "glsl-deqp to WGSL, drawn on Dawn",
  corpus: "glsl-deqp",
  needs: { lavapipe: hasVulkan() },
  includes: (testCase) => "run" in testCase,
  sampleEvery: 12,
  judge: (cases) => Array.fromAsync(cases, judgeDrawing),
};

export default [
  verdictSuite("glsl-deqp"),
  verdictSuite("glsl-real"),
  ...translationSuites({ name: "glsl-real", corpus: "glsl-real" }),
  ...translationSuites({ name: "glsl-deqp", corpus: "glsl-deqp", sampleEvery: 3 }),
  drawings,
];
