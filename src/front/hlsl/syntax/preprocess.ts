import type { Stage } from "../../../ir/mod.ts";
import type { Options } from "../../../options.ts";
import type { Reporter } from "../../../text/diagnostics.ts";
import { SymbolTable } from "../../../text/symbols.ts";
import { type Dialect, Preprocessor } from "../../c/mod.ts";
import { COMMON_WORDS, type Tokens } from "../../c/preprocess/tokens.ts";

/** A word is a modifier only before another word, so most of these can also name a variable. */
// deno-fmt-ignore
const MODIFIERS = [
  "const", "static", "extern", "uniform", "volatile", "inline", "export", "precise", "groupshared", "shared",
  "globallycoherent", "row_major", "column_major", "snorm", "unorm", "unsigned", "typename", "in", "out", "inout",
  "linear", "centroid", "nointerpolation", "noperspective", "sample", "center",
  "point", "triangle", "lineadj", "triangleadj", "vertices", "indices", "primitives", "payload",
];

const symbols = new SymbolTable([...COMMON_WORDS, ...MODIFIERS]);
const LINE = COMMON_WORDS.indexOf("line");

export function isModifier(symbol: number): boolean {
  return symbol >= COMMON_WORDS.length ? symbol < COMMON_WORDS.length + MODIFIERS.length : symbol === LINE;
}

export interface Preprocessed {
  readonly tokens: Tokens;
  /** Each `#pragma pack_matrix`, by the index of the token after it. */
  readonly packings: readonly { readonly index: number; readonly packsRows: boolean }[];
}

/** DXC's numbers for the stages. */
const STAGE_NUMBERS = {
  PIXEL: 0,
  VERTEX: 1,
  GEOMETRY: 2,
  HULL: 3,
  DOMAIN: 4,
  COMPUTE: 5,
  LIBRARY: 6,
  MESH: 13,
  AMPLIFICATION: 14,
};
const STAGE_NAMES = { vertex: "VERTEX", fragment: "PIXEL", compute: "COMPUTE" } as const satisfies Record<
  Stage,
  string
>;

export function preprocess(source: string, options: Options, reporter: Reporter): Preprocessed {
  const packings: Preprocessed["packings"][number][] = [];
  const dialect: Dialect = {
    symbols,
    isStrict: false,
    swizzlesNumbers: true,
    directive(preprocessor, _, operands): boolean {
      const order = /^pack_matrix ?\( ?(row|column)_major/.exec(preprocessor.spellAll(operands))?.[1];
      if (order !== undefined) packings.push({ index: preprocessor.count, packsRows: order === "row" });
      return false;
    },
  };
  const preprocessor = new Preprocessor(source, dialect, options, reporter);
  const stage = STAGE_NUMBERS[options.stage === undefined ? "LIBRARY" : STAGE_NAMES[options.stage]];
  const macros = {
    __HLSL_VERSION: 2021,
    __spirv__: 1,
    __SHADER_TARGET_MAJOR: 6,
    __SHADER_TARGET_MINOR: 6,
    __SHADER_TARGET_STAGE: stage,
  };
  for (const [name, value] of Object.entries(macros)) if (!options.defines?.[name]) preprocessor.predefine(name, value);
  if (source.includes("__SHADER_STAGE_") || source.includes("include")) {
    for (const [name, value] of Object.entries(STAGE_NUMBERS)) preprocessor.predefine(`__SHADER_STAGE_${name}`, value);
  }
  return { tokens: preprocessor.run(), packings };
}
