import * as ir from "../../ir/mod.ts";
import type { Declaration, Expression, Module, Statement, Type } from "../../ir/mod.ts";
import { splat } from "../../semantics/build.ts";
import type { BuiltinName } from "../../semantics/builtins/table.ts";
import type { Reporter } from "../../text/diagnostics.ts";
import { CPrinter, type Spelling } from "../text/c-printer.ts";
import { Section } from "../text/document.ts";
import { isAggregate } from "../text/kinds.ts";
import { Namer } from "../text/namer.ts";
import { Precedence } from "../text/precedence.ts";
import { SPELLINGS } from "./builtins.ts";
import type { StageInterfaces } from "./interface.ts";
import { isVec3, type Layout } from "./layout.ts";
import { NAMING_RULES } from "./names.ts";
import { builtInTypeName, spaceOf } from "./types.ts";

/** Types, expressions and statements. */
export abstract class CodePrinter extends CPrinter {
  readonly qualifiers = { global: "constant ", local: "const ", let: "const " };

  constructor(module: Module, reporter: Reporter, readonly layout: Layout, readonly interfaces: StageInterfaces) {
    super(module, reporter, new Namer(NAMING_RULES), "MSL", "    ");
  }

  // Types

  typeName(type: Type): string {
    if (type.kind === "struct") return this.structName(type);
    if (type.kind === "array") return `array<${this.typeName(type.element)}, ${type.count}>`;
    return type.kind === "pointer" ? `${spaceOf(type)} ${this.typeName(type.element)}&` : builtInTypeName(type);
  }

  protected override defineStruct(struct: ir.StructType, name: string): void {
    const { layout, out } = this;
    out.open(`struct ${name}`);
    for (const member of struct.members) {
      const alignment = layout.needsAlignment(struct, member) ? `alignas(${member.align}) ` : "";
      out.line(`${alignment}${this.#memberDeclarator(member, this.memberName(struct, member))};`);
      const filler = layout.fillerAfter(struct, member);
      // No name from the source starts with an underscore.
      if (filler > 0) out.line(`char _padding${member.index}[${filler}];`);
    }
    out.close(";");
  }

  #memberDeclarator(member: ir.Member, name: string): string {
    const { type } = member;
    if (this.layout.isPackedMember(member)) return `packed_${this.declarator(type, name)}`;
    if (type.kind === "array" && type.count === 0) return `${this.declarator(type.element, name)}[1]`;
    const attribute = this.interfaces.attributes.get(member);
    if (attribute === undefined) return this.declarator(type, name);
    return type.kind === "array"
      ? `${this.declarator(type.element, name)} [[${attribute}]] [${type.count}]`
      : `${this.declarator(type, name)} [[${attribute}]]`;
  }

  // Expressions

  protected spellingOf(name: BuiltinName): Spelling<this> {
    return SPELLINGS[name];
  }

  protected suffix({ family, size }: ir.ScalarType): string {
    if (family === "float") return size === 2 ? "h" : "f";
    return family === "uint" ? "u" : "";
  }

  protected aggregateConstant(node: ir.Constant): string {
    return this.typeName(node.type) + this.#braces(node);
  }

  protected override construct(node: ir.Construct, place: Precedence): string {
    return isAggregate(node.type) ? this.typeName(node.type) + this.#braces(node) : super.construct(node, place);
  }

  override initializer(value: Expression): string {
    const isSpelledOut = value.kind === "construct" || value.kind === "constant" && value.declaration === undefined;
    return isSpelledOut && isAggregate(value.type) ? this.#braces(value) : this.expression(value);
  }

  #braces(node: ir.Constant | ir.Construct): string {
    const { type } = node;
    if (node.kind === "constant" && (node.value as readonly ir.Value[]).length === 0) return "{}";
    const parts = node.kind === "constant" ? this.partsOf(node) : node.args;
    if (type.kind !== "struct") return `{${this.list(parts)}}`;
    const texts = type.members.map((member, i) => {
      const isCArray = member.type.kind === "array" && this.interfaces.attributes.has(member);
      const text = isCArray ? this.initializer(parts[i]) : this.expression(parts[i]);
      return this.layout.fillerAfter(type, member) > 0 ? `${text}, {}` : text;
    });
    return `{${texts.join(", ")}}`;
  }

  protected bitcast({ type, operand }: ir.Operation): string {
    return `as_type<${this.typeName(type)}>(${this.expression(operand)})`;
  }

  protected override load({ type, operand }: ir.Operation, place: Precedence): string {
    const text = this.expression(operand, place);
    return this.layout.isPacked(operand) ? `${this.typeName(type)}(${text})` : text;
  }

  protected override member(node: ir.MemberAccess, place: Precedence): string {
    const text = super.member(node, place);
    return node.type.kind === "vector" && this.layout.isPacked(node) ? `${this.typeName(node.type)}(${text})` : text;
  }

  protected override binary(node: ir.Binary, place: Precedence): string {
    const { left, operator, right, type } = node;
    if (operator === "%" && type.scalar!.family === "float") {
      return `fmod(${this.list([splat(left, type.count), splat(right, type.count)])})`;
    }
    // C++ would make an `int` of it.
    const isPromoted = type === ir.BOOL && (operator === "&" || operator === "|");
    return isPromoted ? `bool(${super.binary(node, Precedence.Any)})` : super.binary(node, place);
  }

  // Statements

  override statement(statement: Statement): void {
    if (statement.kind === "discard") this.out.line("discard_fragment();");
    else super.statement(statement);
  }

  protected override declaration(declaration: Declaration): string | undefined {
    const { type, initializer } = declaration;
    if (type.kind !== "pointer" && type.kind !== "texture") return super.declaration(declaration);
    return `${this.declarator(type, this.nameLocal(declaration))} = ${this.expression(initializer!)}`;
  }

  /** Without a fence, an invocation need not see what it wrote to a texture itself. */
  protected override evaluation(node: Expression): string {
    const isReadBack = node.kind === "builtin" && node.callee.name === "textureStore" &&
      node.args[0].type.access === "read_write";
    return this.expression(node) + (isReadBack ? `, ${this.expression(node.args[0])}.fence()` : "");
  }

  protected override assignment(assignment: ir.Assign): string {
    const { target, value } = assignment;
    const step = target.type.element === ir.I32 ? unsignedStep(target, value) : undefined;
    if (step !== undefined) return `${this.#target(target)} ${step.operator}= ${this.expression(step.right)}`;
    if (target.type.space !== "storage" || this.#paddedVector(target) === undefined) {
      return super.assignment(assignment);
    }
    return `${this.#target(target)} ${assignment.operator ?? ""}= ${this.expression(value)}`;
  }

  /** The vector of three in a buffer that a store goes to, if Metal would take its padding for a part of it. */
  #paddedVector(target: Expression): Expression | undefined {
    const isComponent = (target.kind === "swizzle" || target.kind === "index") &&
      target.operand.type.element!.kind === "vector";
    const vector = isComponent ? target.operand : target;
    const isPadded = target.type.space === "storage" && isVec3(vector.type.element!) && !this.layout.isPacked(vector);
    return isPadded ? vector : undefined;
  }

  #target(target: Expression): string {
    const text = this.expression(target);
    const vector = this.#paddedVector(target);
    if (vector === undefined) return text;
    const type = this.typeName(vector.type.element!);
    const define = (name: string): void => {
      this.out.open(`static device packed_${type}& ${name}(device ${type}& padded)`);
      this.out.line(`return *reinterpret_cast<device packed_${type}*>(&padded);`);
      this.out.close();
    };
    const whole = this.expression(vector);
    return `${this.helper(`as_packed_${type}`, define, Section.Helpers)}(${whole})${text.slice(whole.length)}`;
  }
}

/** The unsigned arithmetic in `i = int(uint(i) + n)`. C++ does just the same for `i += n`, where `n` is unsigned. */
function unsignedStep(target: Expression, value: Expression): ir.Binary | undefined {
  const step = value.kind === "convert" && value.operand.type === ir.U32 ? value.operand : undefined;
  if (step?.kind !== "binary" || !["+", "-", "*"].includes(step.operator) || step.left.kind !== "convert") return;
  const old = step.left.operand;
  return old.kind === "load" && old.operand === target ? step : undefined;
}
