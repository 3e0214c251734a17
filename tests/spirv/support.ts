import assert from "node:assert/strict";
import { compile, type Options, type WriteOptions } from "../../mod.ts";
import { spirvBackEnd } from "../../src/back/spirv/mod.ts";
import { readWgsl } from "../../src/front/wgsl/mod.ts";
import type { Module } from "../../src/ir/mod.ts";
import { reflectModule } from "../../src/reflect/reflection.ts";
import { Reporter } from "../../src/text/diagnostics.ts";
import { SourceFile } from "../../src/text/source.ts";
import { disassemble, spirvError } from "../support/spirv-tools.ts";

/** Compiles a shader that must give a valid module. */
export function valid(source: string, options: Options & WriteOptions = {}) {
  const result = compile(source, { ...options, target: "spirv" });
  assert(result.ok, result.diagnostics.map(({ message, help }) => `${message} ${help}`).join("\n"));
  assert.equal(spirvError(result.code), undefined);
  return result;
}

export function assembly(source: string, options?: Options & WriteOptions) {
  return disassemble(valid(source, options).code);
}

export function refusal(source: string) {
  const { ok, diagnostics: [{ code, line, message }] } = compile(source, { target: "spirv" });
  assert(!ok);
  return `${line}: ${code}: ${message}`;
}

export function read(source: string) {
  const reporter = new Reporter(new SourceFile(source, "test"));
  const { module } = readWgsl(source, {}, reporter);
  assert.deepEqual(reporter.diagnostics, []);
  return { reporter, module };
}

/** Hands the back end a module that no source would give it. */
export function writeModule(module: Module) {
  const reporter = new Reporter(new SourceFile("", "test"));
  const { code } = spirvBackEnd.write({
    module,
    reflection: reflectModule(module),
    wgsl: undefined,
    options: {},
    reporter,
  });
  assert.equal(spirvError(code), undefined);
  return code;
}

export function kernel(body: string, declarations = "") {
  return `${declarations}\n@compute @workgroup_size(1) fn main() { ${body} }`;
}

export function lines(count: number, line: (i: number) => string) {
  return Array.from({ length: count }, (_, i) => line(i)).join("\n");
}
