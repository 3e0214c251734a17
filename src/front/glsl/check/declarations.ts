import * as ir from "../../../ir/mod.ts";
import type { Expression, Precision, Type } from "../../../ir/mod.ts";
import { zero } from "../../../semantics/build.ts";
import { hasPrecision, inherit } from "../../../semantics/precision.ts";
import { recover } from "../../../text/diagnostics.ts";
import { LIMITS } from "../../../text/limits.ts";
import { NOWHERE, type Span } from "../../../text/source.ts";
import { declareConstant, declareVariable, type Named } from "../../c/check/variables.ts";
import { checkBlock, setBlockDefaults } from "../interface/blocks.ts";
import { declareStageVariable, makeInvariant } from "../interface/stage-variables.ts";
import { counterBuffer, declareShared, declareUniform } from "../interface/uniforms.ts";
import type * as syntax from "../syntax/tree.ts";
import { isOpaque, typeName } from "../types.ts";
import { type GlslChecker, type Variable, variable } from "./checker.ts";
import { checkValue, expectType } from "./expressions.ts";
import { checkFunction } from "./functions.ts";
import { checkNewName, declareBroken, declareName } from "./names.ts";
import { Qualifiers } from "./qualifiers.ts";
import { checkGlobalInitializer } from "./restrictions.ts";
import { checkPrecision, checkType, fitsSizes, isUnsized, requireSized, withSizes } from "./types.ts";

export function checkItem(checker: GlslChecker, item: syntax.Item): void {
  try {
    const qualifiers = new Qualifiers(checker, item.qualifiers);
    if (checker.function !== undefined) qualifiers.allow("a local declaration", ["const", "precision"]);
    if (item.form === "variables") checkVariables(checker, item, qualifiers);
    else if (item.form === "function") checkFunction(checker, item, qualifiers);
    else if (item.form === "precision") checkDefaultPrecision(checker, item, qualifiers);
    else if (item.form === "block") checkBlock(checker, item, qualifiers);
    else checkRequalification(checker, item, qualifiers);
  } catch (thrown) {
    recover(thrown);
    checker.expressionDepth = 0;
    if (item.form === "variables") { for (const { name } of item.declarators) declareBroken(checker, name); }
    if (item.form === "variables" && item.type.members && item.type.name) declareBroken(checker, item.type.name);
    if (item.form === "function") declareBroken(checker, item.name);
  }
}

/** Those that the language starts with. */
export function setDefaultPrecisions(checker: GlslChecker): void {
  const isFragment = checker.stage === "fragment";
  setDefaultPrecision(checker, NOWHERE, ir.I32, isFragment ? "mediump" : "highp");
  if (!isFragment) setDefaultPrecision(checker, NOWHERE, ir.F32, "highp");
  for (const dimension of ["2d", "cube"] as const) {
    setDefaultPrecision(
      checker,
      NOWHERE,
      ir.textureOf({ family: "sampled", dimension, arrayed: false, multisampled: false }),
      "lowp",
    );
  }
}

function setDefaultPrecision(checker: GlslChecker, at: Span, type: Type, precision: Precision): void {
  checker.scopes.declare(checker.precisionSymbol(type)!, { kind: "precision", at, precision });
}

function checkDefaultPrecision(checker: GlslChecker, item: syntax.Precision, qualifiers: Qualifiers): void {
  const { precision } = qualifiers;
  qualifiers.allow("a default precision", ["precision"]);
  const type = checkType(checker, item.type);
  if (precision === undefined) {
    checker.reporter.fail("precision", item.type, "expected 'lowp', 'mediump' or 'highp' before this");
  }
  if (type !== ir.F32 && type !== ir.I32 && type.kind !== "texture" && type.kind !== "pointer") {
    checker.reporter.fail("precision", item.type, "only float, int and opaque types have a default precision");
  }
  setDefaultPrecision(checker, item, type, checkPrecision(checker, item.type, type, precision));
}

function checkRequalification(checker: GlslChecker, item: syntax.Requalification, qualifiers: Qualifiers): void {
  const { reporter, stage } = checker;
  if (item.name !== undefined) {
    qualifiers.allow("a variable that is already declared", ["invariant"]);
    return makeInvariant(checker, item.name);
  }
  if (qualifiers.layout.length === 0) reporter.fail("invalid-declaration", item, "this declares nothing");
  if (qualifiers.storage !== "in" || stage === "vertex") return setBlockDefaults(checker, item, qualifiers);
  if (stage === "fragment") {
    qualifiers.allow("the input of a fragment shader", ["storage"], ["early_fragment_tests"]);
    return checker.lacks(item, "no target can force the depth and stencil tests to come first");
  }
  const axes = ["local_size_x", "local_size_y", "local_size_z"];
  qualifiers.allow("the input of a compute shader", ["storage"], axes);
  const size = axes.map((axis) => qualifiers.setting(axis)?.value ?? 1);
  if (size.includes(0)) reporter.fail("out-of-range", item, "the size of a workgroup must be at least 1 each way");
  if ((checker.workgroupSize ??= size).join() !== size.join()) {
    reporter.fail("qualifier", item, "the size of the workgroup is already declared as something else");
  }
}

function checkVariables(checker: GlslChecker, item: syntax.Variables, qualifiers: Qualifiers): void {
  const { reporter } = checker;
  const { storage } = qualifiers;
  const base = checkType(checker, item.type);
  if (item.type.sizes.length > 0) checker.need(300, item.type, "a size after a type");
  const precision = checkPrecision(checker, item.type, base, qualifiers.precision);
  if (item.declarators.length === 0) {
    if (base.kind === "pointer") counterBuffer(checker, item, qualifiers);
    else if (qualifiers.layout.length > 0) reporter.fail("qualifier", item, "a layout needs a variable to apply to");
    if (base !== ir.VOID) requireSized(checker, item, base);
  }
  for (const { name, sizes, initializer } of item.declarators) {
    const type = withSizes(checker, name, base, sizes);
    const named = { start: name.start, end: name.end, name: checkNewName(checker, name), type, precision };
    if (storage !== "uniform" && isOpaque(type)) {
      reporter.fail("invalid-type", name, `a variable of the type ${typeName(type)} must be a uniform`);
    }
    if (storage !== undefined && initializer !== undefined) {
      reporter.fail("invalid-declaration", initializer, `a variable that is '${storage}' cannot have an initializer`);
    }
    if (initializer === undefined || !isUnsized(type)) requireSized(checker, name, type);
    if (storage === undefined) declareName(checker, name, declareOwn(checker, named, qualifiers, initializer));
    else declareName(checker, name, declareWithStorage(checker, named, qualifiers));
  }
}

function declareWithStorage(checker: GlslChecker, named: Named, qualifiers: Qualifiers): Variable {
  switch (qualifiers.storage) {
    case "uniform":
      return declareUniform(checker, named, qualifiers);
    case "shared":
      return declareShared(checker, named, qualifiers);
    case "buffer":
    case "inout":
      return checker.reporter.fail("qualifier", named, `a variable on its own cannot be '${qualifiers.storage}'`);
    default:
      return declareStageVariable(checker, named, qualifiers);
  }
}

/** A constant, or a variable that each invocation has for itself. */
function declareOwn(
  checker: GlslChecker,
  declared: Named,
  qualifiers: Qualifiers,
  initializer: syntax.Declarator["initializer"],
): Variable {
  const { reporter } = checker;
  if (checker.function === undefined) qualifiers.allow("a global variable", ["const", "precision"]);
  const value = initializer && checkInitializer(checker, declared, checkValue(checker, initializer));
  const named = value === undefined || value.type === declared.type ? declared : { ...declared, type: value.type };
  checkPrivateSize(checker, named, named.type);
  if (!qualifiers.isConst) {
    if (value !== undefined && checker.function === undefined) checkGlobalInitializer(checker, initializer!, value);
    // WebGL starts every variable at zero, and shaders rely on that.
    return variable(
      named,
      declareVariable(checker, named, value ?? (checker.version < 310 ? zero(named.type) : undefined)),
    );
  }
  if (value === undefined) return reporter.fail("invalid-declaration", named, "a constant needs an initializer");
  if (value.kind !== "constant") {
    return reporter.fail("not-constant", initializer!, "the initializer of a constant must be a constant expression");
  }
  return variable(named, declareConstant(checker, named, value), "a constant");
}

function checkInitializer(checker: GlslChecker, { name, type, precision }: Named, value: Expression): Expression {
  if (value.type.kind === "array") checker.need(300, value, "an initializer for an array");
  if (value.type !== type && !fitsSizes(type, value.type) || isUnsized(value.type)) {
    expectType(checker, value, type, `the initializer of '${name}'`);
  }
  return hasPrecision(type) ? inherit(value, precision) : value;
}

/** The most that browsers let one variable take, in bytes. */
const WEBGL_PRIVATE_SIZE = 64 * 1024;

export function checkPrivateSize({ reporter, version }: GlslChecker, at: Span, type: Type): void {
  const most = version < 310 ? WEBGL_PRIVATE_SIZE : LIMITS.privateSize;
  if (type.size > most) reporter.fail("limit", at, `a variable can take at most ${most} bytes`);
}
