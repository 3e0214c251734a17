import type { Builtin } from "../semantics/builtins/builtin.ts";
import type { Span } from "../text/source.ts";
import type { Declaration, FunctionDeclaration } from "./module.ts";
import {
  type Member,
  pointerTo,
  type PointerType,
  referenceTo,
  type ReferenceType,
  shapedLike,
  type Type,
  valueType,
} from "./types.ts";
import type { Value } from "./values.ts";

export type Expression =
  | Constant
  | Name
  | Operation
  | Unary
  | MemberAccess
  | Swizzle
  | Index
  | Binary
  | Construct
  | Call
  | BuiltinCall;

/** GLSL ES's precision qualifiers. Other languages leave it undefined, which is full precision. */
export type Precision = "lowp" | "mediump" | "highp" | undefined;

/** What evaluating an expression needs and does. A node has all the effects of its operands. */
export const enum Effect {
  None = 0,
  /** It depends on an override, even one whose value is now known. */
  Override = 1 << 0,
  /** It has no value until the shader runs. */
  Runtime = 1 << 1,
  /** It reads memory that something may write. */
  Reads = 1 << 2,
  /** It writes memory, or discards. */
  Writes = 1 << 3,
  /** It works with other invocations, so it must stay within its control flow. */
  Collective = 1 << 4,
}

/** Whether it matters which of two operands, with these effects, is evaluated first. */
export function conflict(a: number, b: number): boolean {
  const touchesMemory = Effect.Reads | Effect.Writes;
  return (a & Effect.Writes && b & touchesMemory || b & Effect.Writes && a & touchesMemory) !== 0;
}

interface Node<Kind extends string> extends Span {
  readonly kind: Kind;
  readonly type: Type;
  readonly effects: number;
  precision: Precision;
}

/** Every constant expression is folded to one of these. It has a `declaration` if it was a constant's bare name. */
export interface Constant extends Node<"constant"> {
  readonly value: Value;
  readonly declaration: Declaration | undefined;
}

/** A variable, which gives a reference, or the value of a `let`, a parameter or an override. */
export interface Name extends Node<"name"> {
  readonly declaration: Declaration;
}

/** `convert` changes the scalar type of a scalar, vector or matrix by value, and `bitcast` keeps the bits. */
export interface Operation extends Node<"load" | "address" | "dereference" | "convert" | "bitcast"> {
  readonly operand: Expression;
}

export type UnaryOperator = "-" | "!" | "~";

export interface Unary extends Node<"unary"> {
  readonly operator: UnaryOperator;
  readonly operand: Expression;
}

/** An access into a reference gives a reference, and one into a value gives a value. No operand is a pointer. */
interface Access<Kind extends string, Selector> extends Node<Kind> {
  readonly operand: Expression;
  readonly selector: Selector;
}

export type MemberAccess = Access<"member", Member>;
/** A reference to several components is only ever the target of an assignment, and has no swizzle as its operand. */
export type Swizzle = Access<"swizzle", readonly number[]>;
/** Into an array, a matrix or a vector. A constant index is within every bound that the type states. */
export type Index = Access<"index", Expression>;

// deno-fmt-ignore
export type BinaryOperator =
  | "+" | "-" | "*" | "/" | "%" | "&" | "|" | "^" | "<<" | ">>" | "&&" | "||" | "==" | "!=" | "<" | "<=" | ">" | ">=";

/**
 * As in WGSL: arithmetic may mix a vector with a scalar, `*` is the linear-algebra product where a matrix meets a
 * vector or a matrix, comparisons work by component, `&` and `|` also take booleans, and a shift's count is unsigned.
 */
export interface Binary extends Node<"binary"> {
  readonly operator: BinaryOperator;
  readonly left: Expression;
  readonly right: Expression;
}

/**
 * A vector from one scalar, or from scalars and shorter vectors; a matrix from its columns; an array or a struct
 * from its parts. It converts nothing.
 */
export interface Construct extends Node<"construct"> {
  readonly args: readonly Expression[];
}

export interface Call extends Node<"call"> {
  readonly callee: FunctionDeclaration;
  readonly args: readonly Expression[];
}

export interface BuiltinCall extends Node<"builtin"> {
  readonly callee: Builtin;
  readonly args: readonly Expression[];
}

// All nodes come from the four object literals below. Engines keep property access fast for up to four shapes.

function leaf(
  kind: "constant" | "name",
  at: Span,
  type: Type,
  effects: number,
  value: Value | undefined,
  declaration: Declaration | undefined,
): Expression {
  return { kind, type, effects, start: at.start, end: at.end, precision: undefined, value, declaration } as Expression;
}

function oneOperand(
  kind: Expression["kind"],
  at: Span,
  type: Type,
  effects: number,
  operand: Expression,
  operator: UnaryOperator | undefined,
  selector: Member | readonly number[] | Expression | undefined,
): Expression {
  const { start, end } = at;
  return { kind, type, effects, start, end, precision: undefined, operand, operator, selector } as Expression;
}

export function binary(at: Span, type: Type, operator: BinaryOperator, left: Expression, right: Expression): Binary {
  const effects = left.effects | right.effects;
  return { kind: "binary", type, effects, start: at.start, end: at.end, precision: undefined, operator, left, right };
}

function withArguments(
  kind: Expression["kind"],
  at: Span,
  type: Type,
  effects: number,
  callee: FunctionDeclaration | Builtin | undefined,
  args: readonly Expression[],
): Expression {
  for (let i = 0; i < args.length; i++) effects |= args[i].effects;
  return { kind, type, effects, start: at.start, end: at.end, precision: undefined, callee, args } as Expression;
}

export function constant(at: Span, type: Type, value: Value, effects = 0, declaration?: Declaration): Constant {
  return leaf("constant", at, type, effects, value, declaration) as Constant;
}

export function name(at: Span, declaration: Declaration): Name {
  const effects = declaration.kind === "override" ? Effect.Override : Effect.Runtime;
  return leaf("name", at, declaration.type, effects, undefined, declaration) as Name;
}

export function load(reference: Expression): Operation {
  const type = reference.type as ReferenceType;
  const effects = type.access === "read" ? reference.effects : reference.effects | Effect.Reads;
  return oneOperand("load", reference, type.element, effects, reference, undefined, undefined) as Operation;
}

export function address(at: Span, reference: Expression): Operation {
  const { element, space, access } = reference.type as ReferenceType;
  return operation("address", at, pointerTo(element, space, access), reference);
}

export function dereference(at: Span, pointer: Expression): Operation {
  const { element, space, access } = pointer.type as PointerType;
  return operation("dereference", at, referenceTo(element, space, access), pointer);
}

export function operation(kind: Operation["kind"], at: Span, type: Type, operand: Expression): Operation {
  return oneOperand(kind, at, type, operand.effects, operand, undefined, undefined) as Operation;
}

export function unary(at: Span, operator: UnaryOperator, operand: Expression): Unary {
  return oneOperand("unary", at, operand.type, operand.effects, operand, operator, undefined) as Unary;
}

function accessType(whole: Type, part: Type): Type {
  return whole.kind === "reference" ? referenceTo(part, whole.space, whole.access) : part;
}

export function member(at: Span, operand: Expression, selector: Member): MemberAccess {
  const type = accessType(operand.type, selector.type);
  return oneOperand("member", at, type, operand.effects, operand, undefined, selector) as MemberAccess;
}

export function swizzle(at: Span, operand: Expression, selector: readonly number[]): Swizzle {
  const type = accessType(operand.type, shapedLike(valueType(operand.type).scalar!, selector.length));
  return oneOperand("swizzle", at, type, operand.effects, operand, undefined, selector) as Swizzle;
}

export function index(at: Span, operand: Expression, selector: Expression): Index {
  const type = accessType(operand.type, valueType(operand.type).element!);
  return oneOperand("index", at, type, operand.effects | selector.effects, operand, undefined, selector) as Index;
}

export function construct(at: Span, type: Type, args: readonly Expression[]): Construct {
  return withArguments("construct", at, type, Effect.None, undefined, args) as Construct;
}

export function call(at: Span, callee: FunctionDeclaration, args: readonly Expression[]): Call {
  return withArguments("call", at, callee.result, callee.effects | Effect.Runtime, callee, args) as Call;
}

export function builtinCall(at: Span, type: Type, callee: Builtin, args: readonly Expression[]): BuiltinCall {
  return withArguments("builtin", at, type, callee.effects, callee, args) as BuiltinCall;
}
