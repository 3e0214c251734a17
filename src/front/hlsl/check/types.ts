import * as ir from "../../../ir/mod.ts";
import type { Type } from "../../../ir/mod.ts";
import { LIMITS } from "../../../text/limits.ts";
import { NOWHERE, type Span } from "../../../text/source.ts";
import type { Expression } from "../../c/syntax/tree.ts";
import type { Form, Sizes, TypeName } from "../syntax/tree.ts";
import { dimensionsOf, typeName, typeOf } from "../types.ts";
import type { HlslChecker } from "./checker.ts";
import { checkEnum, checkStruct } from "./classes.ts";
import { checkConstant } from "./expressions.ts";
import { lookUp, ownerOf, refuseEntity, resolvePath, segmentOf, tryIn, withArguments } from "./names.ts";
import type { Argument, Qualified, Template } from "./scopes.ts";

/** It declares the struct or the enum that is defined there, if any. */
export function checkType(checker: HlslChecker, node: TypeName): Qualified {
  const { base, modifiers } = node;
  let found: Qualified;
  if (base.form === "path") {
    const entity = resolvePath(checker, base, true);
    found = entity.kind === "type" ? entity.resolve(base) : refuseEntity(checker, base, entity, "a type");
  } else found = base.form === "struct" ? checkStruct(checker, base) : checkEnum(checker, base);
  checker.require(found.notes);
  if (modifiers.length === 0) return found;
  checker.isPrecise ||= modifiers.includes("precise");
  return {
    ...found,
    type: modifiers.includes("unsigned") ? unsigned(checker, node, found.type) : found.type,
    isConst: found.isConst || modifiers.includes("const"),
    packsRows: modifiers.includes("row_major") || (modifiers.includes("column_major") ? false : found.packsRows),
  };
}

function unsigned({ reporter }: HlslChecker, at: Span, type: Type): Type {
  const { scalar, rows, columns } = dimensionsOf(type) ?? {};
  if (scalar === undefined || !ir.isInteger(scalar)) {
    return reporter.fail("invalid-type", at, `${typeName(type)} cannot be unsigned`);
  }
  return typeOf(scalar.size === 2 ? ir.U16 : scalar.size === 4 ? ir.U32 : ir.U64, rows!, columns!);
}

/** A size that is left out is 0. */
export function withSizes(checker: HlslChecker, at: Span, element: Type, sizes: Sizes): Type {
  const { reporter } = checker;
  let type = element;
  for (let i = sizes.length - 1; i >= 0; i--) {
    const size = sizes[i];
    const count = size === undefined
      ? 0
      : Number(checkConstant(checker, size, ir.ABSTRACT_INT, "the size of an array").value);
    if (size !== undefined && count < 1) {
      reporter.fail("out-of-range", size, `the size of an array must be at least 1, but it is ${count}`);
    }
    type = withinLimits(checker, at, ir.arrayOf(requireSized(checker, at, type), count));
  }
  return type;
}

export function withinLimits<Of extends Type>({ reporter }: HlslChecker, at: Span, type: Of): Of {
  if (type.depth > LIMITS.compositeDepth) {
    reporter.fail("limit", at, `types can nest at most ${LIMITS.compositeDepth} deep`);
  }
  if (type.size > LIMITS.typeSize / 4) reporter.fail("limit", at, "this type is too large");
  return type;
}

export function requireSized({ reporter }: HlslChecker, at: Span, type: Type): Type {
  if (type.traits & ir.Trait.RuntimeSized) reporter.fail("invalid-type", at, "this array needs a size");
  if (type.kind === "void") reporter.fail("invalid-type", at, `nothing can hold a value of the type ${type.name}`);
  return type;
}

/** The type that an expression names, if it names one, as the argument of a template or of `sizeof` may. */
export function typeIn(checker: HlslChecker, node: Expression): Type | undefined {
  if (node.kind === "index") {
    const sizes: (Expression | undefined)[] = [];
    let inner: Expression = node;
    for (; inner.kind === "index"; inner = inner.operand) sizes.push(inner.index);
    const element = typeIn(checker, inner);
    return element && withSizes(checker, node, element, sizes.reverse());
  }
  const form = node.kind === "special" ? node as Form : undefined;
  if (form?.form === "type") return checkType(checker, form).type;
  const name = node.kind === "name"
    ? segmentOf(checker, node)
    : form?.form === "path"
    ? form.segments.at(-1)
    : undefined;
  const found = name &&
    (form?.form === "path" ? tryIn(checker, ownerOf(checker, form), name, false) : lookUp(checker, name));
  const entity = found && withArguments(checker, name!, found);
  if (entity?.kind !== "type") return undefined;
  const { type, notes } = entity.resolve(node);
  checker.require(notes);
  return type;
}

export function builtInTemplate(name: string, builtIn: Template["builtIn"]): Template {
  return { kind: "template", at: NOWHERE, name, forms: [], outside: [], instances: new Map(), builtIn };
}

/** `vector<T, N>` and `matrix<T, R, C>`. */
export function numericTemplate({ reporter }: HlslChecker, name: string): Template | undefined {
  if (name !== "vector" && name !== "matrix") return undefined;
  return builtInTemplate(name, ([scalar = ir.F32, ...rest], at) => {
    const size = (argument: Argument | undefined): number => {
      const value = argument === undefined ? 4 : argument.kind === "constant" ? Number(argument.value) : 0;
      return value >= 1 && value <= 4
        ? value
        : reporter.fail("invalid-type", at, `a size of a ${name} must be from 1 to 4`);
    };
    if (scalar.kind !== "scalar") return reporter.fail("invalid-type", at, `a ${name} holds only booleans and numbers`);
    return name === "vector" ? typeOf(scalar, 0, size(rest[0])) : typeOf(scalar, size(rest[0]), size(rest[1]));
  });
}
