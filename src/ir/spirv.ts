import type { Constant } from "./expressions.ts";
import type { Declaration } from "./module.ts";
import { Trait, type Type, TypeNode } from "./types.ts";

// SPIR-V by number, as HLSL's inline SPIR-V names it. No other target can take a module that uses any of this.

/** A type and a constant stand for their ids. A number is a word of the instruction itself. */
export type SpirvOperand = Type | Constant | number | string;

export interface SpirvType extends TypeNode<"spirv"> {
  readonly opcode: number;
  readonly operands: readonly SpirvOperand[];
}

/** A decoration or an execution mode. */
export interface SpirvDirective {
  readonly code: number;
  readonly operands: readonly SpirvOperand[];
}

/** What a declaration, an instruction or a module asks for. */
export interface SpirvNotes {
  readonly capabilities?: readonly number[];
  readonly extensions?: readonly string[];
  readonly decorations?: readonly SpirvDirective[];
  /** For each entry point that reaches a function with these notes. */
  readonly modes?: readonly SpirvDirective[];
}

/** What a call to a `Builtin` outside the table comes to. */
export interface Instruction extends SpirvNotes {
  readonly opcode: number;
  /** The extended instruction set that the opcode belongs to. */
  readonly set?: string;
  /** A string whose id comes before the arguments. */
  readonly text?: string;
  /** A type whose id comes before the arguments. */
  readonly subject?: Type;
  /** The input of the stage whose variable takes the place of the first argument. */
  input?: Declaration;
  /** The arguments, all constants, whose values go into the instruction in place of their ids. */
  readonly literals?: readonly number[];
}

/** Interns the inline types of one module. */
export class SpirvTypes {
  readonly #known = new Map<string, SpirvType>();
  readonly #numbers = new Map<Type, number>();

  /** A `size` of 0 makes an opaque type, which cannot lie in a buffer. */
  of(opcode: number, size: number, align: number, operands: readonly SpirvOperand[]): SpirvType {
    const key = [
      opcode,
      size,
      align,
      ...operands.map((operand) => spell(operand, (type) => `%${this.#numberOf(type)}`)),
    ].join();
    let type = this.#known.get(key);
    if (type === undefined) {
      const name = `spirv<${
        [opcode, size, align, ...operands.map((operand) => spell(operand, ({ name }) => name.slice(0, 200)))].join(", ")
      }>`;
      const traits = Trait.Constructible | Trait.SpirvOnly | (size > 0 ? Trait.HostShareable : Trait.HasOpaque);
      const depth = Math.max(0, ...operands.map((operand) => operand instanceof TypeNode ? operand.depth : 0)) + 1;
      type = Object.assign(new TypeNode("spirv", name, traits, false), {
        size,
        align: align || 1,
        depth,
        opcode,
        operands,
      });
      this.#known.set(key, type);
    }
    return type;
  }

  #numberOf(type: Type): number {
    if (!this.#numbers.has(type)) this.#numbers.set(type, this.#numbers.size);
    return this.#numbers.get(type)!;
  }
}

function spell(operand: SpirvOperand, ofType: (type: Type) => string): string {
  if (typeof operand !== "object") return String(operand);
  return operand.kind === "constant" ? `${operand.type.name}(${operand.value})` : ofType(operand);
}

export function joinNotes(a: SpirvNotes | undefined, b: SpirvNotes | undefined): SpirvNotes | undefined {
  if (a === undefined || b === undefined) return a ?? b;
  const both = <Item>(
    first: readonly Item[] = [],
    second: readonly Item[] = [],
  ): Item[] => [...new Set([...first, ...second])];
  return {
    capabilities: both(a.capabilities, b.capabilities),
    extensions: both(a.extensions, b.extensions),
    decorations: both(a.decorations, b.decorations),
    modes: both(a.modes, b.modes),
  };
}
