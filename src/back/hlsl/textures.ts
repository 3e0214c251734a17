import * as ir from "../../ir/mod.ts";
import type { BuiltinCall, Expression, TextureType } from "../../ir/mod.ts";
import { convert, zero } from "../../semantics/build.ts";
import { byRole, textureOfCall } from "../../semantics/builtins/textures.ts";
import { Precedence } from "../text/precedence.ts";
import type { HlslCode } from "./code.ts";
import { textureClass } from "./types.ts";

type Speller = (code: HlslCode, call: BuiltinCall) => string;

/** One vector from the coordinates and whatever HLSL packs in after them. */
function location(code: HlslCode, scalar: ir.ScalarType, ...given: (Expression | undefined)[]): string {
  const parts = given.filter((part) => part !== undefined);
  if (parts.length === 1) return code.expression(convert(scalar, parts[0]));
  const count = parts.reduce((sum, { type }) => sum + Math.max(type.count, 1), 0);
  return `${code.typeName(ir.vectorOf(scalar, count))}(${code.list(parts)})`;
}

/** A method that takes a sampler and a location, and then the other arguments in WGSL's order. */
export function sampling(method: string): Speller {
  return (code, call) => {
    const { component, texture, sampler, coords, layer, depth, bias, ddx, ddy, level, offset } = byRole(
      call,
      call.args,
    );
    const channel = component ? ["Red", "Green", "Blue", "Alpha"][Number((component as ir.Constant).value)] : "";
    const rest = [depth, bias, ddx, ddy].filter((argument) => argument !== undefined);
    if (level) rest.push(convert(ir.F32, level));
    // An offset must be a literal, not the name of one.
    if (offset) rest.push(ir.constant(offset, offset.type, (offset as ir.Constant).value));
    const args = [code.expression(sampler!), location(code, ir.F32, coords, layer)];
    if (rest.length > 0) args.push(code.list(rest));
    return `${code.expression(texture!, Precedence.Postfix)}.${method}${channel}(${args.join(", ")})`;
  };
}

export const loadTexel: Speller = (code, call) => {
  const { texture, coords, layer, level, sample } = byRole(call, call.args);
  const needsLevel = textureOfCall(call.args).access === "read" && sample === undefined;
  const at = location(code, ir.I32, coords, layer, needsLevel ? level ?? zero(ir.I32) : undefined);
  return `${code.expression(texture!)}.Load(${at}${sample ? `, ${code.expression(convert(ir.I32, sample))}` : ""})`;
};

export const storeTexel: Speller = (code, call) => {
  const { texture, coords, layer, value } = byRole(call, call.args);
  return `${code.expression(texture!)}[${location(code, ir.U32, coords, layer)}] = ${code.expression(value!)}`;
};

function extentsOf({ dimension }: TextureType): string[] {
  return ["width", "height", "depth"].slice(0, dimension === "1d" ? 1 : dimension === "3d" ? 3 : 2);
}

/** `GetDimensions` gives all that is known of a texture through `out` parameters, so a function picks from those. */
export function query(what: "dimensions" | "layers" | "levels" | "samples"): Speller {
  return (code, { args, type }) => {
    const texture = textureOfCall(args);
    const hasLevel = args.length > 1;
    const parameters = { image: texture, ...(hasLevel && { level: ir.U32 }) };
    const helper = code.helperFunction(`${textureClass(texture)}_${what}`, type, parameters, (image, level) => {
      const extents = extentsOf(texture);
      const outputs = [...extents];
      if (texture.arrayed) outputs.push("layers");
      if (texture.multisampled) outputs.push("samples");
      const inputs = hasLevel ? [level] : what === "levels" ? ["0u"] : [];
      if (inputs.length > 0) outputs.push("levels");
      code.out.line(`uint ${outputs.join(", ")};`);
      code.out.line(`${image}.GetDimensions(${[...inputs, ...outputs].join(", ")});`);
      code.out.line(`return ${what === "dimensions" ? `${code.typeName(type)}(${extents.join(", ")})` : what};`);
    });
    return `${helper}(${code.list(args)})`;
  };
}
