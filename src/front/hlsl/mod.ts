/**
 * HLSL 2021, for vertex, pixel and compute shaders. `docs/languages/hlsl.md` has the rules that users see.
 *
 * Declarations are checked in order, and then the bodies of functions, each when it is first called. So a template, or
 * a function that takes a resource, is checked once for each way in which it is used.
 *
 * @module
 */
import * as ir from "../../ir/mod.ts";
import type { EntryPoint, Module } from "../../ir/mod.ts";
import { prune, pruneToPipeline } from "../../lower/prune.ts";
import { withBindings } from "../../reflect/bindings.ts";
import type { BindingInfo } from "../../reflect/types.ts";
import { recovering, Reporter, stopOnErrors } from "../../text/diagnostics.ts";
import { adapterFor } from "../c/adapt.ts";
import { type Listed, listUniforms } from "../c/listing.ts";
import { checkUntilSettled, finishModule } from "../c/mod.ts";
import type { FrontEnd, Program } from "../front-end.ts";
import { findAttribute } from "./check/attributes.ts";
import { HlslChecker, type Settings } from "./check/checker.ts";
import { checkItem } from "./check/declarations.ts";
import { checkPending, instanceOf, slotsOf } from "./check/functions.ts";
import { assignBindings } from "./resources/bindings.ts";
import { closeBlock } from "./resources/constant-buffers.ts";
import { chooseEntryPoints } from "./stages/choice.ts";
import { writeEntryPoint } from "./stages/entry-points.ts";
import { findInterpolatedInputs } from "./stages/interpolation.ts";
import { parse } from "./syntax/declarations.ts";
import { preprocess } from "./syntax/preprocess.ts";
import { typeName } from "./types.ts";

export const readHlsl: FrontEnd = (source, options, reporter) =>
  read(source, reporter, { options: { ...options, overrides: undefined } });

type Wishes = Omit<Settings, "known">;

/** What is kept of a check. It is not the checker, which holds on to all of the syntax. */
interface Checked extends Pick<HlslChecker, "obstacles"> {
  readonly module: Module;
  readonly listed: readonly Listed[];
  /** The binding that each sampler would share with its texture in Vulkan, by the sampler's own. */
  readonly combined: ReadonlyMap<string, number>;
  readonly differsForVulkan: boolean;
}

function read(source: string, reporter: Reporter, wishes: Wishes): Program {
  const { module, obstacles, listed, combined, differsForVulkan } = check(source, reporter, wishes);
  const { locator } = reporter;
  const withSpirvBinding = (info: BindingInfo): BindingInfo => {
    const spirvBinding = combined.get(`${info.group} ${info.binding}`);
    return spirvBinding === undefined ? info : { ...info, spirvBinding };
  };
  return {
    module,
    locator,
    adapt: adapterFor(obstacles, typeName),
    describe: (reflection) => ({
      ...combined.size === 0 ? reflection : withBindings(reflection, reflection.bindings.map(withSpirvBinding)),
      uniforms: listUniforms(listed, typeName, true),
    }),
    variantFor: (target) =>
      target === "spirv" && differsForVulkan && !wishes.isForVulkan
        ? read(source, new Reporter(locator), { ...wishes, isForVulkan: true })
        : undefined,
    recheck: (reporter, overrides, pipeline) => {
      const options = { ...wishes.options, overrides };
      const chosen = overrides === undefined
        ? module
        : check(source, reporter, { ...wishes, options, isForPipeline: pipeline !== undefined }).module;
      return pruneToPipeline(chosen, pipeline);
    },
  };
}

function check(source: string, reporter: Reporter, wishes: Wishes): Checked {
  const preprocessed = preprocess(source, wishes.options, reporter);
  const items = parse(preprocessed, reporter);
  stopOnErrors(reporter);
  let entryPoints: EntryPoint[] = [];
  const [checker] = checkUntilSettled(reporter, (known) => {
    const checker = new HlslChecker(preprocessed.tokens.names, reporter, { ...wishes, known });
    for (const item of items) checkItem(checker, item);
    entryPoints = checkBodies(checker);
    return [checker];
  });
  const { obstacles, isPrecise, spirv, resources: { listed, hasThreeChannels } } = checker;
  const whole = finishModule(checker, entryPoints, { language: "hlsl", guarded: false, isPrecise, spirv });
  checkStages(checker, whole);
  const combined = assignBindings(checker, whole);
  const module = trimmed(whole);
  if (checker.interpolates) findInterpolatedInputs(checker, module);
  return { module, obstacles, listed, combined, differsForVulkan: combined.size > 0 || hasThreeChannels };
}

function checkBodies(checker: HlslChecker): EntryPoint[] {
  recovering(() => closeBlock(checker, checker.resources.globals));
  checker.isComplete = true;
  checker.afterDeclarations.forEach((work) => recovering(work));
  const entryPoints = chooseEntryPoints(checker).flatMap((func) => writeEntryPoint(checker, func) ?? []);
  // What no entry point calls is checked for its errors alone.
  for (const func of checker.functions) {
    const isUnused = func.instances.size === 0 && func.definition !== undefined &&
      !findAttribute(func.first.item.attributes, "vk::ext_instruction");
    if (isUnused) instanceOf(checker, func.first.item, func, slotsOf(checker, func).map(() => undefined));
  }
  checkPending(checker);
  stopOnErrors(checker.reporter);
  return entryPoints;
}

function checkStages(checker: HlslChecker, { entryPoints, functions }: Module): void {
  const { reporter, stageLimits } = checker;
  const defined = new Set(functions);
  for (const { function: func, stage, globals } of entryPoints) {
    const reached = ir.reachableFrom([func]);
    for (const used of func.uses) {
      if (used.kind === "function" && !defined.has(used)) {
        reporter.error("unknown-name", used, `'${used.name}' has no body`);
      }
    }
    for (const { at, what, owner } of stageLimits.filter((limit) => limit.stage !== stage)) {
      if (owner === undefined || reached.has(owner)) {
        reporter.error("stage", at, `${what} cannot be used in a ${stage} shader`, {
          notes: [[func, "this entry point reaches it"]],
        });
      }
    }
    const written = stage === "vertex" &&
      globals.find(({ type }) =>
        type.space === "storage" && type.access === "read_write" || type.element?.family === "storage"
      );
    if (written) checker.limitTo(written, "a writable resource in a vertex shader", ["spirv", "msl", "hlsl", "glsl"]);
  }
}

/** Without the code that no entry point reaches, but with all that the host may bind. */
function trimmed(whole: Module): Module {
  const { globals, functions } = prune(whole, whole.entryPoints);
  const reached = new Set(globals);
  return {
    ...whole,
    functions,
    globals: whole.globals.filter((global) =>
      reached.has(global) || global.binding !== undefined || global.kind === "override"
    ),
  };
}
