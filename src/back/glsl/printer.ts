import * as ir from "../../ir/mod.ts";
import type { Declaration, Expression, Member, Module, Type } from "../../ir/mod.ts";
import type { BuiltinName } from "../../semantics/builtins/table.ts";
import type { Reporter } from "../../text/diagnostics.ts";
import { NOWHERE, type Span } from "../../text/source.ts";
import { CPrinter, type Spelling } from "../text/c-printer.ts";
import { Section } from "../text/document.ts";
import { Namer } from "../text/namer.ts";
import { Precedence } from "../text/precedence.ts";
import { bitcast, SPELLINGS } from "./builtins.ts";
import type { BufferLayouts } from "./layout.ts";
import { NAMING_RULES } from "./names.ts";
import type { Profile } from "./profile.ts";
import { Samplers } from "./samplers.ts";
import { Slots } from "./slots.ts";
import { constructorArguments, writeMembers } from "./structs.ts";
import { basicTypeName } from "./types.ts";
import { readBlock, readBlockMember } from "./variables.ts";
import { isLargeZero, zeroFunction } from "./zeros.ts";

const COMPARISONS: Partial<Record<ir.BinaryOperator, string>> = {
  "==": "equal",
  "!=": "notEqual",
  "<": "lessThan",
  "<=": "lessThanEqual",
  ">": "greaterThan",
  ">=": "greaterThanEqual",
};

/** By type id, for the types that need nothing of the profile. */
const plainTypeNames: (string | undefined)[] = [];

/** Spells types, expressions and statements in GLSL ES, and notes what they need on the way. */
export class GlslPrinter extends CPrinter {
  override readonly qualifiers = { global: "const ", local: "const ", let: "" };
  readonly stage: ir.Stage;
  readonly slots: Slots;
  readonly samplers: Samplers;
  /** The module-scope variables that have been named in code. */
  readonly used = new Set<Declaration>();
  /** Whether invocations hand data to one another through storage buffers. */
  sharesBuffers = false;
  /** Where to report a type that the version lacks. */
  at: Span = NOWHERE;
  /** Within a constant that must be known to the GLSL compiler, and so can call no function. */
  #isStatic = false;

  /** `source` is the module before it was lowered. */
  constructor(
    module: Module,
    readonly source: Module,
    readonly layouts: BufferLayouts,
    reporter: Reporter,
    readonly profile: Profile,
  ) {
    super(module, reporter, new Namer(NAMING_RULES), "GLSL ES", "  ");
    this.stage = module.entryPoints[0].stage;
    this.slots = new Slots(this.stage, this.namer, profile);
    this.samplers = new Samplers(this);
  }

  // Types

  override typeName(type: Type): string {
    const known = type.id < 0 ? undefined : plainTypeNames[type.id];
    if (known !== undefined) return known;
    switch (type.kind) {
      case "void":
        return "void";
      case "struct":
        return this.structName(type);
      case "array":
        return this.#arrayName(type, "");
      case "atomic":
        return this.typeName(type.element);
      default:
        if (type.scalar !== ir.F16) return plainTypeNames[type.id] = basicTypeName(type);
        this.#requireHalves();
        return basicTypeName(type);
    }
  }

  /** With `name` between the type of the innermost element and the lengths. */
  #arrayName(array: Type, name: string): string {
    let lengths = "";
    let type = array;
    for (; type.kind === "array"; type = type.element) {
      lengths += `[${type.overrideCount ? this.expression(type.overrideCount) : type.count || ""}]`;
    }
    if (type !== array.element) this.profile.require310(this.at, "an array of arrays");
    return this.typeName(type) + name + lengths;
  }

  #requireHalves(): void {
    this.profile.require310(this.at, "f16");
    this.profile.enable("EXT_shader_explicit_arithmetic_types_float16");
  }

  override declarator(type: Type, name: string, precision?: ir.Precision): string {
    if (type.kind === "pointer") return `inout ${this.declarator(type.element, name, precision)}`;
    const text = type.kind === "array" ? this.#arrayName(type, ` ${name}`) : `${this.typeName(type)} ${name}`;
    return precision === undefined || precision === "highp" ? text : `${precision} ${text}`;
  }

  protected override resultDeclarator({ result }: ir.FunctionDeclaration, name: string): string {
    return `${this.typeName(result)} ${name}`;
  }

  protected override defineStruct(type: ir.StructType, name: string): void {
    this.out.open(`struct ${name}`);
    writeMembers(this, type, this.layouts.structs.get(type), (member) => this.declareMember(type, member));
    this.out.close(";");
  }

  declareMember(struct: Type, member: Member): void {
    this.out.line(`${this.declarator(member.type, this.memberName(struct, member), member.precision)};`);
  }

  // Names and access

  /** The name of a module-scope variable, which will now be declared. */
  use(variable: Declaration): string {
    this.used.add(variable);
    return this.nameOf(variable);
  }

  protected override name({ declaration }: ir.Name): string {
    if (declaration.uses === undefined) return this.nameOf(declaration);
    return this.layouts.blocks.has(declaration) ? readBlock(this, declaration) : this.use(declaration);
  }

  protected override member(node: ir.MemberAccess, place: Precedence): string {
    const { operand } = node;
    return operand.kind === "name" && this.layouts.blocks.has(operand.declaration)
      ? readBlockMember(this, operand.declaration, node.selector)
      : super.member(node, place);
  }

  protected override declaration(declaration: Declaration): string | undefined {
    if (declaration.start !== declaration.end) this.at = declaration;
    return super.declaration(declaration);
  }

  // Constants

  protected override suffix(type: ir.ScalarType): string {
    if (type !== ir.F16) return type === ir.U32 ? "u" : "";
    this.#requireHalves();
    return "hf";
  }

  /** glslang reads a literal in the highest octave of its type as infinity, and a subnormal one as zero. */
  override literal(value: ir.Scalar, type: ir.ScalarType): string {
    const magnitude = type.family === "float" ? Math.abs(value as number) : 0;
    if (magnitude >= 2 ** 127) return `(2.0 * ${super.literal(value as number / 2, type)})`;
    const isExtremeHalf = type === ir.F16 && (magnitude >= 2 ** 15 || magnitude > 0 && magnitude < 2 ** -14);
    return isExtremeHalf ? `${this.typeName(type)}(${super.literal(value, ir.F32)})` : super.literal(value, type);
  }

  protected override constant(node: ir.Constant, place: Precedence): string {
    if (node.type.depth === 0 || this.#isStatic) return super.constant(node, place);
    if (isLargeZero(node)) return `${zeroFunction(this, node.type)}()`;
    return node.declaration === undefined ? super.constant(node, place) : this.staticConstant(node);
  }

  /** A constant that is no scalar or that stands alone, spelled out in full. */
  staticConstant(node: ir.Constant): string {
    this.#isStatic = true;
    const text = super.constant(node, Precedence.Any);
    this.#isStatic = false;
    return text;
  }

  protected override aggregateConstant(node: ir.Constant, place: Precedence): string {
    return this.construct(ir.construct(node, node.type, this.partsOf(node)), place);
  }

  // Operations

  protected override construct(node: ir.Construct, place: Precedence): string {
    const { type, args } = node;
    if (node.start !== node.end) this.at = node;
    if (type.kind !== "struct") return super.construct(node, place);
    return `${this.typeName(type)}(${constructorArguments(this, type, args.map((arg) => this.expression(arg)))})`;
  }

  protected override unary(node: ir.Unary, place: Precedence): string {
    const isOnVector = node.operator === "!" && node.type.kind === "vector";
    return isOnVector ? `not(${this.expression(node.operand)})` : super.unary(node, place);
  }

  protected override binary(node: ir.Binary, place: Precedence): string {
    const comparison = node.type.scalar === ir.BOOL && node.type !== ir.BOOL && COMPARISONS[node.operator];
    return comparison ? `${comparison}(${this.list([node.left, node.right])})` : super.binary(node, place);
  }

  protected override bitcast(node: ir.Operation): string {
    return bitcast(this, node.type, node.operand.type, this.expression(node.operand));
  }

  protected override spellingOf(name: BuiltinName): Spelling<GlslPrinter> {
    return SPELLINGS[name];
  }

  /** An expression as another scalar type, or as it is if it has that one. */
  converted(scalar: ir.ScalarType, node: Expression): string {
    if (node.type.scalar === scalar) return this.expression(node);
    const isLiteral = node.kind === "constant" && node.type.kind === "scalar" && node.declaration === undefined;
    if (isLiteral && Number(node.value) >= 0 && Number(node.value) < 2 ** 24) {
      return this.literal(node.value as number, scalar);
    }
    return `${this.typeName(ir.shapedLike(scalar, node.type.count))}(${this.expression(node)})`;
  }

  /**
   * The name of a function with a body of fixed text, which is written when it is first needed. Its locals hide nothing
   * that it uses, since it names only builtins and, in its signature, types.
   */
  textHelper(wanted: string, result: string, parameters: string, ...body: string[]): string {
    const write = (name: string): void => {
      this.out.open(`${result} ${name}(${parameters})`);
      for (const line of body) this.out.line(line);
      this.out.close();
    };
    return this.helper(wanted, write, Section.Helpers, `${wanted}(${parameters}) ${result}`);
  }
}
