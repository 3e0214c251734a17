import * as ir from "../../ir/mod.ts";
import { type Declaration, type Expression, Trait, type Type } from "../../ir/mod.ts";
import { ldexp } from "../../semantics/builtins/fold-math.ts";
import { not } from "../../semantics/build.ts";
import { byComponent } from "../../semantics/constants/algebra.ts";
import { concreteType } from "../../semantics/conversions.ts";
import { NOWHERE } from "../../text/source.ts";
import { Section } from "../text/document.ts";
import { floatText, integerText } from "../text/numbers.ts";
import { groupLiteral, Precedence } from "../text/precedence.ts";
import { isSplat, Printer } from "../text/printer.ts";

const SUFFIXES = new Map<Type, string>([[ir.F32, "f"], [ir.F16, "h"], [ir.I32, "i"], [ir.U32, "u"]]);

/** Types, expressions and statements. A literal has a suffix only where it would otherwise take another type. */
export abstract class CodePrinter extends Printer {
  /** The names of entry points, overrides and bindings, which stay even where they hide a predeclared name. */
  protected readonly keptNames = new Set<string>();
  readonly #overrideSized = new Map<Type, string>();
  #loopDepth = 0;

  /** A predeclared name. */
  protected word(name: string): string {
    if (!this.keptNames.has(name)) return name;
    const owner = [...this.module.globals, ...this.module.functions].find((global) => global.name === name);
    return this.unsupported(
      owner!,
      `a module in which '${name}' hides the predeclared name that it needs`,
      "rename it",
    );
  }

  override typeName(type: Type): string {
    if (type.traits & Trait.Abstract || type.kind === "array" && isUnnamed(type)) {
      return this.word(type.name.replace(/<.*/, ""));
    }
    switch (type.kind) {
      case "vector":
      case "matrix": {
        const generator = type.name.slice(0, type.kind === "vector" ? 4 : 6);
        const alias = generator + SUFFIXES.get(type.scalar);
        const hasAlias = type.scalar !== ir.BOOL && !this.keptNames.has(alias);
        return hasAlias ? alias : `${this.word(generator)}<${this.typeName(type.scalar)}>`;
      }
      case "struct":
        return this.structName(type);
      case "array":
      case "buffer":
        return this.#sizedName(type);
      case "pointer":
        return `${this.word("ptr")}<${this.word(type.space)}, ${this.typeName(type.element)}${this.accessOf(type)}>`;
      default:
        return type.name.replace(/\w+/g, (name) => this.word(name));
    }
  }

  protected accessOf({ space, access }: Type): string {
    return space === "storage" && access !== "read" ? `, ${this.word(access!)}` : "";
  }

  #sizedName(type: ir.ArrayType | ir.BufferType): string {
    const { overrideCount } = type;
    const spell = (): string => {
      const count = overrideCount === undefined
        ? type.count || undefined
        : this.expression(overrideCount, Precedence.Sum);
      const list = [type.element && this.typeName(type.element), count].filter((item) => item !== undefined).join(", ");
      return list === "" ? this.word(type.kind) : `${this.word(type.kind)}<${list}>`;
    };
    if (overrideCount === undefined || overrideCount.kind === "name") return spell();
    // Each time that such a count is written makes another type.
    let alias = this.#overrideSized.get(type);
    if (alias === undefined) {
      this.#overrideSized.set(type, alias = this.namer.global("Sized"));
      this.out.define(Section.Types, () => this.out.line(`alias ${alias} = ${spell()};`));
    }
    return alias;
  }

  protected override nameMembers({ members, family }: ir.StructType): readonly string[] {
    const names = members.map(({ name }) => name);
    return family === undefined ? this.memberNamer.members(names) : names;
  }

  /** Members have a name space of their own, so fewer words are reserved for them. */
  protected abstract readonly memberNamer: Printer["namer"];

  // Constants

  protected override typed(node: Expression, place = Precedence.Any): string {
    return node.kind === "constant" ? this.constant(node, place, true) : this.expression(node, place);
  }

  protected override constant(node: ir.Constant, place: Precedence, isTyped = false): string {
    const { type, declaration } = node;
    if (declaration !== undefined && this.isNamed(declaration)) {
      const name = this.nameOf(declaration);
      if (isTyped || concreteType(declaration.type) === concreteType(type)) return name;
      if (type.kind !== "array" && type.kind !== "struct") return `${this.typeName(type)}(${name})`;
    }
    if (type.kind === "scalar") return groupLiteral(this.literal(node.value as ir.Scalar, type, isTyped), place);
    if (type.kind === "struct" && type.family !== undefined) return this.#resultConstant(node, type);
    if (this.isWrittenEmpty(node)) return `${this.typeName(type)}()`;
    const parts = this.partsOf(node);
    return this.construct(ir.construct(node, type, isSplat(node) ? [parts[0]] : parts));
  }

  /** Whether the uses of a `const` are written as its name. */
  protected isNamed(_constant: Declaration): boolean {
    return true;
  }

  protected isWrittenEmpty({ type, value }: ir.Constant): boolean {
    return type.kind !== "vector" && !(type.traits & Trait.Abstract) && !isUnnamed(type) && ir.isZero(value);
  }

  protected literal(value: ir.Scalar, type: ir.ScalarType, _isTyped: boolean): string {
    if (type === ir.BOOL) return value === 0 ? "false" : "true";
    if (type.family === "float") return floatText(value as number, type) + (type === ir.F16 ? "h" : "");
    return value === -(2n ** 63n) ? "(-0x7fffffffffffffff - 1)" : integerText(value) + (type === ir.U32 ? "u" : "");
  }

  /** A result of `frexp` or `modf` has no constructor, so it is made by the call that gave it. */
  #resultConstant(node: ir.Constant, { family, members }: ir.StructType): string {
    const halves = this.partsOf(node).map(({ value }) => value);
    const whole = byComponent(halves, (a, b) => family === "frexp" ? ldexp(Number(a), b) : Number(a) + Number(b));
    return `${this.word(family!)}(${this.expression(ir.constant(node, members[0].type, whole))})`;
  }

  // Expressions

  /** `a < b, c > d` would be read as a template list. */
  override list(nodes: readonly Expression[], areTyped = false): string {
    let text = "";
    for (let i = 0; i < nodes.length; i++) {
      const node = nodes[i];
      const mayOpen = i < nodes.length - 1 && node.kind === "binary" && endsInLess(node);
      const item = areTyped
        ? this.typed(node, mayOpen ? Precedence.Sum : undefined)
        : this.expression(node, mayOpen ? Precedence.Sum : undefined);
      text += i === 0 ? item : `, ${item}`;
    }
    return text;
  }

  protected override construct({ type, args }: ir.Construct): string {
    return `${this.typeName(type)}(${this.list(args, !isUnnamed(type) && !(type.traits & Trait.Abstract))})`;
  }

  protected override call({ callee, args }: ir.Call): string {
    return `${this.nameOf(callee)}(${this.list(args, true)})`;
  }

  protected override builtinCall({ callee, type, args }: ir.BuiltinCall): string {
    const view = type.kind === "pointer" ? `<${this.typeName(type.element)}>` : "";
    // One argument that is not a literal settles the type for all, where all have the same.
    const areTyped = args.some(({ kind }) => kind !== "constant") &&
      args.every(({ type }) => type.scalar === args[0].type.scalar);
    return `${this.word(callee.name)}${view}(${this.list(args, areTyped && callee.family === "math")})`;
  }

  protected override operation(node: ir.Operation, place: Precedence): string {
    const { kind, type, operand } = node;
    if (kind === "convert") return `${this.typeName(type)}(${this.expression(operand)})`;
    if (kind === "bitcast") return `${this.word("bitcast")}<${this.typeName(type)}>(${this.expression(operand)})`;
    return this.prefix(kind === "address" ? "&" : "*", operand, place);
  }

  // Statements

  protected override declaration(declaration: Declaration): string | undefined {
    const { kind, initializer } = declaration;
    if (kind === "const" && !this.isNamed(declaration)) return undefined;
    // Some builds of Chrome do not zero a variable again on each pass of a loop, unless its zero is written out.
    const type = ir.valueType(declaration.type);
    const rest = initializer === undefined && this.#loopDepth > 0
      ? ` = ${this.typeName(type)}()`
      : this.typeAndValue(declaration, initializer);
    return `${kind} ${this.nameLocal(declaration)}${rest}`;
  }

  /** What follows the name. The type is left out where the value shows it. */
  protected typeAndValue({ kind, type }: Declaration, value: Expression | undefined): string {
    if (value === undefined) return `: ${this.typeName(ir.valueType(type))}`;
    // A literal without a suffix would leave a `const` abstract.
    const mustState = kind === "const" && !(type.traits & Trait.Abstract) && !isUnnamed(type) &&
      (type === ir.F32 || type === ir.I32 || value.kind === "constant" && value.declaration !== undefined);
    const isAbstractFloat = type.scalar === ir.ABSTRACT_FLOAT;
    if (mustState) return `: ${this.typeName(type)} = ${this.typed(value)}`;
    return ` = ${
      this.expression(isAbstractFloat && value.kind === "constant" ? ir.constant(value, type, value.value) : value)
    }`;
  }

  protected override evaluation(expression: Expression): string {
    const standsAlone = expression.kind === "call" || expression.kind === "builtin" && !expression.callee.mustUse;
    return standsAlone ? this.expression(expression) : `_ = ${this.expression(expression)}`;
  }

  protected override test(keyword: string, expression: Expression): string {
    return `${keyword} ${this.expression(expression)}`;
  }

  protected override switchCase({ values, isDefault, body }: ir.Case, selector: Type): void {
    const labels = values.map((value) => this.typed(ir.constant(NOWHERE, selector, value)));
    if (isDefault) labels.push("default");
    this.block(values.length === 0 ? "default" : `case ${labels.join(", ")}`, body);
  }

  protected override loop(loop: ir.Loop): void {
    this.#loopDepth++;
    this.#loop(loop);
    this.#loopDepth--;
  }

  #loop(loop: ir.Loop): void {
    const { initializer, condition, body, continuing, breakIf } = loop;
    const hasHeader = initializer !== undefined || condition !== undefined;
    if (hasHeader && breakIf === undefined && continuing.length < 2 && ir.continuesSimply(loop)) {
      return this.forLoop(loop);
    }
    if (initializer !== undefined) return this.block("", [initializer, { ...loop, initializer: undefined }]);
    this.out.open("loop");
    if (condition !== undefined) this.block(this.test("if", not(condition)), [{ kind: "break", ...NOWHERE }]);
    this.statements(body);
    if (continuing.length > 0 || breakIf !== undefined) {
      this.out.open("continuing");
      this.statements(continuing);
      if (breakIf !== undefined) this.out.line(`break if ${this.expression(breakIf)};`);
      this.out.close();
    }
    this.out.close();
  }
}

/** The result structs of builtins, and arrays of them, cannot be spelled. */
function isUnnamed(type: Type): boolean {
  return type.kind === "array" ? isUnnamed(type.element) : type.kind === "struct" && type.family !== undefined;
}

function endsInLess({ operator, right }: ir.Binary): boolean {
  return operator === "<" ||
    (operator === "&&" || operator === "||") && right.kind === "binary" && right.operator === "<";
}
