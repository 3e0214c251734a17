import * as ir from "../../../ir/mod.ts";
import { type Expression, F32, I32, type TextureShape, type TextureType, type Type, U32 } from "../../../ir/mod.ts";
import { evaluate, number, op, vector, zero } from "../../../semantics/build.ts";
import type { Span } from "../../../text/source.ts";
import { partAt, partsOf, valueOf } from "../../c/lower/access.ts";
import { fold } from "../../c/lower/fold.ts";
import { inline } from "../../c/lower/formulas.ts";
import { lower, lowerBefore, share } from "../../c/lower/hoist.ts";
import { customView } from "../../c/lower/places.ts";
import { leading } from "../../c/lower/textures.ts";
import type { HlslChecker } from "../check/checker.ts";
import { convertTo, withScalar } from "../check/conversions.ts";
import { argumentAs, type Call, expectCount, withResults } from "../intrinsics/call.ts";
import { referTo, type Resource } from "./globals.ts";
import { countOf, fetch, levelOfDetail, type Lookup, sample, sizeOf, writeTexel } from "../../c/lower/images.ts";
import type { ResourceKind } from "./types.ts";

/** What an argument is for. `status` is an output. */
type Role = Exclude<keyof Lookup, "component"> | "status";

/** After the sampler and the coordinates: the arguments that a method needs, and those that may follow. */
const SAMPLING: Readonly<Record<string, readonly [Role[], Role[]]>> = {
  Sample: [[], ["offset", "clamp", "status"]],
  SampleBias: [["bias"], ["offset", "clamp", "status"]],
  SampleLevel: [["level"], ["offset", "status"]],
  SampleGrad: [["ddx", "ddy"], ["offset", "clamp", "status"]],
  SampleCmp: [["depth"], ["offset", "clamp", "status"]],
  SampleCmpBias: [["depth", "bias"], ["offset", "clamp", "status"]],
  SampleCmpLevel: [["depth", "level"], ["offset", "status"]],
  SampleCmpLevelZero: [["depth"], ["offset", "status"]],
  SampleCmpGrad: [["depth", "ddx", "ddy"], ["offset", "clamp", "status"]],
};
const GATHER = /^Gather(?:(Cmp)(?:Red)?|(Red|Green|Blue|Alpha))?$/;
const COMPONENTS = ["Red", "Green", "Blue", "Alpha"];

const pointOf = (shape: TextureShape, scalar: ir.ScalarType, more = 0): Type =>
  ir.shapedLike(scalar, ir.coordinateCount(shape) + more);

function imageOf(checker: HlslChecker, handle: Expression): [Expression, Resource] {
  const [reference, resource] = referTo(checker, handle);
  return [valueOf(reference), resource];
}

/** The next pass gives the texture a type that allows comparing or reading. */
function needMore(checker: HlslChecker, { variable }: Resource): void {
  if (!checker.settings.known.has(variable.start)) checker.discoveries.add(variable.start);
}

/** As the source's texel type. A depth texture gives one number, which Direct3D has in the first component. */
function asTexel(value: Expression, { element }: ResourceKind): Expression {
  const rest = ir.constant(value, ir.vectorOf(F32, 3), [0, 0, 1]);
  const full = value.type.kind === "scalar" && element.kind === "vector" ? vector(value, rest) : value;
  return withScalar(leading(full, element.count || 1), element.scalar!);
}

export function callTextureMethod(call: Call, handle: Expression, kind: ResourceKind): Expression | undefined {
  const { name, args } = call;
  const shape = kind.shape!;
  if (shape.use === "subpass") return name === "SubpassLoad" ? loadSubpass(call, handle, kind) : undefined;
  if (name === "GetDimensions") return getDimensions(call, handle, shape);
  if (name === "Load") return shape.dimension === "cube" ? undefined : load(call, handle, kind);
  if (kind.isWritable || shape.multisampled || shape.use !== undefined) return undefined;
  if (name === "CalculateLevelOfDetail" || name === "CalculateLevelOfDetailUnclamped") {
    expectCount(call, 2);
    call.checker.needStage(call.at, `'${name}'`, "fragment");
    const [[texture], sampler] = [imageOf(call.checker, handle), samplerOf(call, undefined)];
    const both = (point: Expression): Expression => levelOfDetail(call.checker, call.at, texture, sampler, point);
    return inline(
      call.at,
      [argumentAs(call, 1, pointOf(shape, F32))],
      (point) => partAt(both(point), Number(name.endsWith("Unclamped"))),
    );
  }
  const [isGather, compares, channel] = GATHER.exec(name) ?? [];
  if (!isGather) return Object.hasOwn(SAMPLING, name) ? lookUp(call, handle, kind, ...SAMPLING[name]) : undefined;
  if (shape.dimension === "1d" || shape.dimension === "3d") return undefined;
  const required: Role[] = compares ? ["depth"] : [];
  const hasFour = args.length >= required.length + 6 && shape.dimension !== "cube";
  return lookUp(
    call,
    handle,
    kind,
    hasFour ? [...required, "offset", "offset", "offset", "offset"] : required,
    hasFour ? ["status"] : ["offset", "status"],
    Math.max(COMPONENTS.indexOf(channel), 0),
  );
}

function samplerOf({ checker, name, args: [handle] }: Call, compares: boolean | undefined): Expression {
  const { form, name: own } = checker.resourceKinds.get(ir.valueType(handle.type)) ?? {};
  const wanted = compares ? "SamplerComparisonState" : "SamplerState";
  if (form !== "sampler" || compares !== undefined && own !== wanted) {
    checker.reporter.fail("type-mismatch", handle, `'${name}' needs a ${wanted} here`);
  }
  return imageOf(checker, handle)[0];
}

/** Samples, or gathers a `component`. */
function lookUp(
  call: Call,
  handle: Expression,
  kind: ResourceKind,
  required: Role[],
  optional: Role[],
  component?: number,
): Expression {
  const { checker, at, name, args } = call;
  const shape = kind.shape!;
  const allowed: Role[] = [
    "point",
    ...required,
    ...optional.filter((role) => role !== "offset" || shape.dimension !== "cube"),
  ];
  expectCount(call, required.length + 2, allowed.length + 1);
  const roles = allowed.slice(0, args.length - 1).filter((role) => role !== "status");
  const compares = roles.includes("depth");
  const [texture, resource] = imageOf(checker, handle);
  const sampler = samplerOf(call, compares);
  const isFloat = kind.element.scalar!.family === "float";
  if (compares && !isFloat && component === undefined) {
    checker.reporter.fail("type-mismatch", handle, "only a texture of floats can be compared with");
  }
  if (compares && isFloat && (shape.dimension === "2d" || shape.dimension === "cube")) needMore(checker, resource);
  if (component === undefined && !/Level|Grad/.test(name)) checker.needStage(at, `'${name}'`, "fragment");

  const types: Partial<Record<Role, Type>> = {
    point: pointOf(shape, F32, Number(shape.arrayed)),
    ddx: pointOf(shape, F32),
    ddy: pointOf(shape, F32),
    offset: pointOf(shape, I32),
  };
  const inputs = roles.map((role, i) => argumentAs(call, i + 1, types[role] ?? F32));
  const gathered = ir.vectorOf(kind.element.scalar!, 4);
  const result = component !== undefined ? gathered : compares ? F32 : kind.element;
  const finish = (value: Expression): Expression =>
    component !== undefined ? withScalar(value, gathered.scalar) : compares ? value : asTexel(value, kind);
  const offsets = inputs.filter((_, i) => roles[i] === "offset");
  const read = (values: readonly Expression[], isSparse: boolean, nth = 0): Expression => {
    const lookup: Partial<Lookup> = { ...Object.fromEntries(roles.map((role, i) => [role, values[i]])), component };
    const offset = offsets[nth]?.kind === "constant" ? offsets[nth] : values[roles.indexOf("offset") + nth];
    const level = name === "SampleCmpLevelZero" ? number(F32, 0) : lookup.level;
    return sample(
      checker,
      at,
      texture,
      sampler,
      { ...lookup, level, offset: offsets[nth] && offset } as Lookup,
      isSparse,
    );
  };
  // With four offsets, each component comes from a gather of its own.
  const texel = (values: readonly Expression[]): Expression =>
    offsets.length > 1 ? vector(...offsets.map((_, i) => partAt(read(values, false, i), i))) : read(values, false);
  if (roles.length === args.length - 1) return inline(at, inputs, (...values) => finish(texel(values)));
  return withResults(call, result, inputs, args.length - 1, (builder, ...values) => {
    const sparse = builder.block.let("sparse", read(values, true));
    return [
      finish(offsets.length > 1 ? builder.block.let("texel", texel(values)) : partAt(sparse, 1)),
      partAt(sparse, 0),
    ];
  });
}

function load(call: Call, handle: Expression, kind: ResourceKind): Expression {
  const { checker, at, args } = call;
  const shape = kind.shape!;
  const [texture, resource] = imageOf(checker, handle);
  const isMemory = kind.isWritable || shape.use !== undefined;
  const hasLevel = !isMemory && !shape.multisampled;
  const count = ir.coordinateCount(shape) + Number(shape.arrayed);
  const types = [
    ir.shapedLike(I32, count + Number(hasLevel)),
    ...shape.multisampled ? [I32] : [],
    ...isMemory ? [] : [pointOf(shape, I32)],
  ];
  expectCount(call, 1 + Number(shape.multisampled), types.length + 1);
  if (kind.isWritable) needMore(checker, resource);
  const inputs = types.slice(0, args.length).map((type, i) => argumentAs(call, i, type));
  const read = ([given, ...rest]: readonly Expression[], isSparse: boolean): Expression => {
    const plane = shape.multisampled ? rest.shift() : hasLevel ? partAt(given, count) : undefined;
    const [point, offset] = [leading(given, count), rest.at(0)];
    const moved = offset === undefined
      ? point
      : fold(op(point, "+", shape.arrayed ? fold(vector(offset, zero(I32))) : offset));
    return fetch(at, texture, moved, plane, isSparse);
  };
  if (args.length === inputs.length) return inline(at, inputs, (...values) => asTexel(read(values, false), kind));
  return withResults(call, kind.element, inputs, types.length, (builder, ...values) => {
    const sparse = builder.block.let("sparse", read(values, true));
    return [asTexel(partAt(sparse, 1), kind), partAt(sparse, 0)];
  });
}

function loadSubpass(call: Call, handle: Expression, kind: ResourceKind): Expression {
  const { checker, at } = call;
  const { multisampled } = kind.shape!;
  expectCount(call, Number(multisampled));
  checker.needStage(at, "reading an attachment", "fragment");
  const sample = multisampled ? argumentAs(call, 0, I32) : undefined;
  return asTexel(fetch(at, imageOf(checker, handle)[0], zero(ir.vectorOf(I32, 2)), sample, false), kind);
}

function getDimensions(call: Call, handle: Expression, shape: TextureShape): Expression {
  const { checker, at, args } = call;
  const [texture] = imageOf(checker, handle);
  const count = (shape.dimension === "cube" ? 2 : ir.coordinateCount(shape)) + Number(shape.arrayed);
  const hasLevels = shape.family === "sampled" && !shape.multisampled && shape.use === undefined;
  const takesLevel = hasLevels && args.length > count;
  expectCount(call, count + Number(shape.multisampled) + (takesLevel ? 2 : 0));
  return withResults(
    call,
    ir.VOID,
    takesLevel ? [argumentAs(call, 0, U32)] : [],
    Number(takesLevel),
    (builder, level) => {
      const image = lower(builder, texture);
      const size = builder.block.let("size", sizeOf(at, image, count, hasLevels ? level ?? number(U32, 0) : undefined));
      return [
        undefined,
        ...count === 1 ? [size] : partsOf(size),
        ...takesLevel || shape.multisampled ? [countOf(at, image)] : [],
      ];
    },
  );
}

/** An image's texel, which can be assigned and changed atomically. */
export interface Texel {
  readonly image: Expression;
  readonly point: Expression;
  noteReading(): void;
}

/** `texture[point]` */
export function texelAt(
  checker: HlslChecker,
  at: Span,
  handle: Expression,
  kind: ResourceKind,
  index: Expression,
  plane: Expression | undefined,
): Expression {
  const shape = kind.shape!;
  const [image, resource] = referTo(checker, handle);
  const texture = valueOf(image);
  const point = convertTo(checker, index, pointOf(shape, index.type.scalar === I32 ? I32 : U32, Number(shape.arrayed)));
  const needsPlane = shape.multisampled || !kind.isWritable && shape.use === undefined;
  const planes = needsPlane ? [plane === undefined ? zero(I32) : convertTo(checker, plane, I32)] : [];
  const read = (point: Expression, plane?: Expression): Expression =>
    asTexel(fetch(at, texture, point, plane, false), kind);
  if (!kind.isWritable) return inline(at, [point, ...planes], read);

  const texel: Texel = { image, point, noteReading: () => needMore(checker, resource) };
  const view = customView(
    at,
    ir.referenceTo(kind.element, "handle", "read_write"),
    [image, point, ...planes],
    (builder, later) => {
      const [where, sample] = [point, ...planes].map((value) =>
        share(builder, lowerBefore(builder, value, later), "point")
      );
      const set = (value: Expression): void => {
        const own = withScalar(value, (texture.type as TextureType).element);
        const padding = 4 - (own.type.count || 1);
        const full = padding === 0 ? own : fold(vector(own, zero(ir.shapedLike(own.type.scalar!, padding))));
        builder.emit(evaluate(lowerBefore(builder, writeTexel(at, texture, where, sample, full), 0)));
      };
      return { kind: "accessor", get: () => (texel.noteReading(), lowerBefore(builder, read(where, sample), 0)), set };
    },
  );
  return Object.assign(view, { texel });
}
