import type { Span } from "../../../text/source.ts";
import type { SymbolId } from "../../../text/symbols.ts";
import type { Body, Declaration, Expression, Special } from "../../c/syntax/tree.ts";

// HLSL's declarations, and the expressions that it adds to those of C.

export type Form = Path | TypeName | Cast | List | SizeOf | Selection;

/** One name of a path. An operator is named like `operator+`. */
export interface Segment extends Span {
  readonly symbol: SymbolId;
  readonly text: string;
  /** Of a template. The checker decides which of them are types. */
  readonly args: readonly Expression[] | undefined;
}

/** `a::b<c>::d` */
export interface Path extends Special {
  readonly form: "path";
  /** Whether it starts with `::`. */
  readonly isAbsolute: boolean;
  readonly segments: readonly Segment[];
}

export interface TypeName extends Special {
  readonly form: "type";
  /** All the words before and after it, such as `static`, `in` or `row_major`. */
  readonly modifiers: readonly string[];
  readonly base: Path | Struct | Enum;
  /** What `#pragma pack_matrix` says here. */
  readonly packsRows: boolean;
}

/** The brackets after a name, outermost first. The size is missing in `[]`. */
export type Sizes = readonly (Expression | undefined)[];

export interface Cast extends Special {
  readonly form: "cast";
  readonly type: TypeName;
  readonly sizes: Sizes;
  readonly operand: Expression;
}

/** `{ a, b }` */
export interface List extends Special {
  readonly form: "list";
  readonly items: readonly Expression[];
}

export interface SizeOf extends Special {
  readonly form: "sizeof";
  readonly subject: Expression;
}

/** `a.b<c>` or `a.Base::b` */
export interface Selection extends Special {
  readonly form: "selection";
  readonly operand: Expression;
  readonly path: Path;
}

export interface Attribute extends Span {
  /** With its namespace, as in `vk::binding`. One without is in lower case. */
  readonly name: string;
  readonly args: readonly Expression[];
}

export interface Struct extends Span {
  readonly form: "struct";
  readonly name: Segment | undefined;
  readonly bases: readonly Path[];
  /** They are missing in `struct S;`. */
  readonly items: readonly Item[] | undefined;
}

export interface Enum extends Span {
  readonly form: "enum";
  readonly name: Segment | undefined;
  readonly isScoped: boolean;
  readonly underlying: TypeName | undefined;
  readonly members: readonly { readonly name: Segment; readonly value: Expression | undefined }[];
}

/** What follows a colon: a semantic, or `register` or `packoffset` with its words. */
export interface Annotation extends Span {
  readonly name: string;
  readonly words: readonly string[] | undefined;
}

/** Its span is that of its name. */
export interface Declarator extends Span {
  /** It is missing for a parameter without a name. */
  readonly path: Path | undefined;
  readonly sizes: Sizes;
  readonly annotations: readonly Annotation[];
  /** The width of a bit field. */
  readonly bits: Expression | undefined;
  readonly initializer: Expression | undefined;
}

export type Item = Variables | Func | Template | Namespace | Buffer | Using | Assertion;

/** Also fields, aliases, and with one declarator a parameter. */
export interface Variables extends Declaration {
  readonly form: "variables" | "aliases";
  readonly attributes: readonly Attribute[];
  readonly type: TypeName;
  readonly declarators: readonly Declarator[];
}

export interface Func extends Declaration {
  readonly form: "function";
  readonly attributes: readonly Attribute[];
  readonly type: TypeName;
  /** Its name, and the sizes and the semantic of its result. */
  readonly declarator: Declarator;
  readonly parameters: readonly Variables[];
  readonly body: (() => Body) | undefined;
}

export interface TemplateParameter {
  readonly name: Segment | undefined;
  /** Of a value. It is missing for a type. */
  readonly type: TypeName | undefined;
  readonly fallback: Expression | undefined;
}

export interface Template extends Declaration {
  readonly form: "template";
  readonly parameters: readonly TemplateParameter[];
  readonly item: Item;
}

export interface Namespace extends Declaration {
  readonly form: "namespace";
  readonly name: Segment | undefined;
  readonly items: readonly Item[];
}

/** A `cbuffer` or a `tbuffer`. */
export interface Buffer extends Declaration {
  readonly form: "buffer";
  readonly attributes: readonly Attribute[];
  readonly isConstant: boolean;
  readonly declarator: Declarator;
  readonly items: readonly Item[];
}

/** `using a::b;` or `using namespace a;` */
export interface Using extends Declaration {
  readonly form: "using";
  readonly path: Path;
  readonly isNamespace: boolean;
}

export interface Assertion extends Declaration {
  readonly form: "assertion";
  readonly condition: Expression;
}

export function nameOf({ path }: Declarator): Segment {
  return path!.segments[path!.segments.length - 1];
}
