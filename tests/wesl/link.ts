import type { Diagnostic, Options } from "../../mod.ts";
import { readWgsl } from "../../src/front/wgsl/mod.ts";
import { attempt } from "../../src/result.ts";
import { Reporter } from "../../src/text/diagnostics.ts";
import { SourceFile } from "../../src/text/source.ts";

/** Links and checks the file at `options.path`, or else the first. It gives the text even if that fails its checks. */
export function linkFiles(
  files: Record<string, string>,
  options: Options = {},
): { wgsl: string | undefined; diagnostics: readonly Diagnostic[] } {
  const path = options.path ?? Object.keys(files)[0];
  const read = (path: string) => Object.hasOwn(files, path) ? files[path] : undefined;
  const reporter = new Reporter(new SourceFile(files[path], path));
  let wgsl: string | undefined;
  const { diagnostics } = attempt(
    reporter,
    () => ({ wgsl } = readWgsl(files[path], { read, ...options, path }, reporter)),
  );
  return { wgsl, diagnostics };
}

/** A text without its comments, and with one space between its tokens. */
export function tokensOf(wgsl: string): string {
  return wgsl.replaceAll(/\/\*.*?\*\/|\/\/.*/g, "").match(/[\p{L}\w]+|\S/gu)?.join(" ") ?? "";
}
