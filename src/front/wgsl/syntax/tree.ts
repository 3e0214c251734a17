import type { BinaryOperator, Scalar, ScalarType, UnaryOperator } from "../../../ir/mod.ts";
import type { Operator } from "../../../semantics/builtins/operators.ts";
import type { Span } from "../../../text/source.ts";
import type { SymbolId } from "../../../text/symbols.ts";

// The syntax tree. A type is written as an expression, and only the checker can tell the two apart.

export type Expression = Literal | Name | Call | Unary | Indirection | Member | Binary | Index;

export interface Literal extends Span {
  readonly kind: "literal";
  readonly type: ScalarType;
  readonly value: Scalar;
}

/** The parser ties each name to its local declaration, as the order of the global ones depends on that. */
export const NOT_LOCAL = -1;

interface Named<Kind extends string, Args> extends Span {
  readonly kind: Kind;
  readonly symbol: SymbolId;
  /** The place of its declaration among the locals of the function, or `NOT_LOCAL`. */
  readonly slot: number;
  readonly templateArgs: readonly Expression[] | undefined;
  readonly args: Args;
}

export type Name = Named<"name", undefined>;
export type Call = Named<"call", readonly Expression[]>;

export interface Unary extends Span {
  readonly kind: "unary";
  readonly operand: Expression;
  readonly operator: Operator<UnaryOperator>;
}

export interface Indirection extends Span {
  readonly kind: "address" | "dereference";
  readonly operand: Expression;
}

export interface Member extends Span {
  readonly kind: "member";
  readonly operand: Expression;
  readonly symbol: SymbolId;
}

export interface Binary extends Span {
  readonly kind: "binary";
  readonly left: Expression;
  readonly right: Expression;
  readonly operator: Operator<BinaryOperator>;
}

export interface Index extends Span {
  readonly kind: "index";
  readonly left: Expression;
  readonly right: Expression;
}

/** A name that refers to no declaration, such as that of an extension. A diagnostic rule may hold a period. */
export interface Word extends Span {
  readonly text: string;
}

export interface Attribute extends Span {
  readonly name: string;
  readonly args: readonly Expression[];
  /** In place of `args`, for the attributes that take words. */
  readonly words: readonly Word[];
}

export type Attributes = readonly Attribute[];

/** Anything that declares a name. Its span is that of the name. */
export interface Declared extends Span {
  readonly symbol: SymbolId;
  readonly attributes: Attributes;
}

export interface ValueDeclaration extends Declared {
  readonly kind: "var" | "let" | "const" | "override" | "parameter" | "member" | "alias";
  readonly slot: number;
  /** The address space and the access mode of a `var`. */
  readonly templateArgs: readonly Expression[] | undefined;
  readonly type: Name | undefined;
  readonly initializer: Expression | undefined;
}

export interface Struct extends Declared {
  readonly kind: "struct";
  readonly members: readonly ValueDeclaration[];
}

export interface Func extends Declared {
  readonly kind: "fn";
  readonly parameters: readonly ValueDeclaration[];
  readonly result: Name | undefined;
  readonly resultAttributes: Attributes;
  /** Undefined if it has a syntax error. */
  readonly body: Block | undefined;
}

export interface Assert extends Span {
  readonly kind: "assert";
  readonly condition: Expression;
}

export type Statement = ValueDeclaration | Assert | Assign | Evaluate | Block | If | Switch | Loop | Return | Jump;

/** `++` and `--` have an operator and no value. */
export interface Assign extends Span {
  readonly kind: "assign";
  readonly target: Expression;
  readonly operator: Operator<BinaryOperator> | undefined;
  readonly value: Expression | undefined;
}

export interface Evaluate extends Span {
  readonly kind: "call" | "phony";
  readonly expression: Expression;
}

export interface Block extends Span {
  readonly kind: "block";
  readonly attributes: Attributes;
  readonly statements: readonly Statement[];
}

export interface If extends Span {
  readonly kind: "if";
  readonly attributes: Attributes;
  readonly condition: Expression;
  readonly accept: Block;
  readonly reject: Block | If | undefined;
}

export interface Switch extends Span {
  readonly kind: "switch";
  readonly attributes: Attributes;
  readonly selector: Expression;
  readonly bodyAttributes: Attributes;
  readonly cases: readonly Case[];
}

export interface Case {
  readonly values: readonly Expression[];
  /** Each `default` among its selectors. */
  readonly defaults: readonly Span[];
  readonly body: Block;
}

/** `loop`, `for` and `while`. */
export interface Loop extends Span {
  readonly kind: "loop";
  readonly attributes: Attributes;
  readonly initializer: Statement | undefined;
  readonly condition: Expression | undefined;
  readonly update: Statement | undefined;
  readonly body: Block;
  readonly continuing: Block | undefined;
  readonly breakIf: Expression | undefined;
}

export interface Return extends Span {
  readonly kind: "return";
  readonly value: Expression | undefined;
}

export interface Jump extends Span {
  readonly kind: "break" | "continue" | "discard";
}

export interface Directive extends Span {
  readonly kind: "enable" | "requires" | "diagnostic";
  readonly words: readonly Word[];
}

/** One item at module scope. */
export interface Item {
  readonly declaration: ValueDeclaration | Struct | Func | Assert;
  /** The first mention in it of each name that is not local. */
  readonly mentions: readonly (Name | Call)[];
}

/** A declaration of which only the name has been read. */
export interface Unread extends Span {
  readonly kind: "unread";
  readonly symbol: SymbolId;
  readonly firstToken: number;
}

export type SkimmedItem = Item | { readonly declaration: Unread };

export interface TranslationUnit<Listed extends SkimmedItem = SkimmedItem> {
  readonly names: readonly string[];
  readonly directives: readonly Directive[];
  readonly items: readonly Listed[];
  /** Gives an item in full, unless it has a syntax error. It needs the tokens, which last until the next scan. */
  read(item: SkimmedItem): Item | undefined;
  /** The names in text that had a syntax error. Any of them may have been declared there. */
  readonly doubtful: ReadonlySet<SymbolId>;
}
