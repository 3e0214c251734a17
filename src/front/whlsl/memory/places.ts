import * as ir from "../../../ir/mod.ts";
import { type Declaration, Effect, type Expression } from "../../../ir/mod.ts";
import { apply, assign, number, op, product } from "../../../semantics/build.ts";
import type { Span } from "../../../text/source.ts";
import * as access from "../../c/lower/access.ts";
import { defer } from "../../c/lower/deferred.ts";
import { fold } from "../../c/lower/fold.ts";
import { lower, lowerBefore, share } from "../../c/lower/hoist.ts";
import { customView, viewOf } from "../../c/lower/places.ts";
import type { Shape } from "../../c/lower/shapes.ts";
import type { Overload } from "../check/calls.ts";
import type { WhlslChecker } from "../check/checker.ts";
import { arrayOf, type Field, type Space, type Type } from "../types.ts";
import { Direct, Pointed, Property, sliceFrom, type Spot, type Step } from "./spots.ts";

/** A variable, a parameter or a resource: what a pointer or a handle can lead to. */
export interface Root {
  /** From 1, since 0 is null. */
  readonly id: number;
  readonly variable: Declaration;
  readonly type: Type;
  readonly space: Space;
  /** Of a buffer that does not hold the type as it is. */
  readonly shape: Shape | undefined;
  /** Of a sampler: whether it has been used to compare, or used not to. */
  compares?: boolean;
}

export function newRoot(checker: WhlslChecker, variable: Declaration, type: Type, space: Space, shape?: Shape): Root {
  return { id: ++checker.rootCount, variable, type, space, shape };
}

/** An l-value, as it is checked. */
export interface Place {
  readonly kind: "place";
  readonly at: Span;
  readonly type: Type;
  readonly space: Space;
  /** Undefined behind a pointer that is not known. */
  readonly root: Root | undefined;
  /** What only a setter can change has none, and nor has a part of a vector or a matrix. */
  readonly hasAddress: boolean;
  /** The same in the IR, if there is nothing to evaluate or to check. */
  readonly plain: Expression | undefined;
  /** Of finding it, and of its getters and setters. */
  readonly effects: number;
  /** Evaluates its indices and pointers, which then keep their values through statements with the effects `later`. */
  locate(later: number): Spot;
}

/** A reference that the shared assignments can load and store. */
export function referenceOf(place: Place): Expression {
  if (place.plain !== undefined) return place.plain;
  const { at, type, effects } = place;
  const reference = ir.referenceTo(type.ir, "function", "read_write");
  return customView(at, reference, [ir.constant(at, ir.U32, 0, effects)], (_, later) => {
    const spot = place.locate(later);
    return { kind: "accessor", get: spot.get.bind(spot), set: spot.set.bind(spot) };
  });
}

export function spotOf(checker: WhlslChecker, root: Root): Direct {
  const name = ir.name(root.variable, root.variable);
  return new Direct(checker, root.shape ? viewOf(name, name, root.shape) : name, root, number(ir.U32, 0), undefined);
}

function start(at: Span, type: Type, space: Space, effects: number, locate: Place["locate"]): Place {
  return { kind: "place", at, type, space, root: undefined, hasAddress: true, plain: undefined, effects, locate };
}

export function wholeOf(checker: WhlslChecker, root: Root): Place {
  const { variable, type, space } = root;
  // Every store to a buffer must be seen, to drop it after a trap and to make the buffer writable.
  const plain = space === "device" || root.shape !== undefined ? undefined : ir.name(variable, variable);
  return { ...start(variable, type, space, Effect.None, () => spotOf(checker, root)), root, plain };
}

/** A value, to take parts of. */
export function held(checker: WhlslChecker, type: Type, code: Expression): Place {
  const locate = (later: number): Spot =>
    new Direct(checker, pin(checker, code, later, "value"), undefined, code, undefined);
  return start(code, type, "thread", code.effects, locate);
}

/** A copy of a value that has an address, for an ander. */
export function copied(checker: WhlslChecker, at: Span, type: Type, code: Expression): Place {
  const root = newRoot(checker, checker.addPrivate(at, "copy", type.ir), type, "thread");
  const locate = (): Spot => {
    checker.emit(assign(ir.name(at, root.variable), lower(checker, code)));
    return spotOf(checker, root);
  };
  return { ...start(at, type, "thread", code.effects | Effect.Writes, locate), root };
}

export function targetOf(checker: WhlslChecker, at: Span, type: Type, pointer: Expression): Place {
  const locate = (later: number): Spot =>
    new Pointed(checker, type.element!, type.space!, pin(checker, pointer, later, "pointer"));
  return start(at, type.element!, type.space!, pointer.effects, locate);
}

export function elementOfSlice(
  checker: WhlslChecker,
  at: Span,
  type: Type,
  slice: Expression,
  index: Expression,
): Place {
  const element = type.element!;
  return start(at, element, type.space!, slice.effects | index.effects, (later) => {
    const whole = pin(checker, slice, later | index.effects, "slice");
    const first = new Pointed(checker, element, type.space!, access.swizzleOf(at, whole, [0, 1]));
    return first.part(indexStep(arrayOf(element, 0), pin(checker, index, later, "index"), access.partAt(whole, 2)));
  });
}

function pin(checker: WhlslChecker, code: Expression, later: number, name: string): Expression {
  return share(checker, lowerBefore(checker, code, later), name);
}

/** A part that is always there. */
function fixedPart(at: Span, whole: Place, step: Step): Place {
  const plain = whole.plain && step.pick(whole.plain);
  const hasAddress = whole.hasAddress && step.offset !== undefined;
  return { ...whole, at, type: step.type, hasAddress, plain, locate: (later) => whole.locate(later).part(step) };
}

export function fieldStep(at: Span, { type, member }: Field): Step {
  return { type, offset: number(ir.U32, member.offset), pick: (whole) => access.memberOf(at, whole, member) };
}

export function fieldOf(at: Span, whole: Place, field: Field): Place {
  return fixedPart(at, whole, fieldStep(at, field));
}

export function componentsOf(at: Span, whole: Place, type: Type, components: readonly number[]): Place {
  return fixedPart(at, whole, { type, pick: (vector) => access.swizzleOf(at, vector, components) });
}

/** Without a `length`, the index is known to be below it. */
export function indexStep(whole: Type, index: Expression, length?: Expression): Step {
  const isInside = length && fold(op(index, "<", length));
  const isOutside = isInside?.kind === "constant" && !isInside.value;
  const offset = whole.kind === "array" ? product(index, number(ir.U32, whole.ir.stride)) : undefined;
  // Even where nothing will be read, the IR takes no constant index that is out of bounds.
  const pick = (code: Expression): Expression => access.elementOf(index, code, isOutside ? number(ir.U32, 0) : index);
  return { type: whole.element!, offset, isInside, pick };
}

export function elementOf(checker: WhlslChecker, at: Span, whole: Place, index: Expression): Place {
  const { type } = whole;
  if (index.kind === "constant" && Number(index.value) < type.count) {
    return fixedPart(at, whole, indexStep(type, index));
  }
  const locate = (later: number): Spot => {
    const spot = whole.locate(later | index.effects);
    return spot.part(indexStep(type, pin(checker, index, later, "index"), lengthOf(whole)));
  };
  const hasAddress = whole.hasAddress && type.kind === "array";
  return {
    ...whole,
    at,
    type: type.element!,
    hasAddress,
    plain: undefined,
    effects: whole.effects | index.effects,
    locate,
  };
}

export function propertyOf(
  checker: WhlslChecker,
  at: Span,
  whole: Place,
  getter: Overload,
  setter: Overload,
  indices: readonly Expression[],
): Place {
  const own = getter.declaration!.effects | setter.declaration!.effects | (indices.at(0)?.effects ?? 0);
  const locate = (later: number): Spot => {
    const spot = whole.locate(later | own);
    return new Property(
      checker,
      at,
      spot,
      getter,
      setter,
      indices.map((index) => pin(checker, index, later | own, "index")),
    );
  };
  return {
    ...whole,
    at,
    type: getter.result,
    hasAddress: false,
    plain: undefined,
    effects: whole.effects | own,
    locate,
  };
}

/** The elements of an array, the components of a vector or the rows of a matrix. */
export function lengthOf({ at, type, root }: Place): Expression {
  return type.count > 0
    ? ir.constant(at, ir.U32, type.count)
    : apply("arrayLength", ir.address(at, ir.name(at, root!.variable)));
}

/** Notes that pointers or handles which are not known may lead to a root. A local must then outlive its function. */
export function expose(checker: WhlslChecker, root: Root): void {
  checker.noted.exposed.add(root);
  if (root.variable.uses === undefined) checker.discoveries.add(root.variable.start);
}

/** The number of elements that an array reference to a place has. */
export function extentOf(place: Place): Expression {
  return place.type.kind === "array" ? lengthOf(place) : number(ir.U32, 1);
}

/** A pointer or an array reference, as the numbers that it is stored as. */
export function addressOf(checker: WhlslChecker, place: Place, type: Type): Expression {
  if (place.root !== undefined) expose(checker, place.root);
  const write = (): Expression => {
    const pointer = place.locate(Effect.None).address!();
    if (type.kind === "pointer") return pointer;
    return sliceFrom(share(checker, pointer, "pointer"), extentOf(place));
  };
  return isFixed(place) ? write() : defer(place.at, type.ir, place.effects, [], write);
}

/** Whether a place is always there, and finding it takes no statements. */
export function isFixed({ plain, type, root }: Place): boolean {
  return plain !== undefined || root?.type === type && root.space !== "thread";
}
