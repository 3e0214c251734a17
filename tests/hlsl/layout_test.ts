import assert from "node:assert/strict";
import * as fc from "fast-check";
import type { Reflection } from "../../mod.ts";
import { DXC } from "../support/dxc.ts";
import { testWith } from "../support/tools.ts";
import { listings, toHlsl } from "./support.ts";

const LEAVES = "f32 u32 vec2f vec3i vec4f f16 vec2h vec3h vec4h mat3x3f mat2x4f array<vec3f,2> array<mat2x3f,2>".split(
  " ",
);

function members(types: string[]) {
  const attribute = fc.constantFrom("", "", "", "", "@align(16)", "@align(64)", "@size(1030)");
  return fc.array(fc.tuple(attribute, fc.constantFrom(...types)), { minLength: 1, maxLength: 5 });
}

function shader([inner, outer]: [string, string][][]) {
  const list = (prefix: string, members: [string, string][]) =>
    members.map(([attribute, type], i) =>
      `${type.includes("Inner") ? "@align(64)" : attribute} ${prefix}${i}: ${type},`
    ).join(" ");
  return `enable f16;
    struct Inner { ${list("inner", inner)} }
    struct Outer { first: f32, ${list("outer", outer)} last: f32 }
    @group(0) @binding(0) var<uniform> data: Outer;
    @fragment fn main() -> @location(0) f32 { return data.first + data.last; }`;
}

/** The offset of each member from the start of the buffer, as DXC lists them: those within a struct come first. */
function offsets({ structs }: Reflection, name: string, base = 0): string[] {
  return structs.find((struct) => struct.name === name)!.members.flatMap(({ name, type, offset }) => [
    ...type.includes("Inner") ? offsets({ structs } as Reflection, "Inner", offset) : [],
    `${name} ${base + offset}`,
  ]);
}

testWith(DXC, "hlsl: DXC puts each member of a constant buffer where WGSL does", async () => {
  const shapes = fc.tuple(members(LEAVES), members([...LEAVES, "Inner", "Inner", "Inner", "array<Inner,2>"]));
  const sources = (await fc.sample(shapes, { seed: 1, numRuns: 120 })).map(shader)
    .filter((source) => toHlsl(source).code.includes("{ Outer data; }"));
  assert(sources.length > 60, "most layouts stay structs");
  (await listings(sources)).forEach((listing, i) => {
    const listed = listing.matchAll(/ (first|last|(?:inner|outer)\d)(?:\[\d+\])?;+ *; Offset: +(\d+)/g);
    const expected = offsets(toHlsl(sources[i]).reflection, "Outer");
    assert.deepEqual(Array.from(listed, ([, name, offset]) => `${name} ${offset}`), expected, sources[i]);
  });
});

Deno.test("hlsl: a uniform that WGSL packs more tightly than HLSL can is read as rows", () => {
  for (const [type, rows] of [["mat3x2f", 2], ["array<f32, 5>", 2], ["Tight", 1], ["array<mat2x2f, 3>", 3]]) {
    const { code } = toHlsl(`
      struct Small { x: f32 }
      struct Tight { a: Small, b: Small }
      @group(0) @binding(0) var<uniform> data: ${type};
      @compute @workgroup_size(1) fn main() { let copy = data; }`);
    assert(code.includes(`{ uint4 data[${rows}]; }`), code);
  }
});
