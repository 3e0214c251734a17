import { builtinFunctionNames } from "../../../src/front/glsl/builtins/functions.ts";
import { BUILTIN_VARIABLE_NAMES } from "../../../src/front/glsl/builtins/variables.ts";
import { builtInTypes } from "../../../src/front/glsl/types.ts";
import { optionsOf, readCorpus } from "../../conformance/corpus.ts";
import { C_VOCABULARY } from "../c-vocabulary.ts";
import type { Subject } from "../subject.ts";

const WORDS =
  "const uniform in out inout invariant lowp mediump highp attribute varying centroid flat smooth precision";
// deno-fmt-ignore
const PHRASES = [
  "layout(location = 1)", "layout(std140)", "layout(row_major)", ".length()", "\n#version 300 es\n", "\n#extension all : warn\n",
];

export default {
  seeds: (corpus) =>
    ["glsl-deqp", "glsl-real"].flatMap((name) => {
      const valid = readCorpus(corpus, name).filter(({ expect, source }) => expect === "ok" && source.length < 6000);
      const seeds = valid.map((testCase) => ({ ...testCase, options: optionsOf(testCase) }));
      return [
        ...Map.groupBy(
          seeds,
          ({ id }) => id.split("/").slice(1, 3).join().replace(/(?<=transitions|Samples|three).*/, ""),
        ).values(),
      ];
    }),
  vocabulary: [
    ...[C_VOCABULARY, C_VOCABULARY, WORDS.split(" "), PHRASES, builtInTypes().map(({ name }) => name)].flat(),
    ...[builtinFunctionNames(), BUILTIN_VARIABLE_NAMES.slice(0, 20)].flat(),
  ],
} satisfies Subject;
