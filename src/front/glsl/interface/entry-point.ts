import * as ir from "../../../ir/mod.ts";
import type { EntryPoint, Expression } from "../../../ir/mod.ts";
import { assign, convert, evaluate, number, op, vector } from "../../../semantics/build.ts";
import { BUILTIN_VALUES } from "../../../semantics/interface.ts";
import { LIMITS } from "../../../text/limits.ts";
import { NOWHERE } from "../../../text/source.ts";
import { partAt, partsOf, refer, valueOf } from "../../c/lower/access.ts";
import { EntryPointBuilder, locationCount } from "../../c/lower/entry-point.ts";
import { lower } from "../../c/lower/hoist.ts";
import type { GlslChecker } from "../check/checker.ts";
import { addStageVariable, isVarying, type StageVariable } from "./stage-variables.ts";

/** The member that is added to the uniforms of a shader that reads `gl_FragCoord`. */
const FRAMEBUFFER_HEIGHT = "framebuffer_height";

/** Gives a location to each variable that has none: by name for varyings, and else in the order of the source. */
export function assignLocations(checker: GlslChecker): void {
  const { reporter, stage, version } = checker;
  for (const direction of ["input", "output"] as const) {
    const variables = checker.stageVariables.filter(({ direction: own, io, name, firstUse }) => {
      return own === direction && io.builtin === undefined && (firstUse !== undefined || !name.startsWith("gl_"));
    });
    const open = variables.filter(({ io }) => io.location === undefined);
    if (isVarying(checker, direction)) open.sort((a, b) => a.name < b.name ? -1 : 1);
    else if (stage === "fragment" && variables.length > 1 && open.length > 0) {
      reporter.error("stage-interface", open[0], "where there are several outputs, each needs 'layout(location = …)'");
    }
    const taken: (StageVariable | undefined)[] = [];
    const take = (variable: StageVariable, isStated: boolean): void => {
      const { io: { location = 0, blendSource }, type, name } = variable;
      const end = location + locationCount(type);
      const most = isVarying(checker, direction) || !isStated ? LIMITS.locations : stage === "vertex" ? 16 : 8;
      if (end > most) reporter.fail("limit", variable, `'${name}' reaches past location ${most - 1}`);
      for (let i = location; i < end && blendSource !== 1; taken[i++] = variable) {
        if (taken[i] === undefined) continue;
        const message = version === 100
          ? `a shader cannot use both '${taken[i]!.name}' and '${name}'`
          : `location ${i} is used twice`;
        reporter.fail("stage-interface", variable, message, { notes: [[taken[i]!, "it is first used here"]] });
      }
    };
    for (const variable of variables) if (variable.io.location !== undefined) take(variable, true);
    let next = 0;
    for (const variable of open) {
      const count = locationCount(variable.type);
      while (taken.slice(next, next + count).some(Boolean)) next++;
      variable.io.location = next;
      take(variable, false);
      next += count;
    }
  }
}

/** Engines set `gl_PointSize` to 1 in every shader. That is the size that points have in WebGPU anyway. */
function isOnlySetToOne({ definitions }: GlslChecker, variable: ir.Declaration): boolean {
  let otherUses = 0;
  const isVariable = (node: ir.Expression): boolean => node.kind === "name" && node.declaration === variable;
  for (const { body } of definitions.keys()) {
    ir.forEachNode(body, (node) => otherUses += Number(isVariable(node)));
    ir.forEachStatement(body, (each) => {
      const isSet = each.kind === "assign" && each.operator === undefined && isVariable(each.target);
      if (isSet && each.value.kind === "constant" && each.value.value === 1) otherUses--;
    });
  }
  return otherUses === 0;
}

/** Writes the function that fills the inputs, runs `main` and returns the outputs. */
export function writeEntryPoint(checker: GlslChecker, main: ir.FunctionDeclaration): EntryPoint {
  const { stage, stageVariables, workgroupSize } = checker;
  if (stage === "vertex" && !stageVariables.some(({ io }) => io.builtin === "position")) {
    const named = { ...NOWHERE, name: "gl_Position", type: ir.vectorOf(ir.F32, 4), precision: "highp" } as const;
    addStageVariable(checker, named, "output", { ...ir.emptyIo(), builtin: "position" });
  }
  // GL leaves out the inputs that a shader does not use, and so its host provides none.
  const size = stageVariables.find(({ io }) => io.builtin === "point_size");
  checker.omitsPointSize = size !== undefined && !checker.settings.keepsPointSize &&
    isOnlySetToOne(checker, size.declaration);
  const used = stageVariables.filter((variable) =>
    variable === size
      ? !checker.omitsPointSize
      : variable.firstUse || variable.direction === "output" && stage === "vertex"
  );
  const blends = used.some(({ io }) => io.blendSource === 1);
  if (blends) checker.extensions.add("dual_source_blending");
  const entry = new EntryPointBuilder(checker, checker.reporter, stage);
  const body = checker.gather(() => {
    for (const input of used.filter(({ direction }) => direction === "input")) {
      const type = input.io.builtin === undefined ? input.type : BUILTIN_VALUES[input.io.builtin].type!;
      const value = entry.input({ ...input, name: portName(input), io: { ...input.io, invariant: false } }, type);
      checker.emit(assign(refer(input, input.declaration), fromWebGpu(checker, input, value)));
    }
    for (const statement of checker.prologue) checker.emit(statement);
    checker.emit(evaluate(ir.call(main, main, [])));
    for (const output of used.filter(({ direction }) => direction === "output")) {
      const { builtin, location, blendSource, invariant } = output.io;
      const io = {
        ...output.io,
        invariant: builtin === "position" && (invariant || checker.profile.isAllInvariant),
        blendSource: blends && location === 0 ? blendSource ?? 0 : undefined,
        interpolation:
          stage === "vertex" && output.type.scalar !== ir.F32 && builtin === undefined && output.type.kind !== "struct"
            ? "flat"
            : output.io.interpolation,
      };
      const value = valueOf(refer(output, output.declaration));
      entry.output(
        { ...output, name: portName(output), io },
        builtin === "position" ? toWebGpu(checker, value) : value,
      );
    }
  });
  for (const { io, firstUse, name } of used) {
    if (io.builtin === "point_size" || io.builtin === "point_coord") {
      checker.limitTo(firstUse ?? NOWHERE, `'${name}'`, ["spirv", "msl", "glsl"]);
    }
  }
  Object.assign(main, { name: "main_body" });
  return entry.finish(main, "main", body, workgroupSize?.map((size) => number(ir.U32, size)));
}

function portName({ name, io }: StageVariable): string {
  return io.builtin ?? name.replace(/^gl_/, "");
}

/** GL's depth runs from -w to w. Off screen, the picture is turned over so that its rows lie in memory as GL's do. */
function toWebGpu({ settings }: GlslChecker, position: Expression): Expression {
  const [x, y, z, w] = partsOf(position);
  return vector(x, settings.isOffscreen ? ir.unary(y, "-", y) : y, op(op(z, "+", w), "*", 0.5), w);
}

/** GL counts the rows of its window from the bottom, and those of a point from the top. */
function fromWebGpu(checker: GlslChecker, { io: { builtin }, type }: StageVariable, value: Expression): Expression {
  const { isOffscreen } = checker.settings;
  if (builtin === "point_coord" && isOffscreen) {
    return vector(partAt(value, 0), op(number(ir.F32, 1), "-", partAt(value, 1)));
  }
  if (builtin !== "position" || isOffscreen) return value.type === type ? value : convert(type.scalar!, value);
  const height = checker.resources.looseUniform({
    ...NOWHERE,
    name: FRAMEBUFFER_HEIGHT,
    type: ir.F32,
    precision: "highp",
  }, true);
  const [x, y, z, w] = partsOf(value);
  return vector(x, op(lower(checker, valueOf(height(NOWHERE))), "-", y), z, w);
}
