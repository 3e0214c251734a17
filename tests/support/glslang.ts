import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Stage } from "../../mod.ts";
import { findTool } from "./tools.ts";

// glslang, through its C interface. Its command takes about 80 ms to start, and a call here takes one or two.

/** The folder of glslang's libraries, if they are installed beside its command. */
export function findGlslang(): string | undefined {
  const command = findTool("glslang", "glslangValidator");
  const folder = command && join(dirname(realpathSync(command)), "..", "lib");
  return folder && existsSync(join(folder, "libglslang.so")) ? folder : undefined;
}

export interface GlslangInput {
  readonly code: string;
  readonly stage: Stage;
  /** By default GLSL. */
  readonly lang?: "glsl" | "hlsl";
  /** Of HLSL; by default `main`. The number of a register becomes a binding, and its space a set. */
  readonly entry?: string;
  /** By default, SPIR-V is validated. */
  readonly validates?: boolean;
}

export type GlslangResult = { words: Uint32Array; error?: undefined } | { words?: undefined; error: string };

/** glslang's message, if it refuses a shader by the rules of the shader's own `#version`. */
export function glslangError(input: GlslangInput): string | undefined {
  return run(input, false).error;
}

/** Compiles a shader for Vulkan 1.1. */
export function glslangToSpirv(input: GlslangInput): GlslangResult {
  return run(input, true);
}

const SYMBOLS = {
  glslang_initialize_process: { parameters: [], result: "i32" },
  glslang_shader_create: { parameters: ["buffer"], result: "pointer" },
  glslang_shader_set_preprocessed_code: { parameters: ["pointer", "buffer"], result: "void" },
  glslang_shader_set_entry_point: { parameters: ["pointer", "buffer"], result: "void" },
  glslang_shader_parse: { parameters: ["pointer", "buffer"], result: "bool" },
  glslang_shader_get_info_log: { parameters: ["pointer"], result: "pointer" },
  glslang_shader_delete: { parameters: ["pointer"], result: "void" },
  glslang_program_create: { parameters: [], result: "pointer" },
  glslang_program_add_shader: { parameters: ["pointer", "pointer"], result: "void" },
  glslang_program_link: { parameters: ["pointer", "i32"], result: "bool" },
  glslang_program_map_io: { parameters: ["pointer"], result: "bool" },
  glslang_program_get_info_log: { parameters: ["pointer"], result: "pointer" },
  glslang_program_SPIRV_generate_with_options: { parameters: ["pointer", "i32", "buffer"], result: "void" },
  glslang_program_SPIRV_get_size: { parameters: ["pointer"], result: "u32" },
  glslang_program_SPIRV_get: { parameters: ["pointer", "buffer"], result: "void" },
  glslang_program_SPIRV_get_messages: { parameters: ["pointer"], result: "pointer" },
  glslang_program_delete: { parameters: ["pointer"], result: "void" },
} as const;

// The numbers of `glslang_c_shader_types.h`.
const STAGES: Record<Stage, number> = { vertex: 0, fragment: 4, compute: 5 };
const VULKAN_1_1 = 1 << 22 | 1 << 12;
const SPIRV_1_3 = 1 << 16 | 3 << 8;
const VULKAN_RULES = 1 << 3 | 1 << 4;
const HLSL_RULES = 1 << 6 | 1 << 9 | 1 << 11 | 1 << 12;
const ES_PROFILE = 1 << 3;
const NO_PROFILE = 1 << 0;

let library: { calls: Deno.DynamicLibrary<typeof SYMBOLS>["symbols"]; limits: bigint } | undefined;

function open(): NonNullable<typeof library> {
  const folder = findGlslang()!;
  const calls = Deno.dlopen(join(folder, "libglslang.so"), SYMBOLS).symbols;
  const defaults = Deno.dlopen(join(folder, "libglslang-default-resource-limits.so"), {
    glslang_default_resource: { parameters: [], result: "u64" },
  });
  calls.glslang_initialize_process();
  return { calls, limits: defaults.symbols.glslang_default_resource() };
}

const cString = (text: string): Uint8Array<ArrayBuffer> => new TextEncoder().encode(`${text}\0`);
const textAt = (pointer: Deno.PointerValue): string => pointer ? Deno.UnsafePointerView.getCString(pointer).trim() : "";

function run(
  { code, stage, lang, entry = "main", validates = true }: GlslangInput,
  isForVulkan: boolean,
): GlslangResult {
  const { calls, limits } = library ??= open();
  const isHlsl = lang === "hlsl";
  const messages = (isForVulkan ? VULKAN_RULES : 0) | (isHlsl ? HLSL_RULES : 0);
  const text = cString(code);

  // A `glslang_input_t`.
  const input = new Int32Array(24);
  input.set([isHlsl ? 2 : 1, STAGES[stage], ...isForVulkan ? [1, VULKAN_1_1, 1, SPIRV_1_3] : []]);
  input.set([100, isHlsl ? NO_PROFILE : ES_PROFILE, 0, 0, messages], 8);
  const pointers = new BigUint64Array(input.buffer);
  pointers[3] = Deno.UnsafePointer.value(Deno.UnsafePointer.of(text));
  pointers[7] = limits;

  const shader = calls.glslang_shader_create(input);
  const program = calls.glslang_program_create();
  try {
    calls.glslang_shader_set_preprocessed_code(shader, text);
    if (isHlsl) calls.glslang_shader_set_entry_point(shader, cString(entry));
    if (!calls.glslang_shader_parse(shader, input)) return { error: textAt(calls.glslang_shader_get_info_log(shader)) };
    calls.glslang_program_add_shader(program, shader);
    if (!calls.glslang_program_link(program, messages) || isHlsl && !calls.glslang_program_map_io(program)) {
      return { error: textAt(calls.glslang_program_get_info_log(program)) };
    }
    return isForVulkan ? generate(program, stage, isHlsl, validates) : { words: new Uint32Array() };
  } finally {
    calls.glslang_program_delete(program);
    calls.glslang_shader_delete(shader);
  }
}

function generate(program: Deno.PointerValue, stage: Stage, isHlsl: boolean, validates: boolean): GlslangResult {
  const { calls } = library!;
  // A `glslang_spv_options_t`. What comes from HLSL is valid only once it has been through the optimizer.
  const options = new Uint8Array(40);
  const [disableOptimizer, validate] = [2, 6];
  options[disableOptimizer] = Number(!isHlsl);
  options[validate] = Number(validates);
  calls.glslang_program_SPIRV_generate_with_options(program, STAGES[stage], options);
  const error = textAt(calls.glslang_program_SPIRV_get_messages(program));
  if (error !== "") return { error };
  const words = new Uint32Array(calls.glslang_program_SPIRV_get_size(program));
  calls.glslang_program_SPIRV_get(program, words);
  return { words };
}
