import { BOOL, type Declaration, Effect, type Module, type Type, U32 } from "../../ir/mod.ts";
import type { Reporter } from "../../text/diagnostics.ts";
import { Builder, GLSL_SET } from "./builder.ts";
import { Constants } from "./constants.ts";
import { Types } from "./types.ts";
import { Decoration, type Glsl, Op, StorageClass } from "./vocabulary.ts";
import { borrowWords, returnWords } from "./words.ts";

/** No hint for a function, a selection or a loop. */
export const NO_CONTROL = 0;

/** The state of writing one module, and the means to add instructions to the function at hand. */
export class Writer {
  readonly builder = new Builder();
  readonly types: Types = new Types(this);
  readonly constants = new Constants(this.builder, this.types);
  readonly guarded: boolean;
  /** Whether a fragment that is discarded may still be needed, for its neighbours' derivatives or by its subgroup. */
  readonly needsHelpers: boolean;
  /** The result id that stands for each declaration and function, by its id in the IR. */
  readonly ids: number[];
  /** The variables of those parameters of entry points that were needed before they were declared. */
  readonly inputVariables = new Map<Declaration | undefined, number>();
  /** Overrides that are worked out when the shader starts. Their ids are those of private variables. */
  readonly computedOverrides = new Set<Declaration>();
  /** Private copies of constants that are indexed at run time, by the constant's id. */
  readonly tables = new Map<number, number>();
  /** Functions that copy between the two forms of a type, by the id of the form that they take. */
  readonly converters = new Map<number, number>();
  /** Writes functions that have been called but are still to come. */
  readonly pending: (() => void)[] = [];
  /** Whether a barrier orders writes to buffers or to textures, which must then be coherent. */
  readonly barriers = { storage: false, handle: false };

  /** The block around each buffer of an array of them. */
  readonly blocks = new Map<Declaration, number>();
  /** The results that may stand for another resource in each invocation. It is undefined where none can. */
  divergent: Set<number> | undefined;

  readonly code = borrowWords();
  /** These must open the function's first block, so they are gathered apart. */
  readonly #variables = borrowWords();
  /** Operands that wait for their instruction, while those that follow them are evaluated. */
  readonly stack = borrowWords();
  /** The label of the block being written, or 0 once it has ended. */
  block = 0;
  /** The latest result of an instruction in a function. */
  lastResult = 0;
  globalCount = 0;

  constructor(readonly module: Module, readonly reporter: Reporter) {
    this.guarded = module.guarded;
    this.needsHelpers = module.guarded &&
      module.entryPoints.some((entry) => entry.stage === "fragment" && entry.function.effects & Effect.Collective);
    this.ids = new Array<number>(module.declarationCount).fill(0);
  }

  newId(): number {
    return this.builder.nextId++;
  }

  /** Adds an instruction that has a result, and gives that. */
  op(op: Op, type: Type, a?: number, b?: number, c?: number, d?: number, e?: number): number {
    return this.typedOp(op, this.types.of(type), a, b, c, d, e);
  }

  typedOp(op: Op, type: number, a?: number, b?: number, c?: number, d?: number, e?: number): number {
    const id = this.lastResult = this.newId();
    this.code.add(op, type, id, a, b, c, d, e);
    return id;
  }

  /** Adds an instruction whose operands are `first`, if given, and then all that lies on the stack above `mark`. */
  stackOp(op: Op, type: number, mark: number, first?: number): number {
    const { code, stack } = this;
    const start = code.length;
    const id = this.typedOp(op, type, first);
    code.extend(start, stack.data, mark, stack.length);
    stack.length = mark;
    return id;
  }

  listOp(op: Op, type: Type, operands: readonly number[]): number {
    const start = this.code.length;
    const id = this.op(op, type);
    this.code.extend(start, operands);
    return id;
  }

  markDivergent(id: number): void {
    this.divergent!.add(id);
    this.builder.decorate(id, Decoration.NonUniform);
  }

  inheritDivergence(id: number, operands: readonly number[]): number {
    if (operands.some((operand) => this.divergent?.has(operand))) this.markDivergent(id);
    return id;
  }

  glsl(instruction: Glsl, type: Type, a: number, b?: number, c?: number): number {
    return this.op(Op.ExtInst, type, GLSL_SET, instruction, a, b, c);
  }

  extract(type: Type, composite: number, index: number): number {
    return this.op(Op.CompositeExtract, type, composite, index);
  }

  /** A scalar in each component of a vector type. A scalar type leaves it as it is. */
  splat(type: Type, scalar: number): number {
    if (type.kind !== "vector") return scalar;
    const third = type.count > 2 ? scalar : undefined;
    return this.op(Op.CompositeConstruct, type, scalar, scalar, third, type.count > 3 ? scalar : undefined);
  }

  store(pointer: number, value: number): void {
    this.code.add(Op.Store, pointer, value);
  }

  localVariable(pointerType: number, initializer?: number): number {
    const id = this.newId();
    this.#variables.add(Op.Variable, pointerType, id, StorageClass.Function, initializer);
    return id;
  }

  /** A local variable that the source does not have. */
  temporary(type: number, initializer?: number): number {
    return this.localVariable(this.types.pointer(StorageClass.Function, type), initializer);
  }

  globalVariable(storageClass: StorageClass, type: number, initializer?: number, chosenId?: number): number {
    const pointerType = this.types.pointer(storageClass, type);
    const id = chosenId ?? this.newId();
    this.globalCount++;
    this.builder.declarations.add(Op.Variable, pointerType, id, storageClass, initializer);
    return id;
  }

  label(id: number): void {
    this.code.add(Op.Label, this.block = id);
  }

  /** Ends the block, unless it has ended. */
  terminate(op: Op, a?: number, b?: number, c?: number): void {
    if (this.block !== 0) this.code.add(op, a, b, c);
    this.block = 0;
  }

  /** Opens the block that runs if a condition holds. The other way leads to `reject`, and both meet at `merge`. */
  beginIf(condition: number, merge: number, reject = merge): void {
    const accept = this.newId();
    this.code.add(Op.SelectionMerge, merge, NO_CONTROL);
    this.terminate(Op.BranchConditional, condition, accept, reject);
    this.label(accept);
  }

  /** Goes on in a new block. */
  flowInto(label: number): void {
    this.terminate(Op.Branch, label);
    this.label(label);
  }

  /** Opens a loop, and gives the label of its header. */
  beginLoop(merge: number, continuing: number): number {
    const header = this.newId();
    this.flowInto(header);
    this.code.add(Op.LoopMerge, merge, continuing, NO_CONTROL);
    this.flowInto(this.newId());
    return header;
  }

  /** Leaves a loop unless a condition holds. */
  loopWhile(condition: number, merge: number): void {
    const body = this.newId();
    this.terminate(Op.BranchConditional, condition, body, merge);
    this.label(body);
  }

  /** A loop over the `u32` values from `first` to below `end`. */
  countUp(first: number, end: number, step: number, body: (index: number) => void): void {
    const counter = this.temporary(this.types.of(U32));
    const [merge, continuing] = [this.newId(), this.newId()];
    this.store(counter, first);
    const header = this.beginLoop(merge, continuing);
    const index = this.op(Op.Load, U32, counter);
    this.loopWhile(this.op(Op.ULessThan, BOOL, index, end), merge);
    body(index);
    this.flowInto(continuing);
    this.store(counter, this.op(Op.IAdd, U32, index, step));
    this.terminate(Op.Branch, header);
    this.label(merge);
  }

  /** Opens a function whose result and parameters have these types, and gives the ids of its parameters. */
  beginFunction(id: number, result: number, parameterTypes: readonly number[]): number[] {
    const { functions } = this.builder;
    functions.add(
      Op.Function,
      result,
      id,
      NO_CONTROL,
      this.builder.sharedType(Op.TypeFunction, result, ...parameterTypes),
    );
    const parameters: number[] = [];
    for (let i = 0; i < parameterTypes.length; i++) {
      parameters.push(this.newId());
      functions.add(Op.FunctionParameter, parameterTypes[i], parameters[i]);
    }
    functions.add(Op.Label, this.block = this.newId());
    this.code.length = this.#variables.length = 0;
    return parameters;
  }

  endFunction(): void {
    this.code.add(Op.FunctionEnd);
    this.builder.functions.append(this.#variables);
    this.builder.functions.append(this.code);
  }

  finish(): Uint32Array {
    for (const write of this.pending) write();
    for (const words of [this.code, this.#variables, this.stack]) returnWords(words);
    return this.builder.finish();
  }
}
