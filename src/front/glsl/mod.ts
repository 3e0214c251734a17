/**
 * GLSL ES 1.00, 3.00 and 3.10, with WebGL's restrictions on the first two. `docs/languages/glsl.md` has the rules that
 * users see.
 *
 * @module
 */
import type { Module, Stage } from "../../ir/mod.ts";
import type { Options } from "../../options.ts";
import { reflectBindings, withBindings } from "../../reflect/bindings.ts";
import { Reporter, stopOnErrors } from "../../text/diagnostics.ts";
import { NOWHERE } from "../../text/source.ts";
import { adapterFor } from "../c/adapt.ts";
import { listUniforms } from "../c/listing.ts";
import { checkUntilSettled, finishModule } from "../c/mod.ts";
import { Sources } from "../c/preprocess/sources.ts";
import type { FrontEnd, Program } from "../front-end.ts";
import { GlslChecker, type Settings } from "./check/checker.ts";
import { checkItem, setDefaultPrecisions } from "./check/declarations.ts";
import { preprocess } from "./directives.ts";
import { assignLocations, writeEntryPoint } from "./interface/entry-point.ts";
import { linkVaryings } from "./interface/linking.ts";
import { Resources } from "./interface/resources.ts";
import { checkRanges, listPrecisions } from "./precisions.ts";
import { parse } from "./syntax/parser.ts";
import { typeName } from "./types.ts";

export const readGlsl: FrontEnd = (source, options, reporter) => {
  const settings = { isOffscreen: options.offscreen };
  const again = (more: Settings): ReturnType<typeof read> =>
    read(source, options, new Reporter(reporter.locator), { ...settings, ...more });
  const { program, checker: { omitsPointSize } } = read(source, options, reporter, settings);
  return {
    ...program,
    variantFor(target): Program | undefined {
      // The GLSL back end turns WebGPU's picture over, so from the off-screen form it gives back GL's own conventions.
      if (target === "glsl" && !options.offscreen) return again({ isOffscreen: true }).program;
      // Metal alone gives points no size of its own.
      return target === "msl" && omitsPointSize ? again({ keepsPointSize: true }).program : undefined;
    },
    precisions: () => listPrecisions(again({ notesAll: true }).checker),
  };
};

interface Unit {
  readonly source: string;
  readonly options: Options;
  readonly stage: Stage;
}

/** The shader, and the one that it is linked with. The vertex shader comes first, so both get the same plan. */
function unitsOf(source: string, options: Options, reporter: Reporter): Unit[] {
  const { stage, linkWith } = options;
  if (stage === undefined) {
    const help = "name the file '.vert', '.frag' or '.comp', or give the stage as an option";
    return reporter.fail("invalid-option", NOWHERE, "the stage of this GLSL shader is not known", { help });
  }
  const own = { source, options, stage };
  if (linkWith === undefined) return [own];
  if (stage === "compute") reporter.fail("invalid-option", NOWHERE, "a compute shader cannot be linked with another");
  const other = { source: linkWith.source, options: { ...options, path: linkWith.path ?? "<linked>" } };
  return stage === "vertex" ? [own, { ...other, stage: "fragment" }] : [{ ...other, stage: "vertex" }, own];
}

function read(
  source: string,
  options: Options,
  reporter: Reporter,
  settings: Settings,
): { program: Program; checker: GlslChecker } {
  const units = unitsOf(source, options, reporter);
  const checkers = checkUntilSettled(reporter, (atomics) => {
    const resources = new Resources(atomics);
    const sources = new Sources();
    const checked: GlslChecker[] = [];
    for (const unit of units) checked.push(checkUnit(unit, sources, resources, reporter, settings, checked.at(0)));
    return checked;
  });
  const modules = finish(checkers);
  const index = units.findIndex(({ stage }) => stage === options.stage);
  const [checker, module] = [checkers[index], modules[index]];
  const pair = modules.length === 1 ? undefined : {
    ...module,
    functions: modules.flatMap(({ functions }) => functions),
    entryPoints: modules.flatMap(({ entryPoints }) => entryPoints),
  };
  return { program: programOf(module, pair, checker), checker };
}

/** It holds on to nothing else of the checker. */
function programOf(
  module: Module,
  pair: Module | undefined,
  { obstacles, reporter: { locator }, resources: { listed } }: GlslChecker,
): Program {
  return {
    module,
    locator,
    adapt: adapterFor(obstacles),
    describe: (reflection) => ({
      ...pair === undefined ? reflection : withBindings(reflection, reflectBindings(pair).values()),
      uniforms: listUniforms(listed, typeName),
    }),
    recheck: () => module,
  };
}

function checkUnit(
  { source, options, stage }: Unit,
  sources: Sources,
  resources: Resources,
  reporter: Reporter,
  settings: Settings,
  vertex: GlslChecker | undefined,
): GlslChecker {
  const start = { start: sources.length, end: sources.length };
  const [tokens, profile] = preprocess(source, stage, options, reporter, sources);
  if (stage === "compute" && profile.version < 310) {
    reporter.fail("version", start, "a compute shader needs '#version 310 es'");
  }

  const checker = resources.checker = new GlslChecker(tokens.names, reporter, profile, settings, resources);
  checker.declarationCount = vertex?.declarationCount ?? 0;
  setDefaultPrecisions(checker);
  parse(tokens, profile, reporter, (item) => {
    checkItem(checker, item);
    if (!settings.notesAll) checkRanges(checker);
  });
  const { main } = checker;
  stopOnErrors(reporter);
  if (main === undefined || !checker.definitions.has(main)) {
    return reporter.fail("unknown-entry", main ?? start, "the shader has no 'main'");
  }
  if (stage === "compute" && checker.workgroupSize === undefined) {
    reporter.fail("missing-attribute", main, "a compute shader needs 'layout(local_size_x = …) in;'");
  }
  if (vertex !== undefined) linkVaryings(vertex, checker);
  assignLocations(checker);
  stopOnErrors(reporter);
  return checker;
}

/** Each module holds the resources of both stages, so that both describe one pipeline layout. */
function finish(checkers: readonly GlslChecker[]): Module[] {
  const [{ resources }] = checkers;
  let { declarationCount } = checkers.at(-1)!;
  const entryPoints = checkers.map((checker) => {
    Object.assign(resources.checker = checker, { declarationCount });
    const fence = checker.barriers.finish();
    if (fence !== undefined) checker.lacks(fence, "no target can order memory without a 'barrier'");
    const entryPoint = writeEntryPoint(checker, checker.main!);
    ({ declarationCount } = checker);
    return entryPoint;
  });
  resources.finish(checkers.length === 1 && checkers[0].stage === "fragment" ? 1 : 0);
  const structs = [...new Set(checkers.flatMap(({ structs }) => structs))];
  return checkers.map((checker, i) => {
    const globals = [...resources.variables, ...checker.globals.filter(({ binding }) => binding === undefined)];
    Object.assign(checker, { structs, globals, declarationCount });
    return finishModule(checker, [entryPoints[i]], { language: "glsl", guarded: false });
  });
}
