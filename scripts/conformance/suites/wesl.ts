import { check } from "../../../mod.ts";
import { linkFiles, tokensOf } from "../../../tests/wesl/link.ts";
import { tintError } from "../../../tests/support/dawn.ts";
import type { Case, Outcome, Suite } from "../corpus.ts";

interface WeslCase extends Case {
  readonly files: Record<string, string>;
  readonly root: string;
  readonly linked?: string;
  readonly valid?: boolean;
  readonly parseOnly?: boolean;
}

/** The declarations of a text, whatever their order, their spacing, their comments and their last commas. */
function declarationsOf(wgsl: string): string {
  const declarations = [""];
  let braces = 0;
  for (const token of tokensOf(wgsl).split(" ")) {
    declarations[0] += `${token} `;
    braces += token === "{" ? 1 : token === "}" ? -1 : 0;
    if (braces === 0 && (token === "}" || token === ";")) declarations.unshift("");
  }
  return declarations.map((text) => text.replaceAll(/, (?=[})])/g, "")).sort().join("\n").trim();
}

async function judgeLink({ files, root, linked, valid }: WeslCase): Promise<Outcome> {
  const { wgsl, diagnostics } = linkFiles(files, { path: root });
  if (wgsl === undefined) return diagnostics[0].message;
  if (declarationsOf(wgsl) !== declarationsOf(linked!)) return `linked as ${wgsl}`;
  if (valid && diagnostics.some(({ severity }) => severity === "error")) return diagnostics[0].message;
  return valid ? await tintError(wgsl) : undefined;
}

const links = (name: string, includes: (testCase: WeslCase) => boolean): Suite<WeslCase> => ({
  name,
  corpus: "wesl",
  includes,
  judge: (cases) => Array.fromAsync(cases, judgeLink),
});

const syntax: Suite<WeslCase> = {
  name: "wesl import syntax",
  corpus: "wesl",
  includes: ({ parseOnly }) => parseOnly === true,
  judge: (cases) =>
    cases.map(({ files, root, expect }) => {
      const { ok, diagnostics: [first] } = check(files[root], { path: root });
      return ok === (expect === "ok") && first?.code !== "internal" ? undefined : first?.message ?? "accepted";
    }),
};

export default [
  links("wesl linked, and accepted by Tint", ({ valid }) => valid === true),
  links("wesl linked, where the result is not valid WGSL", ({ valid, parseOnly }) => !valid && !parseOnly),
  syntax,
];
