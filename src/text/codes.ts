/** The stable name of each kind of diagnostic. `docs/diagnostics.md` explains them. */
export const CODES = [
  // Text and syntax
  "invalid-character",
  "unterminated-comment",
  "invalid-literal",
  "invalid-name",
  "syntax",
  "mixed-operators",
  "limit",
  // Directives and attributes
  "unknown-extension",
  "missing-enable",
  "unavailable-feature",
  "unknown-rule",
  "conflicting-filters",
  "unknown-attribute",
  "misplaced-attribute",
  "duplicate-attribute",
  "missing-attribute",
  "invalid-attribute",
  // Imports and conditions
  "unknown-module",
  "unknown-flag",
  "ambiguous-name",
  "visibility",
  "invalid-manifest",
  // The preprocessor
  "directive",
  "macro",
  "missing-include",
  // GLSL
  "version",
  "qualifier",
  "precision",
  "linking",
  // HLSL
  "truncation",
  "template",
  "semantic",
  "inline-spirv",
  // Names and types
  "unknown-name",
  "redeclaration",
  "cycle",
  "wrong-kind",
  "invalid-type",
  "type-mismatch",
  "invalid-declaration",
  "address-space",
  "layout",
  "uniform-layout",
  // Expressions
  "no-overload",
  "argument-count",
  "unknown-member",
  "invalid-access",
  "not-constant",
  "out-of-range",
  "constant-evaluation",
  "unused-result",
  "aliasing",
  "uniformity",
  // Statements
  "not-assignable",
  "control-flow",
  "missing-return",
  "invalid-switch",
  "unreachable",
  "assertion",
  // Entry points and pipelines
  "stage",
  "stage-interface",
  "binding-collision",
  "unknown-entry",
  "override",
  // Output
  "invalid-option",
  "unsupported",
  "internal",
] as const;

export type Code = typeof CODES[number];
