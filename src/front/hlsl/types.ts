import * as ir from "../../ir/mod.ts";
import type { ScalarType, Type } from "../../ir/mod.ts";

// HLSL's numeric types in the IR's terms. A vector of one is a scalar. The rows of a matrix are the IR's columns, and a
// matrix that the IR lacks, such as `int2x2` or `float1x4`, is an array of its rows that no other array is equal to.

export interface Dimensions {
  readonly scalar: ScalarType;
  /** It is 0 for a scalar or a vector. */
  readonly rows: number;
  readonly columns: number;
}

/** The first name of each type is the one that messages use. The minimum precisions get 32 bits. */
// deno-fmt-ignore
const SCALARS = new Map<string, ScalarType>([
  ["bool", ir.BOOL], ["int", ir.I32], ["uint", ir.U32], ["float", ir.F32], ["double", ir.F64], ["float16_t", ir.F16],
  ["int16_t", ir.I16], ["uint16_t", ir.U16], ["int64_t", ir.I64], ["uint64_t", ir.U64],
  ["int32_t", ir.I32], ["uint32_t", ir.U32], ["dword", ir.U32], ["float32_t", ir.F32], ["float64_t", ir.F64], ["half", ir.F32],
  ["min16float", ir.F32], ["min10float", ir.F32], ["min16int", ir.I32], ["min12int", ir.I32], ["min16uint", ir.U32],
  ["int8_t4_packed", ir.U32], ["uint8_t4_packed", ir.U32],
]);

const NUMERIC_NAME = /^([a-z]+(?:\d\d[a-z_]+)?)([1-4])?(?:x([1-4]))?$/;
const named = new Map<string, Type>();
const rowArrays = new Map<string, Type>();
const dimensions = new Map<Type, Dimensions>();

/** The type that a name such as `float3x4` stands for. */
export function numericType(name: string): Type | undefined {
  let type = named.get(name) ?? SCALARS.get(name);
  if (type !== undefined) return type;
  const [, base, first, second] = NUMERIC_NAME.exec(name) ?? [];
  const scalar = first === undefined ? undefined : SCALARS.get(base);
  if (scalar === undefined) return undefined;
  named.set(
    name,
    type = second === undefined ? typeOf(scalar, 0, Number(first)) : typeOf(scalar, Number(first), Number(second)),
  );
  return type;
}

export function typeOf(scalar: ScalarType, rows: number, columns: number): Type {
  const row = ir.shapedLike(scalar, columns);
  if (rows === 0) return row;
  if (rows > 1 && row.kind === "vector" && scalar.family === "float") return ir.matrixOf(row, rows);
  const key = `${row.name} ${rows}`;
  if (!rowArrays.has(key)) {
    rowArrays.set(key, ir.distinctArray(row, rows));
    dimensions.set(rowArrays.get(key)!, { scalar, rows, columns });
  }
  return rowArrays.get(key)!;
}

/** It is undefined for a type that is not numeric. */
export function dimensionsOf(type: Type): Dimensions | undefined {
  let found = dimensions.get(type);
  if (found !== undefined) return found;
  if (type.kind === "matrix") found = { scalar: type.scalar, rows: type.count, columns: type.element.count };
  else if (type.kind === "scalar" || type.kind === "vector") {
    found = { scalar: type.scalar, rows: 0, columns: type.count || 1 };
  } else return undefined;
  dimensions.set(type, found);
  return found;
}

export function componentCount({ rows, columns }: Dimensions): number {
  return (rows || 1) * columns;
}

/** Whether the source sees an array here. */
export function isArray(type: Type): boolean {
  return type.kind === "array" && !dimensions.has(type);
}

export function elementType(type: Type): Type {
  while (isArray(type)) type = type.element!;
  return type;
}

/** For the structs whose names in the IR are not those of the source. */
export const spellings: WeakMap<Type, string> = new WeakMap();

/** As HLSL spells it. */
export function typeName(type: Type): string {
  if (type.kind === "reference") return typeName(type.element);
  if (isArray(type)) return typeName(type.element!).replace(/\[[\d[\]]*$|$/, `[${type.count || ""}]$&`);
  const { scalar, rows, columns } = dimensionsOf(type) ?? {};
  if (scalar === undefined) return spellings.get(type) ?? type.name;
  const base = scalar === ir.ABSTRACT_INT ? "int" : [...SCALARS].find(([, other]) => other === scalar)?.[0] ?? "float";
  return rows! > 0 ? `${base}${rows}x${columns}` : columns! > 1 ? `${base}${columns}` : base;
}
