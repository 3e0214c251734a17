import assert from "node:assert/strict";
import { Inputs } from "../../src/project/inputs.ts";
import { Sandbox } from "../cli/harness.ts";
import { assertLinks, assertRefused } from "./expect.ts";

const EDITION = 'edition = "2026_pre"\n';

Deno.test("wesl.toml says where the package begins", () => {
  assertLinks({
    "app/gpu/fx/blur.wesl": "const x = package::size + package::fx::size + super::size + super::super::util::size;",
    "app/wesl.toml": `${EDITION}root = "./gpu"`,
    "app/gpu/package.wesl": "const size = 1;",
    "app/gpu/fx.wgsl": "const size = 2;",
    "app/gpu/util.wesl": "const size = 3;",
    "app/gpu/util.wgsl": "const size = 4;",
  }, "const x = size + size0 + size0 + size1; const size = 1; const size0 = 2; const size1 = 3;");
  assertRefused(
    { "shaders/a.wesl": "const x = »super::super::b::x;", "wesl.toml": EDITION, "b.wesl": "" },
    "unknown-module",
  );
});

Deno.test("without wesl.toml, the package root is the one given, or else the nearest folder that has the module", () => {
  const files = { "/a b/fx/blur.wesl": "const x = package::util::y;", "/a b/util.wesl": "const y = 1;" };
  assertLinks(files, "const x = y; const y = 1;");
  const both = { ...files, "/a b/fx/util.wesl": "const y = 2;" };
  assertLinks(both, "const x = y; const y = 2;");
  assertLinks(both, "const x = y; const y = 1;", { packageRoot: "/a b/" });
});

Deno.test("a file is one module, however its path is spelled", () => {
  const lib = "struct S { x: u32 }";
  const main = "fn f(s: package::fx::lib::S) -> super::lib::S { return s; }";
  const linked = `fn f(s: S) -> S { return s; } ${lib}`;
  assertLinks({ "main.wesl": main, "lib.wesl": lib, "../../wesl.toml": EDITION }, linked, {
    workingFolder: "/app/shaders/fx",
  });
  assertLinks({ "C:\\shaders\\fx\\main.wesl": main, "C:/shaders/fx/lib.wesl": lib, "C:/wesl.toml": EDITION }, linked);
});

Deno.test("dependencies are found by path and in node_modules", () => {
  const libraries = {
    "noise/wesl.toml": `${EDITION}root = "."`,
    "noise/package.wesl": "public const seed = package::inner::salt; const secret = 1;",
    "noise/inner.wesl": "const salt = 7;",
    "node_modules/@art/soft-light/wesl.toml": EDITION,
    "node_modules/@art/soft-light/shaders/all.wesl": "@!wildcardable; public const glow = 2;",
  };
  const listed = `${EDITION}[dependencies]\nnoise = { path = "../noise" }\nlight = { package = "@art/soft-light" }`;
  const app = (main: string, manifest = listed) => ({
    "app/shaders/main.wesl": main,
    "app/wesl.toml": manifest,
    ...libraries,
  });
  const seed = "const seed = salt; const salt = 7;";
  assertLinks(app("const x = noise::seed;"), `const x = seed; ${seed}`);
  assertLinks(app("import light::all::*; const x = glow;"), "const x = glow; const glow = 2;");
  assertLinks(app("const x = art__soft_light::all::glow;", 'dependencies = "auto"'), "const x = glow; const glow = 2;");
  assertRefused(app("const x = »noise::secret;"), "visibility");
  assertRefused(app("import noise::»*; const x = seed;"), "visibility");
  assertLinks(
    app("@diagnostic(off, unsupported_wildcard) import noise::*; const x = seed;"),
    `const x = seed; ${seed}`,
  );
  assertLinks(
    app("import noise::*; diagnostic(off, unsupported_wildcard); const x = seed;"),
    `const x = seed; ${seed}`,
  );
  const { help } = assertRefused(app("const x = »gone::y;", "[dependencies]\ngone = {}"), "unknown-module");
  assert.equal(help, "looked for 'app/node_modules/gone/wesl.toml'");
});

Deno.test("errors in wesl.toml point into it", () => {
  const manifests = [
    `${EDITION}root = »`,
    `${EDITION}»root = "/shaders"`,
    '»edition = "1999"',
    `${EDITION}»dependencies = 3`,
    `${EDITION}»exclude = "old"`,
    `${EDITION}[dependencies]\n  »noise = "1.0"`,
  ];
  for (const manifest of manifests) {
    assertRefused({ "main.wesl": "const x = package::a::b;", "wesl.toml": manifest }, "invalid-manifest");
  }
});

Deno.test("a search of a folder keeps to include and exclude", async () => {
  const names = ["a.wesl", "b.wgsl", "fx/c.wgsl", "fx/test/d.wesl", "own/e.wgsl"].map((name) => `shaders/${name}`);
  await using app = new Sandbox({
    ...Object.fromEntries([...names, "other/f.wgsl"].map((name) => [name, ""])),
    "wesl.toml": `${EDITION}include = ["shaders/*.wesl", "./shaders/fx/"]\nexclude = ["**/test"]`,
    "shaders/own/wesl.toml": EDITION,
  });
  const found = new Inputs([app.root]).scan().map(({ stem }) => stem.replaceAll("\\", "/"));
  assert.deepEqual(found, ["other/f", "shaders/a", "shaders/fx/c", "shaders/own/e"]);
});

Deno.test("the command finds a wesl.toml above its working folder", async () => {
  await using app = new Sandbox({
    "wesl.toml": EDITION,
    "shaders/fx/blur.wesl": "const x = package::util::y;",
    "shaders/util.wesl": "\ufeffconst y: u32 = -1;",
  });
  const { stderr } = await app.run("check blur.wesl", { folder: "shaders/fx" });
  assert.match(stderr, /^\.\.\/util\.wesl:1:16: error[^]*const y: u32/);
});
