import assert from "node:assert/strict";
import * as fc from "fast-check";
import { analyze, reflect } from "../../mod.ts";
import { Sandbox } from "../cli/harness.ts";
import { assertSnapshot } from "../support/snapshot.ts";

function draw(source: string, struct?: string): string {
  return analyze(source).shader!.drawLayout(struct).picture!;
}

Deno.test("structs are drawn as in their snapshot", () => {
  const source = `enable f16;
    struct Light { power: f16, position: vec3f, range: f32, basis: mat3x3f, softness: f32 }
    struct Scene { @size(100) count: u32, samples: array<f32, 1000>, lights: array<Light> }
    struct Varyings { @builtin(position) position: vec4f }`;
  assertSnapshot("bindings/layout.txt", draw(source));
  assert.match(draw(source, "Varyings"), /^struct Varyings: 16 bytes, aligned to 16, with no padding/);
  assert.equal(analyze(source).shader!.drawLayout("Lihgt").diagnostics[0].help, "did you mean 'Light'?");
});

Deno.test("the layout command prints the picture", async () => {
  const source = "struct A { x: f32 } struct B { y: vec3f }";
  await using app = new Sandbox({ "a.wgsl": source });
  assert.equal((await app.run("layout a.wgsl B")).stdout, draw(source, "B"));
});

Deno.test("a struct of billions of bytes gives a picture of bounded length", () => {
  const levels = Array.from({ length: 28 }, (_, i) => `struct S${i + 1} { a: S${i}, b: S${i} }`);
  assert(draw(`struct S0 { x: f32 } ${levels.join(" ")}`, "S28").split("\n").length < 1100);
});

function permutations<Item>(items: Item[]): Item[][] {
  if (items.length < 2) return [items];
  return items.flatMap((item, i) => permutations(items.toSpliced(i, 1)).map((rest) => [item, ...rest]));
}

Deno.test("the offered order is the smallest of all legal orders", () => {
  const member = fc.constantFrom(
    ...["f16", "f32", "vec2f", "vec3f", "vec3h", "mat3x2f", "Pair", "Row", "array<Row, 2>"].map((type) => `$: ${type}`),
    ...["@size(6) $: f32", "@align(32) $: u32", "@align(16) $: Pair"],
  );
  const place = fc.constantFrom("<uniform> v: S", "<storage> v: S", "<uniform> v: array<S, 2>", "runtime");
  const property = fc.property(fc.array(member, { minLength: 2, maxLength: 5 }), place, (drawn, place) => {
    const members = drawn.map((text, i) => text.replace("$", `m${i}`));
    const around = (struct: string) =>
      `enable f16; struct Pair { a: vec2f } struct Row { @size(16) a: f32 } ${struct}
      @group(0) @binding(0) var${place === "runtime" ? "<storage> v: S" : place};`;
    const structOf = (members: string[]) => `struct S { ${members}, ${place === "runtime" ? "rest: array<f32>" : ""} }`;
    const sizeOf = (struct: string) =>
      reflect(around(struct), { features: ["f16"] }).reflection?.structs.at(-1)?.size ?? Infinity;
    if (sizeOf(structOf(members)) === Infinity) return;
    const least = Math.min(...permutations(members).map((order) => sizeOf(structOf(order))));
    const offer = /^struct S \{[^]*/m.exec(draw(around(structOf(members)), "S"))?.[0];
    assert.equal(offer && sizeOf(offer), least < sizeOf(structOf(members)) ? least : undefined);
  });
  fc.assert(property, { seed: 5, numRuns: 400 });
});
