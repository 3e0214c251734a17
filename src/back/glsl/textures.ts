import * as ir from "../../ir/mod.ts";
import { type BuiltinCall, type Expression, F32, I32, type TextureType } from "../../ir/mod.ts";
import { byRole, type Role, textureOfCall } from "../../semantics/builtins/textures.ts";
import { Precedence } from "../text/precedence.ts";
import type { GlslPrinter } from "./printer.ts";

/** A call to a texture builtin, taken apart. */
interface TextureCall extends Partial<Record<Role, Expression>> {
  readonly type: TextureType;
  readonly variable: ir.Declaration;
}

function takeApart(call: BuiltinCall): TextureCall {
  const given = byRole(call, call.args);
  return { ...given, type: textureOfCall(call.args), variable: ir.rootOf(given.texture!) };
}

/** The coordinates of a call as one vector, followed by its layer and `last` where it has those. */
function position(
  printer: GlslPrinter,
  { type, coords, layer }: TextureCall,
  scalar: ir.ScalarType,
  last?: Expression,
): string {
  const added = [layer, last].filter((part) => part !== undefined).map((part) => printer.converted(scalar, part));
  // The middle of the only row.
  if (type.dimension === "1d") added.push(scalar === F32 ? "0.5" : "0");
  if (added.length === 0) return printer.converted(scalar, coords!);
  const vector = ir.vectorOf(scalar, ir.coordinateCount(type) + added.length);
  return `${printer.typeName(vector)}(${printer.expression(coords!)}, ${added.join(", ")})`;
}

/** Picks WGSL's result out of a texel. */
function channels({ family, format }: TextureType): string {
  return family === "depth" ? ".x" : format === "bgra8unorm" ? ".zyxw" : "";
}

function samplerOf(printer: GlslPrinter, { variable, sampler }: TextureCall): string {
  return printer.samplers.combined(variable, ir.rootOf(sampler!));
}

/** Calls the function of this name, or its variant with an offset, which comes before `last`. */
function withOffset(
  printer: GlslPrinter,
  name: string,
  args: string[],
  { offset }: TextureCall,
  last?: string,
): string {
  if (offset !== undefined) args.push(printer.expression(offset));
  if (last !== undefined) args.push(last);
  return `${name}${offset === undefined ? "" : "Offset"}(${args.join(", ")})`;
}

/** `textureSample`, and its variants with a bias, a level or gradients. */
export function sample(printer: GlslPrinter, call: BuiltinCall): string {
  const given = takeApart(call);
  const { level, ddx, ddy, bias } = given;
  const args = [samplerOf(printer, given), position(printer, given, F32)];
  if (level !== undefined) args.push(printer.converted(F32, level));
  if (ddx !== undefined) args.push(printer.list([ddx, ddy!]));
  const name = level !== undefined ? "textureLod" : ddx !== undefined ? "textureGrad" : "texture";
  return withOffset(printer, name, args, given, bias && printer.expression(bias)) + channels(given.type);
}

/** Whether a comparison must be given the derivatives of its coordinates, as GLSL ES has no other form of it. */
export function needsGradients(call: BuiltinCall): boolean {
  if (call.callee.name !== "textureSampleCompare") return false;
  const { layer, offset } = byRole(call, call.args);
  return layer !== undefined && offset !== undefined;
}

/**
 * `textureSampleCompare` and `textureSampleCompareLevel`. Gradients of zero stand in where there is no `textureLod`.
 */
export function sampleCompare(printer: GlslPrinter, call: BuiltinCall): string {
  const given = takeApart(call);
  const { type, coords, depth } = given;
  const isAtBase = call.callee.name === "textureSampleCompareLevel";
  const sampler = samplerOf(printer, given);
  if (type.dimension === "cube" && type.arrayed) {
    // Outside the fragment stage, `texture` reads the first level.
    if (isAtBase && printer.stage === "fragment") {
      printer.unsupported(call, "a fragment shader's comparison with the first level of a cube array");
    }
    return `texture(${sampler}, ${position(printer, given, F32)}, ${printer.expression(depth!)})`;
  }

  const args = [sampler, position(printer, given, F32, depth)];
  if (needsGradients(call)) {
    const point = printer.expression(coords!);
    return withOffset(printer, "textureGrad", [...args, `dFdx(${point})`, `dFdy(${point})`], given);
  }
  if (!isAtBase) return withOffset(printer, "texture", args, given);
  if (type.dimension === "2d" && !type.arrayed) return withOffset(printer, "textureLod", [...args, "0.0"], given);
  const flat = `${printer.typeName(coords!.type)}(0.0)`;
  return withOffset(printer, "textureGrad", [...args, flat, flat], given);
}

export function gather(printer: GlslPrinter, call: BuiltinCall): string {
  printer.profile.require310(call, `'${call.callee.name}'`);
  const given = takeApart(call);
  const args = [samplerOf(printer, given), position(printer, given, F32)];
  if (given.depth !== undefined) args.push(printer.expression(given.depth));
  return withOffset(printer, "textureGather", args, given, given.component && printer.converted(I32, given.component));
}

export function load(printer: GlslPrinter, call: BuiltinCall): string {
  const given = takeApart(call);
  const { type, variable } = given;
  const args = `${printer.samplers.forLoad(variable)}, ${position(printer, given, I32)}`;
  if (type.family === "storage") return `imageLoad(${args})${channels(type)}`;
  const which = given.level ?? given.sample;
  return `texelFetch(${args}, ${which === undefined ? "0" : printer.converted(I32, which)})${channels(type)}`;
}

export function store(printer: GlslPrinter, call: BuiltinCall): string {
  const given = takeApart(call);
  const swizzle = channels(given.type);
  const texel = printer.expression(given.value!, swizzle === "" ? Precedence.Any : Precedence.Postfix) + swizzle;
  return `imageStore(${printer.samplers.forStore(given.variable)}, ${position(printer, given, I32)}, ${texel})`;
}

/** `textureDimensions` and `textureNumLayers`. */
export function size(printer: GlslPrinter, call: BuiltinCall): string {
  const { type, variable, level } = takeApart(call);
  const name = printer.samplers.forSize(variable);
  const lastArgument = type.multisampled ? "" : `, ${level === undefined ? "0" : printer.converted(I32, level)}`;
  const all = type.family === "storage" ? `imageSize(${name})` : `textureSize(${name}${lastArgument})`;
  const part = call.callee.name === "textureNumLayers"
    ? ".z"
    : type.arrayed
    ? ".xy"
    : type.dimension === "1d"
    ? ".x"
    : "";
  return `${printer.typeName(call.type)}(${all}${part})`;
}

export function count(what: "levels" | "samples"): (printer: GlslPrinter, call: BuiltinCall) => string {
  return (printer, { args }) => printer.samplers.count(ir.rootOf(args[0]), what);
}
