import type { FrontEnd } from "../front-end.ts";
import { checkModule } from "./check/module.ts";
import { parse } from "./syntax/parse.ts";
import { scan } from "./syntax/scanner.ts";

export const readWgsl: FrontEnd = (source, { features }, reporter) => {
  const unit = parse(scan(source, reporter), reporter);
  return {
    module: checkModule(unit, reporter, { features }),
    locator: reporter.locator,
    recheck: (reporter, overrides, pipeline) => checkModule(unit, reporter, { features, overrides, pipeline }),
  };
};
