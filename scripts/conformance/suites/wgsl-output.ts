import { compile, reflect } from "../../../mod.ts";
import { judgeOnDawn } from "../../../tests/support/dawn-judge.ts";
import { tintError } from "../../../tests/support/dawn.ts";
import { hasVulkan } from "../../../tests/support/tools.ts";
import type { Case, Outcome, Suite } from "../corpus.ts";
import { judgeEntryPoints, refusal } from "../entry-points.ts";
import { isRunCase, type RunCase } from "../run.ts";

/** What a host program sees of a shader, and what output must therefore keep. */
function hostView(source: string): string {
  const { entryPoints, overrides } = reflect(source).reflection!;
  const entries = entryPoints.map(({ name, stage, workgroupSize, bindings }) => {
    return [
      name,
      stage,
      workgroupSize,
      bindings.map(({ name, group, binding, layout }) => [name, group, binding, layout.buffer]),
    ];
  });
  return JSON.stringify([entries.sort(), overrides.toSorted((a, b) => a.name < b.name ? -1 : 1)]);
}

async function judgeWhole({ source }: Case, minify: boolean): Promise<Outcome> {
  const { code, diagnostics } = compile(source, { target: "wgsl", minify });
  if (code === undefined) return refusal(diagnostics);
  return await tintError(code) ?? (hostView(code) === hostView(source) ? undefined : "its interface has changed");
}

function suitesFor(minify: boolean): (Suite | Suite<RunCase>)[] {
  const form = minify ? "minified WGSL" : "WGSL";
  const accepted = (corpus: string, sampleEvery: number): Suite => ({
    name: `${corpus} to ${form}, accepted by Tint`,
    corpus,
    sampleEvery,
    judge: async (cases) => {
      const parts = await judgeEntryPoints(
        cases,
        { target: "wgsl", minify },
        (all) => Array.fromAsync(all, ({ code }) => tintError(code)),
      );
      return Array.fromAsync(cases, (testCase, i) => parts[i] ?? judgeWhole(testCase, minify));
    },
  });
  const run = (corpus: string, sampleEvery: number): Suite<RunCase> => ({
    name: `${corpus} to ${form}, run on Dawn`,
    corpus,
    sampleEvery,
    needs: { lavapipe: hasVulkan() },
    includes: isRunCase,
    judge: (cases) =>
      Array.fromAsync(cases, (testCase) => {
        const { code, diagnostics } = compile(testCase.source, { target: "wgsl", minify });
        return code === undefined ? refusal(diagnostics) : judgeOnDawn(code, testCase);
      }),
  });
  return [accepted("wgsl-real", 1), accepted("wgsl-tint", 5), run("wgsl-run", 10), run("reports", 1)];
}

const size: Suite = {
  name: "wgsl-real minified to half its size or less",
  corpus: "wgsl-real",
  judge: (cases) => {
    const total = (textOf: (source: string) => string): number =>
      cases.reduce((sum, { source }) => sum + textOf(source).length, 0);
    const ratio = total((source) => compile(source, { target: "wgsl", minify: true }).code!) /
      total((source) => source.replace(/\/\/.*|\/\*[^]*?\*\//g, ""));
    console.log(`minified, wgsl-real is ${(ratio * 100).toFixed(1)}% of its size without comments`);
    return cases.map(() => ratio <= 0.5 ? undefined : "the corpus as a whole is too large");
  },
};

export default [...suitesFor(false), ...suitesFor(true), size];
