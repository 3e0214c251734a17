import type { Options } from "../../../options.ts";
import { abandon, type Details, type Reporter } from "../../../text/diagnostics.ts";
import type { Code } from "../../../text/codes.ts";
import { LIMITS } from "../../../text/limits.ts";
import { folderOf, joinPath } from "../../../text/paths.ts";
import type { SourceFile, Span } from "../../../text/source.ts";
import { alternatives } from "../../../text/wording.ts";
import { scan } from "../syntax/scanner.ts";
import type { Tokens } from "../syntax/tokens.ts";
import { Files } from "./files.ts";
import type { Package } from "./manifest.ts";
import { type Outline, outlineOf } from "./outline.ts";
import { Packages } from "./packages.ts";

/** A file in its place among the packages. */
export interface SourceModule {
  readonly outline: Outline;
  readonly fullPath: string;
  /** Undefined for the package of the root file, which is not looked for until a path needs it. */
  readonly owner: Package | undefined;
}

const EXTENSIONS = [".wesl", ".wgsl"];

/** Finds the file that a module path names, and reads each file once. */
export class Loader {
  readonly root: SourceModule;
  readonly #packages: Packages;
  readonly #files: Files;
  #rootPackage: Package | undefined;
  /** By path. A file that is not there is undefined, and one that has an error is null. */
  readonly #modules = new Map<string, SourceModule | null | undefined>();
  #length = 0;

  constructor(tokens: Tokens, readonly options: Options, readonly reporter: Reporter) {
    const outline = outlineOf(reporter.locator as SourceFile, tokens, options.defines, reporter) ?? abandon();
    this.#files = new Files(options);
    this.#packages = new Packages(this.#files, reporter);
    this.root = { outline, fullPath: this.#files.fullPath(outline.file.path), owner: undefined };
    this.#modules.set(this.root.fullPath, this.root);
  }

  /** Reports an error in a module, and abandons the name at hand. */
  fail(module: SourceModule, code: Code, at: Span, message: string, details?: Details): never {
    this.reporter.locator = module.outline.file;
    return this.reporter.fail(code, at, message, details);
  }

  packageOf({ owner }: SourceModule): Package {
    return owner ?? (this.#rootPackage ??= this.#packages.around(this.root.fullPath));
  }

  /** The module that `path` names where `from` has it, at `at`. */
  load(from: SourceModule, path: readonly string[], at: Span): SourceModule {
    const owner = path[0] === "package" || path[0] === "super"
      ? this.packageOf(from)
      : this.#dependency(from, path[0], at);
    const supers = path.lastIndexOf("super") + 1;
    const bases = supers === 0 ? owner.roots : [this.#climb(from, supers, at)];
    const segments = path.slice(Math.max(supers, 1));
    const tried: string[] = [];
    for (const stem of bases.flatMap((base) => stemsOf(owner, base, segments, supers > 0))) {
      for (const extension of EXTENSIONS) {
        const module = this.#read(stem + extension, owner, from, at);
        if (module !== undefined) return module ?? abandon();
        tried.push(this.#files.shown(stem + extension));
      }
    }
    const further = tried.length > EXTENSIONS.length ? ", and further up, as there is no wesl.toml" : "";
    const looked = `looked for ${alternatives(tried.slice(0, EXTENSIONS.length))}${further}`;
    const help = this.options.read === undefined ? "imports need the 'read' option" : looked;
    return this.fail(from, "unknown-module", at, `there is no module '${path.join("::")}'`, { help });
  }

  #dependency(from: SourceModule, name: string, at: Span): Package {
    const { folders, found } = this.#packages.dependency(this.packageOf(from), name);
    const help = folders.length > 0
      ? `looked for '${this.#files.shown(joinPath(folders[0], "wesl.toml"))}'`
      : `write 'package::${name}' for a file of this package, or list '${name}' under [dependencies] in wesl.toml`;
    return found ?? this.fail(from, "unknown-module", at, `there is no package '${name}'`, { help });
  }

  /** The folder that so many `super`s lead to. */
  #climb(from: SourceModule, count: number, at: Span): string {
    const { folder, roots } = this.packageOf(from);
    const path = from.fullPath;
    let reached = /(^|\/)package\.w[eg]sl$/.test(path) ? folderOf(path) : path;
    for (let i = 0; i < count; i++) {
      if (folder !== undefined && reached === roots[0]) {
        this.fail(from, "unknown-module", at, "'super' cannot lead out of the package");
      }
      reached = folderOf(reached);
    }
    return reached;
  }

  #read(path: string, owner: Package, from: SourceModule, at: Span): SourceModule | null | undefined {
    if (this.#modules.has(path)) return this.#modules.get(path);
    const { cache, defines } = this.options;
    const { reporter } = this;
    const file = this.#files.read(path);
    this.#modules.set(path, file && null);
    if (file === undefined) return undefined;
    if ((this.#length += file.text.length) > LIMITS.sourceLength) {
      this.fail(from, "limit", at, "the files that a shader imports can be at most 64 MiB long in all");
    }
    const parse = (): Outline | undefined => {
      reporter.locator = file;
      const { errorCount } = reporter;
      const outline = outlineOf(file, scan(file.text, reporter), defines, reporter);
      return reporter.errorCount === errorCount ? outline : undefined;
    };
    const outline = cache === undefined ? parse() : cache.outline(file, defines, parse);
    if (outline !== undefined) this.#modules.set(path, { outline, fullPath: path, owner });
    return this.#modules.get(path);
  }
}

/** The paths, less their extension, that a module may have. The module of a package's root folder is `package`. */
function stemsOf({ folder, roots }: Package, base: string, segments: readonly string[], isRelative: boolean): string[] {
  if (segments.length > 0) return [joinPath(base, ...segments)];
  const packageModule = joinPath(base, "package");
  if (folder !== undefined) return [base === roots[0] ? packageModule : base];
  return isRelative && !/(^|\.\.|\/)$/.test(base) ? [packageModule, base] : [packageModule];
}
