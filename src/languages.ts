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
};

export function fileKindOf(path: string): FileKind | undefined {
  const period = path.lastIndexOf(".");
  return period < 0 ? undefined : FILE_KINDS[path.slice(period).toLowerCase()];
}
