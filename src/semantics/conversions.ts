import {
  ABSTRACT_FLOAT,
  ABSTRACT_INT,
  arrayOf,
  F16,
  F32,
  I32,
  matrixOf,
  type ScalarType,
  Trait,
  type Type,
  U32,
  vectorOf,
} from "../ir/mod.ts";
import { resultStruct } from "./builtins/results.ts";

/** The rank of a conversion that does not exist. */
export const NO_CONVERSION = Infinity;

/** The same shape, made of another scalar. */
export function withScalar(type: Type, scalar: ScalarType): Type {
  switch (type.kind) {
    case "vector":
      return vectorOf(scalar, type.count);
    case "matrix":
      return matrixOf(vectorOf(scalar, type.element.count), type.count);
    case "array":
      return arrayOf(withScalar(type.element, scalar), type.count);
    case "struct":
      return resultStruct(type.family!, withScalar(type.members[0].type, scalar));
    default:
      return scalar;
  }
}

/** What a literal may be committed to, best first. */
const FROM_ABSTRACT_FLOAT: readonly Type[] = [ABSTRACT_FLOAT, F32, F16];
const FROM_ABSTRACT_INT: readonly Type[] = [ABSTRACT_INT, I32, U32, ...FROM_ABSTRACT_FLOAT];

/** How far a value must go to be committed to another type: 0 for its own, and more for a worse fit. */
export function literalRank(from: Type, to: Type): number {
  if (from === to) return 0;
  if (!(from.traits & Trait.Abstract) || from.kind !== to.kind || to.scalar === undefined) return NO_CONVERSION;
  const rank = (from.scalar === ABSTRACT_INT ? FROM_ABSTRACT_INT : FROM_ABSTRACT_FLOAT).indexOf(to.scalar);
  return rank > 0 && withScalar(from, to.scalar) === to ? rank : NO_CONVERSION;
}

/** The type that a literal takes where its context asks for none in particular. */
export function concreteType(type: Type): Type {
  return type.traits & Trait.Abstract ? withScalar(type, type.scalar === ABSTRACT_INT ? I32 : F32) : type;
}

/** The one of two types that the other can be committed to. */
export function commonType(a: Type, b: Type): Type | undefined {
  if (literalRank(a, b) !== NO_CONVERSION) return b;
  return literalRank(b, a) !== NO_CONVERSION ? a : undefined;
}
