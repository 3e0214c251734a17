import * as ir from "../../ir/mod.ts";
import { type BuiltinCall, type Expression, U32 } from "../../ir/mod.ts";
import { type Dialect, type ExpressionLowering, truncatedRemainder } from "../../lower/for-c/mod.ts";
import { convert, evaluate, op, zero } from "../../semantics/build.ts";
import { builtin } from "../../semantics/builtins/table.ts";
import { SPELLINGS } from "./builtins.ts";
import { isProduct } from "./code.ts";

export const HLSL_DIALECT: Dialect = {
  checksTexels: true,
  assumesNoOverflow: true,
  // glslang keeps to the rules before HLSL 2021.
  mayNotShortCircuit: true,
  lacks,
  splits: ({ target, operator, value }) =>
    target.type.space === "storage" || value.type.scalar === ir.BOOL ||
    isProduct(target.type.element!, operator, value.type),
  // Without a result, an atomic needs no variable for the old value.
  dropResult: (call) =>
    /^atomic(?:Add|Sub|Min|Max|And|Or|Xor)$/.test(call.callee.name)
      ? ir.builtinCall(call, ir.VOID, call.callee, call.args)
      : call,
  expand(node, lowering) {
    if (node.kind === "builtin") return node.callee.family === "atomic" ? expandAtomic(node, lowering) : node;
    // Compilers of HLSL disagree on the sign of `%` and `fmod`.
    const isFloatRemainder = node.kind === "binary" && node.operator === "%" && node.type.scalar!.family === "float";
    return isFloatRemainder ? truncatedRemainder(node, lowering) : node;
  },
};

/** glslang does not know HLSL 2021's `select`, and gets the sign of a half wrong. */
function lacks({ callee: { name }, args, type }: BuiltinCall): boolean {
  if (name === "select") return args[2].type !== ir.BOOL;
  return name === "sign" ? type.scalar === ir.F16 : SPELLINGS[name] === undefined;
}

/** An `Interlocked` function is a statement, and gives the old value through one more argument. */
function expandAtomic(call: BuiltinCall, lowering: ExpressionLowering): Expression {
  const [pointer, ...given] = call.args;
  const type = pointer.type.element!.element as ir.ScalarType;
  let { name } = call.callee;
  // A buffer's methods take signed numbers only where the sign matters.
  const word = pointer.type.space === "storage" && name !== "atomicMin" && name !== "atomicMax" ? U32 : type;
  if (name === "atomicCompareExchangeWeak") given[0] = lowering.shared(given[0], "expected");
  let values = given.map((value) => convert(word, value));
  if (name === "atomicLoad") [name, values] = ["atomicOr", [zero(word)]];
  else if (name === "atomicStore") name = "atomicExchange";
  else if (name === "atomicSub") {
    [name, values] = ["atomicAdd", [convert(word, op(zero(U32), "-", convert(U32, given[0])))]];
  }

  if (call.type === ir.VOID && name !== "atomicExchange") {
    return ir.builtinCall(call, ir.VOID, builtin(name), [pointer, ...values]);
  }
  const variable = lowering.block.var("old", zero(word));
  lowering.block.add(evaluate(ir.builtinCall(call, ir.VOID, builtin(name), [pointer, ...values, variable])));
  const old = convert(type, ir.load(variable));
  return name === "atomicCompareExchangeWeak" ? ir.construct(call, call.type, [old, op(old, "==", given[0])]) : old;
}
