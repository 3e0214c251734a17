import * as ir from "../../ir/mod.ts";
import type { ScalarType, TextureShape, Type } from "../../ir/mod.ts";

// GLSL's types are the IR's. A sampler is its texture, an image is a storage texture, and a counter is a pointer.

export type Version = 100 | 300 | 310;

export interface NamedType {
  readonly name: string;
  readonly type: Type;
  readonly since: Version;
}

const PREFIXES = new Map<ScalarType, string>([[ir.F32, ""], [ir.I32, "i"], [ir.U32, "u"], [ir.BOOL, "b"]]);
const SCALAR_NAMES = new Map<Type, string>([[ir.F32, "float"], [ir.I32, "int"], [ir.U32, "uint"], [ir.BOOL, "bool"]]);

export function counterType(): Type {
  return ir.pointerTo(ir.atomicOf(ir.U32), "storage", "read_write");
}

/** The type that the keyword of an image names. A variable has the format and the access of its qualifiers instead. */
function bareImage(image: TextureShape, element: ScalarType): ir.TextureType {
  return ir.storageTextureOf(
    image,
    element === ir.F32 ? "r32float" : element === ir.I32 ? "r32sint" : "r32uint",
    "read_write",
  );
}

export function builtInTypes(): NamedType[] {
  const types: NamedType[] = [];
  const add = (type: Type, since: Version, name = typeName(type)): number => types.push({ name, type, since });
  add(ir.VOID, 100);
  add(counterType(), 310);
  for (const scalar of PREFIXES.keys()) {
    for (const count of [1, 2, 3, 4]) add(ir.shapedLike(scalar, count), scalar === ir.U32 ? 300 : 100);
  }
  for (const columns of [2, 3, 4]) {
    add(ir.matrixOf(ir.vectorOf(ir.F32, columns), columns), 100);
    for (const rows of [2, 3, 4]) add(ir.matrixOf(ir.vectorOf(ir.F32, rows), columns), 300, `mat${columns}x${rows}`);
  }
  for (const [dimension, arrayed] of [["2d", false], ["cube", false], ["3d", false], ["2d", true]] as const) {
    const shape = { family: "sampled", dimension, arrayed, multisampled: false } as const;
    if (dimension !== "3d") add(ir.textureOf({ ...shape, family: "depth" }), 300);
    for (const scalar of [ir.F32, ir.I32, ir.U32]) {
      add(ir.textureOf(shape, scalar), scalar === ir.F32 && dimension !== "3d" && !arrayed ? 100 : 300);
      add(bareImage({ ...shape, family: "storage" }, scalar), 310);
      if (dimension === "2d" && !arrayed) add(ir.textureOf({ ...shape, multisampled: true }, scalar), 310);
    }
  }
  return types;
}

/** As GLSL spells it. */
export function typeName(type: Type): string {
  switch (type.kind) {
    case "scalar":
      return SCALAR_NAMES.get(type)!;
    case "vector":
      return `${PREFIXES.get(type.scalar)}vec${type.count}`;
    case "matrix":
      return type.count === type.element.count ? `mat${type.count}` : `mat${type.count}x${type.element.count}`;
    case "array":
      return typeName(type.element).replace(/\[|$/, `[${type.count || ""}]$&`);
    case "reference":
      return typeName(type.element);
    case "pointer":
      return "atomic_uint";
    case "texture": {
      const kind = type.family === "storage" ? "image" : "sampler";
      const dimension = type.dimension === "cube" ? "Cube" : type.dimension.toUpperCase();
      const suffix = `${type.multisampled ? "MS" : ""}${type.arrayed ? "Array" : ""}${
        type.family === "depth" ? "Shadow" : ""
      }`;
      return PREFIXES.get(type.element) + kind + dimension + suffix;
    }
    default:
      return type.name;
  }
}

/** What is left of a type without its array dimensions. */
export function elementType(type: Type): Type {
  while (type.kind === "array") type = type.element;
  return type;
}

/** Whether a type is, or holds, a sampler, an image or a counter. */
export function isOpaque(type: Type): boolean {
  if (type.traits & ir.Trait.Constructible) return false;
  return type.kind === "texture" || type.kind === "pointer" ||
    (type.kind === "array" ? isOpaque(type.element) : type.members?.some((member) => isOpaque(member.type)) ?? false);
}

export function hasArray(type: Type): boolean {
  return (type.traits & ir.Trait.HasArray) !== 0;
}

/** Whether a type is a scalar, a vector or a matrix. */
export function isBasic({ kind }: Type): boolean {
  return kind === "scalar" || kind === "vector" || kind === "matrix";
}

export function componentCount(type: Type): number {
  return type.kind === "scalar" ? 1 : type.count * componentCount(type.element!);
}
