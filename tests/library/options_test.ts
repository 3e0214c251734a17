import assert from "node:assert/strict";
import { analyze, check, compile } from "../../mod.ts";

const codes = (source, options = {}) => check(source, options).diagnostics.map(({ code }) => code);

const PIPELINE = `
  override divisor: i32;
  @id(1) override count = 4u;
  var<workgroup> tile: array<i32, count>;
  @compute @workgroup_size(count) fn main() { tile[3] /= divisor; }
  @fragment fn other() {}`;

Deno.test("pipeline checks wait for an entry point and values", () => {
  assert.deepEqual(codes(PIPELINE), []);
  assert.deepEqual(codes(PIPELINE, { entry: "main" }), []);
  assert.deepEqual(codes(PIPELINE, { entry: "main", overrides: { divisor: 2 } }), []);
  assert.deepEqual(codes(PIPELINE, { entry: "main", overrides: { divisor: 0 } }), ["constant-evaluation"]);
  assert.deepEqual(codes(PIPELINE, { entry: "main", overrides: { divisor: 1, 1: 2 } }), ["constant-evaluation"]);
  assert.deepEqual(codes(PIPELINE, { entry: "other", overrides: { divisor: 0 } }), []);
});

Deno.test("overrides that are missing, unknown or out of range are refused", () => {
  assert.deepEqual(codes(PIPELINE, { entry: "main", overrides: {} }), ["override"]);
  assert.deepEqual(codes(PIPELINE, { overrides: { count: -1 } }), ["override"]);
  assert.deepEqual(codes(PIPELINE, { overrides: { divisor: NaN } }), ["override"]);
  assert.equal(check(PIPELINE, { overrides: { divsor: 1 } }).diagnostics[0].help, "did you mean 'divisor'?");
  assert.deepEqual(codes(PIPELINE, { entry: "mian" }), ["unknown-entry"]);
});

Deno.test("a shader is analysed once and narrowed many times", () => {
  const { shader } = analyze(PIPELINE);
  const sizeWith = (count) => shader.configure({ overrides: { count } }).shader.reflection.entryPoints[0].workgroupSize;
  assert.deepEqual([sizeWith(8), sizeWith(16)], [[8, 1, 1], [16, 1, 1]]);
  assert.deepEqual(shader.configure({ entry: "other" }).shader.reflection.entryPoints.map(({ name }) => name), [
    "other",
  ]);
  assert.deepEqual(shader.reflection.entryPoints[0].workgroupSize, [4, 1, 1]);
});

Deno.test("features restrict what is accepted", () => {
  const source = "enable f16; const packed = pack4xU8(vec4u());";
  assert.deepEqual(codes(source, { features: [] }), ["unavailable-feature", "unavailable-feature"]);
  assert.deepEqual(codes(source, { features: ["shader-f16", "packed_4x8_integer_dot_product"] }), []);
  const weights = "@group(0) @binding(0) var<uniform> weights: array<f32, 4>;";
  assert.deepEqual([check(weights).ok, check(weights, { features: [] }).ok], [true, false]);
});

Deno.test("without subgroup_uniformity, a vote does not make control flow uniform", () => {
  const source = `enable subgroups;
    @compute @workgroup_size(64) fn main(@builtin(local_invocation_index) i: u32) {
      if subgroupAny(i > 3) { _ = subgroupAdd(1); }
    }`;
  assert.deepEqual([codes(source), codes(source, { features: ["subgroups"] })], [[], ["uniformity"]]);
});

Deno.test("bad options give diagnostics, not exceptions", () => {
  assert.equal(compile("", { target: "spriv" }).diagnostics[0].code, "invalid-option");
  assert.deepEqual(codes("", { lang: "constructor" }), ["invalid-option"]);
  const read = () => assert.fail("the host's own fault");
  assert.deepEqual(codes("import package::a::b; const c = b;", { path: "main.wesl", read }), ["internal"]);
});

Deno.test("positions count lines and UTF-16 units, however the file was saved", () => {
  for (const lineBreak of ["\n", "\r\n", "\r", "\u2028"]) {
    const [error] = check(`// é${lineBreak}\tconst 𐰓 = nothing;`, { path: "a b.wgsl" }).diagnostics;
    assert.deepEqual([error.path, error.line, error.column, error.endLine, error.endColumn], [
      "a b.wgsl",
      2,
      13,
      2,
      20,
    ]);
  }
  assert.match(check("\ufeffconst a = 1;").diagnostics[0].help, /byte order mark/);
});

Deno.test("values for overrides reach through aliases and calls, and leave the shader as it was", () => {
  const { shader } = analyze(`
    override count = 4u;
    override offset = 0u;
    alias Row = array<u32, count>;
    var<workgroup> row: Row;
    @group(0) @binding(0) var<storage, read_write> bytes: buffer;
    fn settled() -> u32 { return 7; }
    fn last() -> u32 { return row[3] + settled(); }
    @compute @workgroup_size(1) fn main() { *bufferView<u32>(&bytes, offset) = last(); }`);
  const before = shader.write("ir").code;
  assert.equal(shader.configure({ overrides: { count: 3 } }).diagnostics[0].code, "constant-evaluation");
  assert.match(shader.configure({ overrides: { count: 9, offset: 64 } }).shader.write("hlsl").code, /row\[9\]/);
  assert.equal(shader.write("ir").code, before);
  assert.equal(shader.reflection.bindings[0].layout.buffer.minBindingSize, 4);
});
