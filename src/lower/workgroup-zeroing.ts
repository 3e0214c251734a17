import * as ir from "../ir/mod.ts";
import { type Declaration, type Expression, type Module, type Statement, Trait, U32 } from "../ir/mod.ts";
import {
  apply,
  assign,
  convert,
  countUp,
  evaluate,
  number,
  op,
  part,
  product,
  when,
  zero,
} from "../semantics/build.ts";
import type { Reporter } from "../text/diagnostics.ts";
import { groupBy } from "../text/group-by.ts";
import { LIMITS } from "../text/limits.ts";
import { NOWHERE } from "../text/source.ts";
import { editEntryPoints, type EntryEditor } from "./entry-editor.ts";

/** A part of a variable that exists `count` times, because it lies within arrays. */
interface Place {
  readonly type: ir.Type;
  readonly count: Expression;
  /** A reference to the one with this number. */
  at(index: Expression): Expression;
}

const ONE = number(U32, 1);
/** A struct that nests more deeply is zeroed whole where it can be, since its parts may multiply at each level. */
const DEEPEST_SPLIT = 4;

/**
 * Starts each compute entry point by zeroing its workgroup variables. The invocations share the work, and then meet.
 */
export function zeroWorkgroupVariables(module: Module, reporter: Reporter): Module {
  if (!module.guarded || !module.globals.some(isWorkgroupVariable)) return module;
  return editEntryPoints(module, (editor) => {
    const variables = editor.entryPoint.globals.filter(isWorkgroupVariable);
    if (variables.length === 0) return;
    const places = variables.flatMap((variable) => placesIn(variable, reporter));
    const byCount = groupBy(places, ({ count }) => count.kind === "constant" ? count.value : count);
    for (const group of byCount.values()) editor.prologue.add(zeroTogether(editor, group));
    editor.prologue.add(evaluate(apply("workgroupBarrier")));
  });
}

function isWorkgroupVariable({ type }: Declaration): boolean {
  return type.space === "workgroup";
}

function placesIn(variable: Declaration, reporter: Reporter): Place[] {
  const places: Place[] = [];
  const visit = (place: Place): void => {
    const { type, count, at } = place;
    if (type.kind === "array") return visit(elementsOf(place));
    const isSplit = type.traits & Trait.HasAtomic || type.traits & Trait.HasArray && type.depth <= DEEPEST_SPLIT;
    if (type.kind === "struct" && isSplit) {
      for (const member of type.members) visit({ type: member.type, count, at: (i) => part(at(i), member.index) });
    } else if (places.push(place) > LIMITS.zeroedParts) {
      reporter.fail("limit", variable, `a workgroup variable can have at most ${LIMITS.zeroedParts} distinct parts`);
    }
  };
  visit({ type: variable.type.element!, count: ONE, at: () => ir.name(NOWHERE, variable) });
  return places;
}

function elementsOf({ type, count, at }: Place): Place {
  const length = type.overrideCount === undefined ? number(U32, type.count) : convert(U32, type.overrideCount);
  const isOutermost = count.kind === "constant" && count.value === 1;
  return {
    type: type.element!,
    count: product(count, length),
    at: (i) => isOutermost ? ir.index(i, at(i), i) : ir.index(i, at(op(i, "/", length)), op(i, "%", length)),
  };
}

/** The places all have the same count. */
function zeroTogether(editor: EntryEditor, places: readonly Place[]): Statement {
  const { count } = places[0];
  const invocation = editor.builtin("local_invocation_index");
  const invocations = editor.entryPoint.workgroupSize!.map((size) => convert(U32, size)).reduce(product);
  const stores = (index: Expression): Statement[] => places.map(({ at }) => storeZero(at(index)));
  if (count.kind === "constant" && count.value === 1) return when(op(invocation, "==", 0), stores(zero(U32)));
  const isOnePass = count.kind === "constant" && invocations.kind === "constant" && count.value <= invocations.value;
  return isOnePass
    ? when(op(invocation, "<", count), stores(invocation))
    : countUp(editor.counter, invocation, count, invocations, stores);
}

function storeZero(target: Expression): Statement {
  const type = target.type.element!;
  return type.kind === "atomic"
    ? evaluate(apply("atomicStore", ir.address(target, target), zero(type.element)))
    : assign(target, zero(type));
}
