import { Namer } from "../../back/text/namer.ts";
import type { StructType } from "../../ir/mod.ts";

// A struct is the only thing whose name becomes a name in TypeScript. All others are keys, which may be any word.

// deno-fmt-ignore
const KEYWORDS = [
  "any", "arguments", "as", "await", "bigint", "boolean", "break", "case", "catch", "class", "const", "continue",
  "debugger", "default", "delete", "do", "else", "enum", "eval", "export", "exports", "extends", "false", "finally",
  "for", "function", "globalThis", "if", "implements", "import", "in", "infer", "instanceof", "interface", "intrinsic",
  "keyof", "let", "never", "new", "null", "number", "object", "package", "private", "protected", "public", "readonly",
  "require", "return", "static", "string", "super", "switch", "symbol", "then", "this", "throw", "true", "try", "typeof",
  "undefined", "unique", "unknown", "var", "void", "while", "with", "yield", "__proto__",
];

/** The globals that the module uses, its exports, and the parameters of its readers and writers. */
// deno-fmt-ignore
const OWN_NAMES = [
  "Array", "ArrayLike", "DataView", "Float32Array", "Infinity", "Int32Array", "Math", "NaN", "Number", "Object",
  "RangeError", "Record", "Uint32Array",
  "buffers", "code", "constants", "entryPoints", "features", "Overrides", "overrides",
  "_", "count", "lengthOf", "offset", "value", "view",
];

const OWN_PATTERNS = [
  /^GPU(Bind|Buffer|Device|FeatureName|Sampler|Texture|Vertex)/,
  /^(Vec\d|Mat\dx\d)[fhiu]$/,
  /^(g|G|ChoicesForG)roup\d+(_|$)/,
  /^(read|write)(Vector|Matrix)?[FIU](16|32)$/,
  /^i\d*$/,
];

function isReserved(name: string): boolean {
  return KEYWORDS.includes(name) || OWN_NAMES.includes(name) || OWN_PATTERNS.some((pattern) => pattern.test(name));
}

/** Each struct keeps its name if it can, and otherwise has `Struct_` put before it. */
export function nameStructs(structs: readonly StructType[]): Map<StructType, string> {
  const namer = new Namer({ isReserved, legalize: (name) => `Struct_${name}` });
  for (const { name } of structs) namer.keep(name);
  return new Map(structs.map((struct) => [struct, isReserved(struct.name) ? namer.global(struct.name) : struct.name]));
}
