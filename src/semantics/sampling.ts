import { type BuiltinCall, type Call, type Declaration, type FunctionDeclaration, rootOf } from "../ir/mod.ts";

// Which textures meet which samplers decides their layout entries, and what a target must combine.

function record(caller: FunctionDeclaration, texture: Declaration, sampler: Declaration): void {
  const samplers = (caller.samplings ??= new Map()).get(texture);
  if (samplers === undefined) caller.samplings.set(texture, new Set([sampler]));
  else samplers.add(sampler);
}

/** Notes a call to a texture builtin in `caller.samplings`. */
export function recordSampling(caller: FunctionDeclaration, { args }: BuiltinCall): void {
  const at = args[0].type.kind === "texture" ? 0 : 1;
  if (args[at + 1].type.kind === "sampler") record(caller, rootOf(args[at]), rootOf(args[at + 1]));
}

/** Carries over what a callee does with its texture and sampler parameters. */
export function inheritSamplings(caller: FunctionDeclaration, { callee, args }: Call): void {
  const passed = (handle: Declaration): Declaration =>
    handle.kind === "parameter" ? rootOf(args[callee.parameters.indexOf(handle)]) : handle;
  for (const [texture, samplers] of callee.samplings ?? []) {
    for (const sampler of samplers) {
      if (texture.kind === "parameter" || sampler.kind === "parameter") {
        record(caller, passed(texture), passed(sampler));
      }
    }
  }
}

/** Visits the pairs of a module-scope texture and sampler that meet in some functions. A pair may come again. */
export function forEachSampling(
  functions: Iterable<FunctionDeclaration>,
  visit: (texture: Declaration, sampler: Declaration) => void,
): void {
  for (const { samplings } of functions) {
    if (samplings === undefined) continue;
    for (const [texture, samplers] of samplings) {
      for (const sampler of samplers) if (texture.kind === "var" && sampler.kind === "var") visit(texture, sampler);
    }
  }
}
