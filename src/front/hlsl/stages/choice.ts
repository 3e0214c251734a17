import * as ir from "../../../ir/mod.ts";
import type { Expression, Stage } from "../../../ir/mod.ts";
import { number } from "../../../semantics/build.ts";
import { NOWHERE } from "../../../text/source.ts";
import { suggest } from "../../../text/wording.ts";
import { expectArguments, findAttribute, integerArgument, stringAttribute } from "../check/attributes.ts";
import type { HlslChecker } from "../check/checker.ts";
import type { Func } from "../check/scopes.ts";
import { refuseStage } from "./other-stages.ts";

const STAGES: Readonly<Record<string, Stage>> = { vertex: "vertex", pixel: "fragment", compute: "compute" };

/** The one that the options name, or else those with `[shader("…")]`, or else `main`. */
export function chooseEntryPoints(checker: HlslChecker): Func[] {
  const { reporter, otherStages, settings: { options: { entry, stage } } } = checker;
  const defined = checker.functions.filter(({ definition, owner }) => definition !== undefined && owner === undefined);
  const marked = defined.filter(({ definition }) =>
    entry === undefined && findAttribute(definition!.item.attributes, "shader")
  );
  const chosen = marked.length > 0 ? marked : defined.filter(({ name }) => name === (entry ?? "main")).slice(0, 1);
  if (chosen.length > 0) return chosen;
  const other = otherStages.get(entry ?? "main") ?? (entry === undefined ? [...otherStages.values()].at(0) : undefined);
  if (other !== undefined) refuseStage(reporter, other.at, other.stage);
  if (entry !== undefined) {
    reporter.fail(
      "unknown-entry",
      NOWHERE,
      `there is no function '${entry}'`,
      suggest(entry, defined.map(({ name }) => name)),
    );
  }
  if (stage === undefined) return [];
  return reporter.fail("unknown-entry", NOWHERE, "there is no function 'main'", {
    help: `name the entry point with an option, or mark it with '[shader("…")]'`,
  });
}

export function stageOf(checker: HlslChecker, { definition, result, parameters }: Func): Stage {
  const { item } = definition!;
  const stated = stringAttribute(checker, item.attributes, "shader");
  if (stated !== undefined) {
    if (Object.hasOwn(STAGES, stated)) return STAGES[stated];
    checker.reporter.fail(
      "invalid-attribute",
      item,
      `there is no stage '${stated}'`,
      suggest(stated, Object.keys(STAGES)),
    );
  }
  const { stage } = checker.settings.options;
  if (stage !== undefined || findAttribute(item.attributes, "numthreads")) return stage ?? "compute";
  const outputs = [result, ...parameters.filter(({ passing }) => passing !== "in").map(({ type }) => type)];
  const declarators = [
    item.declarator,
    ...item.parameters.filter((_, i) => parameters[i].passing !== "in").map(({ declarators }) => declarators[0]),
    ...outputs.flatMap((type) => checker.classes.get(type)?.fields.map(({ declarator }) => declarator) ?? []),
  ];
  const semantics = declarators.flatMap(({ annotations }) => annotations.map(({ name }) => name)).join();
  if (/SV_(?:Target|Depth|Position)/i.test(semantics)) return /SV_Position/i.test(semantics) ? "vertex" : "fragment";
  return checker.reporter.fail("stage", item, "the stage of this entry point is not known", {
    help: `give it as an option, or write '[shader("pixel")]' or the like`,
  });
}

export function workgroupSizeOf(checker: HlslChecker, { definition }: Func): Expression[] {
  const { item, scope } = definition!;
  const attribute = findAttribute(item.attributes, "numthreads") ??
    checker.reporter.fail("missing-attribute", item, "a compute shader needs '[numthreads(x, y, z)]'");
  const sizes = expectArguments(checker, attribute, 3).map((node) =>
    checker.within(scope, () => integerArgument(checker, node)) ||
    checker.reporter.fail("out-of-range", node, "the size of a workgroup must be at least 1 each way")
  );
  if (sizes[0] * sizes[1] * sizes[2] >= 2 ** 32) {
    checker.reporter.fail("out-of-range", attribute, "32 bits cannot count the threads of this workgroup");
  }
  return sizes.map((size) => number(ir.U32, size));
}
