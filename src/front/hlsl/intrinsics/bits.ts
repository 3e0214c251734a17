import * as ir from "../../../ir/mod.ts";
import { type Expression, F32, I32, type ScalarType, U32 } from "../../../ir/mod.ts";
import { apply, bitcast, byComponent, convert, number, op, vector } from "../../../semantics/build.ts";
import type { BuiltinName } from "../../../semantics/builtins/table.ts";
import { partAt } from "../../c/lower/access.ts";
import { fold } from "../../c/lower/fold.ts";
import { inline } from "../../c/lower/formulas.ts";
import { commit, convertTo, withScalar } from "../check/conversions.ts";
import { typeName } from "../types.ts";
import { argumentAs, type Call, expectCount, type Intrinsic, type Intrinsics, withResults } from "./call.ts";
import { formula, INTEGERS, numeric, numericArguments, only, unified } from "./numeric.ts";

const PAIR = ir.vectorOf(U32, 2);

function reinterpret(call: Call, given: Expression, scalar: ScalarType): Expression {
  const value = commit(given);
  const own = value.type.scalar === ir.BOOL ? U32 : value.type.scalar!;
  // A narrower number is widened first, as `half` always is where it has 32 bits.
  const source = own.size < scalar.size ? (own.family === "float" ? F32 : own.family === "sint" ? I32 : U32) : own;
  if (source.size !== scalar.size) {
    call.checker.reporter.fail("no-overload", value, `'${call.name}' cannot be applied to ${typeName(value.type)}`);
  }
  return unified(call, only(source), [value], (x) => fold(bitcast(scalar, x)));
}

function reinterpretation(scalar: ScalarType): Intrinsic {
  return numeric(1, (call, value) => reinterpret(call, value, scalar));
}

/** With three arguments, it splits a double. */
const asUint: Intrinsic = {
  writes: true,
  build(call): Expression {
    const [value] = (expectCount(call, call.args.length === 3 ? 3 : 1), numericArguments(call, 1));
    if (call.args.length === 1) return reinterpret(call, value, U32);
    return withResults(
      call,
      ir.VOID,
      [convertTo(call.checker, value, ir.shapedLike(ir.F64, value.type.count))],
      1,
      (builder, whole) => {
        const kept = builder.block.let("value", whole);
        return [
          undefined,
          ...[0, 1].map((half) => byComponent(kept, (x) => partAt(ir.operation("bitcast", x, PAIR, x), half))),
        ];
      },
    );
  },
};

/** Vulkan counts bits in 32 at a time. `ofHalves` joins the counts for the low and the high half of 64. */
function counting(name: BuiltinName, ofHalves: (low: Expression, high: Expression) => Expression): Intrinsic {
  const count = (x: Expression): Expression => bitcast(U32, apply(name, x));
  return formula(INTEGERS, (x) => {
    const { size, family } = x.type.scalar!;
    if (size < 8) {
      return count(
        size === 4 ? x : convert(
          family === "sint" && name === "firstLeadingBit" ? I32 : U32,
          size === 2 && name !== "firstLeadingBit" ? bitcast(ir.U16, x) : x,
        ),
      );
    }
    const bits = family === "sint" && name === "firstLeadingBit" ? op(x, "^", op(x, ">>", 63)) : x;
    return ofHalves(count(convert(U32, bits)), count(convert(U32, op(bits, ">>", 32))));
  });
}

function reverse(x: Expression): Expression {
  const scalar = x.type.scalar!;
  const reversed = (part: Expression): Expression => apply("reverseBits", convert(U32, part));
  if (scalar.size < 8) return scalar.size === 4 ? apply("reverseBits", x) : convert(scalar, op(reversed(x), ">>", 16));
  return convert(
    scalar,
    op(op(convert(ir.U64, reversed(x)), "<<", 32), "|", convert(ir.U64, reversed(op(x, ">>", 32)))),
  );
}

function packed(name: BuiltinName, from: ir.Type, to?: ScalarType): Intrinsic {
  return numeric(1, (call) => {
    const value = fold(apply(name, argumentAs(call, 0, from)));
    return withScalar(value, to ?? value.type.scalar!);
  });
}

function dotAdd(name: BuiltinName, scalar: ScalarType): Intrinsic {
  return numeric(
    3,
    (call) =>
      fold(op(fold(apply(name, argumentAs(call, 0, U32), argumentAs(call, 1, U32))), "+", argumentAs(call, 2, scalar))),
  );
}

export function bitIntrinsics(): Intrinsics {
  const [ints, uints, floats] = [ir.vectorOf(I32, 4), ir.vectorOf(U32, 4), ir.vectorOf(F32, 2)];
  const NONE = 0xffff_ffff;
  return {
    asfloat: reinterpretation(F32),
    asint: reinterpretation(I32),
    asuint: asUint,
    asfloat16: reinterpretation(ir.F16),
    asint16: reinterpretation(ir.I16),
    asuint16: reinterpretation(ir.U16),
    asdouble: formula(
      only(U32),
      (low, high) =>
        byComponent(
          low,
          (x, i) => ir.operation("bitcast", x, ir.F64, vector(x, high.type === U32 ? high : partAt(high, i))),
        ),
    ),
    countbits: counting("countOneBits", (low, high) => op(low, "+", high)),
    firstbithigh: counting(
      "firstLeadingBit",
      (low, high) => apply("select", op(high, "+", 32), low, op(high, "==", NONE)),
    ),
    firstbitlow: counting("firstTrailingBit", (low, high) => apply("min", low, op(high, "|", 32))),
    reversebits: formula(INTEGERS, reverse),
    f16tof32: formula(only(U32), (x) => byComponent(x, (bits) => partAt(apply("unpack2x16float", bits), 0))),
    f32tof16: formula(
      only(F32),
      (x) => byComponent(x, (value) => apply("pack2x16float", vector(value, number(F32, 0)))),
    ),
    dot2add: numeric(
      3,
      (call) =>
        inline(
          call.at,
          [argumentAs(call, 0, floats), argumentAs(call, 1, floats), argumentAs(call, 2, F32)],
          (a, b, sum) => op(apply("dot", a, b), "+", sum),
        ),
    ),
    dot4add_i8packed: dotAdd("dot4I8Packed", I32),
    dot4add_u8packed: dotAdd("dot4U8Packed", U32),
    pack_s8: packed("pack4xI8", ints),
    pack_u8: packed("pack4xU8", uints),
    pack_clamp_s8: packed("pack4xI8Clamp", ints),
    pack_clamp_u8: numeric(
      1,
      (call) => inline(call.at, [argumentAs(call, 0, ints)], (x) => apply("pack4xI8", apply("clamp", x, 0, 255))),
    ),
    unpack_s8s16: packed("unpack4xI8", U32, ir.I16),
    unpack_s8s32: packed("unpack4xI8", U32),
    unpack_u8u16: packed("unpack4xU8", U32, ir.U16),
    unpack_u8u32: packed("unpack4xU8", U32),
  };
}
