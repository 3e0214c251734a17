import type { Span } from "../../../text/source.ts";
import type { Body, Declaration, Expression, Name } from "../../c/syntax/tree.ts";

// GLSL's declarations. Its expressions and statements are those of C.

export type Item = Variables | Func | InterfaceBlock | Precision | Requalification;

export interface Qualifier extends Span {
  readonly word: string;
  /** Of `layout`. */
  readonly settings: readonly Setting[] | undefined;
}

export interface Setting extends Span {
  readonly name: string;
  readonly value: Expression | undefined;
}

/** The brackets after a type or a name, outermost first. The size is missing in `[]`. */
export type Sizes = readonly (Expression | undefined)[];

export interface TypeName extends Span {
  /** It is missing only for a struct without a name. */
  readonly name: Name | undefined;
  /** Where a struct is defined here. */
  readonly members: readonly Variables[] | undefined;
  readonly sizes: Sizes;
}

export interface Declarator {
  readonly name: Name;
  readonly sizes: Sizes;
  readonly initializer: Expression | undefined;
}

/** Also the members of a struct, and with at most one declarator a parameter. */
export interface Variables extends Declaration {
  readonly form: "variables";
  readonly qualifiers: readonly Qualifier[];
  readonly type: TypeName;
  readonly declarators: readonly Declarator[];
}

export interface Func extends Declaration {
  readonly form: "function";
  readonly qualifiers: readonly Qualifier[];
  readonly type: TypeName;
  readonly name: Name;
  readonly parameters: readonly Variables[];
  readonly body: Body | undefined;
}

export interface InterfaceBlock extends Declaration {
  readonly form: "block";
  readonly qualifiers: readonly Qualifier[];
  readonly name: Name;
  readonly members: readonly Variables[];
  readonly instance: Declarator | undefined;
}

/** `precision highp float;` */
export interface Precision extends Declaration {
  readonly form: "precision";
  readonly qualifiers: readonly Qualifier[];
  readonly type: TypeName;
}

/** `invariant gl_Position;`, or without a name `layout(std140) uniform;`. */
export interface Requalification extends Declaration {
  readonly form: "qualifiers";
  readonly qualifiers: readonly Qualifier[];
  readonly name: Name | undefined;
}
