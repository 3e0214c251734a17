import assert from "node:assert/strict";
import { compile } from "../../mod.ts";
import { DXC } from "../support/dxc.ts";
import { testWith } from "../support/tools.ts";
import { listings, toHlsl } from "./support.ts";

const OUTPUT = "@group(0) @binding(0) var<storage, read_write> results: array<i32>;";

testWith(DXC, "hlsl: names that HLSL or the helpers use are renamed", async () => {
  const names = `float4 half3x3 uint16_t cbuffer in out line point sample vector matrix mul lerp frac asuint Texture2D
    Buffer SamplerState WaveActiveSum InterlockedAdd RAY_FLAG_NONE defined offset value result size i results_length
    _pad0 größe main_output`.split(/\s+/);
  const each = (write: (name: string) => string) => names.map(write).join("\n");
  const sum = (write: (name: string) => string) => names.map(write).join(" + ");
  const main = (body: string) => `${OUTPUT} @compute @workgroup_size(1) fn main() { ${body} }`;
  await listings([
    each((name) => `fn ${name}() -> i32 { return 1; }`) + main(`results[1] = ${sum((name) => `${name}()`)};`),
    each((name) => `struct ${name} { x: i32 }`) + main(`results[1] = ${sum((name) => `${name}(results[0]).x`)};`),
    main(each((name) => `let ${name} = results[0];`) + `results[1] = ${sum((name) => name)};`),
    `struct All { ${each((name) => `${name}: i32,`)} } var<private> all: All;` + main("results[1] = all.mul;"),
    names.map((name, i) => `@group(1) @binding(${i}) var<storage> ${name}: array<array<i32, 2>>;`).join("\n") +
    main(names.map((name, i) => `let copy${i} = ${name}[1];`).join("\n")),
  ]);
});

Deno.test("hlsl: a member keeps a name that only an intrinsic has", () => {
  const { code } = toHlsl("struct Ray { distance: f32 } @fragment fn main() { let ray = Ray(1); }");
  assert.match(code, /float distance;/);
});

testWith(DXC, "hlsl: DXC is not told that signed arithmetic never overflows", async () => {
  const [listing] = await listings([`${OUTPUT.replace("<i32>", "<i32, 5>")} @compute @workgroup_size(1) fn main() {
    var x = results[1];
    x *= results[2];
    x++;
    results[0] = abs(-x - results[3]) + dot(vec2(x, results[4]), vec2(x));
  }`]);
  assert.match(listing, /= mul i32/);
  assert.doesNotMatch(listing, /\bnsw\b/);
});

Deno.test("hlsl: a pointer is copied back only if it is written through", () => {
  const { code } = toHlsl(`
    fn write(p: ptr<function, i32>) { *p = 1; }
    fn relay(a: ptr<function, i32>, b: ptr<function, i32>) { let c = a; write(c); }
    @fragment fn main() { var x = 0; relay(&x, &x); }`);
  assert.match(code, /void relay\(inout int a, int b\)/);
});

testWith(DXC, "hlsl: an override without a value is a macro, and others can depend on it", async () => {
  const source = `${OUTPUT}
    override width: u32;
    override area = width * width;
    override side = i32(sqrt(f32(area)));
    var<private> corner = vec2(side, 1);
    var<workgroup> tile: array<i32, area + 1>;
    @compute @workgroup_size(width, 2) fn main() { results[0] = tile[1] + corner.x; }`;
  const { code, reflection } = toHlsl(source);
  assert.deepEqual(reflection.target!.macros, [{ override: "width", macro: "OVERRIDE_width" }]);
  assert.match(code, /#ifndef OVERRIDE_width\n#error/);
  assert.match((await listings([source]))[0], /NumThreads=\(4,2,1\)/);
  assert.doesNotMatch(toHlsl(source, { overrides: { width: 4 } }).code, /OVERRIDE/);
});

Deno.test("hlsl: a size that C cannot fold is refused while its override is open", () => {
  const source = "override n: u32;\n@compute @workgroup_size(max(n, 1)) fn main() {}";
  const [{ code, line, column }] = compile(source, { target: "hlsl" }).diagnostics;
  assert.deepEqual([code, line, column], ["unsupported", 2, 26]);
  assert.match(toHlsl(source, { overrides: { n: 8 } }).code, /numthreads\(8, 1, 1\)/);
});
