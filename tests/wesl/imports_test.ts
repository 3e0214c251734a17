import assert from "node:assert/strict";
import { analyze, check, ImportCache, reflect } from "../../mod.ts";
import { assertLinks, assertRefused } from "./expect.ts";
import { linkFiles } from "./link.ts";

Deno.test("only what the root reaches is linked, and once", () => {
  assertLinks({
    "main.wesl": "import package::{a::one, b::two as second}; const sum = one + second + super::a::one;",
    "a.wesl": "const one = 1; const unused = missing;",
    "b.wgsl": "import super::a; const two = a::one * 2;",
  }, "const sum = one + second + one; const one = 1; const second = one * 2;");
});

Deno.test("a path can stand wherever a name is used", () => {
  assertLinks(
    {
      "main.wesl": `import package::lib;
        var<workgroup> cells: array<lib::Cell, lib::N>;
        @compute @workgroup_size(lib::N) fn main() { lib::total += 1; switch 1 { case lib::N: {} default {} } }`,
      "lib.wesl": "alias Cell = u32; const N = 4; var<private> total: u32;",
    },
    `var<workgroup> cells: array<Cell, N>;
    @compute @workgroup_size(N) fn main() { total += 1; switch 1 { case N: {} default {} } }
    alias Cell = u32; const N = 4; var<private> total: u32;`,
  );
});

Deno.test("names change only where they collide", () => {
  assertLinks({
    "main.wesl": "const n = package::a::n + package::a::n0;",
    "a.wesl": "const n = 1; const n0 = 2;",
  }, "const n = n1 + n0; const n1 = 1; const n0 = 2;");
});

Deno.test("a local does not capture an imported name", () => {
  assertLinks({
    "main.wesl": "fn f(gain: f32) -> f32 { let gain0 = gain; return package::a::gain * gain0; }",
    "a.wesl": "const gain = 2.0;",
  }, "fn f(gain1: f32) -> f32 { let gain0 = gain1; return gain * gain0; } const gain = 2.0;");
});

Deno.test("a declaration does not capture another file's builtin", () => {
  const lib = "fn edge() -> f32 { return step(1, 2.0); }";
  assertLinks(
    { "main.wesl": "const step = 1; fn f() { _ = package::a::edge() + step; }", "a.wesl": lib },
    `const step0 = 1; fn f() { _ = edge() + step0; } ${lib}`,
  );
  assertLinks(
    { "main.wesl": "const a = min(1, package::a::min);", "a.wesl": "const min = 2;" },
    "const a = min(1, min0); const min0 = 2;",
  );
  assertRefused({
    "main.wesl": "override step = 1; fn f() { _ = package::a::edge(); }",
    "a.wesl": lib.replace("step", "»step"),
  }, "redeclaration");
});

Deno.test("an imported file does not see the names of its importer", () => {
  assertRefused({ "main.wesl": "const k = 1; const a = package::a::b;", "a.wesl": "const b = »k;" }, "unknown-name");
});

Deno.test("directives of imported files apply to them", () => {
  const root = "enable f16; @fragment fn main() { package::a::f(); }";
  assertLinks(
    { "main.wesl": root, "a.wesl": "enable f16; enable subgroups; diagnostic(off, derivative_uniformity); fn f() {}" },
    "enable f16; enable subgroups; @fragment fn main() { f(); } @diagnostic(off, derivative_uniformity) fn f() {}",
  );
});

Deno.test("errors point into the file that has them", () => {
  const main = "import package::a::f;\nconst g = 1;\nfn main() { f(); }";
  const refused = (lib: string, code: string) => assertRefused({ "main.wesl": main, "a.wesl": lib }, code);
  refused(
    "fn g() -> u32 { return 1; }\r\nfn f() {\r\n  @if(false) f(); let x = g(); let y: bool = »g();\r\n}",
    "type-mismatch",
  );
  refused("fn f() { let x = »; }", "syntax");
  refused("fn f() { »# }", "invalid-character");
  refused("fn f() {}\nfn »f() {}", "redeclaration");
  refused("fn f() {}\nconst_assert »1 > 2;", "assertion");
  const { notes } = assertRefused(
    { "main.wesl": "const »a = package::b::b;", "b.wesl": "const b = package::main::a;" },
    "cycle",
  );
  assert.deepEqual(notes.map(({ path }) => path), ["main.wesl", "b.wesl"]);
});

Deno.test("an error at pipeline creation points into an imported file", () => {
  const read = () => undefined;
  const source = "@compute @workgroup_size(1) fn main() { _ = package::a::share; }";
  const files: Record<string, string> = { "a.wesl": "override parts = 1;\noverride share = 8 / parts;" };
  const { shader } = analyze(source, { read: (path) => files[path] });
  const [{ path, line }] = shader!.configure({ entry: "main", overrides: { parts: 0 } }).diagnostics;
  assert.deepEqual([path, line], ["a.wesl", 2]);
  assert.equal(check(source, { read }).diagnostics[0].code, "unknown-module");
});

Deno.test("paths that lead nowhere are explained", () => {
  const lib = { "a.wesl": "import package::b::c; const radius = 1;" };
  const refused = (main: string, code: string) => assertRefused({ "main.wesl": main, ...lib }, code).help;
  assert.equal(refused("import package::b::»x; const y = x + x;", "unknown-module"), "looked for 'b.wesl' or 'b.wgsl'");
  assert.equal(refused("const y = »package::a::raduis;", "unknown-name"), "did you mean 'radius'?");
  assert.match(refused("const y = »package::a::c;", "unknown-name")!, /public import/);
  assert.match(refused("const y = »a::radius;", "unknown-module")!, /package::a/);
  refused("import »a; const y = a;", "wrong-kind");
  refused("import package::a::radius; const »radius = 1;", "redeclaration");
  refused("import package::{a::radius, b::»radius};", "redeclaration");
  refused("const x = 1; »import package::a;", "syntax");
  refused("fn »package::f() {}", "syntax");
  refused("import package::a »const x = 1;", "syntax");
  refused(`import ${"a::".repeat(127)}»a;`, "limit");
});

Deno.test("visibility and public imports", () => {
  const lib = "private const hidden = 1; const inner = hidden; @compute @workgroup_size(1) public fn run() {}";
  const files = { "a.wesl": lib, "b.wesl": "public import super::a::run as go;" };
  assertLinks({ "main.wesl": "public import package::b::go;", ...files }, "@compute @workgroup_size(1) fn go() {}");
  assertRefused({ "main.wesl": "const x = »package::a::hidden;", ...files }, "visibility");
  assertRefused({ "main.wesl": "public import package::a::»inner;", ...files }, "visibility");
  assertRefused({ "main.wesl": "@fragment private fn »f() {}" }, "visibility");
  assertRefused({ "main.wesl": "public import super::a::x;", "a.wesl": "public import super::main::»x;" }, "cycle");
});

Deno.test("wildcards rank below names and above builtins", () => {
  const files = { "a.wesl": "const x = 1; const y = 2; const max = 3;", "b.wesl": "const y = 4; private const x = 5;" };
  const imports = "import package::{a::*, b::*};";
  assertLinks(
    { "main.wesl": `${imports} const y = x + max;`, ...files },
    "const y = x + max; const x = 1; const max = 3;",
  );
  assertRefused({ "main.wesl": `${imports} const z = »y;`, ...files }, "ambiguous-name");
});

Deno.test("imported resources and overrides are part of the shader", () => {
  const lib = "@group(0) @binding(1) var<uniform> time: f32; override speed = 2.0;";
  const source = "import package::a::*; @compute @workgroup_size(1) fn main() { _ = time * speed; }";
  const { bindings, overrides } = reflect(source, { read: (path) => path === "a.wgsl" ? lib : undefined }).reflection!;
  assert.deepEqual([...bindings, ...overrides].map(({ name }) => name), ["time", "speed"]);
});

Deno.test("long chains of files do not recurse", () => {
  const count = 5000;
  for (const link of ["const v = package::m$::v;", "public import package::m$::v;"]) {
    const files: Record<string, string> = { "main.wesl": "const_assert package::m0::v == 7;" };
    for (let i = 0; i < count; i++) files[`m${i}.wesl`] = link.replace("$", `${i + 1}`);
    files[`m${count}.wesl`] = "public const v = 7;";
    assert.deepEqual(linkFiles(files).diagnostics, []);
  }
});

Deno.test("the cache parses a file again only when its text or its flags change", () => {
  let parses = 0;
  const cache = new class extends ImportCache {
    override outline(...[file, defines, read]: Parameters<ImportCache["outline"]>) {
      return super.outline(file, defines, () => (parses++, read()));
    }
  }();
  const link = (lib: string, defines: Record<string, boolean>, value: number) =>
    assertLinks({ "main.wesl": "const b = package::a::a;", "a.wesl": lib }, `const b = a; const a = ${value};`, {
      cache,
      defines,
    });
  const lib = "@if(ON) const a = 1; @else const a = 2;";
  link(lib, { ON: true }, 1);
  link(lib, { ON: true, OTHER: false }, 1);
  assert.equal(parses, 1);
  link(lib, { ON: false }, 2);
  link("const a = 3;", { ON: false }, 3);
  assert.equal(parses, 3);
});
