import type { Reporter } from "../../text/diagnostics.ts";
import type { Span } from "../../text/source.ts";
import type { GlslVersion } from "../back-end.ts";

/** The version and the extensions that a file needs. They grow as it is written, so its header is written last. */
export class Profile {
  version: GlslVersion;
  readonly #extensions = new Set<string>();

  constructor(readonly reporter: Reporter, readonly pinned: GlslVersion | undefined) {
    this.version = pinned ?? 300;
  }

  /** `what` is the subject of "… cannot be written in". */
  require310(at: Span, what: string): void {
    if (this.pinned === 300) {
      this.reporter.fail("unsupported", at, `${what} cannot be written in GLSL ES 3.00`, {
        help: "leave the version open, or ask for 310",
      });
    }
    this.version = 310;
  }

  /** For what WebGL 2 has as an extension, and other compilers take only in 3.10. */
  prefer310(): void {
    this.version = this.pinned ?? 310;
  }

  /** Takes the name of an extension without its `GL_`. */
  enable(extension: string): void {
    this.#extensions.add(extension);
  }

  /** The lines that open the file. */
  header(): string[] {
    const extensions = [...this.#extensions].sort().flatMap(directives);
    return [`#version ${this.version} es`, ...extensions, "precision highp float;", "precision highp int;"];
  }
}

function directives(extension: string): string[] {
  const requirement = (name: string): string => `#extension GL_${name} : require`;
  if (extension !== "EXT_clip_cull_distance") return [requirement(extension)];
  const inWebGl = "ANGLE_clip_cull_distance";
  return [`#ifdef GL_${inWebGl}`, requirement(inWebGl), "#else", requirement(extension), "#endif"];
}
