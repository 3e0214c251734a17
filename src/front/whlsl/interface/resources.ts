import * as ir from "../../../ir/mod.ts";
import type { Declaration, Expression, Stage } from "../../../ir/mod.ts";
import type { Options } from "../../../options.ts";
import { withScalar } from "../../../semantics/conversions.ts";
import { findLayoutFault, StructBuilder } from "../../../semantics/layout.ts";
import { convertGiven, givenValue } from "../../../semantics/overrides.ts";
import type { Span } from "../../../text/source.ts";
import { groupBy } from "../../../text/group-by.ts";
import { plainShape, type Shape } from "../../c/lower/shapes.ts";
import type { WhlslChecker } from "../check/checker.ts";
import { codeOf, type Operand, value } from "../check/operands.ts";
import { narrow } from "../library/form.ts";
import { newRoot, type Root, wholeOf } from "../memory/places.ts";
import type { Semantic } from "../syntax/tree.ts";
import { arrayOf, Holds, type Type } from "../types.ts";
import type { Leaf } from "./semantics.ts";

/** What the options say of the constants that are `specialized`. */
export interface Specialization {
  readonly overrides?: Options["overrides"];
  /** Whether those that have a value become constants. */
  readonly isForPipeline?: boolean;
}

/** The buffers, textures, samplers and overrides of a module. Entry points that declare one alike share it. */
export class Resources {
  readonly #roots = new Map<string, Root>();
  readonly #registers = new Map<Declaration, Semantic>();
  readonly #overrides = new Map<string, Declaration>();
  readonly #shapes = new Map<Type, Shape>();

  constructor(readonly checker: WhlslChecker, readonly specialization: Specialization) {}

  /** What an input with a register stands for. */
  bind(leaf: Leaf, stage: Stage): { operand: Operand; variable: Declaration } {
    const { checker } = this;
    const { type, semantic } = leaf;
    // WebGPU lets a vertex shader only read, so it does not share what another stage can write.
    const isGuarded = stage === "vertex" && (type.space === "device" || type.shape?.family === "storage");
    const key = `${semantic.text} ${type.name} ${isGuarded}`;
    let root = this.#roots.get(key);
    if (root === undefined) {
      this.#roots.set(key, root = this.#declare(leaf, isGuarded));
      this.#registers.set(root.variable, semantic);
    }
    const { variable } = root;
    if (isGuarded && (type.isHandle || variable.type.access !== "read")) {
      checker.limitTo(leaf.at, "a vertex shader that can write to a resource", ["msl"]);
    }
    if (type.isHandle) return { operand: { kind: "handle", type, root }, variable };
    const target = wholeOf(checker, root);
    return {
      operand: type.isReference ? { kind: "address", type, target } : value(type, codeOf(checker, target)),
      variable,
    };
  }

  /**
   * A resource is `known` if the first pass saw it written by a vertex shader, or read though it is a writable texture.
   */
  #declare({ at, path, type, semantic }: Leaf, isGuarded: boolean): Root {
    const { checker } = this;
    const name = identifierFor(path);
    const isKnown = checker.known.has(at.start);
    if (type.isHandle) {
      const stored = type.kind === "sampler" ? ir.SAMPLER : textureType(type, isKnown ? "read_write" : "write");
      return newRoot(
        checker,
        checker.addGlobal(at, "var", name, ir.referenceTo(stored, "handle", "read")),
        type,
        "constant",
      );
    }
    const contents = type.kind === "slice" ? arrayOf(type.element!, 0) : type.kind === "pointer" ? type.element! : type;
    const isWritable = type.space === "device" && (!isGuarded || isKnown) || contents.holds(Holds.Atomic);
    const mayBeUniform = semantic.letter === "b" && type.kind !== "slice" && !isWritable &&
      findLayoutFault(contents.ir, new Set()) === undefined;
    const root = this.buffer(at, name, contents, mayBeUniform ? "uniform" : "storage", isWritable);
    return { ...root, space: type.space ?? "constant" };
  }

  buffer(at: Span, name: string, contents: Type, space: "uniform" | "storage", isWritable: boolean): Root {
    const shape = this.#shapeOf(contents);
    const type = ir.referenceTo(shape.stored, space, isWritable ? "read_write" : "read");
    const variable = this.checker.addGlobal(at, "var", name, type);
    return newRoot(
      this.checker,
      variable,
      contents,
      isWritable ? "device" : "constant",
      shape.kind === "plain" ? undefined : shape,
    );
  }

  /** In a buffer, an atomic is one of the IR and a boolean is a `uint`. Neither changes the layout. */
  #shapeOf(type: Type): Shape {
    const source = type.ir;
    if (!type.holds(Holds.Atomic | Holds.Bool)) return plainShape(source);
    if (type.kind === "atomic") return { kind: "atomic", source, stored: ir.atomicOf(source as ir.ScalarType) };
    if (type.kind === "array") {
      const inner = this.#shapeOf(type.element!);
      return { kind: "elements", source, stored: ir.arrayOf(inner.stored, type.count), inner };
    }
    if (type.fields === undefined) return { kind: "boolean", source, stored: withScalar(source, ir.U32) };
    if (!this.#shapes.has(type)) {
      const builder = new StructBuilder();
      const members = Array.from(type.fields.values(), ({ type, member }) => {
        const shape = this.#shapeOf(type);
        builder.add(member, member.name, shape.stored);
        return { shape, members: builder.members.slice(-1) };
      });
      const stored = builder.finish(`${type.name}_stored`);
      this.checker.structs.push(stored);
      this.#shapes.set(type, { kind: "struct", source, stored, members });
    }
    return this.#shapes.get(type)!;
  }

  /** The value of an input that is `specialized`. */
  specialize({ at, path, type }: Leaf): { code: Expression; variable: Declaration } {
    const { checker, specialization: { overrides, isForPipeline } } = this;
    let name = identifierFor(path);
    if ((this.#overrides.get(name)?.type ?? type.ir) !== type.ir) name += `_${type.name}`;
    let variable = this.#overrides.get(name);
    if (variable === undefined) {
      this.#overrides.set(name, variable = checker.addGlobal(at, "override", name, type.ir));
      const given = givenValue(overrides, name, undefined);
      const own = given === undefined
        ? undefined
        : convertGiven(checker.reporter, at, name, given, type.ir as ir.ScalarType);
      variable.override = { id: undefined, value: own, isGiven: own !== undefined };
    }
    const fixed = isForPipeline ? variable.override!.value : undefined;
    return {
      code: narrow(type, fixed === undefined ? ir.name(at, variable) : ir.constant(at, type.ir, fixed)),
      variable,
    };
  }

  /**
   * A register's space is its group and its number is its binding. Where two letters have one number in one space, the
   * first of `b`, `t`, `u` and `s` keeps it, and the others follow the highest number there.
   */
  assignBindings(): void {
    const order = ({ letter }: Semantic): number => "btus".indexOf(letter);
    for (const [group, entries] of groupBy(this.#registers, ([, { space }]) => space)) {
      let next = entries.reduce((most, [, { index }]) => Math.max(most, index), 0) + 1;
      const bindings = new Map<string, number>();
      const taken = new Set<number>();
      for (
        const [variable, { text, index }] of entries.sort(([, a], [, b]) => order(a) - order(b) || a.index - b.index)
      ) {
        if (!bindings.has(text)) bindings.set(text, taken.has(index) ? next++ : index);
        taken.add(index);
        variable.binding = { group, binding: bindings.get(text)! };
      }
    }
  }
}

export function identifierFor(path: string): string {
  return path.replaceAll(".", "_");
}

function textureType({ shape, element }: Type, access: ir.Access): ir.TextureType {
  const own = shape!.arrayed ? { ...shape!, dimension: "2d" as const } : shape!;
  const scalar = element!.scalar!.ir as ir.ScalarType;
  if (own.family !== "storage") return ir.textureOf(own, scalar);
  const channels = element!.count === 0 ? "r" : element!.count === 2 ? "rg" : "rgba";
  return ir.storageTextureOf(own, `${channels}32${scalar.family}` as ir.TexelFormat, access);
}
