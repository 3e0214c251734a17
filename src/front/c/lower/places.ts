import * as ir from "../../../ir/mod.ts";
import type { Expression, Type } from "../../../ir/mod.ts";
import { apply, assign, convert, number, op, when } from "../../../semantics/build.ts";
import { inherit } from "../../../semantics/precision.ts";
import type { Span } from "../../../text/source.ts";
import { elementOf, memberOf, partAt, swizzleOf, valueOf } from "./access.ts";
import type { Builder } from "./builder.ts";
import { defer, DEFERRED, type Deferred } from "./deferred.ts";
import { fold } from "./fold.ts";
import { lowerBefore, share } from "./hoist.ts";
import { plainShape, type Shape, type StoredMember } from "./shapes.ts";

interface Stored {
  readonly kind: "stored";
  readonly reference: Expression;
  readonly shape: Shape;
}

/** Memory that holds a value of a source type, in whatever shape. Its indices have been evaluated. */
export type Place =
  | Stored
  /** A vector whose components lie apart, such as a column of a row-major matrix. */
  | { readonly kind: "scattered"; readonly parts: readonly Place[] }
  /** The component of such a vector that an index picks at run time. */
  | { readonly kind: "picked"; readonly parts: readonly Place[]; readonly index: Expression }
  /** What is no memory of the IR, such as a texel or a bit field. Both functions deal in lowered values. */
  | { readonly kind: "accessor"; get(): Expression; set(value: Expression): void };

/** Lowers a reference as `placeOf` does. */
type Locate = (builder: Builder, later: number) => Place;

interface View extends Deferred {
  readonly locate: Locate;
}

/** A reference that checking can treat as one to the source type, though the memory has another shape. */
export function viewOf(at: Span, reference: Expression, shape: Shape): Expression {
  if (shape.kind === "plain") return reference;
  return view(
    at,
    reference,
    shape.source,
    (builder, later) => stored(rawReference(placeOf(builder, reference, later)), shape),
  );
}

/** The same for one member, of the `source` type, of a struct that is a variable. */
export function viewOfMember(at: Span, struct: Expression, source: Type, member: StoredMember): Expression {
  const reference = memberOf(at, struct, member.members[0]);
  if (member.members.length === 1) return viewOf(at, reference, member.shape);
  return view(at, reference, source, () => memberPlace(struct, member));
}

/** A reference to a value of the `source` type that lies somewhere in or around another reference. */
export function view(at: Span, reference: Expression, source: Type, locate: Locate): Expression {
  const { space, access } = reference.type as ir.ReferenceType;
  const node = customView(at, ir.referenceTo(source, space, access), [reference], locate);
  node.precision = reference.precision;
  return node;
}

export function customView(
  at: Span,
  type: ir.ReferenceType,
  operands: readonly Expression[],
  locate: Locate,
): Expression {
  return Object.assign(defer(at, type, 0, operands, () => operands[0]), { locate });
}

function stored(reference: Expression, shape: Shape): Place {
  return shape.kind === "padded" ? stored(partAt(reference, 0), shape.inner) : { kind: "stored", reference, shape };
}

function plain(reference: Expression): Place {
  return { kind: "stored", reference, shape: plainShape(reference.type.element!) };
}

function memberPlace(struct: Expression, { shape, members }: StoredMember): Place {
  const parts = members.map((member) => stored(memberOf(struct, struct, member), shape));
  return parts.length === 1 ? parts[0] : { kind: "scattered", parts };
}

/** The reference to a place, if its memory has the source's own type. */
export function plainReference(place: Place): Expression | undefined {
  return place.kind === "stored" && place.shape.kind === "plain" ? place.reference : undefined;
}

/** The memory itself, of an atomic or a runtime-sized array. */
export function rawReference(place: Place): Expression {
  return (place as Stored).reference;
}

/** Lowers a reference. Its indices keep their values through statements with the effects `later`. */
export function placeOf(builder: Builder, node: Expression, later: number): Place {
  if (!(node.effects & DEFERRED) && !ir.conflict(node.effects, later)) return plain(node);
  if (node.kind === "construct") return (node as View).locate(builder, later);
  if (node.kind !== "member" && node.kind !== "swizzle" && node.kind !== "index") return plain(node);

  const whole = placeOf(builder, node.operand, node.kind === "index" ? later | node.selector.effects : later);
  const reference = plainReference(whole);
  if (node.kind === "member") return partOf(builder, whole, node.selector.index);
  if (node.kind === "swizzle") {
    if (reference !== undefined) return plain(swizzleOf(node, reference, node.selector));
    const parts = node.selector.map((component) => partOf(builder, whole, component));
    return parts.length === 1 ? parts[0] : { kind: "scattered", parts };
  }
  const index = lowerBefore(builder, node.selector, later);
  return indexInto(builder, whole, reference === undefined ? share(builder, index, "index") : index);
}

export function partOf(builder: Builder, place: Place, index: number): Place {
  const reference = plainReference(place);
  if (reference !== undefined) return plain(partAt(reference, index));
  if (place.kind === "stored" && place.shape.kind === "struct") {
    return memberPlace(place.reference, place.shape.members[index]);
  }
  return indexInto(builder, place, number(ir.I32, index));
}

function indexInto(builder: Builder, place: Place, index: Expression): Place {
  if (place.kind === "accessor") {
    const set = (value: Expression): void => {
      const whole = builder.block.var("whole", place.get());
      builder.emit(assign(elementOf(whole, whole, index), value));
      place.set(ir.load(whole));
    };
    return { kind: "accessor", get: () => elementOf(index, place.get(), index), set };
  }
  if (place.kind !== "stored") {
    return index.kind === "constant" ? place.parts[Number(index.value)] : { kind: "picked", parts: place.parts, index };
  }
  const { reference, shape } = place;
  if (shape.kind === "transposed") {
    const rows = stored(reference, shape.inner);
    const { count } = shape.inner.source;
    return {
      kind: "scattered",
      parts: Array.from({ length: count }, (_, row) => indexInto(builder, partOf(builder, rows, row), index)),
    };
  }
  const element = elementOf(reference, reference, index);
  if (shape.kind === "plain") return plain(element);
  return stored(
    element,
    shape.kind === "elements" ? shape.inner : { kind: "boolean", source: ir.BOOL, stored: ir.U32 },
  );
}

export function load(builder: Builder, place: Place): Expression {
  if (place.kind === "accessor") return place.get();
  if (place.kind !== "stored") {
    const parts = place.parts.map((part) => load(builder, part));
    const vector = ir.construct(parts[0], ir.vectorOf(parts[0].type.scalar!, parts.length), parts);
    return place.kind === "picked" ? ir.index(vector, vector, place.index) : vector;
  }
  const { reference, shape } = place;
  const { source } = shape;
  switch (shape.kind) {
    case "plain":
      return valueOf(reference);
    case "boolean":
      return op(valueOf(reference), "!=", 0);
    case "atomic":
      return apply("atomicLoad", ir.address(reference, reference));
    case "transposed":
      return inherit(apply("transpose", load(builder, stored(reference, shape.inner))), reference.precision);
  }
  if (source.kind !== "array") {
    const parts = Array.from({ length: ir.partCount(source) }, (_, i) => load(builder, partOf(builder, place, i)));
    return ir.construct(reference, source, parts);
  }
  const copy = builder.temporary("copy", source, reference.precision);
  forEachIndex(builder, source.count, (i) => {
    builder.emit(assign(elementOf(copy, copy, i), load(builder, indexInto(builder, place, i))));
  });
  return valueOf(copy);
}

/** The value has been lowered. */
export function store(builder: Builder, place: Place, value: Expression): void {
  if (place.kind === "accessor") return place.set(value);
  if (place.kind === "stored") {
    const { reference, shape } = place;
    switch (shape.kind) {
      case "plain":
        return builder.emit(assign(reference, value));
      case "boolean":
        return builder.emit(assign(reference, fold(convert(ir.U32, value))));
      case "atomic": {
        const expression = apply("atomicStore", ir.address(reference, reference), value);
        return builder.emit({ kind: "evaluate", expression });
      }
      case "transposed":
        return store(builder, stored(reference, shape.inner), fold(apply("transpose", value)));
    }
  }
  // The value may read the very memory that is written part by part.
  const whole = value.kind === "constant" || value.kind === "name" ? value : builder.block.let("value", value);
  if (place.kind === "picked") {
    place.parts.forEach((part, i) => {
      builder.emit(when(op(place.index, "==", i), builder.gather(() => store(builder, part, whole))));
    });
  } else if (whole.type.kind === "array") {
    forEachIndex(
      builder,
      whole.type.count,
      (i) => store(builder, indexInto(builder, place, i), elementOf(whole, whole, i)),
    );
  } else {
    for (let i = 0; i < ir.partCount(whole.type); i++) store(builder, partOf(builder, place, i), partAt(whole, i));
  }
}

/** Adds a loop whose body `write` adds. */
export function forEachIndex(builder: Builder, count: number, write: (index: Expression) => void): void {
  let counter!: Expression;
  const [initializer] = builder.gather(() => counter = builder.block.var("i", number(ir.I32, 0)));
  const index = ir.load(counter);
  const body = builder.gather(() => write(index));
  const continuing = [assign(counter, number(ir.I32, 1), "+")];
  builder.emit({ kind: "loop", initializer, condition: op(index, "<", count), body, continuing, breakIf: undefined });
}

/** The variable or the innermost member that a reference lies in: what `Shapes` must be told is atomic. */
export function ownerOf(reference: Expression): Span {
  if (reference.kind === "member") return reference.selector;
  if (reference.kind === "name") return reference.declaration;
  return ownerOf(reference.kind === "construct" ? reference.args[0] : (reference as ir.Index).operand);
}
