import { plural, suggest } from "../../../text/wording.ts";
import type { Expression } from "../../c/syntax/tree.ts";
import type { Attribute } from "../syntax/tree.ts";
import type { HlslChecker } from "./checker.ts";
import { checkValue } from "./expressions.ts";

export type Place =
  | "a function"
  | "a parameter"
  | "a field"
  | "a global variable"
  | "a local variable"
  | "a buffer"
  | "an alias";

const AT_STAGES: readonly Place[] = ["a function", "a parameter", "a field"];
const GLOBAL: readonly Place[] = ["a global variable"];
const FUNCTION: readonly Place[] = ["a function"];

/** Where each attribute of the `vk` namespace can stand. An empty list is anywhere. */
const PLACES: Readonly<Record<string, readonly Place[]>> = {
  location: AT_STAGES,
  index: AT_STAGES,
  builtin: AT_STAGES,
  offset: ["a field", "a global variable"],
  binding: [...GLOBAL, "a buffer"],
  counter_binding: GLOBAL,
  push_constant: [...GLOBAL, "a buffer"],
  constant_id: GLOBAL,
  input_attachment_index: GLOBAL,
  image_format: [],
  combinedImageSampler: GLOBAL,
  ext_instruction: FUNCTION,
  spvexecutionmode: FUNCTION,
  post_depth_coverage: FUNCTION,
  ext_literal: ["a parameter"],
  ext_reference: ["a parameter"],
  ext_capability: [],
  ext_extension: [],
  ext_decorate: [],
  ext_decorate_id: [],
  ext_decorate_string: [],
  ext_storage_class: [...GLOBAL, "a local variable", "a parameter"],
  ext_builtin_input: GLOBAL,
  ext_builtin_output: GLOBAL,
};

/** Attributes outside `vk`, such as `[unroll]` and `[RootSignature]`, are hints that can be ignored. */
export function refuseMisplaced({ reporter }: HlslChecker, attributes: readonly Attribute[], place: Place): void {
  for (const attribute of attributes) {
    if (!attribute.name.startsWith("vk::")) continue;
    const name = attribute.name.slice(4);
    if (!Object.hasOwn(PLACES, name)) {
      reporter.error(
        "unknown-attribute",
        attribute,
        `'${attribute.name}' is not supported`,
        suggest(name, Object.keys(PLACES)),
      );
    } else if (PLACES[name].length > 0 && !PLACES[name].includes(place)) {
      reporter.error("misplaced-attribute", attribute, `'${attribute.name}' cannot be on ${place}`);
    }
  }
}

export function findAttribute(attributes: readonly Attribute[], name: string): Attribute | undefined {
  for (let i = 0; i < attributes.length; i++) if (attributes[i].name === name) return attributes[i];
}

export function expectArguments(
  { reporter }: HlslChecker,
  attribute: Attribute,
  least: number,
  most = least,
): readonly Expression[] {
  const { args, name } = attribute;
  if (args.length >= least && args.length <= most) return args;
  const wanted = args.length < least ? `at least ${plural(least, "argument")}` : `at most ${plural(most, "argument")}`;
  return reporter.fail("invalid-attribute", attribute, `'${name}' takes ${wanted}`);
}

export function integerArgument(checker: HlslChecker, node: Expression): number {
  const value = checkValue(checker, node);
  const number = value.kind === "constant" && value.type.kind === "scalar" && value.type.family !== "float"
    ? Number(value.value)
    : -1;
  return number >= 0 && number < 2 ** 32
    ? number
    : checker.reporter.fail("invalid-attribute", node, "expected a constant integer that is not negative");
}

export function stringArgument({ names, reporter }: HlslChecker, node: Expression): string {
  return node.kind === "string"
    ? names[node.symbol].slice(1, -1)
    : reporter.fail("invalid-attribute", node, "expected a string");
}

/** The one argument of an attribute, if the attribute is there. */
export function integerAttribute(
  checker: HlslChecker,
  attributes: readonly Attribute[],
  name: string,
): number | undefined {
  const attribute = findAttribute(attributes, name);
  return attribute && integerArgument(checker, expectArguments(checker, attribute, 1)[0]);
}

export function stringAttribute(
  checker: HlslChecker,
  attributes: readonly Attribute[],
  name: string,
): string | undefined {
  const attribute = findAttribute(attributes, name);
  return attribute && stringArgument(checker, expectArguments(checker, attribute, 1)[0]);
}
