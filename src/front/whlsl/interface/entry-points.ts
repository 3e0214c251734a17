import * as ir from "../../../ir/mod.ts";
import type { Declaration, EntryPoint, Expression, FunctionDeclaration, Stage } from "../../../ir/mod.ts";
import type { SemanticInfo } from "../../../reflect/types.ts";
import { assign, number, when, zero } from "../../../semantics/build.ts";
import type { Direction } from "../../../semantics/interface.ts";
import { LIMITS } from "../../../text/limits.ts";
import { memberOf } from "../../c/lower/access.ts";
import { EntryPointBuilder, locationCount, type Port } from "../../c/lower/entry-point.ts";
import { fold } from "../../c/lower/fold.ts";
import { evaluate, lower } from "../../c/lower/hoist.ts";
import { assignment } from "../../c/lower/operators.ts";
import type { WhlslChecker } from "../check/checker.ts";
import { checkBody, type OwnFunction } from "../check/functions.ts";
import { codeOf, type Operand, value } from "../check/operands.ts";
import { narrow } from "../library/form.ts";
import type { Reach } from "../memory/accessors.ts";
import { fieldOf, type Root, spotOf, wholeOf } from "../memory/places.ts";
import { Holds, Type, VOID } from "../types.ts";
import { identifierFor, type Resources } from "./resources.ts";
import { Gatherer, type Leaf, SYSTEM_VALUES } from "./semantics.ts";

/** An entry point of the IR, which calls a function of the source. */
export interface Entry {
  readonly entryPoint: EntryPoint;
  readonly callee: FunctionDeclaration;
  readonly leaves: readonly Bound[];
}

interface Bound {
  readonly leaf: Leaf;
  readonly direction: Direction;
  /** Of a resource or an override. */
  readonly variable?: Declaration;
}

/** Checks a vertex, fragment or compute function, and writes the entry point that calls it. */
export function checkShader(checker: WhlslChecker, resources: Resources, func: OwnFunction, stage: Stage): Entry {
  const { node, declaration, result } = func;
  const [inputs, outputs] = [new Gatherer(checker, stage, "input"), new Gatherer(checker, stage, "output")];
  const gathered = node.parameters.map((at, i) => {
    const path = at.name === undefined ? `parameter_${i}` : checker.names[at.name.symbol];
    return inputs.gather({ at, path, type: func.parameters[i], semantic: at.semantic, qualifiers: at.qualifiers });
  });
  const results = outputs.gather({ at: node, path: "result", type: result, semantic: node.semantic, qualifiers: {} });
  if (node.threads?.some((size) => size < 1 || size > LIMITS.arrayElements)) {
    checker.reporter.error("out-of-range", node, `each size in 'numthreads' is from 1 to ${LIMITS.arrayElements}`);
  }

  const builder = new EntryPointBuilder(checker, checker.reporter, stage);
  const leaves: Bound[] = [];
  const take = (leaf: Leaf): Operand => {
    const { type, semantic: { name } } = leaf;
    const bound = name === "register" ? resources.bind(leaf, stage) : undefined;
    const special = name === "specialized" ? resources.specialize(leaf) : undefined;
    leaves.push({ leaf, direction: "input", variable: (bound ?? special)?.variable });
    if (name === "SV_InnerCoverage") checker.lacks(leaf.semantic, "no target has 'SV_InnerCoverage'");
    if (name === "SV_InnerCoverage") return value(type, zero(type.ir));
    return bound?.operand ??
      value(type, special?.code ?? narrow(type, builder.input(portOf(checker, leaf, stage === "fragment"), type.ir)));
  };
  const assemble = (type: Type, next: Iterator<Leaf>): Operand => {
    if (type.fields === undefined) return take(next.next().value);
    const parts = Array.from(type.fields.values(), (field) => codeOf(checker, assemble(field.type, next)));
    return value(type, parts.length === 0 ? zero(type.ir) : fold(ir.construct(node, type.ir, parts)));
  };

  const args: Expression[] = [];
  checker.stage = stage;
  checkBody(checker, func, () => {
    const size = results.find(({ semantic }) => semantic.name === "PSIZE");
    if (size !== undefined) checker.limitTo(size.semantic, "'PSIZE'", ["spirv", "msl", "glsl"]);
    return func.parameters.map((type, i) => {
      const operand = assemble(type, gathered[i].values());
      return operand.kind === "value" ? void args.push(operand.code) : operand;
    });
  });
  checker.stage = undefined;

  const body = checker.gather(() => {
    const whole = run(checker, func, args);
    const next = results.values();
    const emit = (type: Type, code: Expression): void => {
      if (type.fields === undefined) {
        return builder.output(portOf(checker, next.next().value!, stage === "vertex"), code);
      }
      for (const field of type.fields.values()) emit(field.type, memberOf(node, code, field.member));
    };
    if (whole !== undefined) emit(result, whole);
  });
  for (const leaf of results) leaves.push({ leaf, direction: "output" });
  if (stage === "vertex" && !results.some(({ semantic }) => semantic.name === "SV_Position")) {
    const io = { ...ir.emptyIo(), builtin: "position" as const };
    builder.output(
      { start: node.start, end: node.end, name: "position", io, precision: undefined },
      zero(ir.vectorOf(ir.F32, 4)),
    );
  }
  const workgroupSize = node.threads?.map((size) => number(ir.U32, size));
  // Shaders of different stages can share a name, which no target allows.
  const isFirst = checker.overloads.get(func.name)!.find((other) => other.stage !== undefined) === func;
  const name = isFirst ? func.name : `${func.name}_${stage}`;
  return { entryPoint: builder.finish(node, name, body, workgroupSize), callee: declaration, leaves };
}

function portOf(
  { reporter }: WhlslChecker,
  { at, path, type, semantic, qualifiers }: Leaf,
  isInterpolated: boolean,
): Port {
  const builtin = SYSTEM_VALUES.get(semantic.name)?.builtin;
  const io = { ...ir.emptyIo(), builtin, location: builtin === undefined ? semantic.index : undefined };
  if (builtin === undefined && semantic.index + locationCount(type.ir) > LIMITS.locations) {
    reporter.halt("limit", semantic, `a stage has at most ${LIMITS.locations} locations`);
  }
  if (builtin === undefined && isInterpolated) {
    const isFlat = type.ir.scalar !== ir.F32 || qualifiers.interpolation === "flat";
    const interpolation = qualifiers.interpolation ?? (qualifiers.sampling && "perspective");
    Object.assign(io, isFlat ? { interpolation: "flat" } : { ...qualifiers, interpolation });
  }
  return { start: at.start, end: at.end, name: identifierFor(path), io, precision: undefined };
}

/** Calls the function. Its result is zero if it has trapped. */
function run(
  checker: WhlslChecker,
  { node, declaration, result }: OwnFunction,
  args: readonly Expression[],
): Expression | undefined {
  const call = ir.call(node, declaration, args);
  // Even a call that does nothing is kept, so that what it cannot be written for is noticed.
  if (result === VOID) return void checker.emit({ kind: "evaluate", expression: lower(checker, call) });
  if (checker.trapped === undefined) return checker.block.let("result", lower(checker, call));
  const variable = checker.block.var("result", lower(checker, call));
  checker.emit(when(ir.load(checker.trapped), [assign(variable, zero(result.ir))]));
  return ir.load(variable);
}

/** Whether a function can be run on its own: it takes and gives nothing but plain data. */
export function canBeKernel({ parameters, result }: OwnFunction): boolean {
  return ![result, ...parameters].some((type) => type.holds(Holds.Reference | Holds.Handle | Holds.Atomic));
}

/**
 * A compute shader of one invocation that calls a function with the arguments at binding 0, and stores the result at 1.
 */
export function kernelFor(checker: WhlslChecker, resources: Resources, func: OwnFunction): Entry {
  const { node, name, parameters, result } = func;
  const buffer = (name: string, type: Type, binding: number): Root => {
    const root = resources.buffer(node, name, type, "storage", binding === 1);
    root.variable.binding = { group: 0, binding };
    return root;
  };
  const body = checker.gather(() => {
    let args: Expression[] = [];
    if (parameters.length > 0) {
      const fields = parameters.map((type, i) => ({ type, node: node.parameters[i] }));
      const struct = checker.types.fillStruct(node, new Type("struct", `${name}_arguments`, undefined), fields);
      const whole = wholeOf(checker, buffer("arguments", struct, 0));
      args = Array.from(
        struct.fields!.values(),
        (field) => narrow(field.type, codeOf(checker, fieldOf(node, whole, field))),
      );
    }
    const code = run(checker, func, args);
    if (code !== undefined) {
      evaluate(checker, assignment(node, spotOf(checker, buffer("result", result, 1)).reference, code));
    }
  });
  const one = number(ir.U32, 1);
  const entryPoint = new EntryPointBuilder(checker, checker.reporter, "compute").finish(node, name, body, [
    one,
    one,
    one,
  ]);
  return { entryPoint, callee: func.declaration, leaves: [] };
}

/** Checks the functions that an entry point calls against its stage, and finds the roots that they let out. */
export function reachOf(checker: WhlslChecker, { entryPoint, callee }: Entry): Reach {
  const reached = new Set([callee]);
  const roots = new Set<Root>();
  for (const func of reached) {
    for (const called of checker.definitions.get(func)!.calls.keys()) reached.add(called);
    const { exposed, stageCalls } = checker.notes.get(func)!;
    for (const root of exposed) roots.add(root);
    const misplaced = stageCalls.find(({ stage }) => stage !== entryPoint.stage);
    if (misplaced === undefined) continue;
    const notes = [[callee, `it is reached from this ${entryPoint.stage} shader`] as const];
    checker.reporter.error("stage", misplaced.at, `only a ${misplaced.stage} shader can call '${misplaced.name}'`, {
      notes,
    });
  }
  return { entryPoint, roots: [...roots] };
}

export function describeSemantics({ leaves }: Entry): SemanticInfo[] {
  return leaves.map(({ leaf: { path, type, semantic }, direction, variable }) => {
    const place = variable?.kind === "override" ? { override: variable.name } : variable?.binding;
    return { path, type: type.name, semantic: semantic.text, direction, ...place };
  });
}
