import * as ir from "../../../ir/mod.ts";
import { type Expression, Trait, type Type } from "../../../ir/mod.ts";
import type { Builtin } from "../../../semantics/builtins/builtin.ts";
import { runtimeArrayOf } from "../../../semantics/layout.ts";
import type { Span } from "../../../text/source.ts";
import type * as syntax from "../syntax/tree.ts";
import { checkUniformLayout } from "./address-spaces.ts";
import type { Checker } from "./checker.ts";
import { checkType, templateArguments } from "./types.ts";
import { atLeast } from "./values.ts";

// Untyped buffers, and the views that give their bytes a type.

/** A pointer to a buffer may be passed as one to a shorter buffer, or to one of unknown size. */
export function isBufferConversion(from: Type, to: Type): boolean {
  if (from.kind !== "pointer" || to.kind !== "pointer" || from.space !== to.space || from.access !== to.access) {
    return false;
  }
  if (from.element.kind !== "buffer" || to.element.kind !== "buffer") return false;
  return (to.element.traits & Trait.RuntimeSized) !== 0 ||
    to.element.count > 0 && to.element.count < from.element.count;
}

export function checkBufferView(checker: Checker, node: syntax.Call, builtin: Builtin, args: Expression[]): Expression {
  const [typeNode] = templateArguments(checker, node, 1, 1);
  const type = checkType(checker, typeNode);
  const { space, access } = args[0].type as ir.PointerType;
  if (!(type.traits & Trait.HostShareable) || type.traits & Trait.HasAtomic || type.kind === "buffer") {
    checker.reporter.fail("invalid-type", typeNode, `a buffer cannot be viewed as ${type.name}`);
  }
  if (space === "uniform") checkUniformLayout(checker, typeNode, type);

  const array = runtimeArrayOf(type);
  let size = array === undefined ? type.size : array.offset + array.stride;
  if (args.length > 2) {
    if (array === undefined) {
      checker.reporter.fail("invalid-type", typeNode, `'${builtin.name}' needs a type with a runtime-sized array`);
    }
    size = atLeast(checker, args[2], size, "the size of the view") ?? size;
    if ((size - array.offset) % array.stride !== 0) {
      checker.reporter.fail(
        "out-of-range",
        args[2],
        `a view of ${size} bytes does not hold a whole number of elements`,
      );
    }
  }
  const offset = atLeast(checker, args[1], 0, "the offset") ?? 0;
  if (offset % type.align !== 0) {
    checker.reporter.fail("out-of-range", args[1], `the offset must be a multiple of ${type.align}`);
  }
  requireBytes(checker, node, args[0], offset + size);
  return ir.builtinCall(node, ir.pointerTo(type, space, access), builtin, args);
}

/** What the views in a function need of its parameter, they need of the argument too. */
export function noteBufferArgument(checker: Checker, argument: Expression, parameter: ir.Declaration): void {
  requireBytes(checker, argument, argument, parameter.viewedBytes);
}

function requireBytes(checker: Checker, at: Span, pointer: Expression, bytes: number): void {
  const { count } = pointer.type.element!;
  if (count > 0 && bytes > count) {
    checker.reporter.fail("out-of-range", at, `a view needs ${bytes} bytes of this buffer, but it has ${count}`);
  }
  const root = ir.rootOf(pointer);
  root.viewedBytes = Math.max(bytes, root.viewedBytes);
}
