import { rmdirSync, rmSync } from "node:fs";
import { dirname, extname, join, resolve } from "node:path";
import process from "node:process";
import { FILE_KINDS } from "../languages.ts";
import { type Artifact, bytesOf } from "./artifacts.ts";
import { cannot, Failure, isWithin, realPath, statIfAny, writeIfChanged } from "./files.ts";
import type { Inputs, Source } from "./inputs.ts";

const INCLUDED_GLSL = ".glsl";
const IGNORES_CASE = process.platform === "darwin" || process.platform === "win32";

/** The output folder. It knows which source each of our files there belongs to, and touches no other file. */
export class Outputs {
  /** By the absolute path of their source. */
  readonly #files = new Map<string, readonly string[]>();
  /** By stem. An entry point's name has no period, so outputs can only collide where stems do. */
  readonly #claims = new Map<string, readonly Source[]>();
  readonly #inputExtensions: ReadonlySet<string>;

  constructor(readonly folder: string, readonly inputs: Inputs) {
    const named = inputs.roots.filter(({ isFolder }) => !isFolder).map(({ path }) => extname(path).toLowerCase());
    this.#inputExtensions = new Set([...Object.keys(FILE_KINDS), INCLUDED_GLSL, ...named]);
  }

  filesOf(source: Source): readonly string[] {
    return this.#files.get(source.absolute) ?? [];
  }

  /** The other sources that want the same names for their outputs. */
  rivalsOf(source: Source): Source[] {
    return this.#claims.get(claimKey(source))?.filter(({ absolute }) => absolute !== source.absolute) ?? [];
  }

  claim(source: Source): void {
    this.#claims.set(claimKey(source), [...this.rivalsOf(source), source]);
  }

  /** Removes the outputs of a source that is gone. */
  release(source: Source): void {
    const rivals = this.rivalsOf(source);
    if (rivals.length > 0) this.#claims.set(claimKey(source), rivals);
    else this.#claims.delete(claimKey(source));
    const files = this.filesOf(source);
    this.#files.delete(source.absolute);
    for (const path of files) this.#remove(path);
  }

  /** Whether writing these has to wait until every import is known. */
  mayReplaceInput(source: Source, artifacts: readonly Artifact[]): boolean {
    return this.#suspects(source, artifacts).some((path) => statIfAny(path) !== undefined);
  }

  /** Why these artifacts must not be written, if there is a reason. */
  objection(source: Source, artifacts: readonly Artifact[], isInput: (real: string) => boolean): string | undefined {
    const rivals = this.rivalsOf(source);
    if (rivals.length > 0) {
      const [first, second] = [source, ...rivals].map(({ path }) => path).sort();
      return `'${first}' and '${second}' would share the output '${this.#pathOf(source, ".*")}'; rename one of them`;
    }
    for (const path of this.#suspects(source, artifacts)) {
      const real = realPath(resolve(path));
      if (statIfAny(real) !== undefined && isInput(real)) {
        return `the output '${path}' would overwrite an input; choose another output folder`;
      }
      if (this.inputs.wouldFind(real)) {
        return `the output '${path}' would be taken for an input; choose another output folder`;
      }
    }
  }

  /** Makes the artifacts the source's only outputs, and tells how many files had to be written. */
  write(source: Source, artifacts: readonly Artifact[]): number {
    const earlier = this.filesOf(source);
    const files: string[] = [];
    let written = 0;
    try {
      for (const { suffix, code } of artifacts) {
        const path = this.#pathOf(source, suffix);
        if (writeIfChanged(path, typeof code === "string" ? code : bytesOf(code))) written++;
        files.push(path);
      }
    } catch (thrown) {
      if (thrown instanceof Failure) this.#files.set(source.absolute, [...new Set([...earlier, ...files])]);
      throw thrown;
    }
    this.#files.set(source.absolute, files);
    for (const path of earlier) if (!files.includes(path)) this.#remove(path);
    return written;
  }

  #pathOf(source: Source, suffix: string): string {
    return join(this.folder, source.stem + suffix);
  }

  /** The outputs whose extension is one that inputs have. */
  #suspects(source: Source, artifacts: readonly Artifact[]): string[] {
    const suspects = artifacts.filter(({ suffix }) => this.#inputExtensions.has(suffix.slice(suffix.lastIndexOf("."))));
    return suspects.map(({ suffix }) => this.#pathOf(source, suffix));
  }

  #remove(path: string): void {
    try {
      rmSync(path, { force: true });
    } catch (thrown) {
      throw cannot("remove", path, thrown);
    }
    const top = resolve(this.folder);
    for (let folder = dirname(resolve(path)); folder !== top && isWithin(top, folder); folder = dirname(folder)) {
      if (this.inputs.covers(folder, true) || !removeIfEmpty(folder)) break;
    }
  }
}

function claimKey({ stem }: Source): string {
  return IGNORES_CASE ? stem.toLowerCase() : stem;
}

function removeIfEmpty(folder: string): boolean {
  try {
    rmdirSync(folder);
    return true;
  } catch {
    return false;
  }
}
