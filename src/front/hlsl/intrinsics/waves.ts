import * as ir from "../../../ir/mod.ts";
import { BOOL, type Expression, U32 } from "../../../ir/mod.ts";
import { apply, byComponent, convert, instruction, op } from "../../../semantics/build.ts";
import type { BuiltinName } from "../../../semantics/builtins/table.ts";
import { refer, valueOf } from "../../c/lower/access.ts";
import { placed } from "../../c/lower/formulas.ts";
import { argumentAs, type Intrinsic, type Intrinsics } from "./call.ts";
import { ANY, type Domain, formula, INTEGERS, NUMBERS, numeric, unified } from "./numeric.ts";

/** The IR moves booleans between lanes only as numbers. */
function across(name: BuiltinName, value: Expression, ...rest: Expression[]): Expression {
  return value.type.scalar === BOOL
    ? convert(BOOL, apply(name, convert(U32, value), ...rest))
    : apply(name, value, ...rest);
}

function wave(name: BuiltinName, domain: Domain = ANY): Intrinsic {
  return numeric(1, (call, x) => unified(call, domain, [x], (value) => placed(call.at, across(name, value))));
}

function ofFlag(write: (flag: Expression) => Expression): Intrinsic {
  return numeric(1, (call) => placed(call.at, write(argumentAs(call, 0, BOOL))));
}

function lane(builtin: ir.BuiltinValue): Intrinsic {
  return numeric(0, ({ checker, at }) => {
    const { builtinInputs } = checker;
    if (!builtinInputs.has(builtin)) {
      builtinInputs.set(builtin, checker.addGlobal(at, "var", builtin, ir.referenceTo(U32, "private", "read_write")));
    }
    return valueOf(refer(at, builtinInputs.get(builtin)!));
  });
}

const readLane = numeric(
  2,
  (call, x) => unified(call, ANY, [x], (value) => across("subgroupShuffle", value, argumentAs(call, 1, U32))),
);

const readQuadLane = numeric(2, (call, x) => {
  const index = argumentAs(call, 1, U32);
  if (index.kind === "constant" && Number(index.value) < 4) {
    return unified(call, ANY, [x], (value) => across("quadBroadcast", value, index));
  }
  const first = op(lane("subgroup_invocation_id").build({ ...call, args: [] }), "&", 0xffff_fffc);
  return unified(call, ANY, [x], (value) => across("subgroupShuffle", value, op(first, "|", index)));
});

const IS_HELPER = { opcode: 5381, capabilities: [5379], extensions: ["SPV_EXT_demote_to_helper_invocation"] };

export function waveIntrinsics(): Intrinsics {
  return {
    WaveGetLaneCount: lane("subgroup_size"),
    WaveGetLaneIndex: lane("subgroup_invocation_id"),
    WaveIsFirstLane: numeric(0, ({ at }) => placed(at, apply("subgroupElect"))),
    WaveActiveAllTrue: ofFlag((flag) => apply("subgroupAll", flag)),
    WaveActiveAnyTrue: ofFlag((flag) => apply("subgroupAny", flag)),
    WaveActiveBallot: ofFlag((flag) => apply("subgroupBallot", flag)),
    WaveActiveCountBits: ofFlag((flag) => apply("subgroupAdd", convert(U32, flag))),
    WavePrefixCountBits: ofFlag((flag) => apply("subgroupExclusiveAdd", convert(U32, flag))),
    WaveActiveAllEqual: formula(
      ANY,
      (x) => byComponent(x, (each) => apply("subgroupAll", op(each, "==", across("subgroupBroadcastFirst", each)))),
    ),
    WaveActiveSum: wave("subgroupAdd", NUMBERS),
    WaveActiveProduct: wave("subgroupMul", NUMBERS),
    WaveActiveMin: wave("subgroupMin", NUMBERS),
    WaveActiveMax: wave("subgroupMax", NUMBERS),
    WaveActiveBitAnd: wave("subgroupAnd", INTEGERS),
    WaveActiveBitOr: wave("subgroupOr", INTEGERS),
    WaveActiveBitXor: wave("subgroupXor", INTEGERS),
    WavePrefixSum: wave("subgroupExclusiveAdd", NUMBERS),
    WavePrefixProduct: wave("subgroupExclusiveMul", NUMBERS),
    WaveReadLaneFirst: wave("subgroupBroadcastFirst"),
    WaveReadLaneAt: readLane,
    QuadReadLaneAt: readQuadLane,
    QuadReadAcrossX: wave("quadSwapX"),
    QuadReadAcrossY: wave("quadSwapY"),
    QuadReadAcrossDiagonal: wave("quadSwapDiagonal"),
    IsHelperLane: numeric(
      0,
      (
        { checker, at },
      ) => (checker.needStage(at, "'IsHelperLane'", "fragment"), instruction(at, BOOL, IS_HELPER, [], ir.Effect.Reads)),
    ),
  };
}
