import * as ir from "../../ir/mod.ts";
import type { Declaration, Expression, FunctionDeclaration, Type } from "../../ir/mod.ts";
import type { BuiltinName } from "../../semantics/builtins/table.ts";
import { I32_MIN } from "../../semantics/constants/arithmetic.ts";
import { Section } from "./document.ts";
import { floatText, integerText } from "./numbers.ts";
import { group, groupLiteral, Precedence } from "./precedence.ts";
import { isSplat, Printer } from "./printer.ts";

/**
 * How a target spells a builtin: as a function of this name and the same arguments, by a function of its own, or not at
 * all, where the builtin has been lowered away or is beyond the target.
 */
export type Spelling<Target> =
  | string
  | ((printer: Target, call: ir.BuiltinCall, place: Precedence) => string)
  | undefined;
export type Spellings<Target> = Readonly<Record<BuiltinName, Spelling<Target>>>;

/** What MSL, HLSL and GLSL print alike. It takes modules from `lowerForC`, which has left nothing that C cannot say. */
export abstract class CPrinter extends Printer {
  /** A `const` is written only if it is used, and in the type of its first use. */
  readonly #constantTypes = new Map<Declaration, Type>();
  readonly #localConstants = new Map<Declaration, (text: string) => void>();

  protected abstract spellingOf(name: BuiltinName): Spelling<this>;
  /** What follows a literal of this type, such as `u` or `h`. */
  protected abstract suffix(type: ir.ScalarType): string;
  /** An array or a struct. A zero one must not be expanded, as it can be huge. */
  protected abstract aggregateConstant(node: ir.Constant, place: Precedence): string;
  /**
   * The words before the type of a constant at module scope, before that of a local one, and before that of a `let`.
   */
  abstract readonly qualifiers: { readonly global: string; readonly local: string; readonly let: string };

  /** A type and a name, as a declaration has them. */
  declarator(type: Type, name: string, _precision?: ir.Precision): string {
    return `${this.typeName(type)} ${name}`;
  }

  /** A value on the right of a declaration, where braces may do what a constructor does elsewhere. */
  initializer(value: Expression): string {
    return this.expression(value);
  }

  protected override defineStruct(type: ir.StructType, name: string): void {
    this.out.open(`struct ${name}`);
    for (const member of type.members) {
      this.out.line(`${this.declarator(member.type, this.memberName(type, member), member.precision)};`);
    }
    this.out.close(";");
  }

  // Functions

  defineFunction(func: FunctionDeclaration, name: string = this.nameOf(func)): void {
    this.out.define(func.start === func.end ? Section.Helpers : Section.Functions, () => {
      this.block(`${this.resultDeclarator(func, name)}(${this.parameters(func).join(", ")})`, func.body);
    });
  }

  protected resultDeclarator(func: FunctionDeclaration, name: string): string {
    return this.declarator(func.result, name);
  }

  /** Names the parameters of a function, and gives their declarations. */
  protected parameters(func: FunctionDeclaration): string[] {
    return func.parameters.map((parameter) =>
      this.declarator(parameter.type, this.nameLocal(parameter), parameter.precision)
    );
  }

  // Expressions

  protected override constant(node: ir.Constant, place: Precedence): string {
    const { type, declaration } = node;
    if (declaration !== undefined && this.#declareConstant(declaration, node)) return this.nameOf(declaration);
    if (type.kind === "scalar") return groupLiteral(this.literal(node.value as ir.Scalar, type), place);
    if (type.kind !== "vector" && type.kind !== "matrix") return this.aggregateConstant(node, place);
    const parts = isSplat(node)
      ? [ir.constant(node, type.element, ir.partOf(node.value, type, 0))]
      : this.partsOf(node);
    return this.construct(ir.construct(node, type, parts), place);
  }

  /** Whether the constant has a name in the type of this use. */
  #declareConstant(declaration: Declaration, { type, value }: ir.Constant): boolean {
    const declared = this.#constantTypes.get(declaration);
    if (declared !== undefined) return declared === type;
    this.#constantTypes.set(declaration, type);
    const text = (qualifier: string): string => {
      const declarator = this.declarator(type, this.nameOf(declaration), declaration.precision);
      return `${qualifier}${declarator} = ${this.initializer(ir.constant(declaration, type, value))};`;
    };
    const fillLine = this.#localConstants.get(declaration);
    if (fillLine !== undefined) fillLine(text(this.qualifiers.local));
    else this.out.define(Section.Constants, () => this.out.line(text(this.qualifiers.global)));
    return true;
  }

  literal(value: ir.Scalar, type: ir.ScalarType): string {
    if (type.family === "bool") return value === 0 ? "false" : "true";
    if (type.family === "float") return floatText(value as number, type) + this.suffix(type);
    // In C the sign is no part of a literal, and the lowest int has no positive twin.
    return value === I32_MIN ? "(-2147483647 - 1)" : integerText(value) + this.suffix(type);
  }

  /** A pointer prints as the variable that it points at, which suits both references and `inout`. */
  protected override operation(node: ir.Operation, place: Precedence): string {
    if (node.kind === "bitcast") return this.bitcast(node, place);
    if (node.kind === "convert") return `${this.typeName(node.type)}(${this.expression(node.operand)})`;
    return this.expression(node.operand, place);
  }

  protected abstract bitcast(node: ir.Operation, place: Precedence): string;

  protected override builtinCall(node: ir.BuiltinCall, place: Precedence): string {
    const spelling = this.spellingOf(node.callee.name) ?? this.unsupported(node, `'${node.callee.name}'`);
    return typeof spelling === "string" ? `${spelling}(${this.list(node.args)})` : spelling(this, node, place);
  }

  conditional(condition: Expression, accept: Expression, reject: Expression, place: Precedence): string {
    const [test, yes, no] = [condition, accept, reject].map((node) => this.expression(node, Precedence.Chain));
    return group(`${test} ? ${yes} : ${no}`, Precedence.Any, place);
  }

  // Statements

  protected override declaration(declaration: Declaration): string | undefined {
    const { kind, initializer, precision } = declaration;
    const type = ir.valueType(declaration.type);
    const name = this.nameLocal(declaration);
    if (kind === "const") return void this.#localConstants.set(declaration, this.out.reserveLine());
    const declarator = (kind === "let" ? this.qualifiers.let : "") + this.declarator(type, name, precision);
    return `${declarator} = ${this.initializer(initializer ?? ir.constant(declaration, type, ir.zeroValue(type)))}`;
  }

  protected override evaluation(expression: Expression): string {
    return this.expression(expression);
  }

  protected override test(keyword: string, expression: Expression): string {
    return `${keyword} (${this.expression(expression)})`;
  }

  protected override switchCase({ values, isDefault, body }: ir.Case, selector: Type): void {
    const labels = values.map((value) => `case ${this.literal(value, selector as ir.ScalarType)}:`);
    if (isDefault) labels.push("default:");
    const last = labels.pop()!;
    for (const label of labels) this.out.line(label);
    const ending = body.at(-1)?.kind;
    this.out.open(last);
    this.statements(body);
    if (ending !== "break" && ending !== "continue" && ending !== "return") this.out.line("break;");
    this.out.close();
  }

  protected override loop(loop: ir.Loop): void {
    const { breakIf } = loop;
    if (breakIf === undefined) return this.forLoop(loop);
    this.out.open("do");
    this.statements(loop.body);
    const isNegated = breakIf.kind === "unary" && breakIf.operator === "!";
    const isAlways = breakIf.kind === "constant" && breakIf.value === 1;
    const condition = isNegated
      ? this.expression(breakIf.operand)
      : isAlways
      ? "false"
      : this.prefix("!", breakIf, Precedence.Any);
    this.out.close(` while (${condition});`);
  }
}
