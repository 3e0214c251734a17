import { type Extension, EXTENSIONS, LANGUAGE_FEATURES, type LanguageFeature } from "../../../ir/mod.ts";
import { recover, type Severity } from "../../../text/diagnostics.ts";
import type { Span } from "../../../text/source.ts";
import { suggest } from "../../../text/wording.ts";
import type { Attributes, Directive, Word } from "../syntax/tree.ts";
import { checkAttributes, oneOf, type Place } from "./attributes.ts";
import type { Checker, Filters } from "./checker.ts";

// `enable`, `requires`, and diagnostic filters both as directives and as attributes.

const EXTENSION_NAMES = Object.keys(EXTENSIONS) as Extension[];
const RULES = ["derivative_uniformity", "subgroup_uniformity"] as const;

export function checkDirectives(checker: Checker, directives: readonly Directive[]): void {
  for (const { kind, words } of directives) {
    if (kind === "enable") { for (const word of words) enable(checker, word); }
    if (kind === "requires") { for (const word of words) require(checker, word); }
  }
  checker.filters = applyFilters(checker, directives.filter(({ kind }) => kind === "diagnostic"), true);
}

function isKnown(checker: Checker, word: Word, names: readonly (Extension | LanguageFeature)[], what: string): boolean {
  const name = word.text as Extension | LanguageFeature;
  if (!names.includes(name)) {
    checker.reporter.error("unknown-extension", word, `'${name}' is not ${what}`, suggest(name, names));
    return false;
  }
  if (!checker.isAvailable(name)) {
    checker.reporter.error("unavailable-feature", word, `'${name}' is not among the allowed features`);
  }
  return true;
}

function enable(checker: Checker, word: Word): void {
  if (!isKnown(checker, word, EXTENSION_NAMES, "an extension")) return;
  checker.extensions.add(word.text as Extension);
  if (word.text === "subgroup_size_control") checker.extensions.add("subgroups");
}

function require(checker: Checker, word: Word): void {
  if (!isKnown(checker, word, LANGUAGE_FEATURES, "a language feature")) return;
  checker.requiredFeatures.add(word.text as LanguageFeature);
  checker.languageFeatures.add(word.text as LanguageFeature);
}

/**
 * Checks the attributes of a function or a statement, and puts their filters in force. It gives those to go back to.
 */
export function enterFilters(checker: Checker, attributes: Attributes, place: Place): Filters {
  const outer = checker.filters;
  if (attributes.length === 0) return outer;
  checkAttributes(checker, attributes, place);
  checker.filters = applyFilters(checker, attributes.filter(({ name }) => name === "diagnostic"), false);
  return outer;
}

function applyFilters(
  checker: Checker,
  controls: readonly (Span & Pick<Directive, "words">)[],
  mayRepeat: boolean,
): Filters {
  if (controls.length === 0) return checker.filters;
  const { reporter } = checker;
  const filters = { ...checker.filters };
  const seen = new Map<string, readonly Word[]>();
  for (const control of controls) {
    try {
      const { words } = control;
      if (words.length !== 2) {
        reporter.fail("argument-count", control, "a diagnostic filter takes a severity and a rule");
      }
      const severity = oneOf(checker, words[0], ["error", "warning", "info", "off"], "a severity");
      const name = words[1].text;
      const first = seen.get(name);
      if (first !== undefined && !(mayRepeat && first[0].text === severity)) {
        reporter.fail("conflicting-filters", words[1], `'${name}' is filtered twice`, {
          notes: [[first[1], "it is first filtered here"]],
        });
      }
      seen.set(name, words);
      const rule = RULES.find((rule) => rule === name);
      if (rule !== undefined) {
        filters[rule] = severity === "info" ? "note" : severity satisfies Severity | "off";
        if (severity !== "error") checker.relaxedRules.add(rule);
      } else if (!name.includes(".")) {
        reporter.report(
          "warning",
          "unknown-rule",
          words[1],
          `there is no diagnostic rule '${name}'`,
          suggest(name, RULES),
        );
      }
    } catch (thrown) {
      recover(thrown);
    }
  }
  return filters;
}
