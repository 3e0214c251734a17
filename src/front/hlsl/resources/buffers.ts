import * as ir from "../../../ir/mod.ts";
import { type Expression, type Type, U32 } from "../../../ir/mod.ts";
import { apply, bitcast, convert, number, op, vector } from "../../../semantics/build.ts";
import type { Span } from "../../../text/source.ts";
import { elementOf, partsOf, valueOf } from "../../c/lower/access.ts";
import { fold } from "../../c/lower/fold.ts";
import { placed } from "../../c/lower/formulas.ts";
import { assignment } from "../../c/lower/operators.ts";
import { placeOf, rawReference } from "../../c/lower/places.ts";
import { convertTo } from "../check/conversions.ts";
import type { HlslChecker } from "../check/checker.ts";
import { commit } from "../check/conversions.ts";
import { argumentAs, type Call, expectCount, withResults } from "../intrinsics/call.ts";
import { interlocked } from "../intrinsics/memory.ts";
import { referTo } from "./globals.ts";
import { loadPacked, storePacked, typeArgument } from "./raw-memory.ts";
import type { ResourceKind } from "./types.ts";

/** A reference to what a buffer holds. */
export function contentsOf(checker: HlslChecker, handle: Expression): Expression {
  return referTo(checker, handle)[0];
}

export function elementAt(checker: HlslChecker, at: Span, handle: Expression, index: Expression): Expression {
  return elementOf(at, contentsOf(checker, handle), convertTo(checker, index, ir.U32));
}

export function callBufferMethod(call: Call, handle: Expression, kind: ResourceKind): Expression | undefined {
  const { checker, at, name, args } = call;
  if (name === "GetDimensions") {
    expectCount(call, kind.form === "bytes" ? 1 : 2);
    const [contents, { stride }] = referTo(checker, handle);
    return withResults(call, ir.VOID, [], 0, (builder) => {
      const length = apply("arrayLength", ir.address(at, rawReference(placeOf(builder, contents, 0))));
      return kind.form === "bytes" ? [undefined, op(length, "*", 4)] : [undefined, length, number(U32, stride)];
    });
  }
  if (kind.form === "bytes") return callBytesMethod(call, contentsOf(checker, handle), kind);
  const count = (step: 1 | -1): Expression => {
    const [counter] = referTo(checker, handle, (resource) => checker.resources.counterOf(resource));
    const old = apply(step > 0 ? "atomicAdd" : "atomicSub", ir.address(at, counter), number(U32, 1));
    return placed(at, step > 0 ? old : op(old, "-", 1));
  };
  const method = `${kind.name.replace("StructuredBuffer", "")}.${name}`;
  if (!/^(?:(?:RW)?\.Load|RW\.(?:In|De)crementCounter|Append\.Append|Consume\.Consume)$/.test(method)) return undefined;
  expectCount(call, Number(name === "Load" || name === "Append"));
  if (name === "Load") return valueOf(elementAt(checker, at, handle, valueOf(args[0])));
  if (name === "Append") {
    return assignment(at, elementAt(checker, at, handle, count(1)), argumentAs(call, 0, kind.element));
  }
  return name === "Consume"
    ? valueOf(elementAt(checker, at, handle, count(-1)))
    : count(name === "IncrementCounter" ? 1 : -1);
}

function callBytesMethod(call: Call, words: Expression, { isWritable }: ResourceKind): Expression | undefined {
  const { checker, at, name, args } = call;
  const wordAt = (address: Expression, offset: number): Expression =>
    elementOf(
      at,
      words,
      offset % 4 === 0 && offset > 0
        ? fold(op(fold(op(address, ">>", 2)), "+", offset / 4))
        : fold(op(offsetBy(address, offset), ">>", 2)),
    );
  if (name.startsWith("Interlocked") && isWritable && args.length > 0) {
    return interlocked({ ...call, args: [wordAt(argumentAs(call, 0, U32), 0), ...args.slice(1)] });
  }
  const [, verb, width] = /^(Load|Store)([234])?$/.exec(name) ?? [];
  if (verb === undefined || verb === "Store" && !isWritable) return undefined;
  expectCount(call, verb === "Load" ? 1 : 2);
  const address = argumentAs(call, 0, U32);
  const stated = width === undefined ? typeArgument(call) : ir.vectorOf(U32, Number(width));
  // A value of 16 bits lies in one half of a word.
  const shiftAt = (address: Expression, offset: number): Expression =>
    fold(op(fold(op(offsetBy(address, offset), "&", 2)), "*", 8));

  if (verb === "Load") {
    return loadPacked(checker, at, stated ?? U32, address, (type, address, offset) => {
      const word = valueOf(wordAt(address, offset));
      if (type.size === 8) return ir.operation("bitcast", at, type, vector(word, valueOf(wordAt(address, offset + 4))));
      return type.size === 4
        ? bitcast(scalarOf(call, type), word)
        : halfFrom(type, op(word, ">>", shiftAt(address, offset)));
    });
  }
  const value = stated === undefined ? commit(valueOf(args[1])) : argumentAs(call, 1, stated);
  return storePacked(checker, at, address, value, (leaf, address, offset) => {
    const word = wordAt(address, offset);
    const { size } = scalarOf(call, leaf.type);
    if (size === 4) return [assignment(at, word, fold(bitcast(U32, leaf)))];
    if (size === 8) {
      return partsOf(ir.operation("bitcast", at, ir.vectorOf(U32, 2), leaf)).map((half, i) =>
        assignment(at, wordAt(address, offset + i * 4), half)
      );
    }
    const shift = shiftAt(address, offset);
    const kept = op(valueOf(word), "&", fold(ir.unary(at, "~", fold(op(number(U32, 0xffff), "<<", shift)))));
    return [assignment(at, word, op(kept, "|", op(bitsOfHalf(leaf), "<<", shift)))];
  });
}

function scalarOf({ checker, at }: Call, type: Type): ir.ScalarType {
  return type.kind === "scalar"
    ? type
    : checker.reporter.fail("invalid-type", at, "a buffer of bytes holds only numbers");
}

function offsetBy(address: Expression, offset: number): Expression {
  return offset === 0 ? address : fold(op(address, "+", offset));
}

function halfFrom(type: Type, bits: Expression): Expression {
  return type === ir.F16
    ? partsOf(ir.operation("bitcast", bits, ir.vectorOf(ir.F16, 2), bits))[0]
    : convert(type.scalar!, bits);
}

function bitsOfHalf(value: Expression): Expression {
  if (value.type !== ir.F16) return convert(U32, bitcast(ir.U16, value));
  return fold(ir.operation("bitcast", value, U32, fold(vector(value, number(ir.F16, 0)))));
}
