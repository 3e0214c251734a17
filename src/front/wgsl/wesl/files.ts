import type { Options } from "../../../options.ts";
import { isAbsolute, joinPath, relativePath } from "../../../text/paths.ts";
import { SourceFile } from "../../../text/source.ts";

/** The linker knows a file by its full path. `read` and diagnostics get a relative one if the root file has one. */
export class Files {
  readonly #base: string | undefined;

  constructor(readonly options: Options) {
    const { workingFolder, path = "" } = options;
    this.#base = workingFolder === undefined || isAbsolute(path) ? undefined : joinPath(workingFolder);
  }

  fullPath(path: string): string {
    return isAbsolute(path) ? joinPath(path) : joinPath(this.options.workingFolder ?? "", path);
  }

  shown(fullPath: string): string {
    return this.#base === undefined ? fullPath : relativePath(this.#base, fullPath);
  }

  read(fullPath: string): SourceFile | undefined {
    const path = this.shown(fullPath);
    const text = this.options.read?.(path);
    return text === undefined ? undefined : new SourceFile(text, path);
  }
}
