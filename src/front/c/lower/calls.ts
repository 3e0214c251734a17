import * as ir from "../../../ir/mod.ts";
import { Effect, type Expression, type FunctionDeclaration, type Type } from "../../../ir/mod.ts";
import type { Span } from "../../../text/source.ts";
import { valueOf } from "./access.ts";
import type { Builder } from "./builder.ts";
import { defer } from "./deferred.ts";
import { lower, lowerBefore } from "./hoist.ts";
import { load, type Place, placeOf, store } from "./places.ts";

export type Passing = "in" | "out" | "inout";

/** Converts a value on its way into or out of a parameter of another type. */
export type Conversion = (value: Expression, type: Type) => Expression;

/** The type of a parameter in the IR. */
export function passedType(type: Type, passing: Passing): Type {
  return passing === "in" ? type : ir.pointerTo(type, "function", "read_write");
}

/**
 * A call whose `out` and `inout` arguments are references. Each is copied into a variable of its own and back, unless
 * nothing could tell that from passing its address. So no two pointers ever alias, and none points into a global.
 */
export function callWith(
  at: Span,
  callee: FunctionDeclaration,
  passings: readonly Passing[],
  args: readonly Expression[],
  convert: Conversion = (value) => value,
): Expression {
  if (passings.every((passing) => passing === "in")) return ir.call(at, callee, args);
  const isQuiet = args.every(({ effects }) => !(effects & Effect.Writes));
  const passed = new Set<ir.Declaration>();
  const direct = args.map((argument, i) => {
    return passings[i] === "in" ? argument : addressOfLocal(argument, callee.parameters[i].type, passed);
  });
  if (isQuiet && direct.every((argument) => argument !== undefined)) return ir.call(at, callee, direct);

  return defer(at, callee.result, callee.effects | Effect.Writes | Effect.Reads, args, (builder, node, isUsed) => {
    const copies: [Place, Expression, Type][] = [];
    const lowered = args.map((argument, i) => {
      if (passings[i] === "in") return lowerBefore(builder, argument, isQuiet ? Effect.None : Effect.Writes);
      const place = placeOf(builder, argument, Effect.Writes);
      const copy = copyIn(builder, callee.parameters[i], passings[i] === "inout" ? place : undefined, convert);
      copies.push([place, valueOf(copy), argument.type.element!]);
      return ir.address(copy, copy);
    });
    const call = ir.call(at, callee, lowered);
    call.precision = node.precision;
    const result = isUsed ? builder.block.let("result", call) : undefined;
    if (!isUsed) builder.emit({ kind: "evaluate", expression: call });
    for (const [place, value, type] of copies) store(builder, place, lower(builder, convert(value, type)));
    return result;
  });
}

/** A pointer to the whole of a local variable of the right type, unless one has been `passed` already. */
function addressOfLocal(reference: Expression, pointer: Type, passed: Set<ir.Declaration>): Expression | undefined {
  const name = reference.kind === "dereference" ? reference.operand : reference;
  const { space, element } = reference.type;
  if (name.kind !== "name" || space !== "function" || element !== pointer.element || passed.has(name.declaration)) {
    return;
  }
  passed.add(name.declaration);
  return name === reference ? ir.address(reference, reference) : name;
}

function copyIn(
  builder: Builder,
  parameter: ir.Declaration,
  place: Place | undefined,
  convert: Conversion,
): Expression {
  const { name, type, precision } = parameter;
  if (place === undefined) return builder.temporary(name, type.element!, precision);
  const copy = builder.block.var(name, lower(builder, convert(load(builder, place), type.element!)));
  copy.precision = copy.declaration.precision = precision;
  return copy;
}
