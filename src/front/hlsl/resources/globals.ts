import * as ir from "../../../ir/mod.ts";
import type { Declaration, Expression, TexelFormat, Type } from "../../../ir/mod.ts";
import { type Field, Layouts, STD140, STD430 } from "../../../semantics/layout-rules.ts";
import { LIMITS } from "../../../text/limits.ts";
import type { Span } from "../../../text/source.ts";
import type { Listed } from "../../c/listing.ts";
import { elementOf, refer } from "../../c/lower/access.ts";
import type { GatheredBlock, Source } from "../../c/lower/gathered-block.ts";
import { viewOf } from "../../c/lower/places.ts";
import { plainShape, type Shape, Shapes } from "../../c/lower/shapes.ts";
import { leafCount } from "../check/aggregates.ts";
import { findAttribute, integerAttribute, stringAttribute } from "../check/attributes.ts";
import type { HlslChecker } from "../check/checker.ts";
import type { Declared } from "../check/variables.ts";
import type { Attribute } from "../syntax/tree.ts";
import { elementType, isArray } from "../types.ts";
import { type Request, requestFor } from "./bindings.ts";
import { HlslLayouts } from "./layouts.ts";
import { handleOf, resolveHandle } from "./origins.ts";
import { defaultFormat, handleTarget, requireLaidOut, type ResourceKind, texelFormatOf, texelScalar } from "./types.ts";

/** A resource, or an array of them, that the host binds. */
export interface Resource {
  readonly kind: ResourceKind;
  readonly variable: Declaration;
  readonly isArray: boolean;
  /** Of the contents of a buffer. */
  readonly shape: Shape | undefined;
  readonly stride: number;
  readonly request: Request | undefined;
  counter: Declaration | undefined;
}

const INPUT_ATTACHMENT_INDEX = 43;

/** What the host binds, in the order of the source. */
export class Resources {
  readonly requests: Request[] = [];
  readonly listed: Listed[] = [];
  /** The global variables outside buffers. */
  globals: GatheredBlock | undefined;
  pushConstants: Declaration | undefined;
  /**
   * Whether an image has texels of three components. Vulkan needs no format for it, and the others take one of four.
   */
  hasThreeChannels = false;
  #shapes: Shapes | undefined;
  #layouts: { readonly uniform: HlslLayouts; readonly storage: HlslLayouts } | undefined;

  constructor(readonly checker: HlslChecker) {}

  get shapes(): Shapes {
    return this.#shapes ??= new Shapes(this.checker, this.checker.settings.known);
  }

  layoutsIn(space: ir.AddressSpace): HlslLayouts {
    this.#layouts ??= {
      uniform: new HlslLayouts(this.checker, STD140),
      storage: new HlslLayouts(this.checker, STD430),
    };
    return space === "uniform" ? this.#layouts.uniform : this.#layouts.storage;
  }

  /** The host never sees it, so its shape matters only where it holds atomics. */
  sharedShape(at: Span, type: Type): Shape {
    requireLaidOut(this.checker, at, type);
    return this.checker.settings.known.size === 0 ? plainShape(type) : this.shapes.of(new Layouts(STD430).of(type), at);
  }

  declare(declared: Declared, kind: ResourceKind): Source {
    const { checker } = this;
    const { type, item: { attributes, type: { modifiers } }, declarator } = declared;
    const count = !isArray(type) ? undefined : type.count === 0 ? 0 : leafCount(checker, type);
    const request = requestFor(checker, attributes, declarator, kind.registers);
    const resource = this.#create(
      declared,
      declared.name,
      kind,
      count,
      this.#formatOf(attributes, kind),
      request,
      declared.packsRows,
    );
    this.bind(resource.variable, request, count !== undefined);
    const index = integerAttribute(checker, attributes, "vk::input_attachment_index");
    if (index !== undefined) {
      resource.variable.spirv = { decorations: [{ code: INPUT_ATTACHMENT_INDEX, operands: [index] }] };
    }
    if (modifiers.includes("globallycoherent")) resource.variable.isCoherent = true;
    const counted = findAttribute(attributes, "vk::counter_binding");
    if (counted !== undefined && (kind.form !== "structured" || !kind.isWritable)) {
      checker.reporter.error("misplaced-attribute", counted, `${kind.name} has no counter`);
    }
    if (/^(?:Append|Consume)/.test(kind.name)) this.counterOf(resource);
    return (at) => handleOf(checker, at, type, resource);
  }

  bind(variable: Declaration, request: Request, isArray = false): void {
    if (this.requests.push(Object.assign(request, { variable, isArray })) > LIMITS.resources) {
      this.checker.reporter.halt("limit", variable, `a shader can have at most ${LIMITS.resources} resources`);
    }
  }

  /** Stands in for a resource that was never given a value. That is an error if any code that runs uses it. */
  unknown(handle: Expression): Resource {
    const kind = this.checker.resourceKinds.get(elementType(ir.valueType(handle.type)))!;
    const resource = this.#create(handle, "unknown", kind, undefined, defaultFormat(kind), undefined);
    this.checker.lacks(handle, "this has not been given a resource", resource.variable);
    return resource;
  }

  #formatOf(attributes: readonly Attribute[], kind: ResourceKind): TexelFormat | undefined {
    const name = stringAttribute(this.checker, attributes, "vk::image_format");
    if (name === undefined || name === "unknown" || kind.shape === undefined) {
      if (name !== undefined || kind.shape === undefined || !kind.isWritable) return undefined;
      this.hasThreeChannels ||= kind.element.count === 3;
      return kind.element.count === 3 && this.checker.settings.isForVulkan ? undefined : defaultFormat(kind);
    }
    const format = texelFormatOf(name);
    if (format !== undefined && ir.storageTextureOf(kind.shape, format, "write").element === texelScalar(kind)) {
      return format;
    }
    return this.checker.reporter.fail(
      "invalid-attribute",
      findAttribute(attributes, "vk::image_format")!,
      `'${name}' is no format for these texels`,
    );
  }

  #create(
    at: Span,
    name: string,
    kind: ResourceKind,
    count: number | undefined,
    format: TexelFormat | undefined,
    request: Request | undefined,
    packsRows = false,
  ): Resource {
    const { checker } = this;
    const isHandle = kind.form === "texture" || kind.form === "sampler";
    const space = isHandle ? "handle" : kind.registers === "b" ? "uniform" : "storage";
    const layout = isHandle
      ? undefined
      : this.layoutsIn(space).of(kind.form === "constants" ? kind.element : ir.arrayOf(kind.element, 0), !packsRows);
    const shape = layout && (kind.isWritable ? this.shapes : this.shapes.readOnly).of(layout, at);
    const one = shape?.stored ?? handleTarget(kind, format, checker.settings.known.has(at.start));
    const type = ir.referenceTo(
      count === undefined ? one : ir.arrayOf(one, count),
      space,
      kind.isWritable && !isHandle ? "read_write" : "read",
    );
    const variable = checker.addGlobal(at, "var", name, type);
    if (request !== undefined && kind.form === "constants") this.list(name, variable, layout!.fields);
    return {
      kind,
      variable,
      isArray: count !== undefined,
      shape,
      stride: layout?.stride ?? 0,
      request,
      counter: undefined,
    };
  }

  list(prefix: string | undefined, variable: Declaration, fields: readonly Field[] = []): void {
    for (const field of fields) {
      this.listed.push({ name: prefix ? `${prefix}.${field.member.name}` : field.member.name, variable, field });
    }
  }

  /** A buffer has a counter once something uses that. */
  counterOf(resource: Resource): Declaration {
    const { variable, request, isArray } = resource;
    if (resource.counter !== undefined) return resource.counter;
    const one = ir.atomicOf(ir.U32);
    const type = ir.referenceTo(isArray ? ir.arrayOf(one, variable.type.element!.count) : one, "storage", "read_write");
    const counter = resource.counter = this.checker.addGlobal(variable, "var", `${variable.name}_counter`, type);
    if (request === undefined) this.checker.lacks(variable, "this has not been given a resource", counter);
    else request.counter = counter;
    return counter;
  }
}

/** A reference to the texture, the sampler or the contents of the buffer that a handle stands for. */
export function referTo(
  checker: HlslChecker,
  handle: Expression,
  pick = (resource: Resource): Declaration => resource.variable,
): [Expression, Resource] {
  const [resource, index] = resolveHandle(checker, handle);
  const variable = pick(resource);
  const whole = refer(handle, variable);
  const one = index === undefined ? whole : elementOf(handle, whole, index);
  return [
    resource.shape !== undefined && variable === resource.variable ? viewOf(handle, one, resource.shape) : one,
    resource,
  ];
}
