import * as ir from "../../../ir/mod.ts";
import type { Member, Precision, StructType, Type } from "../../../ir/mod.ts";
import { StructBuilder } from "../../../semantics/layout.ts";
import { hasPrecision } from "../../../semantics/precision.ts";
import { LIMITS } from "../../../text/limits.ts";
import type { Span } from "../../../text/source.ts";
import type { Expression, Name } from "../../c/syntax/tree.ts";
import type { Sizes, TypeName, Variables } from "../syntax/tree.ts";
import { elementType, isOpaque, typeName } from "../types.ts";
import { vocabulary, WordKind } from "../vocabulary.ts";
import type { GlslChecker } from "./checker.ts";
import { checkValue } from "./expressions.ts";
import { checkNewName, declareName, refuseMeaning, resolve } from "./names.ts";
import { Qualifiers } from "./qualifiers.ts";

/** The type that a word names, if it is a keyword in this version. */
export function keywordType({ wordKinds }: GlslChecker, { symbol }: Name): Type | undefined {
  return wordKinds[symbol] === WordKind.Type ? vocabulary().types[symbol] : undefined;
}

export function namedType(checker: GlslChecker, name: Name): Type {
  const keyword = keywordType(checker, name);
  if (keyword !== undefined) return keyword;
  const meaning = resolve(checker, name);
  return meaning.kind === "struct" ? meaning.type : refuseMeaning(checker, name, meaning, "a type");
}

/** It declares the struct that is defined there, if any. A size that is left out is 0. */
export function checkType(checker: GlslChecker, node: TypeName): Type {
  const type = node.members === undefined ? namedType(checker, node.name!) : checkStruct(checker, node, node.members);
  return withSizes(checker, node, type, node.sizes);
}

export function withSizes(checker: GlslChecker, at: Span, element: Type, sizes: Sizes): Type {
  let type = element;
  for (let i = sizes.length - 1; i >= 0; i--) {
    if (type.kind === "array") checker.need(310, at, "an array of arrays");
    if (type === ir.VOID) checker.reporter.fail("invalid-type", at, "an array cannot hold void");
    const size = sizes[i];
    type = withinLimits(checker, at, ir.arrayOf(type, size === undefined ? 0 : checkSize(checker, size)));
  }
  return type;
}

function checkSize(checker: GlslChecker, node: Expression): number {
  const { reporter } = checker;
  const size = checkValue(checker, node);
  if (size.kind !== "constant" || !ir.isInteger(size.type)) {
    return reporter.fail("not-constant", node, "the size of an array must be a constant integer expression");
  }
  const count = Number(size.value);
  if (count < 1) reporter.fail("out-of-range", node, `the size of an array must be at least 1, but it is ${count}`);
  return count;
}

function withinLimits<Of extends Type>({ reporter }: GlslChecker, at: Span, type: Of): Of {
  if (type.depth > LIMITS.compositeDepth) {
    reporter.fail("limit", at, `types can nest at most ${LIMITS.compositeDepth} deep`);
  }
  if (type.size > LIMITS.typeSize / 4 || partsIn(type) > LIMITS.flattenedParts) {
    reporter.fail("limit", at, "this type is too large");
  }
  return type;
}

const partCounts = new WeakMap<Type, number>();

/** How much code it takes to go through a type member by member. An array that holds no sampler is one loop. */
function partsIn(type: Type): number {
  if (type.kind === "array") return partsIn(type.element) * (isOpaque(type.element) ? type.count : 1);
  if (type.kind !== "struct") return 1;
  if (!partCounts.has(type)) partCounts.set(type, type.members.reduce((sum, member) => sum + partsIn(member.type), 0));
  return partCounts.get(type)!;
}

export function isUnsized(type: Type): boolean {
  return type.kind === "array" && (type.traits & ir.Trait.RuntimeSized) !== 0;
}

export function requireSized({ reporter }: GlslChecker, at: Span, type: Type): Type {
  if (isUnsized(type)) reporter.fail("invalid-type", at, "this array needs a size");
  if (type === ir.VOID) reporter.fail("invalid-type", at, "only the result of a function can be void");
  return type;
}

/** Whether `type` is what `pattern` would be with its missing sizes filled in. */
export function fitsSizes(pattern: Type, type: Type): boolean {
  if (pattern.kind !== "array" || type.kind !== "array") return pattern === type;
  return (pattern.count === 0 || pattern.count === type.count) && fitsSizes(pattern.element, type.element);
}

/** The precision of a declaration: its own, or else the scope's default. */
export function checkPrecision(checker: GlslChecker, at: Span, type: Type, own: Precision): Precision {
  const { reporter } = checker;
  const element = elementType(type);
  if (element.kind === "pointer" && (own ?? "highp") === "highp") return "highp";
  if (!hasPrecision(type)) {
    return own === undefined ? own : reporter.fail("precision", at, `${typeName(element)} cannot be ${own}`);
  }
  const precision = own ?? checker.defaultPrecision(type);
  if (precision !== undefined) return precision;
  const name = typeName(element.scalar ?? element);
  reporter.error("precision", at, `${name} has no default precision here`, {
    help: `write 'precision highp ${name};' before this, or put 'mediump' or 'highp' before the type`,
  });
  // One error is enough.
  checker.scopes.declare(checker.precisionSymbol(type)!, { kind: "precision", at, precision: "highp" });
  return "highp";
}

/** The deepest that WebGL lets structs nest. */
const DEEPEST_STRUCT = 4;

function nestingOf(type: Type): number {
  return elementType(type).members?.reduce((most, member) => Math.max(most, nestingOf(member.type) + 1), 0) ?? 0;
}

function checkStruct(checker: GlslChecker, node: TypeName, members: readonly Variables[]): Type {
  const { name } = node;
  const text = name === undefined ? "Anonymous" : checkNewName(checker, name);
  const declared = checkMembers(checker, name ?? node, text, members, (qualifiers, member) => {
    qualifiers.allow("a member of a struct", ["precision"]);
    requireSized(checker, member, member.type);
  });
  const struct = checker.resources.shareStruct(declared);
  if (checker.version < 310 && nestingOf(struct) > DEEPEST_STRUCT) {
    checker.reporter.error("limit", name ?? node, `WebGL lets structs nest at most ${DEEPEST_STRUCT} deep`);
  }
  if (name !== undefined) declareName(checker, name, { kind: "struct", at: name, type: struct });
  if (!isOpaque(struct)) checker.structs.push(struct);
  return struct;
}

/** The members of a struct or a block. Each is handed to `visit`, which checks its qualifiers. */
export function checkMembers(
  checker: GlslChecker,
  at: Span,
  name: string,
  nodes: readonly Variables[],
  visit: (qualifiers: Qualifiers, member: Member, name: Name) => void,
): StructType {
  const { reporter } = checker;
  const builder = new StructBuilder();
  const seen = new Map<number, Name>();
  for (const node of nodes) {
    if (node.type.members !== undefined) {
      reporter.fail("invalid-declaration", node.type, "a struct cannot be defined inside another");
    }
    const qualifiers = new Qualifiers(checker, node.qualifiers);
    const base = checkType(checker, node.type);
    const precision = checkPrecision(checker, node.type, base, qualifiers.precision);
    for (const { name, sizes } of node.declarators) {
      const text = checkNewName(checker, name);
      const first = seen.get(name.symbol);
      if (first !== undefined) {
        reporter.error("redeclaration", name, `'${text}' is declared twice`, {
          notes: [[first, "it is first declared here"]],
        });
      }
      if (seen.set(name.symbol, name).size > LIMITS.structMembers) {
        reporter.fail("limit", name, `a struct can have at most ${LIMITS.structMembers} members`);
      }
      const type = withSizes(checker, name, base, sizes);
      const element = elementType(type);
      if (element.kind === "pointer" || element.family === "storage") {
        reporter.fail("invalid-type", name, `a member cannot be ${typeName(element)}`);
      }
      builder.add(name, text, type, type.size, type.align, undefined, precision);
      visit(qualifiers, builder.members.at(-1)!, name);
    }
  }
  return withinLimits(checker, at, builder.finish(name));
}
