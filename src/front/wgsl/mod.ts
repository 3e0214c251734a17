import type { Options } from "../../options.ts";
import { Reporter } from "../../text/diagnostics.ts";
import type { FrontEnd } from "../front-end.ts";
import { checkModule } from "./check/module.ts";
import { parse } from "./syntax/parse.ts";
import { Parser } from "./syntax/parser.ts";
import { scan } from "./syntax/scanner.ts";
import type { TranslationUnit } from "./syntax/tree.ts";
import { link, usesWesl } from "./wesl/mod.ts";

export const readWgsl: FrontEnd = (source, options, reporter) => {
  const { features } = options;
  const { unit, wgsl } = readUnit(source, options, reporter);
  return {
    module: checkModule(unit, reporter, { features }),
    locator: reporter.locator,
    wgsl,
    recheck: (reporter, overrides, pipeline) => checkModule(unit, reporter, { features, overrides, pipeline }),
  };
};

/** Ends a parse at its first error, without a word. */
class Probe extends Reporter {
  override report(): never {
    throw this;
  }
}

/** All that WESL adds is a syntax error in WGSL, so only a source that has one is searched for it. */
function readUnit(source: string, options: Options, reporter: Reporter): { unit: TranslationUnit; wgsl: string } {
  const probe = new Probe(reporter.locator);
  try {
    return { unit: parse(new Parser(scan(source, probe), probe)), wgsl: source };
  } catch (thrown) {
    if (thrown !== probe) throw thrown;
  }
  const tokens = scan(source, reporter);
  if (!usesWesl(tokens, options.path)) return { unit: parse(new Parser(tokens, reporter)), wgsl: source };
  const linked = link(tokens, options, reporter);
  reporter.locator = linked;
  return { unit: parse(new Parser(scan(linked.text, reporter), reporter)), wgsl: linked.text.trimStart() };
}
