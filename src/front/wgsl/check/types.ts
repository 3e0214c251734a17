import * as ir from "../../../ir/mod.ts";
import { Trait, type Type } from "../../../ir/mod.ts";
import { LIMITS } from "../../../text/limits.ts";
import type { Span } from "../../../text/source.ts";
import { orList, plural, suggest } from "../../../text/wording.ts";
import type * as syntax from "../syntax/tree.ts";
import { NOT_LOCAL } from "../syntax/tree.ts";
import { checkSpaceAndAccess, checkStoreType } from "./address-spaces.ts";
import { type Checker, refuseMeaning } from "./checker.ts";
import { checkValue } from "./expressions.ts";
import { type Entity, type Generator, predeclared } from "./predeclared.ts";
import { atLeast, integer } from "./values.ts";

type Templated = syntax.Name | syntax.Call;

export function checkType(checker: Checker, node: syntax.Expression): Type {
  if (node.kind !== "name") return checker.reporter.fail("wrong-kind", node, "expected a type, but this is a value");
  const meaning = checker.resolve(node);
  if (meaning.kind !== "type" && meaning.kind !== "generator") return refuseMeaning(checker, node, meaning, "a type");
  return typeFrom(checker, node, meaning);
}

export function typeFrom(
  checker: Checker,
  node: Templated,
  entity: Extract<Entity, { kind: "type" | "generator" }>,
): Type {
  if (entity.kind === "generator") return generate(checker, node, entity.is);
  if (node.templateArgs !== undefined) templateArguments(checker, node, 0, 0);
  if (entity.is.traits & Trait.HasF16) checker.needExtension("f16", node, `the type ${checker.names[node.symbol]}`);
  return entity.is;
}

export function templateArguments(
  checker: Checker,
  node: Templated,
  least: number,
  most: number,
): readonly syntax.Expression[] {
  const args = node.templateArgs ?? [];
  if (args.length >= least && args.length <= most) return args;
  const expected = most === 0
    ? "no template list"
    : (least === most ? "" : `${least} or `) + plural(most, "template argument");
  return checker.reporter.fail("argument-count", node, `'${checker.names[node.symbol]}' takes ${expected}`);
}

/** One of the names that are predeclared for address spaces, access modes or texel formats. */
export function checkEnumerant<Name extends string>(
  checker: Checker,
  node: syntax.Expression,
  names: readonly Name[],
  what: string,
): Name {
  if (node.kind !== "name" || node.templateArgs !== undefined) {
    return checker.reporter.fail("wrong-kind", node, `expected ${what}`);
  }
  const name = checker.names[node.symbol] as Name;
  const isHidden = node.slot !== NOT_LOCAL || checker.globals[node.symbol] !== undefined;
  if (isHidden) refuseMeaning(checker, node, checker.resolve(node), what);
  if (names.includes(name) && predeclared(node.symbol) !== undefined) return name;
  return checker.reporter.fail("unknown-name", node, `'${name}' is not ${what}`, suggest(name, names));
}

function generate(checker: Checker, node: Templated, generator: Generator): Type {
  switch (generator.form) {
    case "vector":
      return ir.vectorOf(scalarArgument(checker, node, VECTOR_SCALARS), generator.count);
    case "matrix":
      return ir.matrixOf(ir.vectorOf(scalarArgument(checker, node, MATRIX_SCALARS), generator.rows), generator.count);
    case "atomic":
      return ir.atomicOf(scalarArgument(checker, node, [ir.I32, ir.U32]));
    case "array":
      return arrayType(checker, node);
    case "buffer":
      return bufferType(checker, node);
    case "ptr":
      return pointerType(checker, node);
    case "texture":
      if (generator.shape.family === "storage") return storageTextureType(checker, node, generator.shape);
      return ir.textureOf(generator.shape, scalarArgument(checker, node, [ir.F32, ir.I32, ir.U32]));
  }
}

const VECTOR_SCALARS = [ir.F32, ir.U32, ir.I32, ir.F16, ir.BOOL];
const MATRIX_SCALARS = [ir.F32, ir.F16];

function scalarArgument(checker: Checker, node: Templated, allowed: readonly Type[]): ir.ScalarType {
  const argument = templateArguments(checker, node, 1, 1)[0];
  const type = checkType(checker, argument);
  if (allowed.includes(type)) return type as ir.ScalarType;
  const names = orList(allowed.map(({ name }) => name));
  return checker.reporter.fail(
    "invalid-type",
    argument,
    `'${checker.names[node.symbol]}' takes ${names}, not ${type.name}`,
  );
}

/** Whether a type can be a part of an array or a struct, its size aside. */
export function isPlain({ kind }: Type): boolean {
  return kind === "scalar" || kind === "vector" || kind === "matrix" || kind === "struct" || kind === "array" ||
    kind === "atomic";
}

/** Holds a new array or struct to the limits. */
export function checkComposite<Composite extends Type>(checker: Checker, at: Span, type: Composite): Composite {
  if (type.depth > LIMITS.compositeDepth) {
    checker.reporter.fail("limit", at, `arrays and structs can nest at most ${LIMITS.compositeDepth} deep`);
  }
  if (type.size > LIMITS.typeSize) {
    checker.reporter.fail("layout", at, `this ${type.kind} takes ${type.size} bytes, and a size must fit in 32 bits`);
  }
  return type;
}

/** The count of an array or a buffer is evaluated even in an operand that is skipped, as a type depends on it. */
function checkCount(checker: Checker, node: syntax.Expression, what: string): ir.Expression {
  const { isUnevaluated } = checker;
  checker.isUnevaluated = false;
  const count = integer(checker, checkValue(checker, node), "override", what);
  checker.isUnevaluated = isUnevaluated;
  atLeast(checker, count, 1, what);
  return count;
}

function sizedByOverride(checker: Checker, count: ir.Expression, type: Type): Type {
  if (count.kind !== "name") return type;
  const known = checker.overrideSized.get(count.declaration) ?? [];
  const same = known.find(({ element }) => element === type.element);
  if (same === undefined) checker.overrideSized.set(count.declaration, [...known, type]);
  return same ?? type;
}

function arrayType(checker: Checker, node: Templated): Type {
  const { 0: elementNode, 1: countNode } = templateArguments(checker, node, 1, 2);
  const element = checkType(checker, elementNode);
  if (!isPlain(element) || element.traits & (Trait.RuntimeSized | Trait.OverrideSized)) {
    checker.reporter.fail("invalid-type", elementNode, `an array cannot hold ${element.name}`);
  }
  if (countNode === undefined) return checkComposite(checker, node, ir.arrayOf(element, 0));
  const count = checkCount(checker, countNode, "the element count");
  if (count.kind === "constant") return checkComposite(checker, node, ir.arrayOf(element, Number(count.value)));
  return sizedByOverride(checker, count, checkComposite(checker, node, ir.overrideSizedArray(element, count)));
}

function bufferType(checker: Checker, node: Templated): Type {
  checker.needFeature("buffer_view", node, "the type buffer");
  const [sizeNode] = templateArguments(checker, node, 0, 1);
  if (sizeNode === undefined) return ir.bufferOf(0);
  const size = checkCount(checker, sizeNode, "the size of a buffer");
  if (size.kind !== "constant") return sizedByOverride(checker, size, ir.bufferOf(0, size));
  const unit = checker.extensions.has("f16") ? 2 : 4;
  if (Number(size.value) % unit !== 0) {
    checker.reporter.fail("out-of-range", size, `the size of a buffer must be a multiple of ${unit}`);
  }
  return ir.bufferOf(Number(size.value));
}

function pointerType(checker: Checker, node: Templated): Type {
  const [spaceNode, elementNode, accessNode] = templateArguments(checker, node, 2, 3);
  const { space, access } = checkSpaceAndAccess(checker, spaceNode, accessNode);
  const element = checkType(checker, elementNode);
  checkStoreType(checker, elementNode, element, space, access, true);
  return ir.pointerTo(element, space, access);
}

const TEXEL_FORMATS = [...ir.CORE_TEXEL_FORMATS, ...ir.TIER1_TEXEL_FORMATS];

function storageTextureType(checker: Checker, node: Templated, shape: ir.TextureShape): Type {
  const [formatNode, accessNode] = templateArguments(checker, node, 2, 2);
  const format = checkEnumerant(checker, formatNode, TEXEL_FORMATS, "a texel format");
  const access = checkEnumerant(checker, accessNode, ir.ACCESS_MODES, "an access mode");
  if (TEXEL_FORMATS.indexOf(format) >= ir.CORE_TEXEL_FORMATS.length) {
    checker.needFeature("texture_formats_tier1", formatNode, `the format ${format}`);
  }
  if (access !== "write") {
    checker.needFeature("readonly_and_readwrite_storage_textures", accessNode, "reading a storage texture");
  }
  return ir.storageTextureOf(shape, format, access);
}
