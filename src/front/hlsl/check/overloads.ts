import * as ir from "../../../ir/mod.ts";
import type { Expression } from "../../../ir/mod.ts";
import { NO_CONVERSION } from "../../../semantics/conversions.ts";
import { refuseCall } from "../../../semantics/no-overload.ts";
import { OverloadSet } from "../../../semantics/overloads.ts";
import type { Span } from "../../../text/source.ts";
import { valueOf } from "../../c/lower/access.ts";
import type * as syntax from "../syntax/tree.ts";
import { typeName } from "../types.ts";
import type { HlslChecker } from "./checker.ts";
import { commit, conversionCost } from "./conversions.ts";
import { signatureOf } from "./functions.ts";
import type { Argument, Func, Overloads, TemplateForm } from "./scopes.ts";
import { bind, type Bindings, checkArguments, deduce, instanceName, tentatively } from "./templates.ts";

export function refuseOverloads(
  checker: HlslChecker,
  at: Span,
  { name, instances }: Overloads,
  args: readonly Expression[],
): never {
  if (instances.size === 0) {
    checker.reporter.fail("template", at, `these arguments do not settle those of the template '${name}'`, {
      help: `give them, as in '${name}<float>(…)'`,
    });
  }
  const all = [...instances.values()].map(({ parameters, result }) => ({
    parameters: parameters.map(({ type }) => type),
    result,
  }));
  const overloads = new OverloadSet(() => all, (from, to) => conversionCost(checker, from, to));
  return refuseCall(
    checker.reporter,
    at,
    { name, overloads },
    args.map((argument) => commit(valueOf(argument))),
    typeName,
  );
}

/** The function whose conversions cost least in all, and less than `most`. One that is no template wins a tie. */
export function choose(
  checker: HlslChecker,
  at: Span,
  sets: readonly Overloads[],
  explicit: Argument[] | undefined,
  args: readonly Expression[],
  most = NO_CONVERSION,
): Func | undefined {
  let best: Func | undefined;
  let rival: Func | undefined;
  const consider = (func: Func | undefined, handicap: number): void => {
    const cost = func === undefined ? NO_CONVERSION : costOfCall(checker, func, args) + handicap;
    if (cost < most) [best, rival, most] = [func, undefined, cost];
    else if (cost === most && handicap === 0 && best !== undefined) rival = func;
  };
  for (const overloads of sets) {
    if (explicit === undefined) {
      for (const func of overloads.functions) if (func.order <= checker.context.horizon) consider(func, 0);
    }
    for (const form of overloads.templates) {
      const func = tentatively(checker, () => specialize(checker, overloads, form, explicit, args));
      consider(func, (form.parameters.length + 1 - specificity(form)) / 1000);
    }
  }
  if (rival === undefined) return best;
  return checker.reporter.fail("no-overload", at, `two overloads of '${rival.name}' fit equally well`, {
    notes: [best!, rival].map(({ first }) => [first.item, "this one fits"]),
    help: "cast the arguments to choose",
  });
}

/** A template that spells out the shape of its parameters fits better than one that takes anything. */
function specificity({ item }: TemplateForm): number {
  const { parameters } = item as syntax.Func;
  return 3 * parameters.filter(({ type: { base } }) => base.form === "path" && base.segments.at(-1)!.args).length - 100;
}

function costOfCall(checker: HlslChecker, { parameters }: Func, args: readonly Expression[]): number {
  if (args.length > parameters.length) return NO_CONVERSION;
  let cost = 0;
  parameters.forEach(({ type, passing, item }, i) => {
    if (i >= args.length) cost += item.declarators[0].initializer === undefined ? NO_CONVERSION : 0;
    else if (passing === "out") cost += conversionCost(checker, type, ir.valueType(args[i].type));
    else cost += conversionCost(checker, ir.valueType(args[i].type), type);
  });
  return cost;
}

/** What a template comes to for a call. A prototype and its definition come to the same function. */
function specialize(
  checker: HlslChecker,
  { name, instances }: Overloads,
  form: TemplateForm,
  explicit: Argument[] = [],
  args: readonly Expression[],
): Func | undefined {
  const item = form.item as syntax.Func;
  if (args.length > item.parameters.length) return undefined;
  const isSpecial = form.parameters.length === 0;
  const bindings: Bindings = isSpecial ? [] : [...explicit];
  // A literal has a say only where nothing else has.
  for (const literals of [false, true]) {
    args.forEach((argument, i) => {
      const { type, declarators: [{ sizes }] } = item.parameters[i];
      if (literals === ((argument.type.traits & ir.Trait.Abstract) !== 0)) {
        deduce(checker, form, type, ir.valueType(commit(argument).type), bindings, sizes);
      }
    });
  }
  const scope = bind(checker, item, form, bindings);
  const given = isSpecial ? checker.within(scope, () => checkArguments(checker, form.pattern)) : bindings as Argument[];
  const func = checker.instantiating(
    item,
    () => signatureOf(checker, { item, scope, horizon: Infinity }, instanceName(name, given)),
  );
  const types = func.parameters.map(({ type }) => type);
  if (isSpecial) {
    const isNamed = explicit.length > 0 && form.pattern !== undefined;
    const fits = isNamed
      ? checker.keyOf(given).startsWith(checker.keyOf(explicit))
      : args.every((each, i) => ir.valueType(commit(each).type) === types[i]);
    if (!fits) return undefined;
  }
  const key = `${isSpecial} ${checker.keyOf(given)} ${checker.keyOf([func.result, ...types])}`;
  const known = instances.get(key) ?? func;
  known.definition ??= func.definition;
  instances.set(key, known);
  return known;
}
