import { type BuiltinCall, coordinateCount, type Expression, F32, I32, U32 } from "../../ir/mod.ts";
import { apply, convert } from "../../semantics/build.ts";
import { byRole, textureOfCall } from "../../semantics/builtins/textures.ts";
import type { Printer } from "../text/printer.ts";

// Texture builtins are methods. A 1d texture has one level, and its methods take none.

type Speller = (printer: Printer, call: BuiltinCall) => string;

function method(printer: Printer, texture: Expression, name: string, args: readonly (string | undefined)[]): string {
  return `${printer.expression(texture)}.${name}(${args.filter((text) => text !== undefined).join(", ")})`;
}

function unsigned(printer: Printer, value: Expression | undefined): string | undefined {
  if (value === undefined) return undefined;
  const isLiteral = value.kind === "constant" && typeof value.value === "number" && value.value >= 0;
  return printer.expression(isLiteral ? value : convert(U32, value));
}

export function query(name: string): Speller {
  return (printer, { args }) => method(printer, args[0], name, []);
}

export const dimensions: Speller = (printer, { args, type }) => {
  const level = textureOfCall(args).dimension === "1d" ? undefined : unsigned(printer, args[1]);
  const sizes = ["get_width", "get_height", "get_depth"].slice(0, Math.max(type.count, 1))
    .map((name) => method(printer, args[0], name, [level]));
  return type.kind === "scalar" ? sizes[0] : `${printer.typeName(type)}(${sizes.join(", ")})`;
};

/** `read` or `write`. */
export function access(name: string): Speller {
  return (printer, call) => {
    const { texture, coords, layer, level, sample, value } = byRole(call, call.args);
    const hasLevels = textureOfCall(call.args).dimension !== "1d";
    return method(printer, texture!, name, [
      value && printer.expression(value),
      printer.expression(convert(U32, coords!)),
      unsigned(printer, layer),
      unsigned(printer, hasLevels ? level ?? sample : undefined),
    ]);
  };
}

/** A method that takes a sampler. */
export function sampling(name: string): Speller {
  return (printer, call) => {
    const { texture, sampler, coords, layer, depth, offset, component } = byRole(call, call.args);
    // The component follows the offset, which only 2d textures have.
    const needsOffset = component !== undefined && coordinateCount(textureOfCall(call.args)) === 2;
    // Metal clamps a layer, but takes a negative one for a large one.
    const mayBeNegative = layer?.type === I32 && !(layer.kind === "constant" && Number(layer.value) >= 0);
    return method(printer, texture!, name, [
      printer.expression(sampler!),
      printer.expression(coords!),
      unsigned(printer, mayBeNegative ? apply("max", layer, 0) : layer),
      depth && printer.expression(depth),
      levelOption(printer, call),
      offset ? printer.expression(offset) : needsOffset ? "int2(0)" : undefined,
      component?.kind === "constant" ? `component::${"xyzw"[Number(component.value)]}` : undefined,
    ]);
  };
}

/** The options are qualified, since `level` and `bias` are common names for variables. */
function levelOption(printer: Printer, call: BuiltinCall): string | undefined {
  const { level, bias, ddx, ddy } = byRole(call, call.args);
  const { dimension } = textureOfCall(call.args);
  if (dimension === "1d") return undefined;
  if (level !== undefined) return `metal::level(${printer.expression(convert(F32, level))})`;
  if (bias !== undefined) return `metal::bias(${printer.expression(bias)})`;
  if (ddx !== undefined) return `gradient${dimension}(${printer.list([ddx, ddy!])})`;
  return call.callee.name === "textureSampleCompareLevel" ? "metal::level(0.0f)" : undefined;
}
