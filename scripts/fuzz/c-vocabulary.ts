import { COMMON_WORDS, PUNCTUATORS } from "../../src/front/c/preprocess/tokens.ts";

const NUMBERS = "0 1 2 3 4 31 32 017 0x7fffffff 2147483648 4294967295u 4294967296 1u 0.0 1.0 .5 1e38 1e39 1.0f";
// deno-fmt-ignore
const PHRASES = [
  "return;", "break;", "continue;", "discard;", "case 0:", "default:", ".x", ".xy", "[0]", "[4]", "[]", "/*", "*/", "//", "\\\n",
  ...["#if 0", "#if 1", "#if defined(x) && (1 << 2)", "#ifdef x", "#elif 1", "#else", "#endif", "#undef x", "#line 7", "#pragma x",
    "#define x", "#define a a a", "#define f(x, y) x f(y, x)", "#define s(x) #x ## x", '#include "x"'].map((line) => `\n${line}\n`),
];

/** What the fuzzer puts into any of the C-like languages, with the directives of their preprocessor. */
export const C_VOCABULARY: readonly string[] = [COMMON_WORDS, PUNCTUATORS, NUMBERS.split(" "), PHRASES].flat();
