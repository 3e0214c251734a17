import type { WriteOptions } from "../back/back-end.ts";
import type { Shader } from "../compile.ts";
import type { Reflection, TargetInfo } from "../reflect/types.ts";
import { reflectionText, type Target, TARGETS } from "../targets.ts";
import type { Diagnostic } from "../text/diagnostics.ts";

/** The contents of one output. */
export interface Artifact {
  /** What follows the source's stem in the name of its file. */
  readonly suffix: string;
  readonly code: string | Uint32Array;
}

/** What a JSON file says of a shader, and of the code that was written beside it. */
interface Description extends Reflection {
  readonly targets?: Partial<Record<Target, TargetInfo>>;
}

/** These say something useful of a file without entry points. The other targets are code, of which it has none. */
const DESCRIPTIVE: readonly Target[] = ["ts", "ir"];

/** Writes a shader for some targets, and adds to its diagnostics. */
export function writeTargets(
  shader: Shader,
  diagnostics: Diagnostic[],
  { targets, options }: { targets: readonly Target[]; options: WriteOptions },
): Artifact[] {
  if (targets.length === 0) return [];
  const artifacts: Artifact[] = [];
  const { entryPoints } = shader.reflection;
  let description: Description = shader.reflection;

  function write(part: Shader, target: Target, infix: string): void {
    const written = part.write(target, options);
    diagnostics.push(...written.diagnostics);
    if (!written.ok) return;
    artifacts.push({ suffix: infix + TARGETS[target].extension, code: written.code });
    description = withAdditions(description, target, part.reflection, written.reflection);
  }

  for (const target of targets) {
    if (target === "json" || entryPoints.length === 0 && !DESCRIPTIVE.includes(target)) continue;
    if (!TARGETS[target].isPerEntryPoint) {
      write(shader, target, "");
      continue;
    }
    for (const { name } of entryPoints) {
      const narrowed = shader.configure({ entry: name });
      diagnostics.push(...narrowed.diagnostics);
      if (narrowed.ok) write(narrowed.shader, target, `.${name}`);
    }
  }
  // Where targets number a sampler differently, the shader's own reflection has both numbers.
  const { bindings, entryPoints: all } = shader.reflection;
  if (artifacts.length > 1 && bindings.some(({ spirvBinding }) => spirvBinding !== undefined)) {
    description = { ...description, bindings, entryPoints: all };
  }
  if (targets.includes("json")) artifacts.push({ suffix: TARGETS.json.extension, code: reflectionText(description) });
  return artifacts;
}

/** Adds what a target has added to the reflection: the host needs that to use its code. */
function withAdditions(description: Description, target: Target, before: Reflection, after: Reflection): Description {
  if (after.target === undefined) {
    if (TARGETS[target].isPerEntryPoint) return description;
    const changed = Object.entries(after).filter(([key, value]) => value !== before[key as keyof Reflection]);
    return { ...description, ...Object.fromEntries(changed) };
  }
  const earlier = description.targets?.[target];
  const macros = [...earlier?.macros ?? [], ...after.target.macros];
  const merged: TargetInfo = {
    ...after.target,
    entryPoints: [...earlier?.entryPoints ?? [], ...after.target.entryPoints],
    macros: [...new Map(macros.map((macro) => [macro.macro, macro])).values()],
  };
  return { ...description, targets: { ...description.targets, [target]: merged } };
}

export function bytesOf(code: Artifact["code"]): Uint8Array {
  if (typeof code === "string") return new TextEncoder().encode(code);
  return new Uint8Array(code.buffer, code.byteOffset, code.byteLength);
}
