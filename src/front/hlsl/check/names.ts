import * as ir from "../../../ir/mod.ts";
import { abandon } from "../../../text/diagnostics.ts";
import type { Span } from "../../../text/source.ts";
import { suggest } from "../../../text/wording.ts";
import type { Name } from "../../c/syntax/tree.ts";
import { intrinsicNames } from "../intrinsics/mod.ts";
import { resourceEntity } from "../resources/types.ts";
import { refuseOtherStage } from "../stages/other-stages.ts";
import type { Path, Segment } from "../syntax/tree.ts";
import { dimensionsOf, numericType, typeName } from "../types.ts";
import type { HlslChecker } from "./checker.ts";
import { vulkanNamespace } from "./inline-spirv.ts";
import { type Entity, type Scope, typeEntity } from "./scopes.ts";
import { instantiate } from "./templates.ts";
import { numericTemplate } from "./types.ts";

export function segmentOf({ names }: HlslChecker, { start, end, symbol }: Name): Segment {
  return { start, end, symbol, text: names[symbol], args: undefined };
}

/** In the function at hand, or else in the scope at hand. */
export function declareName(checker: HlslChecker, name: Segment, entity: Entity): void {
  const { scopes, context, reporter } = checker;
  const isLocal = checker.function !== undefined;
  const first = isLocal ? scopes.lookUpHere(name.symbol)?.entity : context.scope.tableFor(entity).get(name.text);
  // C++ lets an alias be declared again, and a struct after `struct S;`.
  if (first !== undefined && first.kind !== "broken" && (first.kind !== "type" || entity.kind !== "type")) {
    if (entity.kind === "broken") return;
    reporter.error("redeclaration", name, `'${name.text}' is declared twice`, {
      notes: [[first.at, "it is first declared here"]],
    });
  } else if (isLocal) scopes.declare(name.symbol, { entity, context });
  else context.scope.set(name.text, entity);
}

/** A name on its own, from the inside out. */
export function lookUp(
  checker: HlslChecker,
  name: Pick<Segment, "symbol" | "text">,
  typesOnly = false,
): Entity | undefined {
  const { context } = checker;
  const local = checker.scopes.lookUp(name.symbol);
  if (local?.context === context && !(typesOnly && local.entity.kind === "variable")) return local.entity;
  for (let scope: Scope | undefined = context.scope; scope !== undefined; scope = scope.parent) {
    const found = scope.find(name.text, typesOnly);
    if (found !== undefined) return found;
  }
  return builtInEntity(checker, name.text);
}

function builtInEntity(checker: HlslChecker, name: string): Entity | undefined {
  const { builtInNames } = checker;
  if (!builtInNames.has(name)) {
    const isHalf = name.startsWith("half") && checker.settings.options.defines?.__HLSL_ENABLE_16_BIT;
    const type = name === "void" ? ir.VOID : numericType(isHalf ? name.replace("half", "float16_t") : name);
    if (type && dimensionsOf(type)?.scalar === ir.F16) checker.extensions.add("f16");
    const entity = type !== undefined
      ? typeEntity({ start: 0, end: 0 }, { type })
      : name === "vk"
      ? vulkanNamespace(checker)
      : numericTemplate(checker, name) ?? resourceEntity(checker, name);
    builtInNames.set(name, entity);
  }
  return builtInNames.get(name);
}

/** The scope that all of a path but its last name leads to. It is undefined for a name on its own. */
export function ownerOf(checker: HlslChecker, { isAbsolute, segments }: Path): Scope | undefined {
  let scope = isAbsolute ? checker.root : undefined;
  for (let i = 0; i < segments.length - 1; i++) {
    scope = scopeOf(
      checker,
      segments[i],
      withArguments(checker, segments[i], findIn(checker, scope, segments[i], true)),
    );
  }
  return scope;
}

export function scopeOf(checker: HlslChecker, at: Segment, entity: Entity): Scope {
  if (entity.kind === "namespace") return entity.scope;
  if (entity.kind !== "type") return refuseEntity(checker, at, entity, "a namespace or a type");
  const { type, scope } = entity.resolve(at);
  return scope ?? checker.classes.get(type)?.scope ??
    checker.reporter.fail("unknown-member", at, `${typeName(type)} has no members`);
}

/** It is undefined only for an intrinsic, or for a name that is unknown. */
export function tryIn(
  checker: HlslChecker,
  scope: Scope | undefined,
  name: Segment,
  typesOnly: boolean,
): Entity | undefined {
  if (scope === undefined) return lookUp(checker, name, typesOnly);
  return scope.find(name.text, typesOnly) ?? (scope === checker.root ? builtInEntity(checker, name.text) : undefined);
}

export function findIn(checker: HlslChecker, scope: Scope | undefined, name: Segment, typesOnly: boolean): Entity {
  const entity = tryIn(checker, scope, name, typesOnly) ?? refuseUnknown(checker, name, scope);
  return entity.kind === "broken" ? abandon() : entity;
}

/** What a path names. The arguments of its last name are left for the caller if that is a function. */
export function resolvePath(checker: HlslChecker, path: Path, typesOnly = false): Entity {
  const last = path.segments[path.segments.length - 1];
  return withArguments(checker, last, findIn(checker, ownerOf(checker, path), last, typesOnly));
}

export function withArguments(checker: HlslChecker, name: Segment, entity: Entity): Entity {
  if (entity.kind === "template") return instantiate(checker, name, entity);
  if (name.args === undefined || entity.kind === "functions") return entity;
  // Within a struct, its bare name is the instance, and with arguments it is the template again.
  for (let scope: Scope | undefined = checker.context.scope; scope !== undefined; scope = scope.parent) {
    const template = scope.find(name.text, true);
    if (template?.kind === "template") return instantiate(checker, name, template);
  }
  const template = entity.kind === "type" ? checker.templateOf.get(entity.resolve(name).type)?.template : undefined;
  if (template?.name === name.text) return instantiate(checker, name, template);
  return checker.reporter.fail("template", name, `'${name.text}' is not a template`);
}

export function refuseUnknown(checker: HlslChecker, name: Segment, within?: Scope): never {
  const { reporter, scopes, names } = checker;
  const { text } = name;
  refuseOtherStage(reporter, name);
  const known = within === undefined
    ? [...scopes.symbols.slice(-1000).map((symbol) => names[symbol]), ...intrinsicNames()]
    : [];
  for (
    let scope = within ?? checker.context.scope as Scope | undefined;
    scope !== undefined;
    scope = within ? undefined : scope.parent
  ) {
    if (known.length < 4000) known.push(...[...scope.values.keys(), ...scope.types.keys()].slice(-1000));
  }
  const details = /^tex[123]D|^texCUBE|^sampler[123C]/.test(text)
    ? { help: "shader model 6 has a texture and a sampler in its place, as in 'texture.Sample(sampler, uv)'" }
    : suggest(text, known.filter((other) => other !== text));
  return reporter.fail("unknown-name", name, `'${text}' is not declared`, details);
}

const KINDS = {
  variable: "a variable",
  field: "a field",
  functions: "a function",
  type: "a type",
  namespace: "a namespace",
  template: "a template",
};

export function refuseEntity({ reporter }: HlslChecker, at: Span, entity: Entity, wanted: string): never {
  return entity.kind === "broken"
    ? abandon()
    : reporter.fail("wrong-kind", at, `this is ${KINDS[entity.kind]}, not ${wanted}`);
}

/** Works out a value once, when it is first asked for. */
export function lazily<Value>(checker: HlslChecker, at: Span, work: () => Value): () => Value {
  let state: "waiting" | "working" | "failed" | "done" = "waiting";
  let value: Value;
  return () => {
    if (state === "working") checker.reporter.fail("cycle", at, "this depends on itself");
    if (state === "failed") abandon();
    if (state === "done") return value;
    state = "working";
    try {
      value = checker.nesting(at, work);
      state = "done";
      return value;
    } finally {
      if (state !== "done") state = "failed";
    }
  };
}
