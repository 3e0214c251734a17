import * as ir from "../../ir/mod.ts";
import type { Typed } from "./syntax/tree.ts";

export const SPACES = ["thread", "threadgroup", "device", "constant"] as const;
export type Space = typeof SPACES[number];

/** A `slice` is an array reference, `T[]`. */
// deno-fmt-ignore
export type Kind =
  | "void" | "null" | "scalar" | "vector" | "matrix" | "atomic" | "enum" | "array" | "struct" | "pointer" | "slice"
  | "texture" | "sampler";

/** What a type is, or has among its parts. */
export const enum Holds {
  Reference = 1 << 0,
  Handle = 1 << 1,
  Atomic = 1 << 2,
  Bool = 1 << 3,
}

export interface Field {
  readonly type: Type;
  readonly member: ir.Member;
  readonly node: Typed;
}

/** A type of the source. Types are interned, and several may share one type of the IR, as `uchar` and `uint` do. */
export class Type {
  /** Of a scalar, a vector or a matrix. */
  scalar: Type | undefined = undefined;
  /** Of an integer. */
  bits = 0;
  /** Components, rows or elements. An array of 0 is the contents of a buffer, which no source can name. */
  count = 0;
  /** A component, a row or an element; what is pointed at or read from a texture; the base of an enum or an atomic. */
  element: Type | undefined = undefined;
  space: Space | undefined = undefined;
  fields: Map<string, Field> | undefined = undefined;
  values: Map<string, number> | undefined = undefined;
  shape: ir.TextureShape | undefined = undefined;
  /** The brackets and stars after the innermost name. */
  suffixes: readonly string[] = [];
  ownParts = 0;
  #derived: Map<string | number, Type> | undefined;

  /** A struct has no `lowered` type until its fields are known, though pointers to it can be made before. */
  constructor(readonly kind: Kind, readonly name: string, public lowered: ir.Type | undefined) {}

  get ir(): ir.Type {
    return this.lowered ??= ir.arrayOf(this.element!.ir, this.count);
  }

  get isReference(): boolean {
    return this.space !== undefined;
  }

  get isHandle(): boolean {
    return this.kind === "texture" || this.kind === "sampler";
  }

  get isNumber(): boolean {
    return this.kind === "scalar" && this !== BOOL;
  }

  holds(parts: number): boolean {
    return this.kind === "array" ? this.element!.holds(parts) : (this.ownParts & parts) !== 0;
  }

  derive(key: string | number, make: () => Type): Type {
    let type = (this.#derived ??= new Map()).get(key);
    if (type === undefined) this.#derived.set(key, type = make());
    return type;
  }
}

function make(kind: Kind, name: string, lowered: ir.Type | undefined, details: Partial<Type>): Type {
  return Object.assign(new Type(kind, name, lowered), details);
}

function scalar(name: string, lowered: ir.Type, bits = 0, ownParts = 0): Type {
  const type = make("scalar", name, lowered, { bits, ownParts });
  return type.scalar = type;
}

/** Which variable, and which byte of it. An array reference adds a length. Both are all zeros when null. */
export const POINTER = ir.vectorOf(ir.U32, 2);
export const SLICE = ir.vectorOf(ir.U32, 3);

export const VOID = new Type("void", "void", ir.VOID);
export const NULL = new Type("null", "null", POINTER);
export const BOOL = scalar("bool", ir.BOOL, 0, Holds.Bool);
export const INT = scalar("int", ir.I32, 32);
export const UINT = scalar("uint", ir.U32, 32);
export const FLOAT = scalar("float", ir.F32);
/** Like a texture, a sampler is the number of the resource that it stands for. */
export const SAMPLER = make("sampler", "sampler", ir.U32, { ownParts: Holds.Handle });

const SCALARS = [
  ...[BOOL, INT, UINT, FLOAT, scalar("half", ir.F32)],
  ...[scalar("char", ir.I32, 8), scalar("uchar", ir.U32, 8), scalar("short", ir.I32, 16), scalar("ushort", ir.U32, 16)],
];

export function isFloat({ scalar }: Type): boolean {
  return scalar?.ir === ir.F32;
}

/** The least and the greatest value of an integer type. */
export function rangeOf({ bits, ir: lowered }: Type): [number, number] {
  return lowered === ir.U32 ? [0, 2 ** bits - 1] : [-(2 ** (bits - 1)), 2 ** (bits - 1) - 1];
}

/** The scalar itself for a count below 2. */
export function vectorOf(scalar: Type, count: number): Type {
  if (count < 2) return scalar;
  const lowered = ir.vectorOf(scalar.ir as ir.ScalarType, count);
  return scalar.derive(-count, () => {
    return make("vector", scalar.name + count, lowered, { scalar, element: scalar, count, ownParts: scalar.ownParts });
  });
}

/** Its rows are the columns of the IR. */
export function matrixOf(row: Type, count: number): Type {
  return row.derive(-count, () => {
    const { scalar } = row;
    const lowered = ir.matrixOf(row.ir as ir.VectorType, count);
    return make("matrix", `${scalar!.name}${count}x${row.count}`, lowered, { scalar, element: row, count });
  });
}

export function arrayOf(element: Type, count: number): Type {
  return element.derive(count, () => suffixed("array", element, `[${count}]`, undefined, { count }));
}

export function referenceTo(kind: "pointer" | "slice", element: Type, space: Space): Type {
  return element.derive(kind + space, () => {
    const [mark, lowered] = kind === "pointer" ? ["*", POINTER] : ["[]", SLICE];
    return suffixed(kind, element, mark + space, lowered, { space, ownParts: Holds.Reference });
  });
}

function suffixed(kind: Kind, element: Type, suffix: string, lowered: ir.Type | undefined, own: Partial<Type>): Type {
  const suffixes = [suffix, ...element.suffixes];
  let base = element;
  while (base.suffixes.length > 0) base = base.element!;
  // An address space that stands first counts for every suffix.
  const spaces = new Set(suffixes.join("").match(/[a-z]+/g));
  const spelled = base.name + (spaces.size === 1 ? suffixes.join("").replace(/[a-z]/g, "") : suffixes.join(""));
  const name = spaces.size === 1 ? `${[...spaces][0]} ${spelled}` : spelled;
  return make(kind, name, lowered, { ...own, element, suffixes });
}

const TEXTURE = /^(RW)?Texture(Depth)?(1D|2D|3D|Cube)(Array)?$/;

/** What the name of a generic texture type says, if it is one. */
export function textureShape(name: string): ir.TextureShape | undefined {
  const [, isWritable, isDepth, shape, isArray] = TEXTURE.exec(name) ?? [];
  const isFlat = shape === "2D" || shape === "1D" && !isDepth;
  if (!isFlat && (isArray || (shape === "3D" ? isDepth : shape !== "Cube" || isWritable))) return undefined;
  const family = isWritable ? "storage" : isDepth ? "depth" : "sampled";
  return { family, dimension: shape.toLowerCase() as ir.Dimension, arrayed: !!isArray, multisampled: false };
}

export function textureOf(name: string, element: Type): Type {
  return element.derive(name, () => {
    const details = { element, shape: textureShape(name), ownParts: Holds.Handle };
    return make("texture", `${name}<${element.name}>`, ir.U32, details);
  });
}

let predeclared: Map<string, Type> | undefined;

export function predeclaredTypes(): ReadonlyMap<string, Type> {
  if (predeclared !== undefined) return predeclared;
  const sizes = [2, 3, 4];
  const vectors = SCALARS.flatMap((scalar) => sizes.map((count) => vectorOf(scalar, count)));
  const matrices = vectors.filter(isFloat).flatMap((row) => sizes.map((count) => matrixOf(row, count)));
  const atomics = [INT, UINT].map((element) =>
    make("atomic", `atomic_${element.name}`, element.ir, { element, ownParts: Holds.Atomic })
  );
  const all = [VOID, SAMPLER, ...SCALARS, ...vectors, ...matrices, ...atomics];
  return predeclared = new Map(all.map((type) => [type.name, type]));
}
