import * as ir from "../../ir/mod.ts";
import { type Declaration, Effect, type Expression, type Type } from "../../ir/mod.ts";
import { convert } from "../../semantics/build.ts";
import { runtimeArrayOf } from "../../semantics/layout.ts";
import { Precedence } from "../text/precedence.ts";
import { swizzleText } from "../text/printer.ts";
import type { HlslCode } from "./code.ts";
import { reinterpret } from "./types.ts";

/** A storage variable, which is a byte-address buffer. Each access to it becomes a method call at an offset. */
export class ByteBuffer {
  readonly name: string;
  #length: string | undefined;

  constructor(readonly code: HlslCode, readonly variable: Declaration) {
    this.name = code.nameOf(variable);
  }

  /** In bytes, for a reference or a pointer into this buffer. */
  offsetOf(view: Expression): string {
    let fixed = 0;
    let terms = "";
    for (let node = view; node.kind !== "name"; node = (node as ir.Operation).operand) {
      if (node.kind === "member") fixed += node.selector.offset;
      else if (node.kind === "swizzle") fixed += node.selector[0] * node.type.element!.size;
      else if (node.kind === "index") {
        const { selector } = node;
        const { stride } = node.operand.type.element!;
        if (selector.kind === "constant") fixed += Number(selector.value) * stride;
        else terms = `${this.code.expression(selector, Precedence.Product)} * ${stride}u${terms && " + "}${terms}`;
      }
    }
    return terms === "" ? `${fixed >>> 0}u` : plus(terms, fixed);
  }

  /** Reads the bytes behind a reference as a value of this type. */
  load(reference: Expression, type: Type): string {
    if (!isMultipleSwizzle(reference)) return this.#loadAt(type, this.offsetOf(reference));
    const whole = ir.shapedLike(type.scalar!, reference.operand.type.element!.count);
    return `${this.#loadAt(whole, this.offsetOf(reference.operand))}${swizzleText(reference.selector)}`;
  }

  store(target: Expression, value: Expression): string {
    const { code } = this;
    const { type } = value;
    if (isMultipleSwizzle(target)) {
      return `${this.#storer(type, target.selector)}(${this.offsetOf(target.operand)}, ${code.expression(value)})`;
    }
    const stored = (type.kind === "vector" ? type.scalar : type) === ir.I32 ? convert(ir.U32, value) : value;
    const [offset, text] = [this.offsetOf(target), code.expression(stored)];
    // glslang evaluates the argument of `Store2` and its like once for each component, between the stores.
    if (type.kind === "vector" && seesStores(value)) return `${this.#storer(stored.type)}(${offset}, ${text})`;
    return this.#storeAt(stored.type, offset, text);
  }

  /** Of the runtime-sized array that the buffer ends with. */
  arrayLength(): string {
    return this.#length ??= `${this.#lengthFunction()}()`;
  }

  #lengthFunction(): string {
    const { code, name } = this;
    const { offset, stride } = runtimeArrayOf(this.variable.type.element!)!;
    return code.helperFunction(`${name}_length`, ir.U32, {}, () => {
      const size = code.namer.local("size");
      code.out.line(`uint ${size};`);
      code.out.line(`${name}.GetDimensions(${size});`);
      code.out.line("#ifdef GL_core_profile");
      code.out.line(`${size} *= 4u; // glslang gives the size in words`);
      code.out.line("#endif");
      code.out.line(`return ${offset === 0 ? size : `(${size} - ${offset}u)`} / ${stride}u;`);
    });
  }

  #loadAt(type: Type, offset: string): string {
    if (type.kind !== "scalar" && type.kind !== "vector") return `${this.#loader(type)}(${offset})`;
    if (type.scalar === ir.F16) return `${this.name}.Load<${this.code.typeName(type)}>(${offset})`;
    return reinterpret(`${this.name}.Load${type.count || ""}(${offset})`, ir.U32, type);
  }

  #storeAt(type: Type, offset: string, value: string): string {
    if (type.kind !== "scalar" && type.kind !== "vector") return `${this.#storer(type)}(${offset}, ${value})`;
    if (type.scalar === ir.F16) return `${this.name}.Store<${this.code.typeName(type)}>(${offset}, ${value})`;
    const words = reinterpret(value, type.scalar, ir.shapedLike(ir.U32, type.count));
    return `${this.name}.Store${type.count || ""}(${offset}, ${words})`;
  }

  #loader(type: Type): string {
    const { code } = this;
    return code.helperFunction(`${this.name}_load_${code.typeTag(type)}`, type, { offset: ir.U32 }, (offset) => {
      const result = code.namer.local("result");
      code.out.line(`${code.declarator(type, result)}${code.isPadded(type) ? ` = ${code.zeroCast(type)}` : ""};`);
      this.#forEachPart(type, result, offset, (part, partType, at) => `${part} = ${this.#loadAt(partType, at)}`);
      code.out.line(`return ${result};`);
    });
  }

  /** It leaves padding alone. With `components`, it stores a vector into those components of a longer one. */
  #storer(type: Type, components?: readonly number[]): string {
    const { code } = this;
    const suffix = components === undefined ? "" : swizzleText(components).replace(".", "_");
    const wanted = `${this.name}_store_${code.typeTag(type)}${suffix}`;
    return code.helperFunction(wanted, ir.VOID, { offset: ir.U32, value: type }, (offset, value) => {
      if (type.kind !== "vector") {
        return this.#forEachPart(type, value, offset, (part, partType, at) => this.#storeAt(partType, at, part));
      }
      if (components === undefined) return code.out.line(`${this.#storeAt(type, offset, value)};`);
      components.forEach((component, i) => {
        code.out.line(`${this.#storeAt(type.scalar, plus(offset, component * type.stride), `${value}.${"xyzw"[i]}`)};`);
      });
    });
  }

  /** Writes a statement for each member, column or element of `whole`. */
  #forEachPart(
    type: Type,
    whole: string,
    offset: string,
    statement: (part: string, type: Type, offset: string) => string,
  ): void {
    const { code, code: { out } } = this;
    if (type.kind === "struct") {
      for (const member of type.members) {
        out.line(
          `${statement(`${whole}.${code.memberName(type, member)}`, member.type, plus(offset, member.offset))};`,
        );
      }
    } else if (type.kind === "matrix") {
      for (let i = 0; i < type.count; i++) {
        out.line(`${statement(`${whole}[${i}]`, type.element, plus(offset, i * type.stride))};`);
      }
    } else {
      const i = code.namer.local("i");
      out.open(`for (uint ${i} = 0u; ${i} < ${type.count}u; ${i}++)`);
      out.line(`${statement(`${whole}[${i}]`, type.element!, `${offset} + ${i} * ${type.stride}u`)};`);
      out.close();
    }
  }
}

function plus(offset: string, bytes: number): string {
  return bytes === 0 ? offset : `${offset} + ${bytes >>> 0}u`;
}

function isMultipleSwizzle(reference: Expression): reference is ir.Swizzle {
  return reference.kind === "swizzle" && reference.selector.length > 1;
}

/** Whether evaluating an expression a second time, after a store to a buffer, could make a difference. */
function seesStores(node: Expression): boolean {
  if (!(node.effects & (Effect.Reads | Effect.Writes))) return false;
  if (node.kind === "call" && node.callee.effects & (Effect.Reads | Effect.Writes)) return true;
  let sees = node.kind === "load" && node.operand.type.space === "storage" && node.operand.type.access !== "read";
  ir.forEachOperand(node, (operand) => sees ||= seesStores(operand));
  return sees;
}
