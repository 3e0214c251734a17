import { readFileSync } from "node:fs";
import { join } from "node:path";

const here = (...parts: string[]): string => join(import.meta.dirname!, ...parts);

/** Programs to run: those that every target takes, and those that store pointers. */
export const FOLDERS = { everywhere: here("programs"), metal: here("metal-programs") };

export const EXAMPLES = {
  vertex: readFileSync(here("examples", "skinning.whlsl"), "utf8"),
  fragment: readFileSync(here("examples", "lighting.whlsl"), "utf8"),
  compute: readFileSync(here("examples", "histogram.whlsl"), "utf8"),
};
