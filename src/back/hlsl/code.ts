import * as ir from "../../ir/mod.ts";
import type { Declaration, Expression, FunctionDeclaration, Module, Type } from "../../ir/mod.ts";
import { zero } from "../../semantics/build.ts";
import type { BuiltinName } from "../../semantics/builtins/table.ts";
import type { Reporter } from "../../text/diagnostics.ts";
import { CPrinter, type Spelling } from "../text/c-printer.ts";
import { Section } from "../text/document.ts";
import { isAggregate } from "../text/kinds.ts";
import { Namer } from "../text/namer.ts";
import { group, Precedence } from "../text/precedence.ts";
import { SPELLINGS } from "./builtins.ts";
import { ByteBuffer } from "./byte-buffers.ts";
import { NAMING_RULES } from "./names.ts";
import { planPadding } from "./packing.ts";
import { builtInTypeName, reinterpret } from "./types.ts";

/** Up to this size in bytes, an array of zeros is written out, which glslang can read. It cannot read the cast. */
const LISTED_ZEROS = 128;

/** The types, expressions and statements of HLSL. */
export class HlslCode extends CPrinter {
  override readonly qualifiers = { global: "static const ", local: "const ", let: "const " };
  readonly #padding = planPadding(this.module.globals);
  readonly #buffers = new Map<Declaration, ByteBuffer>();
  readonly #constructors = new Map<Type, string>();
  /** The pointer parameters that are written through. */
  readonly #written = new Set<Declaration>();

  constructor(module: Module, reporter: Reporter) {
    super(module, reporter, new Namer(NAMING_RULES), "HLSL", "    ");
  }

  // Types

  /** An array has a name only where C's syntax needs one, which is as the result of a function. */
  override typeName(type: Type): string {
    if (type.kind === "struct") return this.structName(type);
    return type.kind === "array" ? this.#arrayName(type) : builtInTypeName(type);
  }

  #arrayName(type: ir.ArrayType): string {
    const define = (name: string): void => this.out.line(`typedef ${this.declarator(type, name)};`);
    return this.helper(`array_${this.typeTag(type)}`, define, Section.Types, this.declarator(type, ""));
  }

  /** A type as part of a name. */
  typeTag(type: Type): string {
    return type.kind === "array" ? `${this.typeTag(type.element)}_${type.count}` : this.typeName(type);
  }

  override declarator(type: Type, name: string): string {
    if (type.kind !== "array") return `${this.typeName(type)} ${name}`;
    return this.declarator(
      type.element,
      `${name}[${type.overrideCount ? this.expression(type.overrideCount) : type.count}]`,
    );
  }

  protected override resultDeclarator(func: FunctionDeclaration, name: string): string {
    return `${this.typeName(func.result)} ${name}`;
  }

  isPadded(type: Type): boolean {
    return this.#padding.get(type)?.some(({ length }) => length > 0) ?? false;
  }

  /** Something for each member of a struct, with something for each filler in its place among them. */
  #withFillers(type: Type, members: readonly string[], filler: (type: Type) => string): readonly string[] {
    if (!this.isPadded(type)) return members;
    return this.#padding.get(type)!.flatMap((fillers, i) => fillers.map(filler).concat(members[i] ?? []));
  }

  protected override defineStruct(type: ir.StructType, name: string): void {
    const members = type.members.map((member) => this.declarator(member.type, this.memberName(type, member)));
    // No other name starts with an underscore.
    let count = 0;
    this.out.open(`struct ${name}`);
    for (const member of this.#withFillers(type, members, (filler) => this.declarator(filler, `_pad${count++}`))) {
      this.out.line(`${member};`);
    }
    this.out.close(";");
  }

  // Functions

  /** The name of a function that is written when it is first asked for. `body` gets the names of its parameters. */
  helperFunction(
    wanted: string,
    result: Type,
    parameters: Readonly<Record<string, Type>>,
    body: (...parameters: string[]) => void,
  ): string {
    let key = `${wanted} ${result.name}`;
    for (const parameter in parameters) key += ` ${parameters[parameter].name}`;
    const write = (name: string): void => {
      const names = Object.keys(parameters).map((parameter) => this.namer.local(parameter));
      const list = Object.values(parameters).map((type, i) => this.declarator(type, names[i]));
      this.out.open(`${this.typeName(result)} ${name}(${list.join(", ")})`);
      body(...names);
      this.out.close();
    };
    return this.helper(wanted, write, Section.Helpers, key);
  }

  /**
   * `inout` copies a value in and back out. WGSL's rules on aliasing make that the same as a pointer if the function
   * writes through it. If it does not, copying back could undo a write that went another way.
   */
  protected override parameters(func: FunctionDeclaration): string[] {
    if (func.parameters.some(({ type }) => type.kind === "pointer")) this.#findWrites(func);
    return func.parameters.map((parameter) => {
      const { type } = parameter;
      const declarator = this.declarator(type.kind === "pointer" ? type.element : type, this.nameLocal(parameter));
      return this.#written.has(parameter) ? `inout ${declarator}` : declarator;
    });
  }

  #findWrites({ body }: FunctionDeclaration): void {
    ir.forEachStatement(body, (statement) => {
      if (statement.kind === "assign") this.#written.add(ir.rootOf(statement.target));
    });
    ir.forEachNode(body, (node) => {
      if (node.kind !== "call") return;
      node.callee.parameters.forEach((parameter, i) => {
        if (this.#written.has(parameter)) this.#written.add(ir.rootOf(node.args[i]));
      });
    });
  }

  // Values

  protected override suffix(type: ir.ScalarType): string {
    return type === ir.F32 ? "f" : type === ir.F16 ? "h" : type === ir.U32 ? "u" : "";
  }

  /** An `int` has no suffix, so DXC takes its literal for 64 bits wide unless something beside it says otherwise. */
  typedExactly(node: Expression, place = Precedence.Any): string {
    const isLiteral = node.type === ir.I32 && node.kind === "constant" && node.declaration === undefined;
    return isLiteral ? `int(${this.expression(node)})` : this.expression(node, place);
  }

  zeroCast(type: Type): string {
    return `(${this.declarator(type, "").replace(" ", "")})0`;
  }

  /** An array or a struct from the text of its parts, for the right of a declaration. */
  braces(type: Type, parts: readonly string[]): string {
    return `{${this.#withFillers(type, parts, (filler) => this.initializer(zero(filler))).join(", ")}}`;
  }

  override initializer(value: Expression): string {
    const { type } = value;
    if (!isAggregate(type)) return this.expression(value);
    if (value.kind === "construct") return this.braces(type, value.args.map((part) => this.initializer(part)));
    if (value.kind !== "constant" || value.declaration !== undefined) return this.expression(value);
    if ((type.kind === "struct" || type.size > LISTED_ZEROS) && ir.isZero(value.value)) return this.zeroCast(type);
    return this.braces(type, this.partsOf(value).map((part) => this.initializer(part)));
  }

  protected override aggregateConstant(node: ir.Constant, place: Precedence): string {
    const { type } = node;
    if (type.kind === "struct" && ir.isZero(node.value)) return group(this.zeroCast(type), Precedence.Unary, place);
    const value = this.initializer(ir.constant(node, type, node.value));
    const define = (name: string): void => this.out.line(`static const ${this.declarator(type, name)} = ${value};`);
    return this.helper(`constant_${this.typeTag(type)}`, define, Section.Constants, this.declarator(type, value));
  }

  protected override construct(node: ir.Construct, place: Precedence): string {
    const { type, args } = node;
    if (isAggregate(type)) return `${this.#constructorOf(type)}(${this.list(args)})`;
    if (args.length > 1 || args[0].type.kind !== "scalar") return super.construct(node, place);
    return group(`(${this.typeName(type)})${this.expression(args[0], Precedence.Postfix)}`, Precedence.Unary, place);
  }

  #constructorOf(type: Type): string {
    let name = this.#constructors.get(type);
    if (name !== undefined) return name;
    const parts = new Map<string, Type>();
    for (let i = 0; i < ir.partCount(type); i++) parts.set(type.members?.[i].name ?? `e${i}`, ir.partType(type, i));
    name = this.helperFunction(`make_${this.typeTag(type)}`, type, Object.fromEntries(parts), (...names) => {
      const result = this.namer.local("result");
      this.out.line(`${this.declarator(type, result)} = ${this.braces(type, names)};`);
      this.out.line(`return ${result};`);
    });
    this.#constructors.set(type, name);
    return name;
  }

  // Operations

  protected override spellingOf(name: BuiltinName): Spelling<HlslCode> {
    return SPELLINGS[name];
  }

  protected override binary(node: ir.Binary, place: Precedence): string {
    const { left, operator, right } = node;
    if (isProduct(left.type, operator, right.type)) return `mul(${this.expression(right)}, ${this.expression(left)})`;
    if (left.kind !== "constant" || left.type !== ir.I32 || operator !== "<<" && operator !== ">>") {
      return super.binary(node, place);
    }
    return super.binary({ ...node, left: ir.operation("convert", left, ir.I32, left) }, place);
  }

  /** Those between `f16` and 32 bits go through one word at a time. */
  protected override bitcast({ type, operand }: ir.Operation, place: Precedence): string {
    const [from, to] = [operand.type.scalar!, type.scalar!];
    if (from === to) return this.expression(operand, place);
    if (from.size === to.size) return reinterpret(this.typedExactly(operand), from, type);
    const helper = this.helperFunction(`as_${this.typeName(type)}`, type, { value: operand.type }, (value) => {
      const count = Math.max(type.size / 4, 1);
      const words = this.typeName(ir.shapedLike(ir.U32, count));
      if (from === ir.F16) {
        const [low, high] = count === 1 ? ["x", "y"] : ["xz", "yw"];
        const half = (components: string): string => `${words}(asuint16(${value}.${components}))`;
        return this.out.line(`return ${reinterpret(`${half(low)} | (${half(high)} << 16u)`, ir.U32, type)};`);
      }
      const halves = `uint16_t${type.count}(asuint(${value}), asuint(${value}) >> 16u)`;
      this.out.line(`return asfloat16(${halves})${count === 1 ? "" : ".xzyw"};`);
    });
    return `${helper}(${this.expression(operand)})`;
  }

  // Storage

  /** The buffer that a reference or a pointer into storage leads to. */
  bufferOf(view: Expression): ByteBuffer {
    const variable = ir.rootOf(view);
    let buffer = this.#buffers.get(variable);
    if (buffer === undefined) this.#buffers.set(variable, buffer = new ByteBuffer(this, variable));
    return buffer;
  }

  protected override load({ operand, type }: ir.Operation, place: Precedence): string {
    return operand.type.space === "storage"
      ? this.bufferOf(operand).load(operand, type)
      : this.expression(operand, place);
  }

  /** A buffer gives words, so a value that is wanted as other bits is read as those. */
  protected override operation(node: ir.Operation, place: Precedence): string {
    const { kind, type, operand } = node;
    if (operand.kind !== "load" || operand.operand.type.space !== "storage") return super.operation(node, place);
    const keepsBits = kind === "bitcast"
      ? type.count === operand.type.count
      : kind === "convert" && ir.isInteger(type.scalar!) && ir.isInteger(operand.type.scalar!);
    return keepsBits ? this.bufferOf(operand.operand).load(operand.operand, type) : super.operation(node, place);
  }

  protected override assignment(statement: ir.Assign): string {
    const { target, value } = statement;
    return target.type.space === "storage" ? this.bufferOf(target).store(target, value) : super.assignment(statement);
  }
}

/** Whether an operation is the product of linear algebra, which HLSL's `*` is not. */
export function isProduct(left: Type, operator: ir.BinaryOperator | undefined, right: Type): boolean {
  return operator === "*" && left.depth + right.depth > 2;
}
