import type { Language, Stage } from "./ir/mod.ts";

/** What the extension of a file says about the shader in it. */
export interface FileKind {
  readonly lang: Language;
  readonly stage?: Stage;
}

/** The command looks for these in folders, and the options `lang` and `stage` default from them. */
export const FILE_KINDS: Readonly<Record<string, FileKind>> = {
  ".wgsl": { lang: "wgsl" },
  ".wesl": { lang: "wgsl" },
  ".vert": { lang: "glsl", stage: "vertex" },
  ".frag": { lang: "glsl", stage: "fragment" },
  ".comp": { lang: "glsl", stage: "compute" },
  ".hlsl": { lang: "hlsl" },
  ".whlsl": { lang: "whlsl" },
};

const STAGE_ENDINGS: readonly (readonly [RegExp, Stage])[] = [
  [/\.(?:vert|vs)\.hlsl$/i, "vertex"],
  [/\.(?:frag|ps)\.hlsl$/i, "fragment"],
  [/\.(?:comp|cs)\.hlsl$/i, "compute"],
];

export function fileKindOf(path: string): FileKind | undefined {
  const period = path.lastIndexOf(".");
  const kind = period < 0 ? undefined : FILE_KINDS[path.slice(period).toLowerCase()];
  if (kind?.lang !== "hlsl") return kind;
  return { ...kind, stage: STAGE_ENDINGS.find(([ending]) => ending.test(path))?.[1] };
}
