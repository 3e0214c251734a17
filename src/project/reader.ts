import { resolve } from "node:path";
import process from "node:process";
import { cannot, isAbsence, readText } from "./files.ts";

/** Equal for equal contents, and undefined where there is no file. */
export type Fingerprint = string | undefined;

/** What was found at a path. */
export interface Reading {
  readonly absolute: string;
  readonly text?: string;
  readonly fingerprint: Fingerprint;
  /** Why a file that is there could not be read. */
  readonly failure?: string;
}

/** Reads each file once, however many shaders import it. One reader serves one round of building. */
export class Reader {
  readonly #readings = new Map<string, Reading>();

  /** Only an incremental build compares contents, so others get one fingerprint for every file that exists. */
  constructor(readonly isIncremental: boolean) {}

  read(path: string): Reading {
    const absolute = resolve(path);
    let reading = this.#readings.get(absolute);
    if (reading === undefined) this.#readings.set(absolute, reading = this.#load(path, absolute));
    return reading;
  }

  /** Frees a text that is unlikely to be needed again. */
  release(absolute: string): void {
    this.#readings.delete(absolute);
  }

  #load(path: string, absolute: string): Reading {
    try {
      const text = readText(absolute);
      return { absolute, text, fingerprint: this.isIncremental ? digest(text) : "" };
    } catch (thrown) {
      if (isAbsence(thrown)) return { absolute, fingerprint: undefined };
      return { absolute, fingerprint: "unreadable", failure: cannot("read", path, thrown).message };
    }
  }
}

function digest(text: string): string {
  // An import would make every run pay for loading the module.
  return process.getBuiltinModule("node:crypto").hash("sha1", text, "base64");
}
