import * as ir from "../../../ir/mod.ts";
import { Effect, type Expression } from "../../../ir/mod.ts";
import { apply, assign, helperFunction, not, number, op, vector, when, zero } from "../../../semantics/build.ts";
import type { BuiltinName } from "../../../semantics/builtins/table.ts";
import type { Span } from "../../../text/source.ts";
import { partAt, valueOf } from "../../c/lower/access.ts";
import { atomicOperation } from "../../c/lower/atomics.ts";
import { fold } from "../../c/lower/fold.ts";
import { evaluate, lower, share } from "../../c/lower/hoist.ts";
import { assignment, choice } from "../../c/lower/operators.ts";
import type { Overload } from "../check/calls.ts";
import type { WhlslChecker } from "../check/checker.ts";
import { POINTER, SLICE, type Space, type Type } from "../types.ts";
import { throughPointer } from "./accessors.ts";
import type { Root } from "./places.ts";

/**
 * A place whose indices and pointers have been evaluated. It deals in lowered values, and adds statements as it needs.
 * Out of bounds or behind null, it reads as zero, ignores what is stored, and has the address null.
 */
export interface Spot {
  get(): Expression;
  set(value: Expression): void;
  part(step: Step): Spot;
  address?(): Expression;
  /** Gives the value that an atomic had. */
  change?(operation: Atomic, values: readonly Expression[]): Expression;
}

/** From a whole to one of its parts. */
export interface Step {
  readonly type: Type;
  /** In bytes, of a part that has an address. */
  readonly offset?: Expression;
  /** Undefined if the part is always there. */
  readonly isInside?: Expression;
  /** It works on a value and on a reference alike. */
  pick(whole: Expression): Expression;
}

export interface Atomic {
  readonly builtin: BuiltinName;
  /** The new value, for memory that no other invocation sees. */
  combine(old: Expression, ...values: Expression[]): Expression;
}

function both(a: Expression | undefined, b: Expression | undefined): Expression | undefined {
  return a && b ? fold(op(a, "&&", b)) : a ?? b;
}

function orZero(checker: WhlslChecker, isValid: Expression | undefined, value: Expression): Expression {
  if (isValid === undefined) return value;
  const { type } = value;
  const canSelect = (type.kind === "scalar" || type.kind === "vector") && !(value.effects & Effect.Writes);
  return lower(
    checker,
    canSelect ? fold(apply("select", zero(type), value, isValid)) : choice(value, isValid, value, zero(type)),
  );
}

export function onlyIf(checker: WhlslChecker, condition: Expression | undefined, write: () => void): void {
  if (condition === undefined) write();
  else checker.emit(when(condition, checker.gather(write)));
}

/** Whether the invocation may still change what others see. */
export function isLive({ trapped }: WhlslChecker): Expression | undefined {
  return trapped && not(ir.load(trapped));
}

function isNull(pointer: Expression): boolean {
  return pointer.kind === "constant" && ir.isZero(pointer.value);
}

/** An array reference that starts at a pointer, which is used twice. */
export function sliceFrom(pointer: Expression, length: Expression): Expression {
  if (pointer.kind === "constant") return isNull(pointer) ? zero(SLICE) : fold(vector(pointer, length));
  return fold(vector(pointer, fold(apply("select", length, 0, fold(op(partAt(pointer, 0), "==", 0))))));
}

/** A known part of a known root, or of a value if there is no root. */
export class Direct implements Spot {
  constructor(
    readonly checker: WhlslChecker,
    readonly reference: Expression,
    readonly root: Root | undefined,
    readonly offset: Expression,
    readonly isValid: Expression | undefined,
  ) {}

  get(): Expression {
    return orZero(this.checker, this.isValid, lower(this.checker, valueOf(this.reference)));
  }

  set(value: Expression): void {
    const { checker, reference } = this;
    const isValid = this.#mayWrite();
    const stored = isValid !== undefined && value.effects & Effect.Writes ? checker.block.let("value", value) : value;
    onlyIf(checker, isValid, () => evaluate(checker, assignment(reference, reference, stored)));
  }

  #mayWrite(): Expression | undefined {
    const { checker, root } = this;
    if (root?.space !== "device") return this.isValid;
    if (root.variable.type.access === "read") checker.discoveries.add(root.variable.start);
    return both(this.isValid, isLive(checker));
  }

  part({ pick, offset, isInside }: Step): Direct {
    const sum = offset === undefined || this.root === undefined ? this.offset : fold(op(this.offset, "+", offset));
    return new Direct(this.checker, pick(this.reference), this.root, sum, both(this.isValid, isInside));
  }

  address(): Expression {
    return orZero(this.checker, this.isValid, fold(vector(number(ir.U32, this.root!.id), this.offset)));
  }

  change({ builtin, combine }: Atomic, values: readonly Expression[]): Expression {
    const { checker, reference } = this;
    if (this.root!.space === "device") {
      return lower(checker, orZero(checker, this.#mayWrite(), atomicOperation(reference, builtin, reference, values)));
    }
    const old = checker.block.let("old", this.get());
    this.set(combine(old, ...values));
    return old;
  }
}

/** Whatever a pointer leads to when the shader runs. */
export class Pointed implements Spot {
  constructor(
    readonly checker: WhlslChecker,
    readonly type: Type,
    readonly space: Space,
    readonly pointer: Expression,
  ) {}

  get(): Expression {
    return throughPointer(this, "load", [], this.type.ir, Effect.Reads, (spot) => spot.get());
  }

  set(value: Expression): void {
    if (isNull(this.pointer)) return evaluate(this.checker, value);
    const call = throughPointer(
      this,
      "store",
      [value],
      ir.VOID,
      Effect.Writes,
      (spot, [given]) => void spot.set(given),
    );
    evaluate(this.checker, call);
  }

  part(step: Step): Spot {
    const { checker } = this;
    if (step.offset === undefined) return new Part(checker, this, step);
    const advance = checker.helper(POINTER, "advance", () => {
      const parameters = { pointer: POINTER, offset: ir.U32, inside: ir.BOOL };
      return helperFunction(checker, "advance", parameters, (_, pointer, offset, inside) => {
        const [root, first] = [partAt(pointer, 0), partAt(pointer, 1)];
        return apply(
          "select",
          zero(POINTER),
          vector(root, op(first, "+", offset)),
          op(inside, "&&", op(root, "!=", 0)),
        );
      });
    });
    const pointer = ir.call(this.pointer, advance, [this.pointer, step.offset, step.isInside ?? number(ir.BOOL, 1)]);
    return new Pointed(checker, step.type, this.space, share(checker, pointer, "pointer"));
  }

  address(): Expression {
    return this.pointer;
  }

  change(atomic: Atomic, values: readonly Expression[]): Expression {
    const effects = Effect.Reads | Effect.Writes;
    return throughPointer(
      this,
      atomic.builtin,
      values,
      this.type.ir,
      effects,
      (spot, given) => spot.change(atomic, given),
    );
  }
}

/** A part that is changed by reading its whole and storing that again. However it is used, the whole is read once. */
abstract class Rebuilt implements Spot {
  #value: Expression | undefined;

  constructor(readonly checker: WhlslChecker, readonly whole: Spot) {}

  abstract get(): Expression;
  abstract set(value: Expression): void;

  part(step: Step): Spot {
    return new Part(this.checker, this, step);
  }

  protected readWhole(): Expression {
    return this.#value ??= share(this.checker, this.whole.get(), "whole");
  }
}

class Part extends Rebuilt {
  constructor(checker: WhlslChecker, whole: Spot, readonly step: Step) {
    super(checker, whole);
  }

  get(): Expression {
    return orZero(this.checker, this.step.isInside, this.step.pick(this.readWhole()));
  }

  set(value: Expression): void {
    const { checker, step } = this;
    const stored = share(checker, value);
    const copy = checker.block.var("whole", this.readWhole());
    onlyIf(checker, step.isInside, () => checker.emit(assign(step.pick(copy), stored)));
    this.whole.set(ir.load(copy));
  }
}

/** What a getter and a setter of the source stand for. */
export class Property extends Rebuilt {
  constructor(
    checker: WhlslChecker,
    readonly at: Span,
    whole: Spot,
    readonly getter: Overload,
    readonly setter: Overload,
    readonly indices: readonly Expression[],
  ) {
    super(checker, whole);
  }

  get(): Expression {
    return this.getter.build([this.readWhole(), ...this.indices], this.checker, this.at);
  }

  set(value: Expression): void {
    const stored = share(this.checker, value);
    this.whole.set(this.setter.build([this.readWhole(), ...this.indices, stored], this.checker, this.at));
  }
}
