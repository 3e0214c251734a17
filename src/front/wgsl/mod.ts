import type { Reporter } from "../../text/diagnostics.ts";
import type { FrontEnd } from "../front-end.ts";
import { checkModule } from "./check/module.ts";
import { recheckModule } from "./check/recheck.ts";
import { skim } from "./syntax/parse.ts";
import { Parser } from "./syntax/parser.ts";
import { scan } from "./syntax/scanner.ts";
import type { Tokens } from "./syntax/tokens.ts";
import type { TranslationUnit } from "./syntax/tree.ts";
import { link, usesWesl } from "./wesl/mod.ts";

export const readWgsl: FrontEnd = (source, options, reporter) => {
  const { features } = options;
  let tokens = scan(source, reporter);
  if (usesWesl(tokens, options.path)) {
    const linked = reporter.locator = link(tokens, options, reporter);
    tokens = scan(linked.text, reporter);
  }
  const { text } = tokens;
  const module = checkModule(unitOf(tokens, reporter), reporter, { features });
  return {
    module,
    locator: reporter.locator,
    wgsl: text === source ? source : text.trimStart(),
    // Reading the text again costs less than keeping its tree.
    recheck: (reporter, overrides, pipeline) =>
      recheckModule(unitOf(scan(text, reporter), reporter), reporter, { features, overrides, pipeline }, module),
  };
};

function unitOf(tokens: Tokens, reporter: Reporter): TranslationUnit {
  return skim(new Parser(tokens, reporter));
}
