import * as ir from "../../../ir/mod.ts";
import { Effect, type Expression, type Type, U32, U64 } from "../../../ir/mod.ts";
import { instruction, number, op } from "../../../semantics/build.ts";
import { valueOf } from "../../c/lower/access.ts";
import { defer } from "../../c/lower/deferred.ts";
import type * as c from "../../c/syntax/tree.ts";
import { stringArgument } from "../check/attributes.ts";
import type { HlslChecker } from "../check/checker.ts";
import { commit } from "../check/conversions.ts";
import { executionMode, literalWords } from "../check/inline-spirv.ts";
import { loadPacked, storePacked, typeArgument } from "../resources/raw-memory.ts";
import { argumentAs, type Call, expectCount, type Intrinsic, type Intrinsics } from "./call.ts";
import { numeric, numericArguments } from "./numeric.ts";

// What only Vulkan has.

// deno-fmt-ignore
const enum Op { TypePointer = 32, Load = 61, Store = 62, ConvertUToPtr = 120, CooperativeMatrixLength = 4460, ReadClock = 5056 }
const PHYSICAL_STORAGE = 5349;
const ALIGNED = 2;
const ADDRESSES = { capabilities: [5347], extensions: ["SPV_KHR_physical_storage_buffer"] };

function access(
  { checker, at }: Call,
  type: Type,
  address: Expression,
  offset: number,
  value?: Expression,
): Expression {
  const pointerType = checker.spirvTypes.of(Op.TypePointer, 0, 0, [PHYSICAL_STORAGE, type]);
  const pointer = instruction(at, pointerType, { opcode: Op.ConvertUToPtr, ...ADDRESSES }, [op(address, "+", offset)]);
  const args = [pointer, ...value ? [value] : [], number(U32, ALIGNED), number(U32, Math.max(type.align, 2))];
  const what = { opcode: value ? Op.Store : Op.Load, literals: [args.length - 2, args.length - 1] };
  return instruction(at, value ? ir.VOID : type, what, args, value ? Effect.Writes : Effect.Reads);
}

function rawLoad(call: Call): Expression {
  expectCount(call, 1, 2);
  return loadPacked(
    call.checker,
    call.at,
    typeArgument(call) ?? U32,
    argumentAs(call, 0, U64),
    (...place) => access(call, ...place),
  );
}

function rawStore(call: Call): Expression {
  expectCount(call, 2, 3);
  const type = typeArgument(call);
  const whole = type === undefined ? commit(valueOf(call.args[1])) : argumentAs(call, 1, type);
  return storePacked(
    call.checker,
    call.at,
    argumentAs(call, 0, U64),
    whole,
    (leaf, address, offset) => [access(call, leaf.type, address, offset, leaf)],
  );
}

function mode(takesIds: boolean): Intrinsic {
  const build = (call: Call): Expression => {
    const { checker, at } = call;
    expectCount(call, 1, 255);
    const [code, ...rest] = numericArguments(call).map(commit).map((value) => {
      return value.kind === "constant" && value.type.kind === "scalar"
        ? value
        : checker.reporter.fail("not-constant", value, "this must be a constant");
    });
    checker.require(executionMode(checker, code, Number(code.value), takesIds ? rest : rest.flatMap(literalWords)));
    checker.limitTo(at, "an execution mode", ["spirv"]);
    return defer(at, ir.VOID, 0, [], () => undefined);
  };
  return { writes: false, build };
}

const ESCAPES: Readonly<Record<string, string>> = { n: "\n", t: "\t", r: "\r" };

/** It is no row of the table, as its first argument is a string. Vulkan's validation layer prints it. */
export function callPrintf(checker: HlslChecker, node: c.Call): Expression {
  const [format = node, ...rest] = node.args;
  const text = stringArgument(checker, format).replace(/\\(.)/g, (_, letter: string) => ESCAPES[letter] ?? letter);
  const args = numericArguments({
    checker,
    at: node,
    name: "printf",
    args: rest.map((argument) => checker.checkEffect(argument)),
    explicit: undefined,
  });
  return instruction(node, ir.VOID, { opcode: 1, set: "NonSemantic.DebugPrintf", text }, args, Effect.Writes);
}

const CLOCK = { opcode: Op.ReadClock, capabilities: [5055], extensions: ["SPV_KHR_shader_clock"] };

export function vulkanIntrinsics(): Intrinsics {
  return {
    "vk::RawBufferLoad": { writes: false, build: rawLoad },
    "vk::RawBufferStore": { writes: false, build: rawStore },
    "vk::ReadClock": numeric(
      1,
      (call) => instruction(call.at, U64, CLOCK, [argumentAs(call, 0, U32)], Effect.Reads | Effect.Writes),
    ),
    // DXC's header for cooperative matrices declares it, and leaves its body to the compiler.
    __builtin_spv_CooperativeMatrixLengthKHR: numeric(
      0,
      (call) => instruction(call.at, U32, { opcode: Op.CooperativeMatrixLength, subject: typeArgument(call) }, []),
    ),
    "vk::ext_execution_mode": mode(false),
    "vk::ext_execution_mode_id": mode(true),
  };
}
