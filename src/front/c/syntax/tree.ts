import type { BinaryOperator, UnaryOperator } from "../../../ir/mod.ts";
import type { Span } from "../../../text/source.ts";
import type { SymbolId } from "../../../text/symbols.ts";

// The expressions and statements that the C-like languages share. Each language adds its own forms by extending
// `Special` and `Declaration`.

export type Expression = Name | Literal | Unary | Step | Binary | Assign | Choice | Call | Member | Index | Special;

export interface Name extends Span {
  readonly kind: "name";
  readonly symbol: SymbolId;
}

/** Its symbol spells it. */
export interface Literal extends Span {
  readonly kind: "number" | "boolean" | "string";
  readonly symbol: SymbolId;
}

export interface Unary extends Span {
  readonly kind: "unary";
  readonly operator: UnaryOperator | "+";
  readonly operand: Expression;
}

/** `++` or `--`, before or after its operand. */
export interface Step extends Span {
  readonly kind: "prefix" | "postfix";
  readonly operator: "+" | "-";
  readonly operand: Expression;
}

export interface Binary extends Span {
  readonly kind: "binary";
  readonly operator: BinaryOperator | "^^" | ",";
  readonly left: Expression;
  readonly right: Expression;
}

export interface Assign extends Span {
  readonly kind: "assign";
  /** The `+` of `+=`. */
  readonly operator: BinaryOperator | undefined;
  readonly left: Expression;
  readonly right: Expression;
}

export interface Choice extends Span {
  readonly kind: "choice";
  readonly condition: Expression;
  readonly accept: Expression;
  readonly reject: Expression;
}

/** The callee may be the name of a type, or a `Member` for a method. */
export interface Call extends Span {
  readonly kind: "call";
  readonly callee: Expression;
  readonly args: readonly Expression[];
}

export interface Member extends Span {
  readonly kind: "member";
  readonly operand: Expression;
  readonly symbol: SymbolId;
}

/** The index is missing in a type, as in `float[](…)`. */
export interface Index extends Span {
  readonly kind: "index";
  readonly operand: Expression;
  readonly index: Expression | undefined;
}

/** An expression that only one language has, such as a cast. */
export interface Special extends Span {
  readonly kind: "special";
}

export type Statement = Block | Declaration | Evaluate | If | Loop | Switch | Label | Return | Jump;

/** An empty statement is an empty block. */
export interface Block extends Span {
  readonly kind: "block";
  readonly statements: readonly Statement[];
}

/** Whatever a language can declare inside a function. */
export interface Declaration extends Span {
  readonly kind: "declaration";
}

export interface Evaluate extends Span {
  readonly kind: "evaluate";
  readonly expression: Expression;
}

export interface If extends Span {
  readonly kind: "if";
  readonly condition: Expression;
  readonly accept: Statement;
  readonly reject: Statement | undefined;
}

/** Its span is that of its keyword. */
export interface Loop extends Span {
  readonly kind: "for" | "while" | "do";
  readonly initializer: Declaration | Evaluate | undefined;
  /** Of `while (bool more = …)`, where the condition is then the name. */
  readonly variable: Declaration | undefined;
  readonly condition: Expression | undefined;
  readonly step: Expression | undefined;
  readonly body: Statement;
}

/** Its labels are among the statements of its body. */
export interface Switch extends Span {
  readonly kind: "switch";
  readonly selector: Expression;
  readonly body: Block;
}

/** `default` has no value. */
export interface Label extends Span {
  readonly kind: "label";
  readonly value: Expression | undefined;
}

export interface Return extends Span {
  readonly kind: "return";
  readonly value: Expression | undefined;
}

export interface Jump extends Span {
  readonly kind: "break" | "continue" | "discard";
}

/** The body of a function, with what it takes to tell which parameters it may change. */
export interface Body extends Block {
  /** The target of each assignment, `++` and `--`. */
  readonly targets: readonly Expression[];
  readonly calls: readonly Call[];
}
