import * as ir from "../../../ir/mod.ts";
import type { Expression, TextureType } from "../../../ir/mod.ts";
import { apply, convert, op, vector } from "../../../semantics/build.ts";
import { partAt, swizzleOf } from "./access.ts";
import { foldTree } from "./fold.ts";

// GLSL and HLSL put the layer after the coordinates in one vector, where the IR takes the two apart.

/** The first components of a vector. */
export function leading(value: Expression, count: number): Expression {
  return value.type.count <= count ? value : swizzleOf(value, value, [0, 1, 2].slice(0, count));
}

/** The layer that a float picks. */
export function layerOf(coordinate: Expression): Expression {
  return convert(ir.I32, apply("floor", op(coordinate, "+", 0.5)));
}

/** The point, moved by an offset, and the layer of a texel. */
export function texelAddress(texture: Expression, coordinates: Expression, offset?: Expression): Expression[] {
  const type = texture.type as TextureType;
  const count = ir.coordinateCount(type);
  const point = leading(coordinates, count);
  const moved = offset === undefined ? point : foldTree(op(point, "+", convert(point.type.scalar!, offset)));
  return type.arrayed ? [moved, partAt(coordinates, count)] : [moved];
}

/** The size of a level, and then the number of layers. */
export function sizeOf(texture: Expression, level: Expression | undefined): Expression {
  const size = apply("textureDimensions", texture, ...level ? [level] : []);
  return (texture.type as TextureType).arrayed ? vector(size, apply("textureNumLayers", texture)) : size;
}
