import { partType, type Scalar, type ScalarType, type Type, U32, type Value } from "../../ir/mod.ts";
import { literalOf } from "../../semantics/constants/words.ts";
import type { Builder } from "./builder.ts";
import type { Types } from "./types.ts";
import { Op } from "./vocabulary.ts";

/** Member indices and the like are asked for so often that they have a table of their own. */
const SMALL = 64;

/** Declares each constant when it is first used. */
export class Constants {
  readonly #small: (number | undefined)[] = new Array(SMALL);
  /** Arrays and structs may share their parts, and going through each use would take exponential time. */
  readonly #aggregates = new Map<Type, Map<Value, number>>();

  constructor(readonly builder: Builder, readonly types: Types) {}

  of(type: Type, value: Value): number {
    if (type.kind === "scalar") return this.#scalar(type, value as Scalar);
    const parts = value as readonly Value[];
    if (parts.length === 0) return this.zero(type);
    if (type.kind === "vector" || type.kind === "matrix") return this.#composite(type, parts);
    let known = this.#aggregates.get(type);
    if (known === undefined) this.#aggregates.set(type, known = new Map());
    let id = known.get(value);
    if (id === undefined) known.set(value, id = this.#composite(type, parts));
    return id;
  }

  u32(value: number): number {
    return value < SMALL ? this.#small[value] ??= this.#scalar(U32, value) : this.#scalar(U32, value);
  }

  /** A scalar, or a vector with `value` in each component. */
  filled(type: Type, value: Scalar): number {
    const component = this.#scalar(type.scalar!, value);
    if (type.kind === "scalar") return component;
    const components: number[] = [];
    while (components.length < type.count) components.push(component);
    return this.builder.sharedConstant(Op.ConstantComposite, this.types.of(type), components);
  }

  zero(type: Type): number {
    return this.builder.sharedConstant(Op.ConstantNull, this.types.of(type));
  }

  #scalar(type: ScalarType, value: Scalar): number {
    const id = this.types.of(type);
    if (type.family === "bool") return this.builder.sharedConstant(value ? Op.ConstantTrue : Op.ConstantFalse, id);
    return this.builder.sharedConstant(Op.Constant, id, literalOf(type, value));
  }

  #composite(type: Type, parts: readonly Value[]): number {
    const ids: number[] = [];
    for (let i = 0; i < parts.length; i++) ids.push(this.of(partType(type, i), parts[i]));
    return this.builder.sharedConstant(Op.ConstantComposite, this.types.of(type), ids);
  }
}
