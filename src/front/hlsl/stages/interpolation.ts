import * as ir from "../../../ir/mod.ts";
import type { Declaration, Expression, Module } from "../../../ir/mod.ts";
import { convert, instruction, op } from "../../../semantics/build.ts";
import { swizzleOf } from "../../c/lower/access.ts";
import type { HlslChecker } from "../check/checker.ts";
import { argumentAs, type Call, type Intrinsic, type Intrinsics } from "../intrinsics/call.ts";
import { numeric } from "../intrinsics/numeric.ts";

// SPIR-V interpolates an input variable, where HLSL names a value that may have come through copies and calls. So once
// the module is whole, each such value is followed back to its input.

const INTERPOLATION_FUNCTION = 52;
/** An offset counts in sixteenths of a pixel. */
const GRID = 16;

function interpolation(opcode: number, place?: (call: Call) => Expression): Intrinsic {
  return numeric(place === undefined ? 1 : 2, function build(call, value): Expression {
    const { checker, at, name } = call;
    if (value.kind === "swizzle") return swizzleOf(at, build(call, value.operand), value.selector);
    if (value.type.scalar !== ir.F32 || value.type.kind === "matrix") {
      checker.reporter.fail("no-overload", value, `'${name}' takes a float or a vector of floats`);
    }
    checker.needStage(at, `'${name}'`, "fragment");
    const what = { opcode, set: "GLSL.std.450", capabilities: [INTERPOLATION_FUNCTION], input: undefined };
    checker.interpolates = true;
    return instruction(at, value.type, what, place === undefined ? [value] : [value, place(call)]);
  });
}

export function interpolationIntrinsics(): Intrinsics {
  return {
    EvaluateAttributeCentroid: interpolation(76),
    EvaluateAttributeAtSample: interpolation(77, (call) => argumentAs(call, 1, ir.U32)),
    EvaluateAttributeSnapped: interpolation(
      78,
      (call) => op(convert(ir.F32, argumentAs(call, 1, ir.vectorOf(ir.I32, 2))), "/", GRID),
    ),
  };
}

/** A part of a variable or a parameter, as the members and constant indices that lead to it. */
type Path = readonly number[];

/** A value that some part is given. It has none if that cannot be followed. */
interface Gift {
  readonly path: Path;
  readonly value: Expression | undefined;
}

function stepOf(node: Expression): number | undefined {
  if (node.kind === "member") return node.selector.index;
  return node.kind === "index" && node.selector.kind === "constant" ? Number(node.selector.value) : undefined;
}

function gatherGifts({ functions }: Module): Map<Declaration, Gift[]> {
  const gifts = new Map<Declaration, Gift[]>();
  const give = (to: Declaration, path: Path, value: Expression | undefined): unknown =>
    gifts.get(to)?.push({ path, value }) ?? gifts.set(to, [{ path, value }]);
  const giveTo = (target: Expression, path: Path, value: Expression | undefined): unknown => {
    const step = stepOf(target);
    if (step !== undefined) return giveTo((target as ir.Index).operand, [step, ...path], value);
    return target.kind === "name" ? give(target.declaration, path, value) : give(ir.rootOf(target), [], undefined);
  };
  for (const { body } of functions) {
    ir.forEachStatement(body, (statement) => {
      if (statement.kind === "assign") giveTo(statement.target, [], statement.operator ? undefined : statement.value);
      const declared = statement.kind === "declare" ? statement.declaration : undefined;
      if (declared?.initializer !== undefined) give(declared, [], declared.initializer);
    });
    ir.forEachNode(body, (node) => {
      if (node.kind === "call") node.args.forEach((value, i) => give(node.callee.parameters[i], [], value));
      else if (node.kind === "address") giveTo(node.operand, [], undefined);
    });
  }
  return gifts;
}

/** The one input that a value can be. */
function inputBehind(
  gifts: Map<Declaration, Gift[]>,
  inputs: Set<unknown>,
  start: Expression,
): Declaration | undefined {
  const found = new Set<Declaration>();
  const seen = new Set<string>();
  const work: [Expression | undefined, Path][] = [[start, []]];
  for (const [node, path] of work) {
    const step = node && stepOf(node);
    if (step !== undefined) work.push([(node as ir.Index).operand, [step, ...path]]);
    else if (node?.kind === "load") work.push([node.operand, path]);
    else if (node?.kind === "construct" && node.type.kind !== "vector" && path.length > 0) {
      work.push([node.args[path[0]], path.slice(1)]);
    } else if (node?.kind !== "name") return undefined;
    else if (inputs.has(node.declaration) || node.type.space === "input") {
      if (path.length > 0) return undefined;
      found.add(node.declaration);
    } else if (seen.size < seen.add(`${node.declaration.id} ${path}`).size) {
      for (const gift of gifts.get(node.declaration) ?? []) {
        if (gift.path.some((step, i) => i < path.length && step !== path[i])) continue;
        work.push([gift.path.length > path.length ? undefined : gift.value, path.slice(gift.path.length)]);
      }
    }
  }
  return found.size === 1 ? [...found][0] : undefined;
}

export function findInterpolatedInputs({ reporter }: HlslChecker, module: Module): void {
  const gifts = gatherGifts(module);
  const inputs = new Set(
    module.entryPoints.flatMap(({ inputs }) => inputs.filter(({ io }) => !io.builtin).map((each) => each.parameter)),
  );
  for (const { body } of module.functions) {
    ir.forEachNode(body, (node) => {
      if (node.kind !== "builtin" || !("input" in (node.callee.instruction ?? {}))) return;
      const input = node.callee.instruction!.input = inputBehind(gifts, inputs, node.args[0]);
      if (input === undefined) {
        reporter.error("stage-interface", node, "only an input of the stage can be interpolated, whole and unchanged");
      }
    });
  }
}
