import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { FLAGS } from "../../src/cli/flags.ts";
import { REPOSITORY, Sandbox } from "./harness.ts";

const pages = ["README.md", ...readdirSync(join(REPOSITORY, "docs"), { recursive: true }).map((name) => `docs/${name}`)]
  .filter((name) => name.endsWith(".md"));
const textOf = (page: string) => readFileSync(join(REPOSITORY, page), "utf8");

Deno.test("the docs' examples of the library pass type checking, and run", async () => {
  const library = JSON.stringify(pathToFileURL(join(REPOSITORY, "mod.ts")));
  const examples = ["README.md", "docs/library.md", "docs/imports.md"]
    .flatMap((page) => textOf(page).match(/(?<=```ts\n)import [^\n]* from "@shaderc\/shaderc";[^]*?(?=```)/g)!);
  const config = join(REPOSITORY, "deno.json");
  await using sandbox = new Sandbox({}, [Deno.execPath(), "run", "-A", "--check", "--config", config]);
  examples.forEach((code, index) => sandbox.write(`${index}.ts`, code.replace('"@shaderc/shaderc"', library)));
  sandbox.write("all.ts", examples.map((_, index) => `import "./${index}.ts";`).join("\n"));
  const { status, stdout, stderr } = await sandbox.run("all.ts");
  assert.equal(status, 0, stderr);
  assert.match(stdout, /did you mean 'size'/);
  assert.doesNotMatch(stdout, /undefined/);
});

Deno.test("the page on the command has every flag", () => {
  const text = textOf("docs/command.md");
  const isListed = ([name, flag]: [string, object]) =>
    text.includes(`\`--${name}`) || "short" in flag && text.includes(`\`-${flag.short} `);
  assert.deepEqual(Object.entries(FLAGS).filter((flag) => !isListed(flag)), []);
});

Deno.test("links in the docs lead to files", () => {
  for (const page of pages) {
    const prose = textOf(page).replace(/```[^]*?```|`[^`]*`/g, "");
    for (const [link] of prose.matchAll(/(?<=\]\()(?!https?:)[^)#]+/g)) {
      assert(existsSync(join(REPOSITORY, dirname(page), link)), `${page} links to ${link}`);
    }
  }
});
