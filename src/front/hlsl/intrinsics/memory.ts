import * as ir from "../../../ir/mod.ts";
import { Effect, type Expression, U32 } from "../../../ir/mod.ts";
import { apply, evaluate, instruction, number } from "../../../semantics/build.ts";
import type { BuiltinName } from "../../../semantics/builtins/table.ts";
import { atomicOperation } from "../../c/lower/atomics.ts";
import { inline, withStatements } from "../../c/lower/formulas.ts";
import { assignment } from "../../c/lower/operators.ts";
import { requireAssignable } from "../check/access.ts";
import { castTo, commit } from "../check/conversions.ts";
import type { Texel } from "../resources/textures.ts";
import { typeName } from "../types.ts";
import { argumentAs, type Call, expectCount, type Intrinsic, type Intrinsics } from "./call.ts";
import { numeric } from "./numeric.ts";

// deno-fmt-ignore
const enum Op { TypePointer = 32, ImageTexelPointer = 60, MemoryBarrier = 225, SparseTexelsResident = 316 }
// deno-fmt-ignore
const enum Semantics { Relaxed = 0, AcquireRelease = 8, Buffers = 0x40, Workgroup = 0x100, Images = 0x800 }
const [DEVICE_SCOPE, WORKGROUP_SCOPE, IMAGE_STORAGE] = [1, 2, 11];

/** The builtin of each operation, and its instructions for signed and unsigned texels. */
const INTERLOCKED: Readonly<Record<string, readonly [BuiltinName, number, number?]>> = {
  InterlockedAdd: ["atomicAdd", 234],
  InterlockedMin: ["atomicMin", 236, 237],
  InterlockedMax: ["atomicMax", 238, 239],
  InterlockedAnd: ["atomicAnd", 240],
  InterlockedOr: ["atomicOr", 241],
  InterlockedXor: ["atomicXor", 242],
  InterlockedExchange: ["atomicExchange", 229],
  InterlockedCompareExchange: ["atomicCompareExchangeWeak", 230],
  InterlockedCompareStore: ["atomicCompareExchangeWeak", 230],
};

export function interlocked(call: Call): Expression | undefined {
  const { checker, checker: { reporter }, at, name, args } = call;
  if (!Object.hasOwn(INTERLOCKED, name)) return undefined;
  const [builtin, signed, unsigned = signed] = INTERLOCKED[name];
  const inputs = name.includes("Compare") ? 3 : 2;
  expectCount(call, name.endsWith("Exchange") ? inputs + 1 : inputs, name.endsWith("Store") ? inputs : inputs + 1);
  const target = requireAssignable(checker, args[0]) as Expression & { texel?: Texel };
  const { element: type, space } = target.type as ir.ReferenceType;
  if (type !== ir.I32 && type !== U32) {
    reporter.fail("type-mismatch", target, `an atomic operation needs an int or a uint, not ${typeName(type)}`);
  }
  const { texel } = target;
  if (texel === undefined && (space !== "storage" && space !== "workgroup" || "isBitField" in target)) {
    reporter.fail(
      "address-space",
      target,
      "an atomic operation needs a whole texel, or a variable that is in a buffer or 'groupshared'",
    );
  }
  const values = args.slice(1, inputs).map((_, i) => argumentAs(call, i + 1, type));
  texel?.noteReading();
  const old = texel === undefined
    ? atomicOperation(at, builtin, target, values)
    : inline(at, [texel.point, ...values], (point, ...values) => {
      const pointerType = checker.spirvTypes.of(Op.TypePointer, 0, 0, [IMAGE_STORAGE, type]);
      const pointer = instruction(at, pointerType, { opcode: Op.ImageTexelPointer }, [
        ir.address(at, texel.image),
        point,
        number(U32, 0),
      ]);
      const orders = values.map(() => number(U32, Semantics.Relaxed));
      const operands = [pointer, number(U32, DEVICE_SCOPE), ...orders, ...values.reverse()];
      return instruction(
        at,
        type,
        { opcode: type === U32 ? unsigned : signed },
        operands,
        Effect.Reads | Effect.Writes,
      );
    });
  const original = args.at(inputs);
  return original === undefined
    ? old
    : assignment(at, requireAssignable(checker, original), castTo(checker, old, ir.valueType(original.type)));
}

function barrier(ordersShared: boolean, ordersDevice: boolean): Intrinsic {
  return numeric(0, ({ checker, at, name }) => {
    checker.needStage(at, `'${name}'`, "compute");
    const hasImages = checker.globals.some(({ type }) => type.element?.access === "read_write");
    const names = [
      ...ordersShared ? ["workgroup"] : [],
      ...ordersDevice ? ["storage"] : [],
      ...ordersDevice && hasImages ? ["texture"] : [],
    ];
    return withStatements(at, ir.VOID, Effect.Reads | Effect.Writes, [], (builder) => {
      return void names.forEach((space) => builder.emit(evaluate(apply(`${space}Barrier` as BuiltinName))));
    });
  });
}

/** It orders memory without waiting for the others. */
function fence(scope: number, memory: number): Intrinsic {
  const args = [number(U32, scope), number(U32, Semantics.AcquireRelease | memory)];
  return numeric(
    0,
    ({ at }) => instruction(at, ir.VOID, { opcode: Op.MemoryBarrier }, args, Effect.Reads | Effect.Writes),
  );
}

export function memoryIntrinsics(): Intrinsics {
  const device = Semantics.Buffers | Semantics.Images;
  return {
    ...Object.fromEntries(
      Object.keys(INTERLOCKED).map((name) => [name, { writes: true, build: (call: Call) => interlocked(call)! }]),
    ),
    AllMemoryBarrier: fence(DEVICE_SCOPE, device | Semantics.Workgroup),
    DeviceMemoryBarrier: fence(DEVICE_SCOPE, device),
    GroupMemoryBarrier: fence(WORKGROUP_SCOPE, Semantics.Workgroup),
    AllMemoryBarrierWithGroupSync: barrier(true, true),
    DeviceMemoryBarrierWithGroupSync: barrier(false, true),
    GroupMemoryBarrierWithGroupSync: barrier(true, false),
    CheckAccessFullyMapped: numeric(
      1,
      (call) =>
        instruction(call.at, ir.BOOL, { opcode: Op.SparseTexelsResident, capabilities: [41] }, [
          argumentAs(call, 0, U32),
        ]),
    ),
    NonUniformResourceIndex: numeric(1, ({ checker }, index) => (checker.isNonUniform = true, commit(index))),
  };
}
