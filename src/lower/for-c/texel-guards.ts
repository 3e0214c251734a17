import * as ir from "../../ir/mod.ts";
import { type BuiltinCall, type Expression, U32 } from "../../ir/mod.ts";
import { apply, convert, op, when, zero } from "../../semantics/build.ts";
import { byRole, type Role, textureOfCall, textureRoles } from "../../semantics/builtins/textures.ts";
import type { ExpressionLowering } from "./expressions.ts";

/** Keeps reads within a texture and drops writes outside it. It is inline, as GLSL cannot pass images to a function. */
export function guardTexture(call: BuiltinCall, lowering: ExpressionLowering): Expression {
  const { name } = call.callee;
  if (name === "textureSampleBias") {
    const { bias } = byRole(call, call.args);
    const isInRange = bias!.kind === "constant" && Math.abs(Number(bias!.value)) < 15;
    return isInRange ? call : replace(call, { bias: apply("clamp", bias!, -16, Math.fround(15.99)) });
  }
  if (lowering.dialect.checksTexels) return call;
  if (name === "textureStore") return guardStore(call, lowering);
  if (name !== "textureLoad" && name !== "textureDimensions") return call;

  const given = byRole(call, call.args);
  const texture = given.texture!;
  const within = (value: Expression | undefined, count: () => Expression): Expression | undefined =>
    value === undefined || value.kind === "constant" && ir.isZero(value.value)
      ? value
      : apply("min", convert(U32, value), op(count(), "-", 1));
  let level = within(given.level, () => apply("textureNumLevels", texture));
  if (level !== given.level && given.coords !== undefined) {
    level = lowering.shared(lowering.finish(level!, call), "level");
  }
  return replace(call, {
    level,
    coords: within(
      given.coords,
      () => level === undefined ? apply("textureDimensions", texture) : apply("textureDimensions", texture, level),
    ),
    layer: within(given.layer, () => apply("textureNumLayers", texture)),
    sample: within(given.sample, () => apply("textureNumSamples", texture)),
  });
}

function guardStore(call: BuiltinCall, lowering: ExpressionLowering): Expression {
  const given = byRole(call, call.args);
  const texture = given.texture!;
  const coords = lowering.shared(given.coords!, "coords");
  const layer = given.layer && lowering.shared(given.layer, "layer");
  // The value is evaluated even if it is not stored.
  const value = given.value!.effects & (ir.Effect.Writes | ir.Effect.Collective)
    ? lowering.block.let("texel", given.value!)
    : given.value;
  let isInside: Expression = op(convert(U32, coords), "<", apply("textureDimensions", texture));
  if (isInside.type.kind === "vector") isInside = apply("all", isInside);
  if (layer !== undefined) {
    isInside = op(isInside, "&&", op(convert(U32, layer), "<", apply("textureNumLayers", texture)));
  }
  const store = lowering.finish(replace(call, { coords, layer, value }), call);
  lowering.block.add(when(lowering.finish(isInside, call), [{ kind: "evaluate", expression: store }]));
  return zero(ir.BOOL);
}

function replace(call: BuiltinCall, changes: Partial<Record<Role, Expression>>): Expression {
  const roles = textureRoles(call.callee, textureOfCall(call.args));
  let i = 0;
  return ir.mapOperands(call, (argument) => changes[roles[i++]] ?? argument);
}
