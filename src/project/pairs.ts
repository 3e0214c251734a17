import { extname } from "node:path";

// A GLSL vertex shader and its fragment shader are compiled as a pair, so that both describe one pipeline layout.

const OTHER_STAGE: Readonly<Record<string, string>> = {
  ".vert": ".frag",
  ".frag": ".vert",
  ".VERT": ".FRAG",
  ".FRAG": ".VERT",
};

/** The path of `x.frag` for `x.vert`, and the other way round. It need not exist. */
export function siblingOf(path: string): string | undefined {
  const extension = extname(path);
  const other: string | undefined = OTHER_STAGE[extension];
  return other && path.slice(0, -extension.length) + other;
}

/** Whether one is a vertex shader and the other a fragment shader. */
export function canPair(first: string, second: string): boolean {
  return OTHER_STAGE[extname(first)] === extname(second);
}
