import * as ir from "../../../ir/mod.ts";
import type { Declaration, Io, Type } from "../../../ir/mod.ts";
import { zero } from "../../../semantics/build.ts";
import type { Direction } from "../../../semantics/interface.ts";
import type { Span } from "../../../text/source.ts";
import type { Named } from "../../c/check/variables.ts";
import type { Name } from "../../c/syntax/tree.ts";
import { type GlslChecker, type Variable, variable } from "../check/checker.ts";
import { resolve } from "../check/names.ts";
import type { Qualifiers } from "../check/qualifiers.ts";
import { elementType, typeName } from "../types.ts";

/** An input or an output. The source's code sees a private variable, which the entry point fills or reads. */
export interface StageVariable extends Named {
  readonly direction: Direction;
  /** Its location is left open unless the source gives one. */
  readonly io: Io;
  readonly declaration: Declaration;
  firstUse: Span | undefined;
}

export function addStageVariable(checker: GlslChecker, named: Named, direction: Direction, io: Io): Variable {
  const { name, type, precision } = named;
  const reference = ir.referenceTo(type, "private", "read_write");
  const declaration = checker.addGlobal(named, "var", name, reference, direction === "output" ? zero(type) : undefined);
  declaration.precision = precision;
  const added: StageVariable = { ...named, direction, io, declaration, firstUse: undefined };
  checker.stageVariables.push(added);
  return variable(named, declaration, direction === "input" ? "an input" : undefined, added);
}

export function isVarying({ stage }: GlslChecker, direction: Direction): boolean {
  return direction === (stage === "vertex" ? "output" : "input");
}

export function declareStageVariable(checker: GlslChecker, named: Named, qualifiers: Qualifiers): Variable {
  const { reporter, stage, version } = checker;
  const { storage, interpolation, sampling, isInvariant } = qualifiers;
  if (storage === "in" || storage === "out") checker.need(300, named, `a global variable that is '${storage}'`);
  if (stage === "compute" || storage === "attribute" && stage !== "vertex") {
    reporter.fail("stage", named, `a ${stage} shader has no variables that are '${storage}'`);
  }
  const direction = storage === "out" || storage === "varying" && stage === "vertex" ? "output" : "input";
  const what = `a ${stage} ${direction}`;
  const invariant = direction === "output" || version === 100 && stage === "fragment" ? ["invariant"] as const : [];
  if (isVarying(checker, direction)) {
    qualifiers.allow(
      what,
      ["storage", "precision", "interpolation", "sampling", ...invariant],
      version < 310 ? [] : ["location"],
    );
  } else {
    qualifiers.allow(
      what,
      ["storage", "precision", ...invariant],
      stage === "vertex" ? ["location"] : ["location", "index"],
    );
  }

  const fault = faultIn(checker, named.type, direction, interpolation === "flat");
  if (fault !== undefined) reporter.fail("stage-interface", named, `${what} ${fault}`);
  const location = qualifiers.setting("location")?.value;
  const blendSource = qualifiers.setting("index")?.value;
  if (blendSource !== undefined && (blendSource > 1 || location !== 0)) {
    reporter.fail("qualifier", qualifiers.setting("index")!, "an index must be 0 or 1, and needs the location 0");
  }
  const io = { ...ir.emptyIo(), location, blendSource, interpolation, invariant: isInvariant };
  return addStageVariable(
    checker,
    named,
    direction,
    sampling && interpolation !== "flat" ? { ...io, sampling, interpolation: interpolation ?? "perspective" } : io,
  );
}

/** Completes the sentence "a vertex input …". */
function faultIn(checker: GlslChecker, type: Type, direction: Direction, isFlat: boolean): string | undefined {
  const { version, stage } = checker;
  const element = elementType(type);
  const leaves = element.members?.map((member) => member.type) ?? [element];
  const isRefused = leaves.some(({ scalar }) => version === 100 ? scalar !== ir.F32 : scalar === ir.BOOL) ||
    type.kind === "array" && (type.element.kind === "array" || stage === "vertex" && direction === "input") ||
    element.kind === "struct" && (version === 100 || !isVarying(checker, direction) || type !== element) ||
    leaves.some(({ kind }) => kind === "array" || kind === "struct") ||
    element.kind === "matrix" && stage === "fragment" && direction === "output";
  if (isRefused) return `cannot be ${typeName(type)}`;
  const mustBeFlat = isVarying(checker, direction) && (version < 310 || stage === "fragment");
  if (mustBeFlat && !isFlat && leaves.some(({ scalar }) => scalar !== ir.F32)) return "with integers must be 'flat'";
}

/** `invariant name;` */
export function makeInvariant(checker: GlslChecker, name: Name): void {
  const { reporter, version, stage, names } = checker;
  const meaning = resolve(checker, name);
  const target = meaning.kind === "variable" ? meaning.stageVariable : undefined;
  const isOldInput = version === 100 && stage === "fragment" && target?.io.builtin !== "front_facing";
  if (target === undefined || target.direction === "input" && !isOldInput) {
    return reporter.fail("qualifier", name, `'${names[name.symbol]}' is not an output, so it cannot be invariant`);
  }
  target.io.invariant = true;
}
