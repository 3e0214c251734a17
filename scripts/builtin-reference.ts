import { type BuiltinInfo, builtinInfo, builtinNames } from "../mod.ts";

const INTRODUCTION = `# Builtin functions

This page is generated from the compiler's table by \`deno task test:update\`. \`builtinInfo(name)\` gives the same facts to
a program.

In a signature, \`S\` is a scalar and \`T\` is \`S\` or a vector of it. \`vecN\` and \`matCxR\` are made of \`S\` unless they name
another scalar, and each letter in them is 2, 3 or 4. \`I\` is \`i32\` or \`u32\`, and \`E\` is any type that fits. A texture
gives its own scalar where \`f32\` is shown. Unless a row says otherwise, a builtin runs in every stage, has no effects,
and its result must be used. A \`const\` one can be part of a constant expression.
`;

function remarks(
  { evaluation, stages, effects, mustUse, extension, languageFeature, deprecation }: BuiltinInfo,
): string {
  return [
    evaluation === "const" && "const",
    stages.length < 3 && `${stages.join(" and ")} only`,
    effects.join(", "),
    !mustUse && "may be a statement",
    extension && `\`enable ${extension}\``,
    languageFeature && `\`${languageFeature}\``,
    deprecation && `deprecated: ${deprecation}`,
  ].filter(Boolean).join("; ");
}

function row(info: BuiltinInfo): string {
  const signatures = info.signatures.map((signature) => `\`${signature.replaceAll("|", "\\|")}\``).join("<br>");
  return `| \`${info.name}\` | ${signatures} | ${remarks(info)} |\n`;
}

/** The text of `docs/builtins.md`. */
export function builtinReference(): string {
  const families = Map.groupBy(builtinNames().map((name) => builtinInfo(name)!), ({ family }) => family);
  const sections = [...families].sort(([a], [b]) => a < b ? -1 : 1).map(([family, infos]) =>
    `\n## ${family}\n\n| name | signatures | remarks |\n| --- | --- | --- |\n${infos.map(row).join("")}`
  );
  return INTRODUCTION + sections.join("");
}
