import type { Io, Stage } from "../../../ir/mod.ts";
import type { Span } from "../../../text/source.ts";
import type { Body, Declaration, Expression, Name, Special } from "../../c/syntax/tree.ts";
import type { Space } from "../types.ts";

export type Item = Typedef | Struct | Enum | Func;

export interface TypeName extends Span {
  readonly name: Name;
  /** Between angle brackets. */
  readonly args: readonly (TypeName | number)[];
  /** The outermost first, so `int[2][3]` is two arrays of three. */
  readonly suffixes: readonly Suffix[];
}

export type Suffix =
  | { readonly kind: "array"; readonly count: number }
  | { readonly kind: "pointer" | "slice"; readonly space: Space };

export interface Semantic extends Span {
  /** `attribute`, `register`, `specialized`, `SV_Target`, or the name of a builtin value. */
  readonly name: string;
  /** The same for two semantics exactly when they clash. */
  readonly text: string;
  readonly index: number;
  /** The letter and the space of a register. */
  readonly letter: string;
  readonly space: number;
}

/** A field or a parameter. */
export interface Typed extends Span {
  readonly type: TypeName;
  readonly name: Name | undefined;
  readonly semantic: Semantic | undefined;
  readonly qualifiers: Partial<Io>;
}

export interface Typedef {
  readonly form: "typedef";
  readonly name: Name;
  readonly type: TypeName;
}

export interface Struct {
  readonly form: "struct";
  readonly name: Name;
  readonly fields: readonly Typed[];
}

export interface Enum {
  readonly form: "enum";
  readonly name: Name;
  readonly base: TypeName | undefined;
  readonly members: readonly Declarator[];
}

/** Its span is that of its name. */
export interface Func extends Span {
  readonly form: "function";
  /** As in `length`, `operator+` or `operator&.x`. A cast has none. */
  readonly name: string | undefined;
  readonly stage: Stage | "test" | undefined;
  readonly threads: readonly number[] | undefined;
  readonly result: TypeName;
  readonly semantic: Semantic | undefined;
  readonly parameters: readonly Typed[];
  readonly body: Body;
}

export interface Declarator {
  readonly name: Name;
  readonly initializer: Expression | undefined;
}

export interface Variables extends Declaration {
  readonly form: "variables";
  readonly type: TypeName;
  readonly declarators: readonly Declarator[];
}

export interface Trap extends Declaration {
  readonly form: "trap";
}

export interface Null extends Special {
  readonly operator: "null";
}

export interface Indirection extends Special {
  readonly operator: "*" | "&" | "@";
  readonly operand: Expression;
}
