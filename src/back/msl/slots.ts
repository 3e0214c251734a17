import type { Declaration, EntryPoint } from "../../ir/mod.ts";
import type { Slot } from "../../reflect/types.ts";
import type { Span } from "../../text/source.ts";
import type { Printer } from "../text/printer.ts";
import { isInBuffer } from "./layout.ts";
import { isUnsized } from "./pointers.ts";

/** Metal's tables of arguments, and how many entries each has. */
const TABLE_SIZES = { buffer: 31, texture: 128, sampler: 16, threadgroup: 31 };
type Table = keyof typeof TABLE_SIZES;

/**
 * The arguments that the host gives one entry point. Each table is filled from 0, in the order of group and binding.
 */
export class Slots {
  readonly ofVariables = new Map<Declaration, Slot>();
  readonly #counts: Record<Table, number> = { buffer: 0, texture: 0, sampler: 0, threadgroup: 0 };

  constructor(readonly printer: Printer, readonly entryPoint: EntryPoint) {
    for (const variable of entryPoint.globals.filter((global) => tableOf(global) !== undefined).sort(byBinding)) {
      const { binding: resource, type } = variable;
      const kind = tableOf(variable)!;
      const place = { name: printer.nameOf(variable), kind, index: this.#take(kind, variable) };
      const holds = type.space === "immediate" ? "immediate" : "workgroup";
      this.ofVariables.set(variable, resource ? { ...place, holds: "resource", resource } : { ...place, holds });
    }
  }

  /** The buffer after all others, which holds the sizes of these in bytes. */
  sizes(name: string, buffers: readonly Declaration[]): Slot {
    const fields = buffers.map((buffer, i) => ({ name: buffer.name, offset: i * 4, resource: buffer.binding }));
    return { name, kind: "buffer", index: this.#take("buffer", buffers[0]), holds: "buffer-sizes", fields };
  }

  #take(table: Table, at: Span): number {
    if (this.#counts[table] === TABLE_SIZES[table]) {
      this.printer.unsupported(at, `an entry point with more than ${TABLE_SIZES[table]} ${table} arguments`);
    }
    return this.#counts[table]++;
  }
}

function tableOf({ kind, type }: Declaration): Table | undefined {
  if (kind !== "var") return undefined;
  if (isInBuffer(type)) return "buffer";
  if (type.space === "handle") return type.element!.kind as Table;
  return isUnsized(type) ? "threadgroup" : undefined;
}

/** What has no binding comes last. */
function byBinding({ binding: a }: Declaration, { binding: b }: Declaration): number {
  return a && b ? a.group - b.group || a.binding - b.binding : Number(!a) - Number(!b);
}
