import { analyze, type Diagnostic, type Reflection, type Stage } from "../../mod.ts";
import type { WriteOptions } from "../../src/back/back-end.ts";
import type { CodeOf, Target } from "../../src/targets.ts";
import { type Case, optionsOf, type Outcome } from "./corpus.ts";

/** One entry point, as a target wrote it. */
export interface Written<Of extends Target> {
  readonly code: CodeOf<Of>;
  readonly stage: Stage;
  /** As the source spells it. */
  readonly entry: string;
  readonly reflection: Reflection;
}

/** Gives an outcome for each output, in order. */
export type OutputJudge<Of extends Target> = (
  outputs: readonly Written<Of>[],
) => readonly Outcome[] | Promise<readonly Outcome[]>;

/**
 * Writes every entry point of each case for a target, and has each distinct output judged once. A case is wrong if any
 * of its entry points is. Otherwise it counts as not tried if one holds something that is beyond the target.
 */
export async function judgeEntryPoints<Of extends Target>(
  cases: readonly Case[],
  options: WriteOptions & { readonly target: Of },
  judge: OutputJudge<Of>,
): Promise<Outcome[]> {
  const results = cases.map((testCase) => writeEntryPoints(testCase, options));
  const keyOf = ({ stage, entry, code }: Written<Of>): string => `${stage} ${entry} ${code}`;
  const distinct = new Map(results.flatMap(({ outputs }) => outputs.map((output) => [keyOf(output), output])));
  const judged = await judge([...distinct.values()]);
  const verdicts = new Map([...distinct.keys()].map((key, i) => [key, i < judged.length ? judged[i] : "not judged"]));

  return results.map(({ outputs, refusals }) => {
    const outcomes = refusals.concat(outputs.map((output) => {
      const verdict = verdicts.get(keyOf(output));
      return typeof verdict === "string" ? `${output.entry}: ${verdict}` : verdict;
    }));
    return outcomes.find((outcome) => typeof outcome === "string") ?? outcomes.find((outcome) => outcome);
  });
}

function writeEntryPoints<Of extends Target>(
  testCase: Case,
  options: WriteOptions & { readonly target: Of },
): { outputs: Written<Of>[]; refusals: Outcome[] } {
  const outputs: Written<Of>[] = [];
  const refusals: Outcome[] = [];
  const { shader, diagnostics } = analyze(testCase.source, optionsOf(testCase));
  if (shader === undefined) return { outputs, refusals: [refusal(diagnostics)] };
  for (const { name: entry, stage } of shader.reflection.entryPoints) {
    const configured = shader.configure({ entry });
    const result = configured.ok ? configured.shader.write(options.target, options) : configured;
    if (result.ok) outputs.push({ code: result.code, stage, entry, reflection: result.reflection });
    else refusals.push(refusal(result.diagnostics));
  }
  return { outputs, refusals };
}

/** What the errors of a compilation mean for its case: only a construct that is beyond the target excuses it. */
export function refusal(diagnostics: readonly Diagnostic[]): Outcome {
  const { code, message, line, help } = diagnostics.find(({ severity }) => severity === "error")!;
  // Without its quotations, one reason stands for all of its cases.
  if (code === "unsupported") return { skipped: message.replace(/'[^']*'/g, "'…'") };
  return `refused at line ${line}: ${message}${code === "internal" ? `\n${help}` : ""}`;
}
