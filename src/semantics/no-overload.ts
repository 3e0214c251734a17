import type { Expression, Type } from "../ir/mod.ts";
import type { Reporter } from "../text/diagnostics.ts";
import type { Span } from "../text/source.ts";
import type { Builtin } from "./builtins/builtin.ts";
import { closestOverloads, isConcrete, type Overload } from "./overloads.ts";

const MOST_SHOWN = 3;

/**
 * Reports a call that no overload fits, at the argument that the closest one refuses. `name` is as the source has it.
 */
export function refuseCall(
  reporter: Reporter,
  at: Span,
  { name, overloads, signatures }: Pick<Builtin, "overloads"> & { name: string; signatures?: Builtin["signatures"] },
  args: readonly Expression[],
  spell: (type: Type) => string = (type) => type.name,
): never {
  const types = args.map(({ type }) => type);
  const closest = closestOverloads(overloads.candidates(types).filter(isConcrete), types, overloads.rank).slice(
    0,
    MOST_SHOWN,
  );
  const lines = closest.length > 0
    ? closest.map(({ overload }) => describe(overload, spell))
    : signatures?.describe() ?? [];
  const help = `the closest overloads are:\n${lines.map((line) => `  ${name}${line}`).join("\n")}`;
  const best = closest.at(0);
  const wrong = best?.overload.parameters.length === args.length ? best.refused.at(0) : undefined;
  const message = `no overload of '${name}' takes (${types.map(spell).join(", ")})`;
  const notes = wrong === undefined ? [] : [
    [
      args[wrong],
      `this is ${spell(types[wrong])}, where the closest overload takes ${spell(best!.overload.parameters[wrong])}`,
    ] as const,
  ];
  return reporter.fail("no-overload", at, message, { notes, help });
}

function describe({ parameters, result, names }: Overload, spell: (type: Type) => string): string {
  const list = parameters.map((type, i) => names === undefined ? spell(type) : `${names[i]}: ${spell(type)}`).join(
    ", ",
  );
  return result.kind === "void" ? `(${list})` : `(${list}) -> ${spell(result)}`;
}
