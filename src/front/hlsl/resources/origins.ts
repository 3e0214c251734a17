import * as ir from "../../../ir/mod.ts";
import type { Declaration, Expression, Type } from "../../../ir/mod.ts";
import { convert, number, op } from "../../../semantics/build.ts";
import { LIMITS } from "../../../text/limits.ts";
import type { Span } from "../../../text/source.ts";
import { partAt, valueOf } from "../../c/lower/access.ts";
import { defer, isDeferred } from "../../c/lower/deferred.ts";
import { fold } from "../../c/lower/fold.ts";
import type { Source } from "../../c/lower/gathered-block.ts";
import { lower, share } from "../../c/lower/hoist.ts";
import { assignment } from "../../c/lower/operators.ts";
import { requireAssignable } from "../check/access.ts";
import type { HlslChecker } from "../check/checker.ts";
import { leafCount } from "../check/aggregates.ts";
import type { Resource } from "./globals.ts";
import { noteHandles } from "./types.ts";

// No target can choose a resource while a shader runs. So checking follows each one from its global variable through
// locals, structs and calls, and refuses what would make it depend on the way that the code takes.

/** The resource that a handle stands for, or those in each part of a struct or an array. */
export type Origin = Resource | readonly Origin[] | undefined;

/** What a variable holds at the place that checking has got to. */
interface Holding {
  origin: Origin;
  readonly depth: number;
}

interface Traced {
  readonly origin?: Origin;
  /** Of a name that stands for a resource without being a variable of the IR. */
  readonly alias?: Holding;
  /** Of a global array of resources or a row of one: where that starts in the whole. */
  readonly first?: Expression;
}

function isResource(origin: Origin): origin is Resource {
  return origin !== undefined && !Array.isArray(origin);
}

/** Whether a handle has nothing to tell at run time. */
export function isStatic(origin: Origin): origin is Resource {
  return isResource(origin) && !origin.isArray;
}

export function describeOrigin(origin: Origin): string {
  return origin === undefined
    ? ""
    : isResource(origin)
    ? String(origin.variable.id)
    : `(${origin.map(describeOrigin)})`;
}

export function withOrigin(node: Expression, origin: Origin): Expression {
  return Object.assign(node, { origin });
}

/** A handle or an array of them, for a global resource from the index `first` on. */
export function handleOf(
  checker: HlslChecker,
  at: Span,
  type: Type,
  resource: Resource,
  first: Expression = number(ir.U32, 0),
): Expression {
  const node = defer(at, type, 0, [first], (builder) => {
    if (type.traits & ir.Trait.RuntimeSized || leafCount(checker, type) > LIMITS.flattenedParts) {
      checker.reporter.fail("unsupported", at, "this array of resources can only be indexed");
    }
    const base = share(builder, lower(builder, first));
    let next = 0;
    const build = (part: Type): Expression =>
      ir.construct(
        at,
        part,
        part.kind === "array"
          ? Array.from({ length: part.count }, () => build(part.element))
          : [fold(op(base, "+", next++))],
      );
    return build(noteHandles(checker, type));
  });
  return Object.assign(node, { origin: resource, first });
}

/** For an index into a global array of resources. */
export function pickResource(
  checker: HlslChecker,
  at: Span,
  array: Expression & Traced,
  index: Expression,
): Expression | undefined {
  const { first, origin, type: { element } } = array;
  if (first === undefined || !isResource(origin)) return undefined;
  const stride = leafCount(checker, element!);
  const steps = stride === 1 ? convert(ir.U32, index) : fold(op(convert(ir.U32, index), "*", stride));
  return handleOf(
    checker,
    at,
    element!,
    origin,
    first.kind === "constant" && first.value === 0 ? steps : fold(op(first, "+", steps)),
  );
}

export function aliasFor(checker: HlslChecker, type: Type, resource: Resource): Source {
  const alias: Holding = { origin: resource, depth: checker.scopes.depth };
  return (at) => Object.assign(handleOf(checker, at, type, alias.origin as Resource), { alias });
}

/** A variable that starts as a resource known here needs no memory. */
export function aliasOf(checker: HlslChecker, value: Expression): Source | undefined {
  const origin = originOf(checker, value);
  return isStatic(origin) && !(value.effects & ir.Effect.Writes) ? aliasFor(checker, value.type, origin) : undefined;
}

export function trackOrigin(checker: HlslChecker, variable: Declaration, origin: Origin): void {
  checker.origins.set(variable, { origin, depth: checker.function === undefined ? -1 : checker.scopes.depth });
}

/** One resource stands for every element of an array. */
function partOrigin(whole: Origin, index: number): Origin {
  return isResource(whole) ? whole : whole?.[index];
}

export function originOf(checker: HlslChecker, node: Expression & Traced): Origin {
  if (node.origin !== undefined) return node.origin;
  switch (node.kind) {
    case "name":
      return checker.origins.get(node.declaration)?.origin;
    case "load":
    case "dereference":
      return originOf(checker, node.operand);
    case "member":
      return partOrigin(originOf(checker, node.operand), node.selector.index);
    case "index": {
      const whole = originOf(checker, node.operand);
      if (node.selector.kind === "constant" || whole === undefined || isResource(whole)) {
        return partOrigin(whole, Number((node.selector as ir.Constant).value));
      }
      return whole.reduce((a, b) => mergeOrigins(checker, node, a, b), undefined);
    }
    case "construct":
      return isDeferred(node)
        ? undefined
        : node.args.map((part) => part.type.traits & ir.Trait.HasOpaque ? originOf(checker, part) : undefined);
  }
}

/** What a value holds if it may come from either. */
export function mergeOrigins(checker: HlslChecker, at: Span, a: Origin, b: Origin): Origin {
  if (a === undefined || b === undefined || a === b) return a ?? b;
  if (isResource(a) && isResource(b)) {
    const notes = [a, b].map(({ variable }) => [variable, `it may be '${variable.name}'`] as const);
    return checker.reporter.fail("unsupported", at, "which resource this is would only be known at run time", {
      notes,
    });
  }
  const length = Math.max(...[a, b].map((origin) => isResource(origin) ? 0 : origin.length));
  return Array.from({ length }, (_, i) => mergeOrigins(checker, at, partOrigin(a, i), partOrigin(b, i)));
}

export function setOrigin(checker: HlslChecker, target: Expression & Traced, origin: Origin): void {
  if (target.kind === "dereference") return setOrigin(checker, target.operand, origin);
  if (target.kind === "member" || target.kind === "index") {
    const whole = originOf(checker, target.operand);
    const index = target.kind === "member"
      ? target.selector.index
      : target.selector.kind === "constant"
      ? Number(target.selector.value)
      : -1;
    const part = (i: number): Origin =>
      i === index ? origin : mergeOrigins(checker, target, partOrigin(whole, i), index < 0 ? origin : undefined);
    const length = Math.min(ir.partCount(ir.valueType(target.operand.type)), LIMITS.flattenedParts);
    return setOrigin(checker, target.operand, Array.from({ length }, (_, i) => part(i)));
  }
  const holding = target.alias ?? (target.kind === "name" ? checker.origins.get(target.declaration) : undefined);
  if (holding === undefined) return;
  // Within a branch or a loop, what it held before may still be there afterwards.
  holding.origin = holding.depth === checker.scopes.depth
    ? origin
    : mergeOrigins(checker, target, holding.origin, origin);
}

export function assignResource(
  checker: HlslChecker,
  at: Span,
  target: Expression & Traced,
  value: Expression,
): Expression {
  const origin = originOf(checker, value);
  if (target.alias === undefined) requireAssignable(checker, target);
  else if (!isStatic(origin)) {
    checker.reporter.fail(
      "unsupported",
      at,
      "a variable that started as a single resource cannot take one from an array",
    );
  }
  setOrigin(checker, target, origin);
  return withOrigin(target.alias === undefined ? assignment(at, target, value) : value, origin);
}

/** The global behind a handle, and the index into it if it is an array. */
export function resolveHandle(checker: HlslChecker, handle: Expression & Traced): [Resource, Expression | undefined] {
  const origin = originOf(checker, handle);
  const resource = isResource(origin) ? origin : checker.resources.unknown(handle);
  if (resource.isArray) return [resource, handle.first ?? valueOf(partAt(handle, 0))];
  if (handle.effects & ir.Effect.Writes) {
    checker.lacks(handle, "give this resource a variable first, as working it out changes something");
  }
  return [resource, undefined];
}
