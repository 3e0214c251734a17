import * as ir from "../../ir/mod.ts";
import type { Block, Declaration, Expression, Global, Member, Module, Statement, Type } from "../../ir/mod.ts";
import type { Reporter } from "../../text/diagnostics.ts";
import { LIMITS } from "../../text/limits.ts";
import type { Span } from "../../text/source.ts";
import { Document, Section } from "./document.ts";
import type { Namer } from "./namer.ts";
import { BINDINGS, group, Precedence } from "./precedence.ts";

/**
 * What all text targets print alike: names, operators, access, blocks and branches. A target fills in the abstract
 * methods and overrides what it spells differently. Printing only spells; what changes the program is a lowering.
 */
export abstract class Printer {
  readonly out: Document;
  /** By declaration id. */
  readonly #names: (string | undefined)[];
  readonly #structNames = new Map<Type, string>();
  readonly #memberNames = new Map<Type, readonly string[]>();
  readonly #definedStructs = new Map<Type, string>();
  readonly #helpers = new Map<string, string>();
  #constantParts = 0;

  /** `target` is the name of the language in diagnostics. */
  constructor(
    readonly module: Module,
    readonly reporter: Reporter,
    readonly namer: Namer,
    readonly target: string,
    indentStep: string,
  ) {
    this.#names = new Array(module.declarationCount);
    this.out = new Document(namer, indentStep);
  }

  abstract typeName(type: Type): string;
  /** Writes the lines of a struct's definition. */
  protected abstract defineStruct(type: ir.StructType, name: string): void;
  protected abstract constant(node: ir.Constant, place: Precedence): string;
  /** `convert`, `bitcast`, `address` and `dereference`. */
  protected abstract operation(node: ir.Operation, place: Precedence): string;
  protected abstract builtinCall(node: ir.BuiltinCall, place: Precedence): string;
  /** A local declaration without its semicolon, or undefined to leave it out. */
  protected abstract declaration(declaration: Declaration): string | undefined;
  protected abstract evaluation(expression: Expression): string;
  /** `if`, `while` or `switch`, with what it tests. */
  protected abstract test(keyword: string, expression: Expression): string;
  protected abstract switchCase(clause: ir.Case, selector: Type): void;
  protected abstract loop(loop: ir.Loop): void;

  /** For what the target cannot express. `what` is the subject of "… cannot be written in". */
  unsupported(at: Span, what: string, help?: string): never {
    return this.reporter.fail("unsupported", at, `${what} cannot be written in ${this.target}`, { help });
  }

  // Names

  /** Gives the module's own names first choice, and among them those that a host program looks up. */
  nameGlobals(): void {
    const { entryPoints, globals, structs, functions } = this.module;
    for (const entryPoint of entryPoints) this.nameOf(entryPoint.function);
    for (const global of globals) this.nameOf(global);
    for (const struct of structs) this.#nameStruct(struct);
    for (const func of functions) this.nameOf(func);
  }

  nameOf(declaration: Global): string {
    return this.#names[declaration.id] ??= this.namer.global(declaration.name);
  }

  /** Makes a declaration print as this text, which may be any postfix expression. */
  setName(declaration: Global, name: string): string {
    return this.#names[declaration.id] = name;
  }

  nameLocal(declaration: Declaration): string {
    return this.setName(declaration, this.namer.local(declaration.name));
  }

  #nameStruct(type: ir.StructType): string {
    let name = this.#structNames.get(type);
    if (name !== undefined) return name;
    this.#structNames.set(type, name = this.namer.type(type.name.startsWith("__") ? type.name.slice(2) : type.name));
    return name;
  }

  /** The name of a struct, which is defined when it is first asked for. */
  structName(type: ir.StructType): string {
    return this.#definedStructs.get(type) ?? this.#defineStruct(type);
  }

  #defineStruct(type: ir.StructType): string {
    const name = this.#nameStruct(type);
    this.#definedStructs.set(type, name);
    this.out.define(Section.Types, () => this.defineStruct(type, name));
    return name;
  }

  memberName(struct: Type, member: Member): string {
    let names = this.#memberNames.get(struct);
    if (names === undefined) this.#memberNames.set(struct, names = this.nameMembers(struct as ir.StructType));
    return names[member.index];
  }

  protected nameMembers({ members }: ir.StructType): readonly string[] {
    return this.namer.members(members.map(({ name }) => name));
  }

  /**
   * The name of something that is written out when it is first asked for. `key` tells apart those that want one name.
   */
  helper(wanted: string, write: (name: string) => void, section = Section.Helpers, key = wanted): string {
    let name = this.#helpers.get(key);
    if (name === undefined) {
      const own = name = this.namer.global(wanted);
      this.#helpers.set(key, name);
      this.out.define(section, () => write(own));
    }
    return name;
  }

  // Expressions

  /** `place` is the precedence that the text must have where it will stand. */
  expression(node: Expression, place = Precedence.Any): string {
    switch (node.kind) {
      case "name":
        return this.name(node, place);
      case "load":
        return this.load(node, place);
      case "constant":
        return this.constant(node, place);
      case "binary":
        return this.binary(node, place);
      case "member":
        return this.member(node, place);
      case "swizzle":
        return this.swizzle(node, place);
      case "builtin":
        return this.builtinCall(node, place);
      case "construct":
        return this.construct(node, place);
      case "index":
        return this.index(node, place);
      case "call":
        return this.call(node);
      case "unary":
        return this.unary(node, place);
      default:
        return this.operation(node, place);
    }
  }

  /** An expression whose type its place dictates. A target whose literals adapt can then print less. */
  protected typed(node: Expression, place = Precedence.Any): string {
    return this.expression(node, place);
  }

  /** Arguments between commas. */
  list(nodes: readonly Expression[]): string {
    let text = "";
    for (let i = 0; i < nodes.length; i++) {
      text += i === 0 ? this.expression(nodes[i]) : `, ${this.expression(nodes[i])}`;
    }
    return text;
  }

  protected name(node: ir.Name, _place: Precedence): string {
    return this.nameOf(node.declaration);
  }

  protected load(node: ir.Operation, place: Precedence): string {
    return this.expression(node.operand, place);
  }

  protected member({ operand, selector }: ir.MemberAccess, _place: Precedence): string {
    return `${this.expression(operand, Precedence.Postfix)}.${this.memberName(ir.valueType(operand.type), selector)}`;
  }

  protected swizzle({ operand, selector }: ir.Swizzle, _place: Precedence): string {
    return this.expression(operand, Precedence.Postfix) + swizzleText(selector);
  }

  protected index({ operand, selector }: ir.Index, _place: Precedence): string {
    const isLiteral = selector.kind === "constant" && selector.declaration === undefined &&
      Number(selector.value) < 2 ** 31;
    const index = isLiteral ? selector.value : this.expression(selector);
    return `${this.expression(operand, Precedence.Postfix)}[${index}]`;
  }

  protected unary({ operator, operand }: ir.Unary, place: Precedence): string {
    return this.prefix(operator, operand, place);
  }

  /** Two prefixes never touch, so that `- -x` cannot become `--x`. */
  prefix(operator: string, operand: Expression, place: Precedence): string {
    return group(operator + this.expression(operand, Precedence.Postfix), Precedence.Unary, place);
  }

  protected binary({ left, operator, right }: ir.Binary, place: Precedence): string {
    const { text, own, left: leftPlace, right: rightPlace } = BINDINGS[operator];
    const chains = own === Precedence.Chain && left.kind === "binary" && left.operator === operator;
    const isTypedByRight = right.kind !== "constant" && operator !== "<<" && operator !== ">>";
    const first = isTypedByRight
      ? this.typed(left, chains ? own : leftPlace)
      : this.expression(left, chains ? own : leftPlace);
    const second = left.kind === "constant" ? this.expression(right, rightPlace) : this.typed(right, rightPlace);
    return group(first + text + second, own, place);
  }

  protected construct(node: ir.Construct, _place: Precedence): string {
    return `${this.typeName(node.type)}(${this.list(node.args)})`;
  }

  protected call({ callee, args }: ir.Call): string {
    return `${this.nameOf(callee)}(${this.list(args)})`;
  }

  /** The parts of a composite constant. Constants that share their parts can be vast when written out in full. */
  partsOf(node: ir.Constant): ir.Constant[] {
    const { type, value } = node;
    const count = ir.partCount(type);
    if (type.depth > 1) this.#constantParts += count;
    if (Math.max(this.#constantParts, type.size / 4) > LIMITS.printedConstantParts) {
      this.reporter.fail(
        "limit",
        node,
        `constants of over ${LIMITS.printedConstantParts} parts cannot be written as text`,
      );
    }
    const parts: ir.Constant[] = [];
    for (let i = 0; i < count; i++) parts.push(ir.constant(node, ir.partType(type, i), ir.partOf(value, type, i)));
    return parts;
  }

  // Statements

  statements(block: Block): void {
    for (let i = 0; i < block.length; i++) this.statement(block[i]);
  }

  block(header: string, block: Block): void {
    this.out.open(header);
    this.statements(block);
    this.out.close();
  }

  statement(statement: Statement): void {
    switch (statement.kind) {
      case "declare":
      case "assign":
      case "evaluate": {
        const text = this.simpleStatement(statement);
        if (text !== undefined) this.out.line(`${text};`);
        return;
      }
      case "if":
        return this.#if(statement);
      case "return":
        return this.out.line(statement.value === undefined ? "return;" : `return ${this.typed(statement.value)};`);
      case "loop":
        return this.loop(statement);
      case "switch":
        this.out.open(this.test("switch", statement.selector));
        for (const clause of statement.cases) this.switchCase(clause, statement.selector.type);
        return this.out.close();
      case "scope":
        return this.block("", statement.body);
      default:
        return this.out.line(`${statement.kind};`);
    }
  }

  /** One that can stand in the header of a `for`, without its semicolon. */
  protected simpleStatement(statement: Statement): string | undefined {
    if (statement.kind === "declare") return this.declaration(statement.declaration);
    return statement.kind === "assign"
      ? this.assignment(statement)
      : this.evaluation((statement as ir.Evaluate).expression);
  }

  protected assignment({ target, operator, value }: ir.Assign): string {
    const isStep = (operator === "+" || operator === "-") && value.kind === "constant" && value.value === 1;
    if (isStep && value.declaration === undefined && ir.isInteger(target.type.element!)) {
      return `${this.expression(target, Precedence.Postfix)}${operator}${operator}`;
    }
    return this.expression(target) + (operator === undefined ? " = " : ` ${operator}= `) + this.typed(value);
  }

  #if(first: ir.If): void {
    this.out.open(this.test("if", first.condition));
    this.statements(first.accept);
    let { reject } = first;
    for (; reject.length === 1 && reject[0].kind === "if"; reject = reject[0].reject) {
      this.out.reopen(`else ${this.test("if", reject[0].condition)}`);
      this.statements(reject[0].accept);
    }
    if (reject.length > 0) {
      this.out.reopen("else");
      this.statements(reject);
    }
    this.out.close();
  }

  /** A loop whose `continuing` holds only what fits in a `for` header, and that has no `breakIf`. */
  protected forLoop({ initializer, condition, body, continuing }: ir.Loop): void {
    const scope = this.namer.openScope();
    const start = initializer && this.simpleStatement(initializer);
    const step = continuing.map((statement) => ` ${this.simpleStatement(statement)}`).join(",");
    const header = start === undefined && step === "" && condition !== undefined
      ? this.test("while", condition)
      : `for (${start ?? ""};${condition === undefined ? "" : ` ${this.expression(condition)}`};${step})`;
    this.out.open(header, scope);
    this.statements(body);
    this.out.close();
  }
}

/** By the components, read as the digits of a number. */
const swizzleTexts = new Array<string | undefined>(4 ** 5 / 2);

/** The letters of some components, after a period. */
export function swizzleText(components: readonly number[]): string {
  let key = 1;
  for (let i = 0; i < components.length; i++) key = key * 4 + components[i];
  return swizzleTexts[key] ??= `.${components.map((component) => "xyzw"[component]).join("")}`;
}

/** Whether a constant is a vector of equal components. */
export function isSplat({ type, value }: ir.Constant): boolean {
  return type.kind === "vector" && ir.componentsOf(value).every(equalsFirst);
}

function equalsFirst(component: ir.Scalar, _index: number, all: readonly ir.Scalar[]): boolean {
  return Object.is(component, all[0]);
}
