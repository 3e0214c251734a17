import * as ir from "../../ir/mod.ts";
import { BOOL, type BuiltinCall, Effect, type Expression, F16, U32 } from "../../ir/mod.ts";
import { areAscending, type Dialect, type ExpressionLowering, truncatedRemainder } from "../../lower/for-c/mod.ts";
import { convert, op } from "../../semantics/build.ts";
import { SPELLINGS } from "./builtins.ts";
import { needsGradients } from "./textures.ts";

/** What must be evaluated even if its value turns out not to matter. */
const MUST_RUN = Effect.Writes | Effect.Collective;

/** `is310` says whether the file is known to be in GLSL ES 3.10. What is supplied for 3.00 works there too. */
export function glslDialect(is310: boolean, isGuarded: boolean): Dialect {
  return { checksTexels: false, lacks: (call) => lacks(call, is310, isGuarded), expand };
}

function lacks({ callee: { name }, type, args }: BuiltinCall, is310: boolean, isGuarded: boolean): boolean {
  switch (name) {
    case "dot":
      return type.family !== "float";
    case "select":
      return !is310 && args[2].type !== BOOL && type.scalar!.family !== "float";
    case "smoothstep":
      return isGuarded && !areAscending(args[0], args[1]);
    case "frexp":
    case "ldexp":
      return !is310 && type.scalar !== F16;
    case "countOneBits":
    case "extractBits":
    case "firstLeadingBit":
    case "firstTrailingBit":
    case "insertBits":
    case "reverseBits":
      return !is310;
    // GLSL's own work in `mediump`, which is less exact than WGSL asks.
    case "pack4x8snorm":
    case "pack4x8unorm":
    case "unpack4x8snorm":
    case "unpack4x8unorm":
      return !is310 || isGuarded;
    default:
      return SPELLINGS[name] === undefined;
  }
}

function expand(node: Expression, lowering: ExpressionLowering): Expression {
  if (node.kind === "builtin") return expandBuiltin(node, lowering);
  if (node.kind !== "binary") return node;
  const { left, operator, right, type } = node;
  // `mod` rounds down.
  if (operator === "%" && type.scalar!.family === "float") return truncatedRemainder(node, lowering);
  if (type.scalar !== BOOL || operator !== "&" && operator !== "|") return node;
  return type === BOOL && !(right.effects & MUST_RUN)
    ? ir.binary(node, type, operator === "&" ? "&&" : "||", left, right)
    : convert(BOOL, op(convert(U32, left), operator, convert(U32, right)));
}

function expandBuiltin(call: BuiltinCall, lowering: ExpressionLowering): Expression {
  const { args } = call;
  /** Evaluates the arguments that `picks` chooses ahead of the call. */
  const hoist = (name: string, picks: (argument: Expression) => boolean): Expression =>
    ir.mapOperands(call, (argument) => picks(argument) ? lowering.block.let(name, argument) : argument);
  switch (call.callee.name) {
    case "atomicCompareExchangeWeak":
      // The result is compared with this a second time.
      return hoist(
        "expected",
        (argument) => argument === args[1] && argument.kind !== "constant" && argument.kind !== "name",
      );
    case "textureSampleCompare":
      return needsGradients(call) ? hoist("coords", (argument) => argument === args[2]) : call;
    default:
      return call;
  }
}
