import { check } from "../../mod.ts";
import { type Case, optionsOf, type Outcome, type Suite } from "./corpus.ts";

export function judgeVerdict(testCase: Case): Outcome {
  const { source, expect, lang } = testCase;
  const { ok, diagnostics } = check(source, optionsOf(testCase));
  const error = diagnostics.find(({ severity }) => severity === "error");
  if (error?.code === "internal") return `${error.message}\n${error.help}`;
  if (ok !== (expect === "ok" || expect === "warning")) {
    return ok ? "accepted" : `refused at line ${error!.line}: ${error!.message}`;
  }
  if (expect === "warning" && !diagnostics.some(({ severity }) => severity === "warning")) return "no warning";
  if (expect === "pipeline-error" && !check(source, { lang }).ok) return "refused before pipeline creation";
}

export function verdictSuite(corpus: string): Suite {
  return { name: `${corpus} verdict`, corpus, judge: (cases) => cases.map(judgeVerdict) };
}
