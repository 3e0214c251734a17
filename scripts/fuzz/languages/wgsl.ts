import { PREDECLARED_NAMES } from "../../../src/front/wgsl/vocabulary.ts";
import { BUILTIN_VALUES } from "../../../src/semantics/interface.ts";
import { WGSL_KEYWORDS, WGSL_TYPE_NAMES } from "../../../src/text/wgsl-words.ts";
import { tintError } from "../../../tests/support/dawn.ts";
import { readCorpus } from "../../conformance/corpus.ts";
import type { Subject } from "../subject.ts";

const NUMBERS = "0 1 2 3 4 31 32 65536 2147483647 2147483648 4294967295 4294967296 0x7fffffffffffffff " +
  "0u 1u 32u 0xffffffffu 0i 1i 0.0 1.0 0.5 1e38 1e39 1e-45 1e308 1f 1h 65504.0 65520.0 0x1p-149f 0x1.8p1";
const SIGNS =
  "+ - * / % & | ^ << >> < <= > >= == != && || ! ~ = += -= *= /= %= &= |= ^= <<= >>= ++ -- -> ( ) [ ] { } , ; : . @ _";
// deno-fmt-ignore
const PHRASES = [
  "return;", "break;", "continue;", "discard;", "workgroupBarrier();", "_ = dpdx(1.0);", "loop {}", "const_assert true;",
  "@align(16)", "@size(32)", "@location(1)", "@interpolate(flat)", "@invariant", "@must_use", "@vertex", "@fragment",
  "@id(1)", "@diagnostic(off, derivative_uniformity)", "enable f16;", ".x", ".xy", "[0]", "[4]",
];

/** Longer shaders take longer and find no more. */
const LONGEST = 6000;

export default {
  seeds: (corpus) =>
    ["wgsl-real", "wgsl-tint", "wgsl-cts", "wgsl-run"].flatMap((name) => {
      const valid = readCorpus(corpus, name).filter(({ expect, source }) => expect === "ok" && source.length < LONGEST);
      // Builtins fill most of each corpus, so they are a group apart.
      return [...Map.groupBy(valid, ({ id }) => id.includes("builtin")).values()];
    }),
  vocabulary: [
    ...[WGSL_KEYWORDS, WGSL_TYPE_NAMES, PREDECLARED_NAMES, Object.keys(BUILTIN_VALUES)].flat(),
    ...[NUMBERS.split(" "), SIGNS.split(" "), PHRASES, PHRASES, PHRASES].flat(),
  ],
  oracle: tintError,
} satisfies Subject;
