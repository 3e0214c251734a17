import type { Span } from "../text/source.ts";
import type { Expression, Precision } from "./expressions.ts";
import type { Io } from "./module.ts";
import type { SpirvNotes, SpirvType } from "./spirv.ts";
import type { SamplerType, TextureType } from "./textures.ts";

/** Types are interned: two are the same type exactly when they are `===`. Make them with the functions below. */
export type Type =
  | VoidType
  | ScalarType
  | VectorType
  | MatrixType
  | AtomicType
  | ArrayType
  | StructType
  | BufferType
  | PointerType
  | ReferenceType
  | TextureType
  | SamplerType
  | SpirvType;

export const ADDRESS_SPACES = [
  "function",
  "private",
  "workgroup",
  "uniform",
  "storage",
  "immediate",
  "handle",
] as const;
/** Only inline SPIR-V has variables that are themselves the inputs or the outputs of a stage. */
export type AddressSpace = typeof ADDRESS_SPACES[number] | "input" | "output";

export const ACCESS_MODES = ["read", "write", "read_write"] as const;
export type Access = typeof ACCESS_MODES[number];

export const enum Trait {
  /** Can be built, loaded, stored, passed and returned. A composite has it if all of its parts do. */
  Constructible = 1 << 0,
  /** Can lie in a buffer. A composite has it if all of its parts do. */
  HostShareable = 1 << 1,
  /** The type of a literal that no context has committed yet. A composite has this and the rest if any part does. */
  Abstract = 1 << 2,
  RuntimeSized = 1 << 3,
  OverrideSized = 1 << 4,
  HasAtomic = 1 << 5,
  /** Or an integer of 16 bits. */
  HasF16 = 1 << 6,
  HasArray = 1 << 7,
  /** No other target has the type. */
  SpirvOnly = 1 << 8,
  /** It stands for a resource, or is an inline type without a size. */
  HasOpaque = 1 << 9,
}

const PLAIN = Trait.Constructible | Trait.HostShareable;
let nextId = 0;

/** The one object shape of all types, which keeps property access on them fast. */
export class TypeNode<Kind extends string> {
  /** A small dense number for the finitely many built-in types, to index tables with; -1 for all others. */
  readonly id: number;
  /** In bytes, by WGSL's rules. An array of unknown length counts as one element. */
  readonly size: number = 0;
  readonly align: number = 1;
  /** How deeply composites nest in this type. */
  readonly depth: number = 0;
  /** The scalar that this type is made of, where there is just one. */
  readonly scalar: ScalarType | undefined = undefined;
  /** Components of a vector, columns of a matrix, elements of an array, bytes of a buffer; 0 if not known. */
  readonly count: number = 0;
  readonly element: Type | undefined = undefined;
  readonly stride: number = 0;
  readonly space: AddressSpace | undefined = undefined;
  readonly access: Access | undefined = undefined;
  readonly members: readonly Member[] | undefined = undefined;
  readonly family: string | undefined = undefined;
  readonly overrideCount: Expression | undefined = undefined;
  /** The types built from this one. They live as long as it does. */
  derived: (Type | undefined)[] | undefined = undefined;
  arrays: Map<number, ArrayType> | undefined = undefined;

  /** The `name` is in WGSL's notation. */
  constructor(readonly kind: Kind, readonly name: string, readonly traits: number, builtIn: boolean) {
    this.id = builtIn ? nextId++ : -1;
  }
}

/** A type in the making. Those that each shader makes anew get their fields one by one, as `Object.assign` is slow. */
type Draft = { -readonly [Key in keyof TypeNode<string>]: TypeNode<string>[Key] };

export type VoidType = TypeNode<"void">;

export type ScalarFamily = "bool" | "sint" | "uint" | "float";

export interface ScalarType extends TypeNode<"scalar"> {
  readonly scalar: ScalarType;
  readonly family: ScalarFamily;
}

export interface VectorType extends TypeNode<"vector"> {
  readonly scalar: ScalarType;
  readonly element: ScalarType;
}

/** Column-major: `element` is a column. */
export interface MatrixType extends TypeNode<"matrix"> {
  readonly scalar: ScalarType;
  readonly element: VectorType;
}

export interface AtomicType extends TypeNode<"atomic"> {
  readonly element: ScalarType;
}

/** With a `count` of 0, it is sized by `overrideCount` or else at run time. */
export interface ArrayType extends TypeNode<"array"> {
  readonly element: Type;
}

/** Untyped bytes, read through `bufferView`. It is sized as an array is. */
export type BufferType = TypeNode<"buffer">;

/** The builtins whose results are structs that no program declares. */
export type ResultFamily = "frexp" | "modf" | "atomicCompareExchangeWeak";

export interface StructType extends TypeNode<"struct"> {
  readonly members: readonly Member[];
  readonly family: ResultFamily | undefined;
}

export interface Member extends Span {
  readonly name: string;
  readonly type: Type;
  readonly index: number;
  readonly offset: number;
  /** These differ from the type's own where the source says so. */
  readonly size: number;
  readonly align: number;
  readonly io: Io | undefined;
  readonly precision: Precision;
  readonly spirv?: SpirvNotes;
}

interface View<Kind extends string> extends TypeNode<Kind> {
  /** The type stored in the memory. */
  readonly element: Type;
  readonly space: AddressSpace;
  readonly access: Access;
}

/** Memory as a value, which a `let` or a parameter can hold. */
export type PointerType = View<"pointer">;
/** Memory as a place. An expression is an l-value exactly when this is its type. */
export type ReferenceType = View<"reference">;

export function roundUp(value: number, multiple: number): number {
  return Math.ceil(value / multiple) * multiple;
}

function scalarType(name: string, family: ScalarFamily, size: number, traits: number): ScalarType {
  const type = Object.assign(new TypeNode("scalar", name, traits, true), { family, size, align: size }) as ScalarType;
  return Object.assign(type, { scalar: type });
}

export const VOID: VoidType = new TypeNode("void", "void", 0, true);
export const BOOL: ScalarType = scalarType("bool", "bool", 4, Trait.Constructible);
export const I32: ScalarType = scalarType("i32", "sint", 4, PLAIN);
export const U32: ScalarType = scalarType("u32", "uint", 4, PLAIN);
export const F32: ScalarType = scalarType("f32", "float", 4, PLAIN);
export const F16: ScalarType = scalarType("f16", "float", 2, PLAIN | Trait.HasF16);
export const I16: ScalarType = scalarType("i16", "sint", 2, PLAIN | Trait.HasF16 | Trait.SpirvOnly);
export const U16: ScalarType = scalarType("u16", "uint", 2, PLAIN | Trait.HasF16 | Trait.SpirvOnly);
export const I64: ScalarType = scalarType("i64", "sint", 8, PLAIN | Trait.SpirvOnly);
export const U64: ScalarType = scalarType("u64", "uint", 8, PLAIN | Trait.SpirvOnly);
export const F64: ScalarType = scalarType("f64", "float", 8, PLAIN | Trait.SpirvOnly);
export const ABSTRACT_INT: ScalarType = scalarType("abstract-int", "sint", 4, Trait.Constructible | Trait.Abstract);
export const ABSTRACT_FLOAT: ScalarType = scalarType(
  "abstract-float",
  "float",
  4,
  Trait.Constructible | Trait.Abstract,
);

/** Where each kind of derived type lies in `derived`. Vectors and matrices lie at their count, 2 to 4. */
const ATOMIC_SLOT = 0;
const FIRST_VIEW_SLOT = 5;

export function vectorOf(scalar: ScalarType, count: number): VectorType {
  return ((scalar.derived ??= [])[count] ??= Object.assign(
    new TypeNode("vector", `vec${count}<${scalar.name}>`, scalar.traits, true),
    { scalar, element: scalar, count, stride: scalar.size, depth: 1 },
    { size: scalar.size * count, align: scalar.size * (count === 2 ? 2 : 4) },
  )) as VectorType;
}

export function matrixOf(column: VectorType, count: number): MatrixType {
  return ((column.derived ??= [])[count] ??= Object.assign(
    new TypeNode("matrix", `mat${count}x${column.count}<${column.scalar.name}>`, column.traits, true),
    { scalar: column.scalar, element: column, count, stride: column.align, depth: 2 },
    { size: column.align * count, align: column.align },
  )) as MatrixType;
}

/** A scalar for a count of 0 or 1, or else a vector. `shapedLike(BOOL, type.count)` is the type of a comparison. */
export function shapedLike(scalar: ScalarType, count: number): ScalarType | VectorType {
  return count < 2 ? scalar : vectorOf(scalar, count);
}

export function atomicOf(element: ScalarType): AtomicType {
  return ((element.derived ??= [])[ATOMIC_SLOT] ??= Object.assign(
    new TypeNode("atomic", `atomic<${element.name}>`, Trait.HostShareable | Trait.HasAtomic, true),
    { element, size: element.size, align: element.align },
  )) as AtomicType;
}

/** A `count` of 0 makes a runtime-sized array. */
export function arrayOf(element: Type, count: number): ArrayType {
  let type = (element.arrays ??= new Map()).get(count);
  if (type === undefined) element.arrays.set(count, type = newArray(element, count, undefined));
  return type;
}

/** An array that is not the one of `arrayOf`, for a type that a language tells apart from that. */
export function distinctArray(element: Type, count: number): ArrayType {
  return newArray(element, count, undefined);
}

/** Each call makes a distinct type: the caller knows which counts are the same. */
export function overrideSizedArray(element: Type, count: Expression): ArrayType {
  return newArray(element, 0, count);
}

function newArray(element: Type, count: number, overrideCount: Expression | undefined): ArrayType {
  const stride = roundUp(element.size, element.align);
  const suffix = count > 0 || overrideCount !== undefined ? `, ${countName(count, overrideCount)}` : "";
  const traits = sizedTraits(element.traits | Trait.HasArray, count, overrideCount);
  const type: Draft = new TypeNode("array", `array<${element.name}${suffix}>`, traits, false);
  type.scalar = element.scalar;
  type.element = element;
  type.count = count;
  type.overrideCount = overrideCount;
  type.stride = stride;
  type.size = stride * Math.max(count, 1);
  type.align = element.align;
  type.depth = element.depth + 1;
  return type as ArrayType;
}

const buffers = new Map<number, BufferType>();

/** A `size` of 0 makes a runtime-sized buffer. With an `overrideCount`, each call makes a distinct type. */
export function bufferOf(size: number, overrideCount?: Expression): BufferType {
  const known = overrideCount === undefined ? buffers.get(size) : undefined;
  if (known !== undefined) return known;
  const name = size > 0 || overrideCount !== undefined ? `buffer<${countName(size, overrideCount)}>` : "buffer";
  const node = new TypeNode("buffer", name, sizedTraits(Trait.HostShareable, size, overrideCount), false);
  const type = Object.assign(node, { count: size, size, overrideCount });
  if (overrideCount === undefined) buffers.set(size, type);
  return type;
}

function countName(count: number, overrideCount: Expression | undefined): string {
  if (overrideCount === undefined) return String(count);
  return overrideCount.kind === "name" ? overrideCount.declaration.name : "[override expression]";
}

function sizedTraits(traits: number, count: number, overrideCount: Expression | undefined): number {
  if (count > 0) return traits;
  if (overrideCount === undefined) return traits & ~Trait.Constructible | Trait.RuntimeSized;
  return traits & ~PLAIN | Trait.OverrideSized;
}

/** Each call makes a distinct type. `StructBuilder` places the members. */
export function structOf(name: string, members: readonly Member[], family?: ResultFamily): StructType {
  let [inAll, inAny, align, depth] = [PLAIN, 0, 1, 0];
  for (let i = 0; i < members.length; i++) {
    const member = members[i];
    inAll &= member.type.traits;
    inAny |= member.type.traits;
    align = Math.max(align, member.align);
    depth = Math.max(depth, member.type.depth);
  }
  const last = members[members.length - 1];
  const type: Draft = new TypeNode("struct", name, inAll | inAny & ~PLAIN, false);
  // A builtin's result converts as its first member does.
  type.scalar = family === undefined ? undefined : members[0].type.scalar;
  type.members = members;
  type.family = family;
  type.size = roundUp(last.offset + last.size, align);
  type.align = align;
  type.depth = depth + 1;
  return type as StructType;
}

export function pointerTo(element: Type, space: AddressSpace, access: Access): PointerType {
  return viewOf("pointer", element, space, access) as PointerType;
}

export function referenceTo(element: Type, space: AddressSpace, access: Access): ReferenceType {
  return viewOf("reference", element, space, access) as ReferenceType;
}

function viewOf(kind: "pointer" | "reference", element: Type, space: AddressSpace, access: Access): Type {
  const mode = access === "read_write" ? 0 : access === "read" ? 1 : 2;
  const slot = FIRST_VIEW_SLOT + spaceIndex(space) * 6 + mode * 2 + (kind === "pointer" ? 1 : 0);
  return (element.derived ??= [])[slot] ??= newView(kind, element, space, access);
}

/** A switch, since this is on the path of every access to memory and `indexOf` is several times slower. */
function spaceIndex(space: AddressSpace): number {
  switch (space) {
    case "function":
      return 0;
    case "uniform":
      return 1;
    case "storage":
      return 2;
    case "input":
      return 3;
    case "output":
      return 4;
    default:
      return 5 + ADDRESS_SPACES.indexOf(space);
  }
}

function newView(kind: "pointer" | "reference", element: Type, space: AddressSpace, access: Access): Type {
  const name = `${kind === "pointer" ? "ptr" : "ref"}<${space}, ${element.name}, ${access}>`;
  const type: Draft = new TypeNode(kind, name, 0, element.id >= 0);
  type.element = element;
  type.space = space;
  type.access = access;
  return type as Type;
}

/** The type behind a reference, or else the type itself. */
export function valueType(type: Type): Type {
  return type.kind === "reference" ? type.element : type;
}

/** The type of part `index` of a vector, matrix, array or struct. */
export function partType(type: Type, index: number): Type {
  return type.kind === "struct" ? type.members[index].type : type.element!;
}

export function partCount(type: Type): number {
  return type.kind === "struct" ? type.members.length : type.count;
}

export function isInteger(type: Type): type is ScalarType {
  return type.family === "sint" || type.family === "uint";
}
