import * as ir from "../../../ir/mod.ts";
import type { Expression, Precision, TextureType, Type } from "../../../ir/mod.ts";
import { number } from "../../../semantics/build.ts";
import { Layouts, STD430 } from "../../../semantics/layout-rules.ts";
import { ofDeclared } from "../../../semantics/precision.ts";
import type { Span } from "../../../text/source.ts";
import type { Named } from "../../c/check/variables.ts";
import { elementOf, refer, valueOf } from "../../c/lower/access.ts";
import { placed } from "../../c/lower/formulas.ts";
import { viewOf } from "../../c/lower/places.ts";
import { type GlslChecker, type Variable, variable } from "../check/checker.ts";
import { hasSampler, identifierFor, samplerTypeOf, takenApart } from "../check/opaque.ts";
import { IMAGE_FORMATS, type Qualifiers } from "../check/qualifiers.ts";
import { elementType, isOpaque, typeName } from "../types.ts";

/** A uniform outside a block. */
export function declareUniform(checker: GlslChecker, named: Named, qualifiers: Qualifiers): Variable {
  const { resources, version } = checker;
  const element = elementType(named.type);
  if (element.family === "storage") return declareImage(checker, named, element as TextureType, qualifiers);
  if (element.kind === "pointer") return declareCounter(checker, named, qualifiers);
  const settings = version < 310 ? [] : element.kind === "texture" ? ["location", "binding"] : ["location"];
  qualifiers.allow("this uniform", ["storage", "precision"], settings);
  if (!isOpaque(named.type)) return variable(named, resources.looseUniform(named), "a uniform");

  let wanted = qualifiers.setting("binding")?.value;
  return opaque(checker, named, (name, type, precision) => {
    if (type.kind !== "texture") {
      return valueOf(resources.looseUniform({ ...named, name: identifierFor(name), type, precision }, true)(named));
    }
    return handle(checker, named, name, type, precision, wanted === undefined ? wanted : wanted++);
  });
}

function opaque(
  checker: GlslChecker,
  named: Named,
  leaf: Parameters<typeof takenApart>[4],
  type = named.type,
): Variable {
  const source = checker.resources.share(named.name, { ...named, type }, () => {
    const whole = takenApart(named, named.name, type, named.precision, leaf);
    return (at) => placed(at, whole);
  });
  return variable(named, source, "a uniform");
}

function handle(
  { resources }: GlslChecker,
  at: Span,
  name: string,
  type: TextureType,
  precision: Precision,
  wanted?: number,
): Expression {
  const texture = resources.add(at, identifierFor(name), ir.referenceTo(type, "handle", "read"), wanted);
  const sampler = hasSampler(type)
    ? resources.add(at, `${texture.name}_sampler`, ir.referenceTo(samplerTypeOf(type), "handle", "read"))
    : undefined;
  texture.precision = precision;
  if (sampler !== undefined) resources.samplers.set(texture, sampler);
  resources.listed.push({ name, variable: texture, sampler });
  return valueOf(refer(at, texture));
}

function declareImage(checker: GlslChecker, named: Named, bare: TextureType, qualifiers: Qualifiers): Variable {
  const { reporter } = checker;
  const { isReadOnly, isWriteOnly } = qualifiers;
  const formats = Object.keys(IMAGE_FORMATS);
  qualifiers.allow("an image", ["storage", "precision", "memory"], ["location", "binding", ...formats]);
  const format = qualifiers.setting(...formats) ??
    reporter.fail("qualifier", named, "an image needs a format, as in 'layout(rgba8)'");
  const access = isWriteOnly ? "write" : isReadOnly ? "read" : "read_write";
  const image = ir.storageTextureOf(bare, IMAGE_FORMATS[format.name as keyof typeof IMAGE_FORMATS], access);
  if (image.element !== bare.element) {
    reporter.fail("qualifier", format, `${typeName(bare)} cannot have the format '${format.name}'`);
  }
  if (access === "read_write" && !format.name.startsWith("r32")) {
    reporter.fail("qualifier", named, `an image of the format '${format.name}' must be 'readonly' or 'writeonly'`);
  }
  if (access !== "write") checker.languageFeatures.add("readonly_and_readwrite_storage_textures");
  if (image.dimension === "cube") checker.lacks(named, "no target has cube images; bind the faces as an image2DArray");
  const withImage = (type: Type): Type =>
    type.kind === "array" ? ir.arrayOf(withImage(type.element), type.count) : image;
  let wanted = qualifiers.setting("binding")?.value;
  const leaf = (name: string): Expression =>
    handle(checker, named, name, image, named.precision, wanted === undefined ? wanted : wanted++);
  return opaque(checker, named, leaf, withImage(named.type));
}

/** The counters at one binding, which lie in one storage buffer. */
export interface CounterBuffer {
  variable: ir.Declaration | undefined;
  next: number;
  readonly taken: Set<number>;
}

/** Also for `layout(binding = 0, offset = 4) uniform atomic_uint;`, which only says where the next one goes. */
export function counterBuffer(checker: GlslChecker, at: Span, qualifiers: Qualifiers): CounterBuffer {
  const { reporter, counterBuffers } = checker;
  qualifiers.allow("a counter", ["storage", "precision"], ["binding", "offset"]);
  const binding = qualifiers.setting("binding") ??
    reporter.fail("qualifier", at, "a counter needs 'layout(binding = …)'");
  const offset = qualifiers.setting("offset");
  if (offset !== undefined && offset.value % 4 !== 0) {
    reporter.fail("qualifier", offset, "the offset must be a multiple of 4");
  }
  const buffer = counterBuffers.get(binding.value) ?? { variable: undefined, next: 0, taken: new Set() };
  counterBuffers.set(binding.value, buffer);
  buffer.next = offset?.value ?? buffer.next;
  return buffer;
}

function declareCounter(checker: GlslChecker, named: Named, qualifiers: Qualifiers): Variable {
  const { resources, reporter } = checker;
  const buffer = counterBuffer(checker, named, qualifiers);
  const binding = qualifiers.setting("binding")!.value;
  const type = ir.referenceTo(ir.arrayOf(ir.atomicOf(ir.U32), 0), "storage", "read_write");
  return opaque(checker, named, (name) => {
    const variable = buffer.variable ??= resources.add(named, `counters_${binding}`, type, binding);
    const offset = buffer.next;
    if (buffer.taken.has(offset)) reporter.fail("binding-collision", named, `two counters are at offset ${offset}`);
    buffer.taken.add(offset);
    buffer.next += 4;
    resources.listed.push({ name, variable, counterOffset: offset });
    return ir.address(named, elementOf(named, refer(named, variable), number(ir.I32, offset / 4)));
  });
}

export function declareShared(checker: GlslChecker, named: Named, qualifiers: Qualifiers): Variable {
  if (checker.stage !== "compute") {
    checker.reporter.fail("stage", named, "only a compute shader has variables that are 'shared'");
  }
  qualifiers.allow("a shared variable", ["storage", "precision"]);
  const shape = checker.resources.shapes.of(new Layouts(STD430).of(named.type), named);
  const declaration = checker.addGlobal(
    named,
    "var",
    named.name,
    ir.referenceTo(shape.stored, "workgroup", "read_write"),
  );
  declaration.precision = named.precision;
  return variable(named, (at) => ofDeclared(viewOf(at, refer(at, declaration), shape), named.precision));
}
