import * as ir from "../../../ir/mod.ts";
import { Effect, type Expression, type TextureShape, type TextureType } from "../../../ir/mod.ts";
import { apply, convert, evaluate, number, op, vector, when, zero } from "../../../semantics/build.ts";
import type { BuiltinName } from "../../../semantics/builtins/table.ts";
import type { Span } from "../../../text/source.ts";
import { partAt, partsOf } from "../../c/lower/access.ts";
import { foldTree } from "../../c/lower/fold.ts";
import { withOutputs, withStatements } from "../../c/lower/formulas.ts";
import { lower } from "../../c/lower/hoist.ts";
import { layerOf, leading } from "../../c/lower/textures.ts";
import { dereference } from "../check/access.ts";
import type { Overload } from "../check/calls.ts";
import type { WhlslChecker } from "../check/checker.ts";
import { codeOf, type Operand } from "../check/operands.ts";
import { callAccessor } from "../memory/accessors.ts";
import { referenceOf, type Root } from "../memory/places.ts";
import { isLive, onlyIf } from "../memory/spots.ts";
import { FLOAT, INT, isFloat, SAMPLER, type Type, UINT, vectorOf, VOID } from "../types.ts";
import { type Form, output } from "./form.ts";

/** What a call does, once it is known which resources it has. It may use its arguments as it likes. */
type Action = (
  checker: WhlslChecker,
  at: Span,
  roots: readonly Root[],
  args: readonly Expression[],
) => Expression | undefined;

/** The first parameters are a texture and perhaps a sampler. If either is not known, an accessor finds out. */
function withHandles(name: string, parameters: readonly Type[], result: Type, act: Action): Overload {
  const count = parameters[1] === SAMPLER ? 2 : 1;
  const effects = result === VOID ? Effect.Writes : Effect.Reads;
  const build: Overload["build"] = (_, checker, at, operands = []) => {
    const handles = operands.slice(0, count);
    const args = operands.slice(count).map((operand, i) => codeOf(checker, operand, parameters[count + i]));
    const run = (roots: readonly Root[], values: readonly Expression[]): Expression | undefined => {
      const code = act(checker, at, roots, values);
      return code && lower(checker, code);
    };
    if (handles.every((handle) => handle.kind === "handle")) {
      return withStatements(
        at,
        result.ir,
        effects,
        args,
        (_, { values }) => run(handles.map(({ root }) => root), values),
      );
    }
    const passed = Object.fromEntries([
      ...handles.map((handle) => [handle.type.kind, codeOf(checker, handle)]),
      ...args.flatMap((code, i) => code.kind === "constant" ? [] : [[`argument_${i}`, code]]),
    ]);
    const key = `${name} ${checker.accessors.size}`;
    return callAccessor(checker, {
      at,
      key,
      name,
      args: passed,
      result: result.ir,
      effects,
      write({ roots, spend }, given) {
        let next = count;
        const values = args.map((code) => code.kind === "constant" ? lower(checker, code) : given[next++]);
        const choose = (chosen: readonly Root[]): void => {
          if (chosen.length === count) return checker.emit({ kind: "return", value: run(chosen, values) });
          for (const root of roots) {
            spend();
            if (root.type !== parameters[chosen.length]) continue;
            checker.emit(
              when(op(given[chosen.length], "==", root.id), checker.gather(() => choose([...chosen, root]))),
            );
          }
        };
        choose([]);
      },
    });
  };
  return { parameters, result, readsOperands: true, build };
}

function handle(at: Span, { variable }: Root): Expression {
  return ir.load(ir.name(at, variable));
}

/** WHLSL has one type of sampler, as Metal has. The IR has two, so the first use of one decides. */
function samplerFor(checker: WhlslChecker, at: Span, root: Root, compares: boolean): Expression {
  const { variable } = root;
  const type = compares ? ir.COMPARISON_SAMPLER : ir.SAMPLER;
  if ((root.compares ??= compares) === compares) {
    Object.assign(variable, { type: ir.referenceTo(type, "handle", "read") });
  } else checker.limitTo(at, `a shader that may use '${variable.name}' both to compare and not to`, ["msl"]);
  return ir.operation("load", at, type, ir.name(at, variable));
}

/** An array of 1D textures is one of 2D textures that are one texel high. */
function widened(texture: Expression, point: Expression, row = 0): Expression {
  const isWider = point.type.kind === "scalar" && (texture.type as TextureType).dimension === "2d";
  return isWider ? vector(point, number(point.type, row)) : point;
}

function texel({ element }: Type, code: Expression): Expression {
  return code.type.kind === "scalar" ? code : leading(code, Math.max(element!.count, 1));
}

/** A point and a layer, and `extra` more. */
function coordinates(shape: TextureShape, scalar: Type, extra = 0): Type {
  return vectorOf(scalar, ir.coordinateCount(shape) + Number(shape.arrayed) + extra);
}

/** The `offset` parameter, if the call has more than `count` arguments and the texture can take one. */
function offsetAfter(count: number, { shape }: Type, args: readonly Operand[]): Type[] {
  const takesOne = shape!.dimension !== "cube" && shape!.family !== "storage";
  return args.length > count && takesOne ? [vectorOf(INT, ir.coordinateCount(shape!))] : [];
}

interface Sampling {
  readonly builtin: BuiltinName;
  /** What follows the coordinates: one number, or two gradients. */
  readonly extra?: "bias" | "level" | "depth" | "gradients";
  /** What a gather takes of each texel. */
  readonly component?: number;
}

function sampling(name: string, how: Sampling): Form[] {
  const { extra, component } = how;
  return [(t, args) => {
    const { shape, element } = t;
    if (shape === undefined || shape.family === "storage" || extra === "depth" && shape.family !== "depth") {
      return false;
    }
    if (name !== "Sample" && shape.dimension !== "2d" && shape.dimension !== "cube") return false;
    if ((component ?? 0) >= Math.max(element!.count, 1)) return false;
    const gradient = vectorOf(FLOAT, ir.coordinateCount(shape));
    const extras = extra === "gradients"
      ? [gradient, gradient]
      : extra === undefined
      ? []
      : [extra === "depth" ? element! : FLOAT];
    const parameters = [t, SAMPLER, coordinates(shape, FLOAT), ...extras, ...offsetAfter(3 + extras.length, t, args)];
    const result = component === undefined ? element! : vectorOf(element!.scalar!, 4);
    return withHandles(name, parameters, result, (checker, at, roots, [place, ...rest]) => {
      const code = sample(checker, at, how, roots, place, rest.slice(0, extras.length), rest.at(extras.length));
      return code === undefined ? zero(result.ir) : component === undefined ? texel(t, code) : code;
    });
  }];
}

function sample(
  checker: WhlslChecker,
  at: Span,
  { builtin, extra, component }: Sampling,
  [root, sampler]: readonly Root[],
  place: Expression,
  extras: Expression[],
  offset: Expression | undefined,
): Expression | undefined {
  const { type, type: { shape } } = root;
  const isDepth = shape!.family === "depth";
  if (component === undefined && !isFloat(type.element!)) {
    return void checker.lacks(at, "no target can filter integers");
  }
  if (isDepth && (extra === "bias" || extra === "gradients")) {
    return void checker.lacks(at, "no target can sample a depth texture with a bias or with gradients");
  }
  const texture = handle(at, root);
  const count = ir.coordinateCount(shape!);
  let point = leading(place, count);
  if (offset !== undefined && (texture.type as TextureType).dimension === "1d") {
    // It has one level, so the offset is a known part of its width.
    point = op(
      point,
      "+",
      op(foldTree(convert(ir.F32, offset)), "/", convert(ir.F32, apply("textureDimensions", texture))),
    );
    offset = undefined;
  }
  offset &&= foldTree(widened(texture, offset));
  if (offset && (offset.kind !== "constant" || ir.componentsOf(offset.value).some((part) => part < -8 || part > 7))) {
    checker.limitTo(at, "an offset that is not a constant from -8 to 7", ["msl"]);
  }
  // The other stages have no derivatives, and read the first level.
  if (checker.stage !== "fragment" && builtin === "textureSampleCompare") builtin = "textureSampleCompareLevel";
  if (checker.stage !== "fragment" && (builtin === "textureSample" || builtin === "textureSampleBias")) {
    [builtin, extras] = ["textureSampleLevel", [number(ir.F32, 0)]];
  }
  if (builtin === "textureSampleLevel" && isDepth) extras = [foldTree(layerOf(extras[0]))];
  const first = component === undefined || isDepth ? [] : [number(ir.I32, component)];
  const used = samplerFor(checker, at, sampler, extra === "depth");
  const layer = shape!.arrayed ? [foldTree(layerOf(partAt(place, count)))] : [];
  return apply(
    builtin,
    ...first,
    texture,
    used,
    foldTree(widened(texture, point, 0.5)),
    ...layer,
    ...extras,
    ...offset ? [offset] : [],
  );
}

/** The coordinates are a point, a level unless the texture can be written, and a layer. */
const load: Form = (t, args) => {
  const { shape } = t;
  if (shape === undefined || shape.dimension === "cube") return false;
  const hasLevels = shape.family !== "storage";
  const parameters = [t, coordinates(shape, INT, Number(hasLevels)), ...offsetAfter(2, t, args)];
  return withHandles("Load", parameters, t.element!, (checker, at, [root], [place, offset]) => {
    const texture = handle(at, root);
    if (texture.type.access === "write") {
      checker.discoveries.add(root.variable.start);
      return zero(t.element!.ir);
    }
    const count = ir.coordinateCount(shape);
    const point = offset === undefined ? leading(place, count) : op(leading(place, count), "+", offset);
    const rest = place.type.kind === "scalar" ? [] : partsOf(place).slice(count).reverse();
    return texel(t, apply("textureLoad", texture, foldTree(widened(texture, point)), ...rest));
  });
};

const store: Form = (t) =>
  t.shape?.family === "storage" &&
  withHandles("Store", [t, t.element!, coordinates(t.shape, UINT)], VOID, (checker, at, [root], [value, place]) => {
    const texture = handle(at, root);
    const count = ir.coordinateCount(t.shape!);
    const padding = Array.from({ length: 4 - Math.max(value.type.count, 1) }, () => zero(value.type.scalar!));
    const whole = padding.length === 0 ? value : foldTree(vector(value, ...padding));
    const layer = t.shape!.arrayed ? [partAt(place, count)] : [];
    const call = apply("textureStore", texture, foldTree(widened(texture, leading(place, count))), ...layer, whole);
    return void onlyIf(checker, isLive(checker), () => checker.emit(evaluate(call)));
  });

/** It writes the size of a level, the number of layers and the number of levels, where a texture has those. */
const dimensions: Form = (t, args) => {
  const { shape } = t;
  if (shape === undefined) return false;
  const hasLevels = shape.family !== "storage";
  const axes = shape.dimension === "cube" ? 2 : ir.coordinateCount(shape);
  const count = axes + Number(shape.arrayed) + Number(hasLevels);
  const inputs = hasLevels ? [t, UINT] : [t];
  const query = withHandles("GetDimensions", inputs, vectorOf(UINT, count), (_, at, [root], level) => {
    const texture = handle(at, root);
    const parts = [leading(apply("textureDimensions", texture, ...level), axes)];
    if (shape.arrayed) parts.push(apply("textureNumLayers", texture));
    if (hasLevels) parts.push(apply("textureNumLevels", texture));
    return parts.length === 1 ? parts[0] : vector(...parts);
  });
  const outputs = Array.from({ length: count }, (_, i) => {
    const pointer = args.at(inputs.length + i);
    return output(!hasLevels && pointer?.type.element === FLOAT ? FLOAT : UINT, pointer);
  });
  const build: Overload["build"] = (_, checker, at, operands = []) => {
    const sizes = query.build([], checker, at, operands.slice(0, inputs.length));
    const targets = outputs.map((type, i) => referenceOf(dereference(checker, at, operands[inputs.length + i], type)));
    return withOutputs(at, ir.VOID, [sizes, ...targets], (_, all) => {
      const parts = count === 1 ? [all] : partsOf(all);
      return [undefined, ...parts.map((part, i) => convert(outputs[i].element!.ir as ir.ScalarType, part))];
    });
  };
  return { parameters: [...inputs, ...outputs], result: VOID, readsOperands: true, build };
};

export function textureFunctions(): Record<string, readonly Form[]> {
  const samplings: Record<string, Sampling> = {
    Sample: { builtin: "textureSample" },
    SampleBias: { builtin: "textureSampleBias", extra: "bias" },
    SampleLevel: { builtin: "textureSampleLevel", extra: "level" },
    SampleGrad: { builtin: "textureSampleGrad", extra: "gradients" },
    SampleCmp: { builtin: "textureSampleCompare", extra: "depth" },
    SampleCmpLevelZero: { builtin: "textureSampleCompareLevel", extra: "depth" },
    Gather: { builtin: "textureGather", component: 0 },
    GatherRed: { builtin: "textureGather", component: 0 },
    GatherGreen: { builtin: "textureGather", component: 1 },
    GatherBlue: { builtin: "textureGather", component: 2 },
    GatherAlpha: { builtin: "textureGather", component: 3 },
    GatherCmp: { builtin: "textureGatherCompare", extra: "depth", component: 0 },
    GatherCmpRed: { builtin: "textureGatherCompare", extra: "depth", component: 0 },
  };
  const forms = Object.entries(samplings).map(([name, how]) => [name, sampling(name, how)]);
  return { ...Object.fromEntries(forms), Load: [load], Store: [store], GetDimensions: [dimensions] };
}
