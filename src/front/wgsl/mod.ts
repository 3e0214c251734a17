import type { Module } from "../../ir/mod.ts";
import type { Reporter } from "../../text/diagnostics.ts";
import type { FrontEnd } from "../front-end.ts";
import type { Settings } from "./check/checker.ts";
import { checkModule } from "./check/module.ts";
import { skim } from "./syntax/parse.ts";
import { Parser } from "./syntax/parser.ts";
import { scan } from "./syntax/scanner.ts";
import type { Tokens } from "./syntax/tokens.ts";
import { link, usesWesl } from "./wesl/mod.ts";

export const readWgsl: FrontEnd = (source, options, reporter) => {
  const { features } = options;
  let tokens = scan(source, reporter);
  if (usesWesl(tokens, options.path)) {
    const linked = reporter.locator = link(tokens, options, reporter);
    tokens = scan(linked.text, reporter);
  }
  const { text } = tokens;
  return {
    module: check(tokens, reporter, { features }),
    locator: reporter.locator,
    wgsl: text === source ? source : text.trimStart(),
    // Reading the text again costs less than keeping its tree.
    recheck: (reporter, overrides, pipeline) =>
      check(scan(text, reporter), reporter, { features, overrides, pipeline }),
  };
};

function check(tokens: Tokens, reporter: Reporter, settings: Settings): Module {
  return checkModule(skim(new Parser(tokens, reporter)), reporter, settings);
}
