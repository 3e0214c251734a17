import * as ir from "../../../ir/mod.ts";
import { BUILTIN_VALUES, checkIoType } from "../../../semantics/interface.ts";
import type { Span } from "../../../text/source.ts";
import { orList, plural, suggest } from "../../../text/wording.ts";
import type { Attribute, Attributes, Word } from "../syntax/tree.ts";
import { ATTRIBUTE_NAMES } from "../vocabulary.ts";
import type { Checker } from "./checker.ts";
import { checkValue } from "./expressions.ts";
import { atLeast, integer } from "./values.ts";

type AttributeName = typeof ATTRIBUTE_NAMES[number] | "diagnostic";

/** Where an attribute can stand, in the words of a diagnostic. */
export type Place =
  | "a member"
  | "a parameter"
  | "a result"
  | "a function"
  | "a variable"
  | "an override"
  | "a statement";

const IO: readonly Place[] = ["a member", "a parameter", "a result"];

/** The places of each attribute, and the least and the most arguments that it takes. */
const RULES = new Map(
  Object.entries<readonly [readonly Place[], number, number]>(
    {
      align: [["a member"], 1, 1],
      binding: [["a variable"], 1, 1],
      blend_src: [["a member"], 1, 1],
      builtin: [IO, 1, 2],
      compute: [["a function"], 0, 0],
      diagnostic: [["a function", "a statement"], 2, 2],
      fragment: [["a function"], 0, 0],
      group: [["a variable"], 1, 1],
      id: [["an override"], 1, 1],
      interpolate: [IO, 1, 2],
      invariant: [IO, 0, 0],
      location: [IO, 1, 1],
      must_use: [["a function"], 0, 0],
      size: [["a member"], 1, 1],
      subgroup_size: [["a function"], 1, 1],
      vertex: [["a function"], 0, 0],
      workgroup_size: [["a function"], 1, 3],
    } as const satisfies Record<AttributeName, unknown>,
  ).map(([name, [places, least, most]]) => [name, { places, least, most, what: `the argument of '@${name}'` }]),
);

/** Checks the name, the place and the number of arguments of each attribute, and that none is repeated. */
export function checkAttributes({ reporter }: Checker, attributes: Attributes, place: Place): void {
  for (let i = 0; i < attributes.length; i++) {
    const attribute = attributes[i];
    const { name } = attribute;
    const { places, least, most } = RULES.get(name) ??
      reporter.fail(
        "unknown-attribute",
        attribute,
        `there is no attribute '@${name}'`,
        suggest(name, [...RULES.keys()]),
      );
    if (!places.includes(place)) {
      reporter.fail("misplaced-attribute", attribute, `'@${name}' goes on ${orList(places)}, not on ${place}`);
    }
    const count = attribute.args.length + attribute.words.length;
    if (count < least || count > most) {
      const range = least === most ? "" : `${least} to `;
      reporter.fail("argument-count", attribute, `'@${name}' takes ${range}${plural(most, "argument")}`);
    }
    const first = name === "diagnostic" ? attribute : findAttribute(attributes, name as AttributeName)!;
    if (first !== attribute) {
      reporter.fail("duplicate-attribute", attribute, `'@${name}' is given twice`, {
        notes: [[first, "it is first given here"]],
      });
    }
  }
}

export function findAttribute(attributes: Attributes, name: AttributeName): Attribute | undefined {
  for (let i = 0; i < attributes.length; i++) if (attributes[i].name === name) return attributes[i];
  return undefined;
}

/** The value of an attribute whose one argument is a constant integer. */
export function integerAttribute(checker: Checker, attribute: Attribute, least: number, most = Infinity): number {
  const { what } = RULES.get(attribute.name)!;
  const argument = integer(checker, checkValue(checker, attribute.args[0]), "const", what);
  const value = atLeast(checker, argument, least, what)!;
  if (value > most) {
    checker.reporter.fail("out-of-range", argument, `${what} must be at most ${most}, but it is ${value}`);
  }
  return value;
}

export function isPowerOfTwo(value: number): boolean {
  return (value & value - 1) === 0;
}

export function oneOf<const Name extends string>(
  checker: Checker,
  word: Word,
  names: readonly Name[],
  what: string,
): Name {
  const index = names.indexOf(word.text as Name);
  if (index >= 0) return names[index];
  return checker.reporter.fail("invalid-attribute", word, `'${word.text}' is not ${what}`, suggest(word.text, names));
}

const BUILTIN_VALUE_NAMES = (Object.keys(BUILTIN_VALUES) as ir.BuiltinValue[])
  .filter((name) => !BUILTIN_VALUES[name].isBeyondWgsl);

/** What the attributes say of how a member, a parameter or a result crosses between stages, if anything. */
export function checkIo(checker: Checker, at: Span, attributes: Attributes, type: ir.Type): ir.Io | undefined {
  let io: ir.Io | undefined;
  for (const attribute of attributes) {
    if (attribute.name !== "align" && attribute.name !== "size") readIo(checker, attribute, io ??= ir.emptyIo());
  }
  if (io === undefined) return undefined;
  const demand = (name: AttributeName, isMet: boolean, partner: string): void => {
    if (isMet) return;
    checker.reporter.fail(
      "missing-attribute",
      findAttribute(attributes, name)!,
      `'@${name}' needs '${partner}' beside it`,
    );
  };
  if (io.interpolation !== undefined) demand("interpolate", io.location !== undefined, "@location");
  if (io.blendSource !== undefined) demand("blend_src", io.location === 0, "@location(0)");
  if (io.invariant) demand("invariant", io.builtin === "position", "@builtin(position)");
  checkIoType(checker.reporter, at, type, io);
  return io;
}

function readIo(checker: Checker, attribute: Attribute, io: ir.Io): void {
  const { 0: first, 1: second } = attribute.words;
  switch (attribute.name) {
    case "location":
      io.location = integerAttribute(checker, attribute, 0);
      return;
    case "builtin": {
      io.builtin = oneOf(checker, first, BUILTIN_VALUE_NAMES, "a builtin value");
      const { extension, languageFeature } = BUILTIN_VALUES[io.builtin];
      if (extension !== undefined) checker.needExtension(extension, first, `the builtin '${io.builtin}'`);
      if (languageFeature !== undefined) checker.needFeature(languageFeature, first, `the builtin '${io.builtin}'`);
      if (second === undefined) return;
      if (io.builtin !== "frag_depth") {
        checker.reporter.fail("invalid-attribute", second, "only 'frag_depth' takes a depth mode");
      }
      checker.needFeature("fragment_depth", second, "a depth mode");
      io.depthMode = oneOf(checker, second, ["less", "greater"], "a depth mode");
      return;
    }
    case "interpolate": {
      io.interpolation = oneOf(checker, first, ["perspective", "linear", "flat"], "an interpolation type");
      const samplings = io.interpolation === "flat"
        ? ["first", "either"] as const
        : ["center", "centroid", "sample"] as const;
      io.sampling = second && oneOf(checker, second, samplings, `a sampling for ${io.interpolation} interpolation`);
      return;
    }
    case "blend_src":
      checker.needExtension("dual_source_blending", attribute, "'@blend_src'");
      io.blendSource = integerAttribute(checker, attribute, 0, 1);
      return;
    case "invariant":
      io.invariant = true;
  }
}
