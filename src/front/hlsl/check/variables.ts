import * as ir from "../../../ir/mod.ts";
import type { Declaration, Expression, Type } from "../../../ir/mod.ts";
import { assign, not, number, when, zero } from "../../../semantics/build.ts";
import { castValue } from "../../../semantics/extra-scalars.ts";
import { LIMITS } from "../../../text/limits.ts";
import { declareConstant, declareVariable, type Named } from "../../c/check/variables.ts";
import { refer, valueOf } from "../../c/lower/access.ts";
import { DEFERRED } from "../../c/lower/deferred.ts";
import type { Source } from "../../c/lower/gathered-block.ts";
import { lower } from "../../c/lower/hoist.ts";
import { viewOf } from "../../c/lower/places.ts";
import { declareExternal } from "../resources/constant-buffers.ts";
import { aliasOf, originOf, trackOrigin } from "../resources/origins.ts";
import { noteHandles } from "../resources/types.ts";
import type * as syntax from "../syntax/tree.ts";
import { nameOf } from "../syntax/tree.ts";
import { findAttribute, integerAttribute, refuseMisplaced } from "./attributes.ts";
import type { HlslChecker } from "./checker.ts";
import { checkInitializer } from "./expressions.ts";
import { declareInlineVariable, notesOf } from "./inline-spirv.ts";
import { declareName, findIn, lazily, ownerOf, refuseEntity } from "./names.ts";
import type { Qualified, Scope } from "./scopes.ts";
import { checkType, requireSized, withSizes } from "./types.ts";

const TYPE_POINTER = 32;
const WGSL_ID_END = 2 ** 16;

/** One variable of a declaration. Its type may still lack a size. */
export interface Declared extends Named, Omit<Qualified, "type"> {
  readonly item: syntax.Variables;
  readonly declarator: syntax.Declarator;
}

export function describe(
  checker: HlslChecker,
  item: syntax.Variables,
  declarator: syntax.Declarator,
  base: Qualified,
): Declared {
  const { start, end, text: name } = nameOf(declarator);
  if (declarator.bits) {
    checker.reporter.fail("invalid-declaration", declarator.bits, "only a field has a width in bits");
  }
  const type = withSizes(checker, declarator, base.type, declarator.sizes);
  const { isConst, packsRows = item.type.packsRows } = base;
  return { start, end, name, type, precision: undefined, isConst, packsRows, item, declarator };
}

export function checkVariables(checker: HlslChecker, item: syntax.Variables): void {
  const { context, context: { scope } } = checker;
  const isLocal = checker.function !== undefined;
  const isStatic = item.type.modifiers.includes("static");
  refuseMisplaced(checker, item.attributes, isLocal ? "a local variable" : "a global variable");
  // A static member may be of the type of its struct, which is not complete yet.
  const waits = !isLocal && isStatic && (scope.methods !== undefined || scope.isInTemplate) &&
    item.type.base.form === "path";
  const base = lazily(checker, item, () => checkType(checker, item.type));
  if (!waits) base();
  for (const declarator of item.declarators) {
    const owner = ownerOf(checker, declarator.path!);
    const name = nameOf(declarator);
    const declare = (): Source => declareAny(checker, describe(checker, item, declarator, base()));
    if (owner !== undefined) defineStaticMember(checker, item, declarator, owner);
    else if (!waits) declareName(checker, name, { kind: "variable", at: name, source: declare() });
    else {
      const source = lazily(checker, name, () => checker.at(context, declare));
      declareName(checker, name, { kind: "variable", at: name, source: (at) => source()(at) });
      if (!scope.isInTemplate && declarator.initializer !== undefined) checker.afterDeclarations.push(source);
    }
  }
}

/** `float S::member = 1;` takes the place of what the struct declares. */
export function defineStaticMember(
  checker: HlslChecker,
  item: syntax.Variables,
  declarator: syntax.Declarator,
  owner: Scope,
): void {
  const name = nameOf(declarator);
  const declared = findIn(checker, owner, name, false);
  if (declared.kind !== "variable") refuseEntity(checker, name, declared, "a static member");
  const scope = checker.context.scope.isInTemplate ? checker.context.scope : owner;
  const declare = (): Source => declareOwn(checker, describe(checker, item, declarator, checkType(checker, item.type)));
  const source = lazily(checker, name, () => checker.within(scope, declare));
  owner.set(name.text, { kind: "variable", at: name, source: (at) => source()(at) });
}

function declareAny(checker: HlslChecker, declared: Declared): Source {
  const { attributes, type: { modifiers } } = declared.item;
  const inline = attributes.length === 0 ? undefined : declareInlineVariable(checker, declared);
  if (inline !== undefined) return inline;
  if (checker.function !== undefined) {
    return modifiers.includes("static") ? declareStaticLocal(checker, declared) : declareOwn(checker, declared);
  }
  if (findAttribute(attributes, "vk::constant_id")) return declareOverride(checker, declared);
  if (modifiers.includes("groupshared")) return declareShared(checker, declared);
  return modifiers.includes("static") ? declareOwn(checker, declared) : declareExternal(checker, declared);
}

/** The variable with the size that its initializer gives it, and the value of that. */
function initialized(checker: HlslChecker, declared: Declared): [Declared, Expression | undefined] {
  const { initializer } = declared.declarator;
  const value = initializer && checkInitializer(checker, initializer, declared.type);
  const type = requireSized(checker, declared, value?.type ?? declared.type);
  if (type.size > LIMITS.privateSize) {
    checker.reporter.fail("limit", declared, `a variable can take at most ${LIMITS.privateSize} bytes`);
  }
  return [type === declared.type ? declared : { ...declared, type }, value];
}

function sourceOf(checker: HlslChecker, { item, isConst }: Declared, declaration: Declaration): Source {
  if (item.attributes.length > 0) checker.require(declaration.spirv = notesOf(checker, item.attributes));
  return isConst ? (at) => valueOf(refer(at, declaration)) : (at) => refer(at, declaration);
}

/** A constant, or a variable that each invocation has for itself. */
function declareOwn(checker: HlslChecker, declared: Declared, [named, value] = initialized(checker, declared)): Source {
  const { function: state } = checker;
  const { type, isConst, name } = named;
  const isOpaque = (type.traits & ir.Trait.HasOpaque) !== 0;
  if (isConst && value?.kind === "constant") return sourceOf(checker, named, declareConstant(checker, named, value));
  const alias = isOpaque && value && aliasOf(checker, value);
  if (alias) return alias;
  noteHandles(checker, type);
  let declaration: Declaration;
  // SPIR-V has no variables that hold pointers.
  const isPointer = type.kind === "spirv" && type.opcode === TYPE_POINTER;
  if ((isConst || isPointer) && value !== undefined && state !== undefined && state.hoisted === undefined) {
    declaration = ir.declare(checker, named, "let", name, type, lower(checker, value));
    checker.emit({ kind: "declare", declaration });
  } else {
    declaration = declareVariable(
      checker,
      named,
      value ?? (state || type.traits & ir.Trait.SpirvOnly ? undefined : zero(type)),
    );
  }
  if (isOpaque) trackOrigin(checker, declaration, value && originOf(checker, value));
  return sourceOf(checker, named, declaration);
}

/** A private variable, which gets a value that is not constant when its declaration is first reached. */
function declareStaticLocal(checker: HlslChecker, declared: Declared): Source {
  const [named, value] = initialized(checker, declared);
  const outside = (named: Declared, value?: Expression): Source =>
    checker.at(checker.context, () => declareOwn(checker, named, [named, value]));
  if (value === undefined || value.kind === "constant" && !(value.effects & DEFERRED)) return outside(named, value);
  if (named.isConst && value.kind === "constant" || named.type.traits & ir.Trait.HasOpaque) {
    return declareOwn(checker, named, [named, value]);
  }
  const source = outside({ ...named, isConst: false });
  const flag = outside({ ...named, name: `${named.name}_is_set`, type: ir.BOOL, isConst: false })(named);
  const setting = checker.gather(() => checker.emit(assign(source(named), lower(checker, value))));
  checker.emit(when(not(valueOf(flag)), [...setting, assign(flag, number(ir.BOOL, 1))]));
  return named.isConst ? (at) => valueOf(source(at)) : source;
}

function declareShared(checker: HlslChecker, declared: Declared): Source {
  const shape = checker.resources.sharedShape(declared, requireSized(checker, declared, declared.type));
  const declaration = checker.addGlobal(
    declared,
    "var",
    declared.name,
    ir.referenceTo(shape.stored, "workgroup", "read_write"),
  );
  const source = sourceOf(checker, { ...declared, isConst: false }, declaration);
  return (at) => viewOf(at, source(at), shape);
}

/** A specialization constant. */
function declareOverride(checker: HlslChecker, declared: Declared): Source {
  const { reporter, settings: { options, isForPipeline } } = checker;
  const { name, item, declarator: { initializer } } = declared;
  const id = integerAttribute(checker, item.attributes, "vk::constant_id")!;
  const type: Type = declared.type;
  if (id >= WGSL_ID_END) checker.limitTo(declared, `an id of ${WGSL_ID_END} or more`, ["spirv", "msl", "hlsl", "glsl"]);
  if (type.kind !== "scalar" || item.type.modifiers.includes("static")) {
    return reporter.fail("override", declared, "a specialization constant must be a scalar that is not static");
  }
  const fallback = initializer && checkInitializer(checker, initializer, type);
  if (fallback?.kind !== "constant" || fallback.effects & DEFERRED) {
    return reporter.fail(
      "override",
      initializer ?? declared,
      "a specialization constant needs a finite constant as its default",
    );
  }
  if (checker.overrideIds.has(id)) checker.limitTo(declared, `a second constant with the id ${id}`, ["spirv"]);
  checker.overrideIds.add(id);
  const given = Object.entries(options.overrides ?? {}).find(([key]) => key === name || key === String(id))?.[1];
  const value = given === undefined ? fallback.value : castValue(Number(given), ir.F64, type);
  if (given !== undefined && isForPipeline) return (at) => ir.constant(at, type, value);
  const declaration = checker.addGlobal(declared, "override", name, type, ir.constant(fallback, type, fallback.value));
  declaration.override = { id, value, isGiven: given !== undefined };
  return (at) => refer(at, declaration);
}
