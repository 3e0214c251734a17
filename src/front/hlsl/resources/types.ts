import * as ir from "../../../ir/mod.ts";
import type { Dimension, ScalarType, TexelFormat, TextureShape, Type } from "../../../ir/mod.ts";
import { StructBuilder } from "../../../semantics/layout.ts";
import { NOWHERE, type Span } from "../../../text/source.ts";
import type { HlslChecker } from "../check/checker.ts";
import { type Entity, typeEntity } from "../check/scopes.ts";
import { builtInTemplate, requireSized } from "../check/types.ts";
import { dimensionsOf, elementType, spellings, typeName } from "../types.ts";

// A value of a resource type is a handle: a struct that holds only an index, for when the resource is one of an array.
// Which resource it is is known while checking, as its `Origin`. So the IR never stores a texture or a buffer.

export interface ResourceKind {
  readonly name: string;
  readonly form: "texture" | "sampler" | "structured" | "bytes" | "constants";
  /** Of a texel or an element, or the contents of a constant buffer. */
  readonly element: Type;
  readonly isWritable: boolean;
  /** The letter of its registers. */
  readonly registers: "b" | "t" | "u" | "s";
  readonly shape?: TextureShape;
}

type Row = Pick<ResourceKind, "form" | "registers" | "shape">;

const TEXTURE = /^(RW)?Texture(1D|2D|3D|Cube)(MS)?(Array)?$/;

function image(registers: "t" | "u", dimension: Dimension, more?: Partial<TextureShape>): Row {
  const family = registers === "u" ? "storage" : "sampled";
  return { form: "texture", registers, shape: { family, dimension, arrayed: false, multisampled: false, ...more } };
}

const ROWS = new Map<string, Row>([
  ["SamplerState", { form: "sampler", registers: "s" }],
  ["SamplerComparisonState", { form: "sampler", registers: "s" }],
  ["ByteAddressBuffer", { form: "bytes", registers: "t" }],
  ["RWByteAddressBuffer", { form: "bytes", registers: "u" }],
  ["StructuredBuffer", { form: "structured", registers: "t" }],
  ["RWStructuredBuffer", { form: "structured", registers: "u" }],
  ["AppendStructuredBuffer", { form: "structured", registers: "u" }],
  ["ConsumeStructuredBuffer", { form: "structured", registers: "u" }],
  ["ConstantBuffer", { form: "constants", registers: "b" }],
  ["TextureBuffer", { form: "constants", registers: "t" }],
  ["Buffer", image("t", "1d", { use: "buffer" })],
  ["RWBuffer", image("u", "1d", { use: "buffer" })],
  ["SubpassInput", image("t", "2d", { use: "subpass" })],
  ["SubpassInputMS", image("t", "2d", { use: "subpass", multisampled: true })],
]);

function rowOf(name: string): Row | undefined {
  const [match, isWritable, dimension, multisampled, arrayed] = TEXTURE.exec(name) ?? [];
  if (match === undefined) return ROWS.get(name);
  if (multisampled && dimension !== "2D" || arrayed && dimension === "3D" || isWritable && dimension === "Cube") {
    return undefined;
  }
  return image(isWritable ? "u" : "t", dimension.toLowerCase() as Dimension, {
    arrayed: !!arrayed,
    multisampled: !!multisampled,
  });
}

export function resourceEntity(checker: HlslChecker, written: string): Entity | undefined {
  const name = written === "sampler" ? "SamplerState" : written;
  const row = rowOf(name);
  if (row === undefined) return undefined;
  const handleFor = (element: Type, spelling: string): Type => {
    const key = name + checker.keyOf([element]);
    if (!checker.handleTypes.has(key)) {
      const builder = new StructBuilder();
      builder.add(NOWHERE, "index", ir.U32);
      const type = builder.finish(identifierIn(spelling));
      checker.handleTypes.set(key, Object.assign(type, { traits: ir.Trait.Constructible | ir.Trait.HasOpaque }));
      checker.resourceKinds.set(type, { ...row, name, element, isWritable: row.registers === "u" });
      spellings.set(type, spelling);
    }
    return checker.handleTypes.get(key)!;
  };
  if (row.form === "sampler" || row.form === "bytes") return typeEntity(NOWHERE, { type: handleFor(ir.U32, name) });
  return builtInTemplate(name, ([given], at) => {
    const element = given ?? (row.form === "texture" ? ir.vectorOf(ir.F32, 4) : undefined);
    if (element === undefined || element.kind === "constant") {
      return checker.reporter.fail("template", at, `'${name}' needs the type of its contents`);
    }
    checkElement(checker, at, row, element);
    return handleFor(element, `${name}<${typeName(element)}>`);
  });
}

function checkElement(checker: HlslChecker, at: Span, { form }: Row, element: Type): void {
  const { reporter } = checker;
  if (form !== "texture") return void requireLaidOut(checker, at, requireSized(checker, at, element));
  if (dimensionsOf(element)?.rows !== 0) {
    reporter.fail("invalid-type", at, `a texel is a scalar or a vector, not ${typeName(element)}`);
  }
  if (element.scalar!.size === 8) reporter.fail("unsupported", at, "texels of 64 bits are not supported");
}

export function requireLaidOut({ reporter }: HlslChecker, at: Span, type: Type): Type {
  return type.traits & ir.Trait.HasOpaque
    ? reporter.fail("layout", at, `${typeName(type)} has no size, so it cannot lie in memory that is shared`)
    : type;
}

/** Adds to the module the handle that a type is made of, since something is about to hold one. */
export function noteHandles(checker: HlslChecker, type: Type): Type {
  const element = type.traits & ir.Trait.HasOpaque ? elementType(type) : undefined;
  if (element?.kind === "struct" && checker.resourceKinds.has(element) && !checker.heldHandles.has(element)) {
    checker.heldHandles.add(element);
    checker.structs.push(element);
  }
  return type;
}

/** `Pair<int, float>` gives `Pair_int_float`. */
export function identifierIn(text: string): string {
  return /^\w{1,100}$/.test(text) ? text : text.slice(0, 100).replace(/\W+/g, "_").replace(/_$/, "");
}

/** The scalar in which texels are read and written. */
export function texelScalar({ element }: ResourceKind): ScalarType {
  const { family } = element.scalar!;
  return family === "float" ? ir.F32 : family === "sint" ? ir.I32 : ir.U32;
}

const FORMAT_ENDINGS: Readonly<Record<string, string>> = {
  f: "float",
  i: "sint",
  ui: "uint",
  snorm: "snorm",
  "": "unorm",
};
const FORMATS: readonly string[] = [...ir.CORE_TEXEL_FORMATS, ...ir.TIER1_TEXEL_FORMATS];

/** From the name that `vk::image_format` takes. */
export function texelFormatOf(name: string): TexelFormat | undefined {
  const format = name === "r11g11b10f"
    ? "rg11b10ufloat"
    : name.replace(/(?:f|u?i|snorm)?$/, (ending) => FORMAT_ENDINGS[ending]);
  return FORMATS.includes(format) ? format as TexelFormat : undefined;
}

/** The format that DXC takes a texel type for. */
export function defaultFormat(kind: ResourceKind): TexelFormat | undefined {
  const channels = kind.shape && ["r", "r", "rg", "rgba", "rgba"][kind.element.count];
  return channels === undefined
    ? undefined
    : `${channels}${kind.element.scalar!.size * 8}${texelScalar(kind).family}` as TexelFormat;
}

/**
 * The IR's type for a texture or a sampler. Where the source is seen to `needMore`, a texture that is compared with is
 * a depth texture, and an image that is read is not write-only.
 */
export function handleTarget(kind: ResourceKind, format: TexelFormat | undefined, needsMore: boolean): Type {
  const { shape, name } = kind;
  if (shape === undefined) return name === "SamplerState" ? ir.SAMPLER : ir.COMPARISON_SAMPLER;
  const scalar = texelScalar(kind);
  if (!kind.isWritable) return ir.textureOf(needsMore ? { ...shape, family: "depth" } : shape, scalar);
  const access = needsMore ? "read_write" : "write";
  return format === undefined
    ? ir.formatlessTextureOf(shape, scalar, access)
    : ir.storageTextureOf(shape, format, access);
}
