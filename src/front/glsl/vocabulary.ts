import type { Type } from "../../ir/mod.ts";
import { type SymbolId, SymbolTable } from "../../text/symbols.ts";
import { COMMON_WORDS, Word } from "../c/preprocess/tokens.ts";
import { builtInTypes, type Version } from "./types.ts";

/** What a word is in one version of the language. */
export const enum WordKind {
  Name,
  Keyword,
  Qualifier,
  Type,
  Reserved,
}

const QUALIFIERS: Readonly<Record<Version, string>> = {
  100: "const uniform in out inout invariant lowp mediump highp attribute varying",
  300: "centroid flat smooth layout",
  310: "buffer shared readonly writeonly coherent restrict volatile",
};

/** The keywords of later versions that are reserved before them are among these. */
const RESERVED = {
  always: `asm class union enum typedef template this goto inline noinline public static extern external interface long
    short double half fixed unsigned superp input output hvec2 hvec3 hvec4 dvec2 dvec3 dvec4 fvec2 fvec3 fvec4 sampler1D
    sampler1DShadow sampler2DRect sampler3DRect sampler2DRectShadow sizeof cast namespace using volatile`,
  in100: "packed switch default flat sampler3D sampler2DShadow",
  from300: `attribute varying coherent restrict readonly writeonly resource atomic_uint noperspective patch sample
    subroutine common partition active filter image1D iimage1D uimage1D image1DArray iimage1DArray uimage1DArray
    image1DShadow image2DShadow image1DArrayShadow image2DArrayShadow imageBuffer iimageBuffer uimageBuffer
    sampler1DArray sampler1DArrayShadow isampler1D isampler1DArray usampler1D usampler1DArray isampler2DRect
    usampler2DRect samplerBuffer isamplerBuffer usamplerBuffer sampler2DMSArray isampler2DMSArray usampler2DMSArray`,
};

const split = (words: string): string[] => words.split(/\s+/);

/** The words that GLSL knows before it reads a source. Builtin functions and variables are looked up by their text. */
class Vocabulary {
  readonly #types = builtInTypes();
  readonly #ids = new Map<string, SymbolId>();
  readonly symbols: SymbolTable;
  /** By symbol. */
  readonly types: (Type | undefined)[] = [];
  /** The keyword of each type, under which a scope keeps its default precision. */
  readonly typeSymbols = new Map<Type, SymbolId>();
  readonly #kinds = new Map<Version, Uint8Array>();

  constructor() {
    const words = [...Object.values(QUALIFIERS), ...Object.values(RESERVED), "precision"].flatMap(split);
    const all = [...new Set([...COMMON_WORDS, ...words, ...this.#types.map(({ name }) => name)])];
    all.forEach((word, symbol) => this.#ids.set(word, symbol));
    this.symbols = new SymbolTable(all);
    for (const { name, type } of this.#types) {
      this.types[this.symbolOf(name)] = type;
      this.typeSymbols.set(type, this.symbolOf(name));
    }
  }

  symbolOf(word: string): SymbolId {
    return this.#ids.get(word)!;
  }

  /** The `WordKind` of each known symbol. */
  kindsIn(version: Version): Uint8Array {
    let kinds = this.#kinds.get(version);
    if (kinds === undefined) this.#kinds.set(version, kinds = this.#classify(version));
    return kinds;
  }

  #classify(version: Version): Uint8Array {
    const kinds = new Uint8Array(this.#ids.size).fill(WordKind.Keyword, 0, Word.While + 1);
    const mark = (words: string, kind: WordKind): void =>
      split(words).forEach((word) => kinds[this.symbolOf(word)] = kind);
    mark("precision", WordKind.Keyword);
    mark(QUALIFIERS[100], WordKind.Qualifier);
    mark(`${RESERVED.always} ${version === 100 ? RESERVED.in100 : RESERVED.from300}`, WordKind.Reserved);
    if (version === 100) mark("case", WordKind.Name);
    if (version >= 300) mark(QUALIFIERS[300], WordKind.Qualifier);
    if (version >= 310) mark(QUALIFIERS[310], WordKind.Qualifier);
    for (const { name, since } of this.#types) {
      if (since <= version) mark(name, WordKind.Type);
      else if (version === 300) mark(name, WordKind.Reserved);
    }
    return kinds;
  }
}

let built: Vocabulary | undefined;

export function vocabulary(): Vocabulary {
  return built ??= new Vocabulary();
}
