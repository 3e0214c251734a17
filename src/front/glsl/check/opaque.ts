import * as ir from "../../../ir/mod.ts";
import type { Expression, Precision, Type } from "../../../ir/mod.ts";
import { op } from "../../../semantics/build.ts";
import { ofDeclared } from "../../../semantics/precision.ts";
import { LIMITS } from "../../../text/limits.ts";
import type { Span } from "../../../text/source.ts";
import { refer, valueOf } from "../../c/lower/access.ts";
import { inline } from "../../c/lower/formulas.ts";
import { choice } from "../../c/lower/operators.ts";
import { isOpaque } from "../types.ts";
import type { GlslChecker } from "./checker.ts";

// The IR cannot put a texture in an array or a struct. A value of such a type is a `construct` of separate variables,
// and it is taken apart again wherever it is used.

/** Builds such a value. `leaf` declares each sampler, and each part that holds none. */
export function takenApart(
  at: Span,
  name: string,
  type: Type,
  precision: Precision,
  leaf: (name: string, type: Type, precision: Precision) => Expression,
): Expression {
  if (type.kind !== "array" && type.kind !== "struct" || !isOpaque(type)) return leaf(name, type, precision);
  const parts = Array.from({ length: ir.partCount(type) }, (_, i) => {
    const member = type.members?.[i];
    return takenApart(
      at,
      member ? `${name}.${member.name}` : `${name}[${i}]`,
      ir.partType(type, i),
      member ? member.precision : precision,
      leaf,
    );
  });
  return ofDeclared(ir.construct(at, type, parts), precision);
}

/** `lights[0].map` gives `lights_0_map`. */
export function identifierFor(path: string): string {
  return path.replaceAll("]", "").replace(/[.[]/g, "_");
}

export function hasSampler(type: Type): type is ir.TextureType {
  return type.kind === "texture" && type.family !== "storage" && !type.multisampled;
}

export function samplerTypeOf(texture: ir.TextureType): Type {
  return texture.family === "depth" ? ir.COMPARISON_SAMPLER : ir.SAMPLER;
}

export function samplerOf({ resources }: GlslChecker, texture: Expression): Expression {
  return valueOf(refer(texture, resources.samplers.get(ir.rootOf(texture))!));
}

/** The arguments that stand for a value in a call. */
export function leavesOf(checker: GlslChecker, value: Expression): Expression[] {
  if (hasSampler(value.type)) return [value, samplerOf(checker, value)];
  const isApart = value.kind === "construct" && isOpaque(value.type);
  return isApart ? value.args.flatMap((part) => leavesOf(checker, part)) : [value];
}

/** What a part of such a value may be. There are several if the index of a loop chooses, and then each has a test. */
interface Candidate {
  readonly test: Expression | undefined;
  readonly value: Expression;
}

function both(a: Expression | undefined, b: Expression | undefined): Expression | undefined {
  return a && b ? op(a, "&&", b) : a ?? b;
}

function candidatesOf(node: Expression): Candidate[] {
  if (node.kind !== "member" && node.kind !== "index" || !isOpaque(node.operand.type)) {
    return [{ test: undefined, value: node }];
  }
  return candidatesOf(node.operand).flatMap(({ test, value }) => {
    const { args } = value as ir.Construct;
    if (node.kind === "member") return { test, value: args[node.selector.index] };
    if (node.selector.kind === "constant") return { test, value: args[Number(node.selector.value)] };
    return args.map((value, i) => ({ test: both(test, op(node.selector, "==", i)), value }));
  });
}

/**
 * Builds an operation on arguments that may be parts of such values, once for each part that they could turn out to be.
 */
export function withOpaque(
  checker: GlslChecker,
  at: Span,
  args: readonly Expression[],
  build: (args: Expression[]) => Expression,
): Expression {
  const lists = args.map(candidatesOf);
  const count = lists.reduce((product, { length }) => product * length, 1);
  if (count === 1) return build(lists.map(([{ value }]) => value));
  if (count > LIMITS.samplerChoices) {
    checker.reporter.fail("limit", at, `a loop can choose among at most ${LIMITS.samplerChoices} samplers`);
  }
  const isShared = (value: Expression, i: number): boolean =>
    lists[i].length === 1 && !isOpaque(value.type) && value.type.kind !== "reference";
  return inline(at, args.filter(isShared), (...shared) => {
    const values = args.map((value, i) =>
      isShared(value, i) ? [{ test: undefined, value: shared.shift()! }] : lists[i]
    );
    const choose = (chosen: Expression[]): Expression => {
      if (chosen.length === args.length) return build(chosen);
      const arms = values[chosen.length].map(({ test, value }) => ({ test, value: choose([...chosen, value]) }));
      return arms.slice(0, -1).reduceRight(
        (rest, { test, value }) => choice(at, test!, value, rest),
        arms.at(-1)!.value,
      );
    };
    return choose([]);
  });
}
