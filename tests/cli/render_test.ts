import assert from "node:assert/strict";
import { check, renderDiagnostics } from "../../src/mod.ts";

function rendered(source: string, path = "a.wgsl"): string[] {
  return renderDiagnostics(check(source, { path }).diagnostics, { read: () => source }).split("\n");
}

Deno.test("the underline lies under its text after tabs, wide characters and combining marks", () => {
  assert.deepEqual(rendered("\tconst 日本e\u0301 = 1;\t/* 😀 */ const b = 世界;\r\n").slice(1, 3), [
    "    1 |     const 日本e\u0301 = 1;    /* 😀 */ const b = 世界;",
    "      |                                            ^^^^",
  ]);
});

Deno.test("notes and help follow their diagnostic", () => {
  assert.deepEqual(rendered("const a = 1;\nconst a = 2;").map((line) => line.replace(/(error|note): .*/, "$1")), [
    "a.wgsl:2:7: error",
    "    2 | const a = 2;",
    "      |       ^",
    "a.wgsl:1:7: note",
    "    1 | const a = 1;",
    "      |       ^",
    "",
    "",
  ]);
  assert.equal(rendered("const color = 1; const b = colour;")[3], "help: did you mean 'color'?");
});

Deno.test("a long line is shown around its error", () => {
  const padding = `/*${"😀".repeat(50_000)}*/`;
  for (const shift of ["", " "]) {
    const [, line, underline] = rendered(`${padding}${shift} const a = missing; ${padding}`);
    assert(line.length < 200 && line.isWellFormed() && !line.includes("<U+"));
    assert.match(line, /^ +1 \| …😀.*missing.*😀…$/u);
    assert.equal(underline.indexOf("^^^^^^^"), line.indexOf("missing"));
  }
});

Deno.test("nothing from a source or its path can steer a terminal", () => {
  const [heading, line, underline] = rendered("/* \x1b[2J \u202e */ const a = b;", "\x1b]0;\n.wgsl");
  assert.match(heading, /^<U\+001B>\]0;<U\+000A>\.wgsl:1:/);
  assert.equal(line, "    1 | /* <U+001B>[2J <U+202E> */ const a = b;");
  assert.equal(underline.indexOf("^"), line.indexOf("b;"));
});

Deno.test("an error at the end of a file has a caret, and one about the whole file has no line", () => {
  assert.deepEqual(rendered("fn f(").slice(1, 3), ["    1 | fn f(", "      |      ^"]);
  const { diagnostics } = check("const a = 1;", { entry: "main" });
  assert.doesNotMatch(renderDiagnostics(diagnostics, { read: () => "const a = 1;" }), /const/);
});
