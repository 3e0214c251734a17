import { SYSTEM_VALUES } from "../../../src/front/whlsl/interface/semantics.ts";
import { libraryNames } from "../../../src/front/whlsl/library/mod.ts";
import { KEYWORDS } from "../../../src/front/whlsl/syntax/parser.ts";
import { predeclaredTypes } from "../../../src/front/whlsl/types.ts";
import { readPrograms } from "../../../tests/programs/mod.ts";
import { EXAMPLES, FOLDERS } from "../../../tests/whlsl-input/sources.ts";
import { readCorpus } from "../../conformance/corpus.ts";
import { C_VOCABULARY } from "../c-vocabulary.ts";
import type { Subject } from "../subject.ts";

// deno-fmt-ignore
const PHRASES = [
  "trap;", "test", "vertex", "fragment", "[numthreads(1, 1, 1)] compute", ": attribute(0)", ": register(u0)",
  ": register(b1, space1)", ": specialized", ".length", ".value", "thread int*", "device float[]", "int[2]",
  "vector<int, 2>", "Texture2D<float4>", "RWTexture1DArray<uint>", "operator&[]", "operator.x=", "nointerpolation",
];

export default {
  seeds(corpus) {
    const valid = readCorpus(corpus, "whlsl").filter(({ expect }) => expect === "ok");
    const own = [
      ...Object.values(FOLDERS).flatMap(readPrograms),
      ...Object.values(EXAMPLES).map((source) => ({ source })),
    ];
    return [...Map.groupBy(valid, ({ source }) => source.length < 1000).values(), own];
  },
  vocabulary: [
    ...[C_VOCABULARY, C_VOCABULARY, KEYWORDS, KEYWORDS, PHRASES, PHRASES].flat(),
    ...[...predeclaredTypes().keys(), ...libraryNames(), ...SYSTEM_VALUES.keys()],
  ],
} satisfies Subject;
