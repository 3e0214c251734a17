// Just enough to call Vulkan from Deno on 64-bit Linux. Signatures and struct layouts follow from the values given.

/** A number is 32 bits wide. A bigint, such as a handle or a size, is 64. All else is passed by its address. */
export type Argument = number | bigint | null | ArrayBufferView | Struct | readonly Struct[];

/** The fields of a C struct, in order. Their names are only for the reader. */
export interface Struct {
  readonly [field: string]: Argument;
}

/** A struct that opens with its `VkStructureType`, as most do. */
export function info(sType: number, fields: Struct, pNext: Argument = null): Struct {
  return { sType, pNext, ...fields };
}

export function text(value: string): Uint8Array {
  return new TextEncoder().encode(`${value}\0`);
}

export function floatBits(value: number): number {
  return new Uint32Array(Float32Array.of(value).buffer)[0];
}

/** `alive` holds on to all that is pointed at, as the garbage collector does not see addresses. */
function toWord(argument: Argument, alive: unknown[]): number | bigint {
  if (typeof argument !== "object" || argument === null) return argument ?? 0n;
  const view = ArrayBuffer.isView(argument) ? argument : pack([argument].flat(), alive);
  alive.push(view);
  return Deno.UnsafePointer.value(Deno.UnsafePointer.of(view.buffer as ArrayBuffer)) + BigInt(view.byteOffset);
}

function pack(structs: readonly Struct[], alive: unknown[]): Uint32Array {
  const words: number[] = [];
  for (const field of structs.flatMap((struct) => Object.values(struct))) {
    const value = toWord(field, alive);
    if (typeof value === "bigint" && words.length % 2 === 1) words.push(0);
    words.push(...typeof value === "number" ? [value] : [Number(value & 0xffff_ffffn), Number(value >> 32n)]);
  }
  return Uint32Array.from(words);
}

const functions = new Map<string, (...words: (number | bigint)[]) => number>();

/** Calls `vk<name>`, and gives its `VkResult`, which means nothing if the function has none. */
export function vk(name: string, ...args: Argument[]): number {
  const alive: unknown[] = [];
  const words = args.map((argument) => toWord(argument, alive));
  if (!functions.has(name)) {
    const parameters = words.map((word) => typeof word === "number" ? "u32" as const : "u64" as const);
    const { call } = Deno.dlopen("libvulkan.so.1", { call: { name: `vk${name}`, parameters, result: "i32" } }).symbols;
    functions.set(name, call as never);
  }
  const result = functions.get(name)!(...words);
  alive.length = 0;
  return result;
}

export function vkChecked(name: string, ...args: Argument[]): void {
  const result = vk(name, ...args);
  if (result < 0) throw new Error(`vk${name} failed with ${result}`);
}

/** Calls a function that gives back one handle through its last parameter. */
export function vkHandle(name: string, ...args: Argument[]): bigint {
  const handle = new BigUint64Array(1);
  vkChecked(name, ...args, handle);
  return handle[0];
}
