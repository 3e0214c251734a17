import * as ir from "../ir/mod.ts";
import { Effect, type Expression, F16, type FunctionDeclaration, Trait, type Type, U32 } from "../ir/mod.ts";
import * as build from "../semantics/build.ts";
import { apply, assign, BlockBuilder, convert, number, op, part } from "../semantics/build.ts";
import { NOWHERE } from "../text/source.ts";

/**
 * The array that takes the place of a variable. Uniform or immediate data is rows of `vec4<u32>`, which every target
 * can lay out. Other memory is `u32`s, or `f16`s if a store may have to leave the other half of a word to another
 * invocation.
 */
export function wordsType({ element, space, access }: ir.ReferenceType, hasHalves: boolean): ir.ReferenceType {
  const needsHalves = element.kind === "buffer" ? hasHalves : (element.traits & Trait.HasF16) !== 0;
  const word = space === "uniform" || space === "immediate" ? ir.vectorOf(U32, 4) : needsHalves ? F16 : U32;
  const array = element.overrideCount === undefined
    ? ir.arrayOf(word, element.traits & Trait.RuntimeSized ? 0 : Math.ceil(element.size / word.size))
    : ir.overrideSizedArray(word, op(element.overrideCount, "/", word.size));
  return ir.referenceTo(array, space, access);
}

/** The sum of two offsets, folded where both are known. */
export function plus(offset: Expression, more: Expression | number): Expression {
  if (more === 0) return offset;
  if (offset.kind !== "constant") return op(offset, "+", more);
  if (typeof more !== "number") return offset.value === 0 ? more : op(offset, "+", more);
  return number(U32, offset.value as number + more >>> 0);
}

function offsetOfPart(type: Type, index: number): number {
  return type.kind === "struct" ? type.members[index].offset : type.stride * index;
}

/** Writes the functions that load and store each type at an offset in bytes, for one array of words. */
export class WordBuffer {
  readonly #loaders = new Map<Type, FunctionDeclaration>();
  readonly #uniformLoaders = new Map<Type, FunctionDeclaration>();
  readonly #storers = new Map<Type, FunctionDeclaration>();
  readonly #word: Type;
  readonly #reads: number;
  /** What the function that is being written names. */
  #uses = new Set<ir.Global>();

  /** Each function is added to `functions`, after those that it calls. */
  constructor(
    readonly counter: ir.DeclarationCounter,
    readonly variable: ir.Declaration,
    readonly functions: FunctionDeclaration[],
  ) {
    this.#word = variable.type.element!.element!;
    this.#reads = variable.type.access === "read" ? Effect.None : Effect.Reads;
  }

  byteLength(): Expression {
    return op(apply("arrayLength", ir.address(NOWHERE, ir.name(NOWHERE, this.variable))), "*", this.#word.size);
  }

  loader(type: Type): FunctionDeclaration {
    return this.#helper(this.#loaders, type, "load", this.#reads, { offset: U32 }, (block, offset) => {
      if (type.kind === "scalar") return this.#loadScalar(type, offset);
      if (type.kind === "vector" && type.align === this.#word.size && this.#word.kind === "vector") {
        const row = ir.load(this.#elementAt(offset));
        return reinterpret(type, type.count === 4 ? row : ir.swizzle(NOWHERE, row, [0, 1, 2]));
      }
      if (type.kind !== "array") {
        const load = (i: number): Expression => this.#load(ir.partType(type, i), plus(offset, offsetOfPart(type, i)));
        return ir.construct(NOWHERE, type, Array.from({ length: ir.partCount(type) }, (_, i) => load(i)));
      }
      const result = block.var("result", build.zero(type));
      this.#forEachElement(
        block,
        type,
        offset,
        (i, at) => assign(ir.index(i, result, i), this.#load(type.element, at)),
      );
      return ir.load(result);
    });
  }

  /** For `workgroupUniformLoad`. */
  uniformLoader(type: Type): FunctionDeclaration {
    const barrier: ir.Evaluate = { kind: "evaluate", expression: apply("workgroupBarrier") };
    const { effects } = barrier.expression;
    return this.#helper(this.#uniformLoaders, type, "uniform_load", effects, { offset: U32 }, (block, offset) => {
      block.add(barrier);
      const value = block.let("value", this.#load(type, offset));
      block.add(barrier);
      return value;
    });
  }

  storer(type: Type): FunctionDeclaration {
    const parameters = { offset: U32, value: type };
    return this.#helper(this.#storers, type, "store", Effect.Writes, parameters, (block, offset, value) => {
      if (type.kind === "scalar") return this.#storeScalar(block, offset, value);
      if (type.kind === "array") {
        return this.#forEachElement(block, type, offset, (i, at) => this.#store(at, ir.index(i, value, i)));
      }
      for (let i = 0; i < ir.partCount(type); i++) {
        block.add(this.#store(plus(offset, offsetOfPart(type, i)), part(value, i)));
      }
    });
  }

  #helper(
    known: Map<Type, FunctionDeclaration>,
    type: Type,
    verb: string,
    effects: number,
    parameters: Record<string, Type>,
    body: Parameters<typeof build.helperFunction>[3],
  ): FunctionDeclaration {
    let func = known.get(type);
    if (func !== undefined) return func;
    const outerUses = this.#uses;
    this.#uses = new Set([this.variable]);
    const typeName = type.kind === "array" ? "array" : type.name.replace(/<(\w+)>/, "_$1");
    func = build.helperFunction(this.counter, `${this.variable.name}_${verb}_${typeName}`, parameters, body);
    func.effects = effects;
    func.uses = [...this.#uses];
    this.#uses = outerUses;
    known.set(type, func);
    this.functions.push(func);
    return func;
  }

  #call(func: FunctionDeclaration, ...args: Expression[]): Expression {
    this.#uses.add(func);
    return ir.call(NOWHERE, func, args);
  }

  #load(type: Type, offset: Expression): Expression {
    return type.kind === "scalar" ? this.#loadScalar(type, offset) : this.#call(this.loader(type), offset);
  }

  #store(offset: Expression, value: Expression): ir.Statement {
    return { kind: "evaluate", expression: this.#call(this.storer(value.type), offset, value) };
  }

  #forEachElement(
    block: BlockBuilder,
    array: ir.ArrayType,
    offset: Expression,
    body: (index: Expression, offset: Expression) => ir.Statement,
  ): void {
    const header = new BlockBuilder(this.counter);
    const counter = header.var("i", number(U32, 0));
    const index = ir.load(counter);
    block.add({
      kind: "loop",
      initializer: header.statements[0],
      condition: op(index, "<", array.count),
      body: [body(index, plus(offset, op(index, "*", array.stride)))],
      continuing: [assign(counter, number(U32, 1), "+")],
      breakIf: undefined,
    });
  }

  /** A reference to the element of the array that holds a byte. */
  #elementAt(offset: Expression): Expression {
    return ir.index(NOWHERE, ir.name(NOWHERE, this.variable), op(offset, ">>", Math.log2(this.#word.size)));
  }

  #loadScalar(type: ir.ScalarType, offset: Expression): Expression {
    const element = this.#elementAt(offset);
    if (this.#word === F16) {
      if (type === F16) return ir.load(element);
      return reinterpret(type, build.vector(ir.load(element), ir.load(this.#elementAt(plus(offset, 2)))));
    }
    const pick = (whole: Expression, shift: number): Expression =>
      ir.index(NOWHERE, whole, op(op(offset, ">>", shift), "&", ir.valueType(whole.type).count - 1));
    const word = ir.load(this.#word === U32 ? element : pick(element, 2));
    return type === F16 ? pick(reinterpret(ir.vectorOf(F16, 2), word), 1) : reinterpret(type, word);
  }

  #storeScalar(block: BlockBuilder, offset: Expression, value: Expression): void {
    if (value.type.size === this.#word.size) {
      return block.add(assign(this.#elementAt(offset), reinterpret(this.#word, value)));
    }
    const halves = block.let("halves", reinterpret(ir.vectorOf(F16, 2), value));
    for (const i of [0, 1]) block.add(assign(this.#elementAt(plus(offset, 2 * i)), part(halves, i)));
  }
}

/** The same bits as another type. A boolean is stored as 0 or 1. */
function reinterpret(type: Type, value: Expression): Expression {
  if (value.type === type) return value;
  if (value.type.scalar === ir.BOOL) return reinterpret(type, convert(U32, value));
  if (type.scalar === ir.BOOL) return convert(ir.BOOL, reinterpret(ir.shapedLike(U32, type.count), value));
  return ir.operation("bitcast", value, type, value);
}
