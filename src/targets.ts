import type { BackEnd } from "./back/back-end.ts";
import { glslBackEnd } from "./back/glsl/mod.ts";
import { hlslBackEnd } from "./back/hlsl/mod.ts";
import { irBackEnd } from "./back/ir/mod.ts";
import { spirvBackEnd } from "./back/spirv/mod.ts";
import { mslBackEnd } from "./back/msl/mod.ts";
import { wgslBackEnd } from "./back/wgsl/mod.ts";
import type { Reflection } from "./reflect/types.ts";
import { typeScriptBackEnd } from "./reflect/typescript/mod.ts";

export function reflectionText(reflection: Reflection): string {
  return JSON.stringify(reflection, undefined, 2) + "\n";
}

const json: BackEnd = {
  extension: ".json",
  isForPipelines: false,
  isPerEntryPoint: false,
  write: ({ reflection }) => ({ code: reflectionText(reflection) }),
};

export const TARGETS = {
  glsl: glslBackEnd,
  spirv: spirvBackEnd,
  hlsl: hlslBackEnd,
  msl: mslBackEnd,
  wgsl: wgslBackEnd,
  json,
  ts: typeScriptBackEnd,
  ir: irBackEnd,
};

export type Target = keyof typeof TARGETS;

/** SPIR-V is words, and all else is text. */
export type CodeOf<Of extends Target> = ReturnType<typeof TARGETS[Of]["write"]>["code"];
