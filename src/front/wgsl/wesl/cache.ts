import type { Options } from "../../../options.ts";
import type { SourceFile } from "../../../text/source.ts";
import { flagValue } from "./conditions.ts";
import type { Outline } from "./outline.ts";

/** The most source text to keep outlines of. Each file also counts for its upkeep. */
const MOST_CHARACTERS = 16 * 1024 * 1024;
const UPKEEP = 1024;

/**
 * Keeps imported files in their parsed form, for the `cache` option. It compares text, so it is never stale. It keeps
 * one version of each path, and past a fixed size it forgets the files that have gone unused the longest.
 */
export class ImportCache {
  /** From the least recently used to the most. */
  readonly #outlines = new Map<string, Outline>();
  #characters = 0;

  /** @internal */
  outline(
    { path, text }: SourceFile,
    defines: Options["defines"],
    read: () => Outline | undefined,
  ): Outline | undefined {
    const known = this.#take(path);
    const isCurrent = known?.file.text === text &&
      [...known.flags].every(([name, value]) => flagValue(defines, name) === value);
    const outline = isCurrent ? known : read();
    if (outline === undefined) return undefined;
    this.#outlines.set(path, outline);
    this.#characters += text.length + UPKEEP;
    while (this.#characters > MOST_CHARACTERS) this.#take(this.#outlines.keys().next().value!);
    return outline;
  }

  #take(path: string): Outline | undefined {
    const outline = this.#outlines.get(path);
    if (this.#outlines.delete(path)) this.#characters -= outline!.file.text.length + UPKEEP;
    return outline;
  }
}
