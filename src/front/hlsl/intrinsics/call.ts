import * as ir from "../../../ir/mod.ts";
import type { Expression, Type } from "../../../ir/mod.ts";
import type { Span } from "../../../text/source.ts";
import { plural } from "../../../text/wording.ts";
import { valueOf } from "../../c/lower/access.ts";
import type { Builder } from "../../c/lower/builder.ts";
import { withOutputs } from "../../c/lower/formulas.ts";
import { requireAssignable } from "../check/access.ts";
import type { HlslChecker } from "../check/checker.ts";
import { castTo, convertTo } from "../check/conversions.ts";
import type { Argument } from "../check/scopes.ts";

/** A call to an intrinsic or to a method of a resource. */
export interface Call {
  readonly checker: HlslChecker;
  readonly at: Span;
  readonly name: string;
  /** Those that name memory are still references. */
  readonly args: readonly Expression[];
  /** Between `<` and `>`. */
  readonly explicit: readonly Argument[] | undefined;
}

export interface Intrinsic {
  /** Whether it may change an argument. */
  readonly writes: boolean;
  build(call: Call): Expression;
}

export type Intrinsics = Readonly<Record<string, Intrinsic>>;

export function expectCount({ checker, at, name, args }: Call, least: number, most = least): void {
  if (args.length >= least && args.length <= most) return;
  const wanted = least === most ? plural(least, "argument") : `${least} to ${most} arguments`;
  checker.reporter.fail("argument-count", at, `'${name}' takes ${wanted}, but it is given ${args.length}`);
}

export function argumentAs({ checker, args }: Call, index: number, type: Type): Expression {
  return convertTo(checker, valueOf(args[index]), type);
}

/** For a call whose arguments from `first` on are outputs. `write` gives the result, and then a value for each. */
export function withResults(
  { checker, at, args }: Call,
  type: Type,
  inputs: readonly Expression[],
  first: number,
  write: (builder: Builder, ...values: Expression[]) => readonly (Expression | undefined)[],
): Expression {
  const targets = args.slice(first).map((target) => requireAssignable(checker, target));
  return withOutputs(at, type, [...inputs, ...targets], (builder, ...values) => {
    const [result, ...outputs] = write(builder, ...values);
    return [result, ...targets.map((target, i) => castTo(checker, outputs[i]!, ir.valueType(target.type)))];
  });
}
