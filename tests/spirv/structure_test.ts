import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join, parse } from "node:path";
import { compile } from "../../mod.ts";
import { type Expression, forEachExpression, forEachOperand, forEachStatement, type Module } from "../../src/ir/mod.ts";
import { assertSnapshot, SNAPSHOTS } from "../support/snapshot.ts";
import { disassemble, SPIRV_TOOLS, spirvError } from "../support/spirv-tools.ts";
import { testWith } from "../support/tools.ts";
import { assembly, kernel, lines, read, refusal, valid, writeModule } from "./support.ts";

const test = (name: string, body: () => void) => testWith(SPIRV_TOOLS, name, body);
const found = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map((match) => match[1]);
const capabilities = (source: string) => found(assembly(source), /OpCapability (\w+)/g);
const fragment = (body: string, declarations = "") => `${declarations} @fragment fn main() { ${body} }`;

/** Writes a module as another language's front end might hand it over. */
function altered(source: string, alter: (module: Module) => Module) {
  return disassemble(writeModule(alter(read(source).module)));
}

test("the validator that these tests rely on refuses a broken module", () => {
  assert.match(spirvError(valid(kernel("")).code.slice(0, -1))!, /OpFunctionEnd/);
});

test("snapshots: spirv", () => {
  const folder = join(SNAPSHOTS, "inputs");
  for (const path of readdirSync(folder).filter((name) => name.endsWith(".wgsl"))) {
    assertSnapshot(join("spirv", `${parse(path).name}.spvasm`), assembly(readFileSync(join(folder, path), "utf8")));
  }
});

Deno.test("a module needs an entry point", () => {
  assert.match(refusal("fn helper() {}"), /^1: unknown-entry: a SPIR-V module needs an entry point/);
});

test("names and bindings are those of the source", () => {
  const text = assembly(`struct Größe { breite: f32 } @group(2) @binding(5) var<uniform> size: Größe;
    @compute @workgroup_size(1) fn größer() { let doubled = size.breite * 2; var kept = doubled; }
    @fragment fn four() {}`);
  assert.deepEqual(found(text, /OpEntryPoint \w+ \S+ "(.*)"/g), ["größer", "four"]);
  for (const name of ["Größe", "breite", "size", "doubled", "kept"]) assert(text.includes(` "${name}"`), name);
  assert.match(text, /%size DescriptorSet 2\nOpDecorate %size Binding 5/);
});

test("a module asks only for the capabilities that it uses", () => {
  const bound = "@group(0) @binding(0) var";
  const cases: [string, string[]][] = [
    [kernel("", "enable f16, subgroups;"), []],
    [kernel("var x = 1h;", "enable f16;"), ["Float16"]],
    [kernel("_ = x;", `enable f16; ${bound}<storage> x: f16;`), ["Float16", "StorageBuffer16BitAccess"]],
    ["enable f16; @fragment fn main(@location(0) x: f16) {}", ["Float16"]],
    [kernel("_ = subgroupAny(true);", "enable subgroups;"), ["GroupNonUniformVote"]],
    [fragment("_ = dpdx(1.0);"), []],
    [fragment("_ = dpdxFine(1.0); discard;"), ["DerivativeControl", "DemoteToHelperInvocation"]],
    [fragment("discard;"), []],
    [fragment("_ = t;", `${bound} t: texture_storage_1d<rg32float, write>;`), [
      "StorageImageExtendedFormats",
      "Image1D",
    ]],
    ["@fragment fn main(@location(0) @interpolate(linear, sample) x: f32) {}", ["SampleRateShading"]],
  ];
  for (const [source, wanted] of cases) assert.deepEqual(capabilities(source), ["Shader", ...wanted], source);
});

test("the outputs of a stage carry their modes and decorations", () => {
  const text = assembly(`enable dual_source_blending, clip_distances;
    struct Clipped { @builtin(position) @invariant at: vec4f, @builtin(clip_distances) planes: array<f32, 2> }
    @vertex fn vs() -> Clipped { return Clipped(); }
    struct Blended {
      @location(0) @blend_src(0) color: vec4f, @location(0) @blend_src(1) weight: vec4f,
      @builtin(frag_depth, greater) depth: f32, @builtin(sample_mask) mask: u32,
    }
    @fragment fn fs(@location(0) @interpolate(linear, centroid) x: f32) -> Blended { return Blended(); }`);
  const wanted = [
    "%position Invariant",
    "ClipDistance",
    "PointSize",
    "%weight Index 1",
    "DepthReplacing",
    "DepthGreater",
  ];
  for (const part of [...wanted, "BuiltIn SampleMask", "NoPerspective", "Centroid"]) {
    assert(text.includes(part), part);
  }
});

test("discard is valid wherever it stands", () => {
  valid(fragment("loop { discard; let x = 1 + i32(on); continuing { break if x > 1; } }", "var<private> on: bool;"));
  valid(
    fragment(
      "loop { if on { discard; } else { discard; } continuing { discard; break if on; } }",
      "var<private> on: bool;",
    ),
  );
  valid(fragment("_ = f();", "fn f() -> i32 { { discard; } switch 1 { default { discard; return 2; } } }"));
});

test("buffers are coherent only where a barrier orders them", () => {
  const buffer = "@group(0) @binding(0) var<storage, read_write> x: u32;";
  assert.match(assembly(kernel("x = 1; storageBarrier();", buffer)), /%x Coherent/);
  assert.doesNotMatch(assembly(kernel("x = 1; workgroupBarrier();", buffer)), /Coherent/);
});

test("only a loop that may not end counts its passes", () => {
  const isCounted = (loop: string) =>
    assembly(kernel(loop, "var<private> n: u32; fn reset(p: ptr<function, u32>) { *p = 0; }")).includes("OpSelect ");
  const ending = [
    "var i = 0u; i < n; i++",
    "var i = 9; i >= 0; i--",
    "var i = 0u; i <= 64; i = i + 4",
    "var i = n; i > 0; i--",
  ];
  for (const header of ending) assert(!isCounted(`for (${header}) { n += u32(i); }`), header);
  const unsure = [
    "var i = 0u; i <= n; i++",
    "var i = 0u; i < n; i += 2",
    "var i = 9u; i >= 0; i--",
    "var i = 0; i < 9; i--",
  ];
  for (const header of unsure) assert(isCounted(`for (${header}) {}`), header);
  for (const body of ["i = n;", "let p = &i; *p = n;", "if n > 0 { reset(&i); }"]) {
    assert(isCounted(`for (var i = 0u; i < 9; i++) { ${body} }`), body);
  }
});

test("a module that is not guarded pays for no guard", () => {
  const source = kernel(
    `var local: array<i32, 4>;
     while n > 0 { team[n] = (local[n] / n % n) << u32(f32(n)); }
     points = array(textureLoad(t, vec2(n), n).xyz);`,
    `var<private> n: i32; var<workgroup> team: array<i32, 4>; @group(0) @binding(0) var t: texture_2d<f32>;
     @group(0) @binding(1) var<storage, read_write> points: array<vec3f, 1>;`,
  );
  const guards = / (UMin|NClamp|OpSelect|OpBitwiseAnd|OpConstantNull|OpImageQueryLevels) |(?:OpControlBarrier)/g;
  assert.equal(new Set(altered(source, (module) => module).match(guards)).size, 7);
  assert.equal(altered(source, (module) => ({ ...module, guarded: false })).match(guards), null);
});

test("what is less than highp is RelaxedPrecision", () => {
  const source = kernel("var low = x * x; let high = x + x; low -= high;", "var<private> x: f32;");
  const relax = (node: Expression) => {
    if (node.kind === "binary" ? node.operator === "*" : node.kind === "name") node.precision = "mediump";
    forEachOperand(node, relax);
  };
  const text = altered(source, (module) => {
    forEachStatement(module.functions[0].body, (statement) => {
      if (statement.kind === "declare") {
        statement.declaration.precision = statement.declaration.name === "low" ? "lowp" : "highp";
      }
      forEachExpression(statement, relax);
    });
    return module;
  });
  const relaxed = found(text, /OpDecorate (\S+) RelaxedPrecision/g).map((id) =>
    found(text, RegExp(`${id} = (\\w+)`, "g"))[0]
  );
  assert.deepEqual(relaxed, ["OpVariable", "OpFMul", "OpFSub"]);
});

test("an override that arrives with a constant keeps it as its default", () => {
  const text = altered(kernel("var x = count;", "@id(3) override count = 12;"), (module) => module);
  assert.match(text, /%count SpecId 3[^]*%count = OpSpecConstant %int 12/);
});

test("huge and deeply shared values are not expanded", () => {
  const shared = (depth: number) =>
    kernel(
      "a = b; a = whole; team = a;",
      `struct S0 { a: vec3f } ${lines(depth, (i) => `struct S${i + 1} { a: S${i}, b: S${i} }`)}
       const c0 = S0(vec3(1)); ${lines(depth, (i) => `const c${i + 1} = S${i + 1}(c${i}, c${i});`)}
       const whole = c${depth}; alias Whole = S${depth}; var<workgroup> team: Whole;
       @group(0) @binding(0) var<storage, read_write> a: Whole; @group(0) @binding(1) var<uniform> b: Whole;`,
    );
  // The validator does expand them, so it gets a small one.
  valid(shared(4));
  assert(compile(shared(27), { target: "spirv" }).code!.length < 6000);
  const buffer = "@group(0) @binding(0) var<storage, read_write> a: array<vec3f, 60000>;";
  assert(valid(kernel("a = array<vec3f, 60000>(); var b = a;", buffer)).code.length < 1000);
});

test("a type that its block would nest too deeply is refused", () => {
  const structs = (depth: number) =>
    `struct S1 { a: u32 } ${lines(depth - 1, (i) => `struct S${i + 2} { a: S${i + 1} }`)}`;
  const source = (depth: number) =>
    kernel("_ = &x;", `@group(0) @binding(0) var<storage> x: S${depth}; ${structs(depth)}`);
  valid(source(254));
  assert.match(refusal(source(255)), /^1: limit: /);
});
