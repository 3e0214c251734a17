import * as ir from "../../../ir/mod.ts";
import type { Expression, Member, Type } from "../../../ir/mod.ts";
import { zero } from "../../../semantics/build.ts";
import { castValue } from "../../../semantics/extra-scalars.ts";
import { StructBuilder } from "../../../semantics/layout.ts";
import { LIMITS } from "../../../text/limits.ts";
import { NOWHERE, type Span } from "../../../text/source.ts";
import { memberOf } from "../../c/lower/access.ts";
import { noteHandles } from "../resources/types.ts";
import type * as syntax from "../syntax/tree.ts";
import { nameOf } from "../syntax/tree.ts";
import { typeName } from "../types.ts";
import { integerAttribute, refuseMisplaced } from "./attributes.ts";
import type { HlslChecker } from "./checker.ts";
import { checkItem } from "./declarations.ts";
import { checkConstant } from "./expressions.ts";
import { notesOf } from "./inline-spirv.ts";
import { declareName, refuseEntity, resolvePath } from "./names.ts";
import { type Class, type Field, type Qualified, Scope, type TypeEntity, typeEntity } from "./scopes.ts";
import { checkType, requireSized, withinLimits, withSizes } from "./types.ts";

/** The IR has no struct without members. This one stands in, and the source cannot see it. */
const FILLER = "empty";

export function isFiller(member: Member): boolean {
  return member.end === 0 && member.name === FILLER;
}

function incomplete({ reporter }: HlslChecker, name: syntax.Segment): TypeEntity {
  const resolve = (use: Span = name): never =>
    reporter.fail("invalid-type", use, `'${name.text}' is used before it is complete`);
  return { kind: "type", at: name, resolve };
}

export function checkStruct(checker: HlslChecker, node: syntax.Struct): Qualified {
  const { name } = node;
  if (node.items === undefined) {
    if (!checker.context.scope.types.has(name!.text)) declareName(checker, name!, incomplete(checker, name!));
    return { type: ir.VOID };
  }
  const register = ({ type }: Class): void => name && declareName(checker, name, typeEntity(name, { type }));
  return defineClass(checker, node, name?.text ?? "Anonymous", checker.context.scope, register);
}

/** `register` gets the struct as soon as it has a type, since its methods may name it. */
export function defineClass(
  checker: HlslChecker,
  node: syntax.Struct,
  name: string,
  outer: Scope,
  register: (made: Class) => void,
): Class {
  const scope = new Scope(outer);
  const items = node.items!;
  const methods = scope.methods = outer.methods ?? [];
  if (node.name !== undefined) scope.set(node.name.text, incomplete(checker, node.name));
  const isMethod = (item: syntax.Item): boolean =>
    item.form === "function" || item.form === "template" && isMethod(item.item);
  const made = checker.within(scope, () => {
    const builder = new StructBuilder();
    const base = checkBase(checker, node, builder);
    if (base !== undefined) scope.inherited.push(base.class.scope);
    const fields: Field[] = [];
    for (const item of items.filter((item) => !isMethod(item))) {
      if (item.form !== "variables" || item.type.modifiers.includes("static")) checkItem(checker, item);
      else addFields(checker, item, builder, fields);
    }
    if (builder.members.length === 0) builder.add(NOWHERE, FILLER, ir.U32);
    return { type: withinLimits(checker, node.name ?? node, builder.finish(name)), scope, base, fields };
  });
  checker.classes.set(made.type, scope.class = made);
  checker.structs.push(made.type);
  if (node.name !== undefined) scope.set(node.name.text, typeEntity(node.name, { type: made.type }));
  register(made);
  // A method may name any struct around it.
  methods.push(() => checker.within(scope, () => items.filter(isMethod).forEach((item) => checkItem(checker, item))));
  scope.methods = undefined;
  if (outer.methods === undefined) methods.forEach((declare) => declare());
  return made;
}

function checkBase(
  checker: HlslChecker,
  { bases: [path, second] }: syntax.Struct,
  builder: StructBuilder,
): Class["base"] {
  if (path === undefined) return undefined;
  if (second !== undefined) checker.reporter.fail("invalid-declaration", second, "a struct can have only one base");
  const entity = resolvePath(checker, path, true);
  const base = entity.kind === "type" && checker.classes.get(entity.resolve(path).type) ||
    refuseEntity(checker, path, entity, "a struct");
  if (!isFiller(base.type.members![0])) builder.add(path, "base", base.type);
  return { class: base, member: builder.members.at(0) };
}

function addFields(checker: HlslChecker, item: syntax.Variables, builder: StructBuilder, fields: Field[]): void {
  const { reporter, context: { scope } } = checker;
  const { type: element, packsRows = item.type.packsRows } = checkType(checker, item.type);
  refuseMisplaced(checker, item.attributes, "a field");
  for (const declarator of item.declarators) {
    const name = nameOf(declarator);
    const type = requireSized(checker, name, withSizes(checker, name, element, declarator.sizes));
    if (declarator.initializer) {
      reporter.fail("invalid-declaration", declarator.initializer, "a field cannot have an initializer");
    }
    if (fields.length === LIMITS.structMembers) {
      reporter.fail("limit", name, `a struct can have at most ${LIMITS.structMembers} members`);
    }
    const bits = placeBits(checker, declarator, type, fields.at(-1));
    if (!bits?.offset) builder.add(name, name.text, noteHandles(checker, type));
    const member = builder.members.at(-1)!;
    const spirv = notesOf(checker, item.attributes);
    if (spirv !== undefined) Object.assign(member, { spirv });
    const offset = integerAttribute(checker, item.attributes, "vk::offset");
    if (offset !== undefined) checker.offsets.set(member, offset);
    checker.transposed.set(member, !packsRows);
    fields.push({ member, type, bits, item, declarator });
    declareName(checker, name, { kind: "field", at: name, field: fields.at(-1)!, owner: scope });
  }
}

/** A bit field goes on in the integer of the one before it, if that has the same type and room. */
function placeBits(
  checker: HlslChecker,
  { bits }: syntax.Declarator,
  type: Type,
  previous: Field | undefined,
): Field["bits"] {
  if (bits === undefined) return undefined;
  const count = Number(checkConstant(checker, bits, ir.I32, "the width of a bit field").value);
  const width = type.size * 8;
  if (!ir.isInteger(type) || count < 1 || count > width) {
    checker.reporter.fail("invalid-declaration", bits, `${typeName(type)} has no bit field of ${count} bits`);
  }
  const end = previous?.bits && previous.type === type ? previous.bits.offset + previous.bits.count : width;
  return { offset: end + count <= width ? end : 0, count };
}

/** The part of an object that is of one of its bases, or undefined if that is none of them. */
export function asBase(checker: HlslChecker, object: Expression, wanted: Type): Expression | undefined {
  let part = object;
  for (let at = checker.classes.get(ir.valueType(object.type)); at?.type !== wanted; at = at.base.class) {
    if (at?.base === undefined) return undefined;
    part = at.base.member === undefined ? zero(at.base.class.type) : memberOf(object, part, at.base.member);
  }
  return part;
}

/** The values of an enum are plain integers. */
export function checkEnum(checker: HlslChecker, node: syntax.Enum): Qualified {
  const type = node.underlying === undefined ? ir.I32 : checkType(checker, node.underlying).type;
  if (type.kind !== "scalar" || type.family === "float") {
    return checker.reporter.fail("invalid-type", node, "an enum holds integers");
  }
  const scope = new Scope(checker.context.scope);
  let next: ir.Scalar = 0;
  for (const { name, value: given } of node.members) {
    const check = (): ir.Value => checkConstant(checker, given!, type, "the value of an enumerator").value;
    const value: ir.Value = given === undefined
      ? castValue(next, type, type)
      : node.isScoped
      ? checker.within(scope, check)
      : check();
    const entity = { kind: "variable", at: name, source: (at: Span) => ir.constant(at, type, value) } as const;
    scope.set(name.text, entity);
    if (!node.isScoped) declareName(checker, name, entity);
    next = BigInt(value as ir.Scalar) + 1n;
  }
  if (node.name !== undefined) declareName(checker, node.name, typeEntity(node.name, { type, scope }));
  return { type, scope };
}
