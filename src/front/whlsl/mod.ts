/**
 * WHLSL, as its reference implementation has it. `docs/languages/whlsl.md` has the rules that users see.
 *
 * `check/` gives each expression a type of `types.ts`, and builds it from `library/` and `memory/`. The IR has no
 * pointer that can be stored, so `memory/` turns those into numbers, and no target needs to know.
 *
 * @module
 */
import type { Module } from "../../ir/mod.ts";
import { pruneToPipeline } from "../../lower/prune.ts";
import type { Reporter } from "../../text/diagnostics.ts";
import { recovering, stopOnErrors } from "../../text/diagnostics.ts";
import { groupBy } from "../../text/group-by.ts";
import { adapterFor } from "../c/adapt.ts";
import { checkUntilSettled, finishModule } from "../c/mod.ts";
import type { FrontEnd } from "../front-end.ts";
import { WhlslChecker } from "./check/checker.ts";
import { checkBody, declareFunctions, inCheckingOrder, type OwnFunction } from "./check/functions.ts";
import {
  canBeKernel,
  checkShader,
  describeSemantics,
  type Entry,
  kernelFor,
  reachOf,
} from "./interface/entry-points.ts";
import { Resources, type Specialization } from "./interface/resources.ts";
import { specialize } from "./memory/accessors.ts";
import { parse, type Parsed } from "./syntax/parser.ts";

export const readWhlsl: FrontEnd = (source, options, reporter) => {
  const parsed = parse(source, options, reporter);
  stopOnErrors(reporter);
  const { module, checker, entries } = checkAll(parsed, options.entry, reporter, {});
  return {
    module,
    locator: reporter.locator,
    adapt: adapterFor(checker.obstacles),
    describe: (reflection) => {
      const byName = new Map(
        entries.map((entry) => [`${entry.entryPoint.stage} ${entry.entryPoint.function.name}`, entry]),
      );
      const entryPoints = reflection.entryPoints.map((info) => {
        return { ...info, semantics: describeSemantics(byName.get(`${info.stage} ${info.name}`)!) };
      });
      return { ...reflection, entryPoints };
    },
    recheck(reporter, overrides, pipeline): Module {
      const whole =
        checkAll(parsed, options.entry, reporter, { overrides, isForPipeline: pipeline !== undefined }).module;
      return pruneToPipeline(whole, pipeline);
    },
  };
};

interface Checked {
  readonly checker: WhlslChecker;
  readonly module: Module;
  readonly entries: readonly Entry[];
}

/** A second pass is needed if a local turns out to outlive its function, or a resource to need more access. */
export function checkAll(
  parsed: Parsed,
  entry: string | undefined,
  reporter: Reporter,
  specialization: Specialization,
): Checked {
  let checked!: Checked;
  checkUntilSettled(reporter, (known) => {
    checked = checkOnce(new WhlslChecker(parsed, reporter, known), parsed, entry, specialization);
    return [checked.checker];
  });
  return checked;
}

const SETTINGS = { language: "whlsl", guarded: true } as const;

function checkOnce(
  checker: WhlslChecker,
  { items }: Parsed,
  entry: string | undefined,
  specialization: Specialization,
): Checked {
  const { reporter } = checker;
  checker.types.declareAll(items);
  const functions = declareFunctions(checker, items.filter((item) => item.form === "function"));
  stopOnErrors(reporter);

  const resources = new Resources(checker, specialization);
  const entries: Entry[] = [];
  for (const func of inCheckingOrder(checker, functions)) {
    const { stage } = func;
    recovering(() =>
      stage === undefined ? checkBody(checker, func) : entries.push(checkShader(checker, resources, func, stage))
    );
  }
  stopOnErrors(reporter);
  resources.assignBindings();
  for (const func of kernelsAmong(functions, entry, reporter)) entries.push(kernelFor(checker, resources, func));
  entries.sort((a, b) => a.callee.start - b.callee.start);

  const reaches = entries.map((own) => reachOf(checker, own));
  let entryPoints = entries.map(({ entryPoint }) => entryPoint);
  if (checker.accessors.size > 0) {
    const generic = finishModule(checker, [], SETTINGS);
    stopOnErrors(reporter);
    entryPoints = specialize(checker, generic, reaches);
  }
  const module = finishModule(checker, entryPoints, SETTINGS);
  stopOnErrors(reporter);
  return { checker, module, entries };
}

/** The functions that are run on their own: the one named as the entry, or each `test` if the source has no shader. */
function kernelsAmong(functions: readonly OwnFunction[], entry: string | undefined, reporter: Reporter): OwnFunction[] {
  const named = entry === undefined ? functions : functions.filter(({ name }) => name === entry);
  if (named.some(({ stage }) => stage !== undefined)) return [];
  const tests = named.filter(({ node }) => node.stage === "test");
  if (entry === undefined) {
    return [...groupBy(tests.filter(canBeKernel), ({ name }) => name).values()].map(([first]) => first);
  }
  const func = tests.at(0) ?? named.at(0);
  if (func === undefined || canBeKernel(func)) return func ? [func] : [];
  const help = "call it from a compute shader";
  return reporter.fail(
    "unknown-entry",
    func.node,
    `'${entry}' takes or gives more than plain data, so it cannot be the entry`,
    { help },
  );
}
