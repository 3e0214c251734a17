// The words that both the reader and the writer of WGSL need.

// deno-fmt-ignore
export const WGSL_KEYWORDS: readonly string[] = [
  "alias", "break", "case", "const", "const_assert", "continue", "continuing", "default", "diagnostic", "discard",
  "else", "enable", "false", "fn", "for", "if", "let", "loop", "override", "requires", "return", "struct", "switch",
  "true", "var", "while",
];

// deno-fmt-ignore
export const WGSL_RESERVED: readonly string[] = [
  "NULL", "Self", "abstract", "active", "alignas", "alignof", "as", "asm", "asm_fragment", "async", "attribute", "auto",
  "await", "become", "cast", "catch", "class", "co_await", "co_return", "co_yield", "coherent", "column_major",
  "common", "compile", "compile_fragment", "concept", "const_cast", "consteval", "constexpr", "constinit", "crate",
  "debugger", "decltype", "delete", "demote", "demote_to_helper", "do", "dynamic_cast", "enum", "explicit", "export",
  "extends", "extern", "external", "fallthrough", "filter", "final", "finally", "friend", "from", "fxgroup", "get",
  "goto", "groupshared", "highp", "impl", "implements", "import", "inline", "instanceof", "interface", "layout", "lowp",
  "macro", "macro_rules", "match", "mediump", "meta", "mod", "module", "move", "mut", "mutable", "namespace", "new",
  "nil", "noexcept", "noinline", "nointerpolation", "non_coherent", "noncoherent", "noperspective", "null", "nullptr",
  "of", "operator", "package", "packoffset", "partition", "pass", "patch", "pixelfragment", "precise", "precision",
  "premerge", "priv", "protected", "pub", "public", "readonly", "ref", "regardless", "register", "reinterpret_cast",
  "require", "resource", "restrict", "self", "set", "shared", "sizeof", "smooth", "snorm", "static", "static_assert",
  "static_cast", "std", "subroutine", "super", "target", "template", "this", "thread_local", "throw", "trait", "try",
  "type", "typedef", "typeid", "typename", "typeof", "union", "unless", "unorm", "unsafe", "unsized", "use", "using",
  "varying", "virtual", "volatile", "wgsl", "where", "with", "writeonly", "yield",
];

const SIZES = [2, 3, 4];

/** The predeclared types and type generators, textures aside. */
export const WGSL_TYPE_NAMES: readonly string[] = [
  ...["bool", "i32", "u32", "f32", "f16", "array", "atomic", "buffer", "ptr", "sampler", "sampler_comparison"],
  ...SIZES.flatMap((n) => ["", "i", "u", "f", "h"].map((suffix) => `vec${n}${suffix}`)),
  ...SIZES.flatMap((c) => SIZES.flatMap((r) => ["", "f", "h"].map((suffix) => `mat${c}x${r}${suffix}`))),
];
