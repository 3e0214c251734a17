import * as ir from "../../../ir/mod.ts";
import { Effect, type Expression, F32, I32, type TextureType, type Type, U32 } from "../../../ir/mod.ts";
import { apply, convert, instruction, number, op, vector } from "../../../semantics/build.ts";
import { builtin, type BuiltinName } from "../../../semantics/builtins/table.ts";
import { StructBuilder } from "../../../semantics/layout.ts";
import { NOWHERE, type Span } from "../../../text/source.ts";
import { partAt } from "./access.ts";
import { fold } from "./fold.ts";
import { layerOf, leading, sizeOf as portableSize, texelAddress } from "./textures.ts";
import type { Checker } from "../check/checker.ts";

// Each operation is one of the IR's builtins where that fits, and else an instruction that only SPIR-V has.

// deno-fmt-ignore
const enum Op {
  TypeSampledImage = 27, SampledImage = 86, SampleImplicit = 87, Fetch = 95, Gather = 96, Read = 98, Write = 99,
  QuerySizeLod = 103, QuerySize = 104, QueryLod = 105, QueryLevels = 106, QuerySamples = 107,
  SparseSampleImplicit = 305, SparseFetch = 313, SparseGather = 314, SparseRead = 320,
}
// deno-fmt-ignore
const enum Operand { Bias = 1, Lod = 2, Grad = 4, ConstOffset = 8, Sample = 0x40, MinLod = 0x80 }
// deno-fmt-ignore
const enum Capability { SparseResidency = 41, MinLod = 42, ImageQuery = 50, ReadWithoutFormat = 55, WriteWithoutFormat = 56 }

export interface Lookup {
  /** With the layer as its last component. */
  readonly point: Expression;
  /** To gather. */
  readonly component?: number;
  readonly depth?: Expression;
  readonly bias?: Expression;
  readonly level?: Expression;
  readonly ddx?: Expression;
  readonly ddy?: Expression;
  readonly offset?: Expression;
  readonly clamp?: Expression;
}

function portable(at: Span, name: BuiltinName, args: readonly (Expression | undefined)[]): Expression | undefined {
  const given = args.filter((argument) => argument !== undefined);
  const callee = builtin(name);
  const isPortable = given.every(({ type }) => !(type.traits & ir.Trait.SpirvOnly));
  const overload = isPortable ? callee.overloads.resolve(given, false) : undefined;
  return overload && ir.builtinCall(at, overload.result, callee, given);
}

/** The optional operands follow a mask of those that are there, in the order of its bits. */
function withOperands(
  at: Span,
  type: Type,
  what: ir.Instruction,
  args: readonly Expression[],
  optional: readonly [Operand, ...(Expression | undefined)[]][],
  effects: number,
): Expression {
  const present = optional.filter(([, first]) => first !== undefined);
  const mask = present.reduce((bits, [bit]) => bits | bit, 0);
  const rest = mask === 0 ? [] : [number(U32, mask), ...present.flatMap(([, ...values]) => values as Expression[])];
  return instruction(at, type, { ...what, literals: mask === 0 ? [] : [args.length] }, [...args, ...rest], effects);
}

const sparseResults = new Map<Type, Type>();

/** The status, and then the texel. */
function sparseResult(texel: Type): Type {
  if (!sparseResults.has(texel)) {
    const builder = new StructBuilder();
    builder.add(NOWHERE, "status", U32);
    builder.add(NOWHERE, "texel", texel);
    sparseResults.set(texel, builder.finish("Sparse"));
  }
  return sparseResults.get(texel)!;
}

function combined(checker: Checker, texture: Expression, sampler: Expression): Expression {
  const type = checker.spirvTypes.of(Op.TypeSampledImage, 0, 0, [texture.type]);
  return instruction(texture, type, { opcode: Op.SampledImage }, [texture, sampler]);
}

function isBase(level: Expression | undefined): boolean {
  return level?.kind === "constant" && ir.isZero(level.value);
}

export function sample(
  checker: Checker,
  at: Span,
  texture: Expression,
  sampler: Expression,
  given: Lookup,
  isSparse: boolean,
): Expression {
  const lookup = withConstantOffset(checker, at, texture, given);
  const { point, component, depth, bias, level, ddx, ddy, offset, clamp } = lookup;
  const type = texture.type as TextureType;
  const count = ir.coordinateCount(type);
  const where = [
    texture,
    sampler,
    leading(point, count),
    type.arrayed ? fold(layerOf(partAt(point, count))) : undefined,
  ];
  let found: Expression | undefined;
  if (isSparse || clamp !== undefined) found = undefined;
  else if (component !== undefined && depth === undefined) {
    found = portable(at, "textureGather", [
      type.family === "depth" && component === 0 ? undefined : number(I32, component),
      ...where,
      offset,
    ]);
  } else if (depth === undefined) {
    const name = bias
      ? "textureSampleBias"
      : level
      ? "textureSampleLevel"
      : ddx
      ? "textureSampleGrad"
      : "textureSample";
    found = portable(at, name, [
      ...where,
      bias,
      type.family === "depth" && isBase(level) ? number(I32, 0) : level,
      ddx,
      ddy,
      offset,
    ]);
  } else if (bias === undefined && ddx === undefined && (level === undefined || isBase(level))) {
    const name = component !== undefined
      ? "textureGatherCompare"
      : level
      ? "textureSampleCompareLevel"
      : "textureSampleCompare";
    found = portable(at, name, [...where, depth, offset]);
  }
  if (found !== undefined) return found;

  const gathers = component !== undefined;
  const texel = depth !== undefined && !gathers ? F32 : ir.vectorOf(type.element, 4);
  const variant = gathers
    ? Number(depth !== undefined)
    : Number(depth !== undefined) * 2 + Number(level !== undefined || ddx !== undefined);
  const first = gathers
    ? (isSparse ? Op.SparseGather : Op.Gather)
    : isSparse
    ? Op.SparseSampleImplicit
    : Op.SampleImplicit;
  const capabilities = [...isSparse ? [Capability.SparseResidency] : [], ...clamp ? [Capability.MinLod] : []];
  const args = [
    combined(checker, texture, sampler),
    point,
    ...depth ? [depth] : gathers ? [number(I32, component)] : [],
  ];
  return withOperands(at, isSparse ? sparseResult(texel) : texel, { opcode: first + variant, capabilities }, args, [
    [Operand.Bias, bias],
    [Operand.Lod, level],
    [Operand.Grad, ddx, ddy],
    [Operand.ConstOffset, offset],
    [Operand.MinLod, clamp],
  ], Effect.Collective);
}

/** Any other offset moves the point instead, which is the same only at a level whose size is known. */
function withConstantOffset(checker: Checker, at: Span, texture: Expression, lookup: Lookup): Lookup {
  const { point, offset, component, level } = lookup;
  if (
    offset === undefined || offset.kind === "constant" && ir.componentsOf(offset.value).every((x) => x >= -8 && x <= 7)
  ) return lookup;
  if (component === undefined && !isBase(level)) {
    checker.reporter.fail("not-constant", offset, "at this level, the offset must be a constant from -8 to 7");
  }
  const { arrayed } = texture.type as TextureType;
  const count = offset.type.count || 1;
  const shift = op(
    convert(F32, offset),
    "/",
    convert(F32, leading(sizeOf(at, texture, count + Number(arrayed), number(U32, 0)), count)),
  );
  return { ...lookup, offset: undefined, point: op(point, "+", arrayed ? vector(shift, number(F32, 0)) : shift) };
}

/** Clamped, and then not. */
export function levelOfDetail(
  checker: Checker,
  at: Span,
  texture: Expression,
  sampler: Expression,
  point: Expression,
): Expression {
  const what = { opcode: Op.QueryLod, capabilities: [Capability.ImageQuery] };
  return instruction(at, ir.vectorOf(F32, 2), what, [combined(checker, texture, sampler), point], Effect.Collective);
}

/** `plane` is a level or a sample. */
export function fetch(
  at: Span,
  texture: Expression,
  point: Expression,
  plane: Expression | undefined,
  isSparse: boolean,
): Expression {
  const type = texture.type as TextureType;
  const found = isSparse ? undefined : portable(at, "textureLoad", [texture, ...texelAddress(texture, point), plane]);
  if (found !== undefined) return found;
  const isRead = type.family === "storage" || type.use === "subpass";
  const opcode = isSparse ? (isRead ? Op.SparseRead : Op.SparseFetch) : isRead ? Op.Read : Op.Fetch;
  const capabilities = [
    ...isSparse ? [Capability.SparseResidency] : [],
    ...type.family === "storage" && !type.format ? [Capability.ReadWithoutFormat] : [],
  ];
  const texel = ir.vectorOf(type.element, 4);
  return withOperands(at, isSparse ? sparseResult(texel) : texel, { opcode, capabilities }, [texture, point], [[
    type.multisampled ? Operand.Sample : Operand.Lod,
    plane,
  ]], Effect.Reads);
}

export function writeTexel(
  at: Span,
  texture: Expression,
  point: Expression,
  sample: Expression | undefined,
  value: Expression,
): Expression {
  const capabilities = (texture.type as TextureType).format ? [] : [Capability.WriteWithoutFormat];
  return portable(at, "textureStore", [texture, ...texelAddress(texture, point), value]) ??
    withOperands(
      at,
      ir.VOID,
      { opcode: Op.Write, capabilities },
      [texture, point, value],
      [[Operand.Sample, sample]],
      Effect.Writes,
    );
}

/** `count` numbers, of which the last is that of the layers if there are any. */
export function sizeOf(at: Span, texture: Expression, count: number, level: Expression | undefined): Expression {
  if (!(texture.type.traits & ir.Trait.SpirvOnly)) return portableSize(texture, level);
  const what = { opcode: level ? Op.QuerySizeLod : Op.QuerySize, capabilities: [Capability.ImageQuery] };
  return instruction(at, ir.shapedLike(U32, count), what, level ? [texture, level] : [texture]);
}

/** Of its samples, or else of its levels. */
export function countOf(at: Span, texture: Expression): Expression {
  const { multisampled, traits } = texture.type as TextureType;
  if (!(traits & ir.Trait.SpirvOnly)) return apply(multisampled ? "textureNumSamples" : "textureNumLevels", texture);
  return instruction(at, U32, {
    opcode: multisampled ? Op.QuerySamples : Op.QueryLevels,
    capabilities: [Capability.ImageQuery],
  }, [texture]);
}
