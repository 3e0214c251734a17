import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { findTool } from "./tools.ts";

// SPIRV-Tools' validator and disassembler. They are called in the library that lies beside `spirv-val`, since starting
// a process for each of many thousand modules would take minutes.

const program = findTool("spirv-val");
const libraryPath = program && join(dirname(realpathSync(program)), "..", "lib", "libSPIRV-Tools-shared.so");

/** What `testWith` needs. */
export const SPIRV_TOOLS = { "spirv-tools": libraryPath !== undefined && existsSync(libraryPath) };

const SYMBOLS = {
  spvContextCreate: { parameters: ["i32"], result: "pointer" },
  spvParseTargetEnv: { parameters: ["buffer", "buffer"], result: "bool" },
  spvValidateBinary: { parameters: ["pointer", "buffer", "usize", "buffer"], result: "i32" },
  spvBinaryToText: { parameters: ["pointer", "buffer", "usize", "u32", "buffer", "buffer"], result: "i32" },
} as const;

const FRIENDLY_NAMES_WITHOUT_HEADER = 1 << 5 | 1 << 6;
/** In a diagnostic, the message follows a position of three sizes. */
const MESSAGE_OFFSET = 24;

let tools: { calls: Deno.DynamicLibrary<typeof SYMBOLS>["symbols"]; context: Deno.PointerValue } | undefined;

function openTools(): NonNullable<typeof tools> {
  const calls = Deno.dlopen(libraryPath!, SYMBOLS).symbols;
  const environment = new Int32Array(1);
  calls.spvParseTargetEnv(new TextEncoder().encode("vulkan1.1\0"), environment);
  return { calls, context: calls.spvContextCreate(environment[0]) };
}

/** The string that a field of a C struct points to. */
function textIn(struct: BigUint64Array, offset: number): string {
  const field = new Deno.UnsafePointerView(Deno.UnsafePointer.create(struct[0])!).getPointer(offset);
  return Deno.UnsafePointerView.getCString(field!);
}

/** What `spirv-val --target-env vulkan1.1` has against a module, if anything. */
export function spirvError(words: Uint32Array): string | undefined {
  const { calls, context } = tools ??= openTools();
  const diagnostic = new BigUint64Array(1);
  const status = calls.spvValidateBinary(context, words.slice(), BigInt(words.length), diagnostic);
  return status === 0 ? undefined : textIn(diagnostic, MESSAGE_OFFSET);
}

export function disassemble(words: Uint32Array): string {
  const { calls, context } = tools ??= openTools();
  const text = new BigUint64Array(1);
  calls.spvBinaryToText(context, words.slice(), BigInt(words.length), FRIENDLY_NAMES_WITHOUT_HEADER, text, null);
  return textIn(text, 0);
}
