import assert from "node:assert/strict";
import * as fc from "fast-check";
import { analyze, compile } from "../../mod.ts";
import { drawPrecisions } from "../../src/reflect/precision-picture.ts";
import { tintError } from "../support/dawn.ts";
import { disassemble, SPIRV_TOOLS } from "../support/spirv-tools.ts";
import { testWith } from "../support/tools.ts";
import { CHROMIUM, runAngle } from "./angle.ts";

const DECLARATIONS = `#version 310 es
#extension GL_OES_shader_multisample_interpolation : enable
precision mediump float;
precision mediump int;
struct S { lowp float l; highp float h; };
layout(std430) buffer B { mediump int count; lowp float items[]; };
uniform lowp sampler2D lowImage;
layout(r32f) uniform mediump image2D image;
in lowp float lowIn;
lowp float l; mediump float m; highp float h;
lowp int li; mediump int mi; highp int hi;
lowp uint lu; lowp vec2 lv; lowp vec4 lv4; highp vec2 hv; lowp float la[2]; S s; bool b;
lowp float narrow(highp float x) { return x; }
`;

/** The precision of the part of a statement that stands between « and ». */
function precisionIn(statement: string): string | undefined {
  const [before, marked, after] = statement.split(/[«»]/);
  const { shader, diagnostics } = analyze(`${DECLARATIONS}void main() {\n${before}${marked}${after};\n}`, {
    path: "a.frag",
  });
  assert(shader, diagnostics[0]?.message);
  const line = DECLARATIONS.split("\n").length + 1;
  const column = before.length + 1;
  return shader.precisions().findLast((it) =>
    it.line === line && it.column === column && it.endColumn === column + marked.length
  )
    ?.precision;
}

const RULES: Record<string, Record<string, string | undefined>> = {
  "operators, constructors and math take the highest": {
    "«l + m»": "mediump",
    "«h * l»": "highp",
    "«-l»": "lowp",
    "«vec2(l, m)»": "mediump",
    "«float(hi)»": "highp",
    "«max(l, m)»": "mediump",
    "«dot(lv, hv)»": "highp",
    "«mod(l, l)»": "lowp",
  },
  "a choice takes the higher arm, and a comma its right side": {
    "«h > 0.0 ? l : m»": "mediump",
    "«h, l»": "lowp",
  },
  "an index or a swizzle takes its operand, a field its declaration, a call its result": {
    "«la[hi]»": "lowp",
    "«lv.yx»": "lowp",
    "«s.l»": "lowp",
    "«s.h»": "highp",
    "«narrow(h)»": "lowp",
  },
  "booleans and structs have none": { "«h < l»": undefined, "«s»": undefined, "«b»": undefined },
  "a shift or an assignment takes its left side": {
    "«li << hi»": "lowp",
    "«l = h»": "lowp",
    "«l += h»": "lowp",
    "«li++»": "lowp",
  },
  "bit fields take their values": {
    "«bitfieldExtract(li, hi, hi)»": "lowp",
    "«bitfieldInsert(li, mi, hi, hi)»": "mediump",
  },
  "some are always highp": Object.fromEntries([
    "la.length()",
    "items.length()",
    "textureSize(lowImage, li)",
    "imageSize(image)",
    "floatBitsToInt(l)",
    "intBitsToFloat(li)",
    "packHalf2x16(lv)",
    "packUnorm4x8(lv4)",
    "unpackSnorm2x16(lu)",
    "unpackUnorm2x16(lu)",
    "bitfieldReverse(li)",
    "frexp(l, li)",
    "ldexp(l, li)",
    "uaddCarry(lu, lu, lu)",
    "usubBorrow(lu, lu, lu)",
    "atomicAdd(count, li)",
  ].map((call) => [`«${call}»`, "highp"])),
  "some are always mediump or lowp": {
    "«unpackHalf2x16(lu)»": "mediump",
    "«unpackUnorm4x8(lu)»": "mediump",
    "«unpackSnorm4x8(lu)»": "mediump",
    "«bitCount(hi)»": "lowp",
    "«findLSB(hi)»": "lowp",
    "«findMSB(hi)»": "lowp",
  },
  "reads take their sampler or image, and derivatives their first argument": {
    "«texture(lowImage, hv)»": "lowp",
    "«texelFetch(lowImage, ivec2(hi), 0)»": "lowp",
    "«imageLoad(image, ivec2(hi))»": "mediump",
    "«dFdx(l)»": "lowp",
    "«dFdy(l)»": "lowp",
    "«interpolateAtOffset(lowIn, hv)»": "lowp",
  },
  "a literal takes its consumer, and then the default": {
    "l * «2.0»": "lowp",
    "h = «1.0 + 2.0»": "highp",
    "narrow(«2.0»)": "highp",
    "h = «b ? 1.0 : 2.0»": "highp",
    "h = «float(b) * 2.0»": "highp",
    "«float(b) * 2.0»": "mediump",
    "la[«1»]": "mediump",
    "texture(lowImage, «vec2(0.5)»)": "mediump",
  },
};

for (const [rule, cases] of Object.entries(RULES)) {
  Deno.test(`precision: ${rule}`, () => {
    assert.deepEqual(
      Object.fromEntries(Object.keys(cases).map((statement) => [statement, precisionIn(statement)])),
      cases,
    );
  });
}

Deno.test("the picture underlines inner expressions first", () => {
  const source = "attribute lowp vec4 a;\nvoid main() {\n\tgl_Position = a * 2.0;\n}\n";
  const picture = drawPrecisions(source, "a.vert", analyze(source, { path: "a.vert" }).shader!.precisions());
  assert.deepEqual(picture.split("\n").slice(3, 7), [
    "    3 | \tgl_Position = a * 2.0;",
    "      | \thhhhhhhhhhh   l   lll",
    "      | \t              lllllll",
    "      | \thhhhhhhhhhhhhhhhhhhhh",
  ]);
});

const MIXED = `#version 300 es
precision mediump float;
uniform vec4 tint;
uniform highp float time;
out vec4 color;
void main() {
  vec3 shade = normalize(tint.rgb) * 0.5;
  shade.x += smoothstep(1.0, 1.0001, tint.a);
  color = vec4(shade, sin(time * 3.0));
}`;

Deno.test("GLSL output keeps the qualifiers", () => {
  assert.match(compile(MIXED, { path: "a.frag", target: "glsl" }).code!, /mediump vec3 shade\b/);
});

testWith({}, "by choice, mediump arithmetic has 16 bits", async () => {
  const write = (target: "wgsl" | "msl" | "hlsl", halfFloats: boolean) =>
    compile(MIXED, { path: "a.frag", target, halfFloats });
  assert.doesNotMatch(write("wgsl", false).code!, /f16|vec.h/);
  const { code, reflection } = write("wgsl", true);
  assert.match(code!, /var shade(: vec3h)? = normalize\(vec3h\(uniforms.tint.xyz\)\) \* 0.5h;/);
  assert.match(code!, /sin\(uniforms.time \* 3\.0f?\)/);
  assert.deepEqual(reflection!.features, ["shader-f16"]);
  assert.equal(await tintError(code!), undefined);
  assert.match(write("msl", true).code!, /half3 shade/);
  assert.match(write("hlsl", true).code!, /half3 shade/);
});

/**
 * Each operation appears at most once in an expression, so that it can be found in both outputs. Derivatives and
 * `float(flag)` are left out: `docs/languages/glsl.md` says how ANGLE departs from the specification there.
 */
const OPERATIONS: [string, number, (...operands: string[]) => string][] = [
  ["OpFAdd", 2, (a, b) => `(${a} + ${b})`],
  ["OpFSub", 2, (a, b) => `(${a} - ${b})`],
  ["OpFMul", 2, (a, b) => `(${a} * ${b})`],
  ["OpFDiv", 2, (a, b) => `(${a} / ${b})`],
  ["OpFNegate", 1, (a) => `(-${a})`],
  ["Sin", 1, (a) => `sin(${a})`],
  ["Floor", 1, (a) => `floor(${a})`],
  ["Atan2", 2, (a, b) => `atan(${a}, ${b})`],
  ["Step", 2, (a, b) => `step(${a}, ${b})`],
  ["FMix", 3, (a, b, c) => `mix(${a}, ${b}, ${c})`],
  ["Length", 2, (a, b) => `length(vec2(${a}, ${b}))`],
  ["Exp2", 2, (a, b) => `exp2(flag ? ${a} : ${b})`],
  ["Log2", 2, (a, b) => `log2((${a}, ${b}))`],
  ["Ceil", 1, (a) => `ceil(narrow(${a}))`],
  ["Fract", 1, (a) => `fract(texture(image, vec2(${a})).x)`],
];
const LEAVES = ["l", "m", "h", "lv.y", "hv[1]", "s.m", "s.h", "float(mi)", "float(mi << hi)"];

function randomExpression(operations: typeof OPERATIONS, picks: number[]): string {
  const operands: string[] = [];
  const leaf = () => LEAVES[picks.pop()! % LEAVES.length];
  for (const [, count, write] of operations) {
    // The last operand is always what came before, as a comma may drop its first.
    const last = operands.pop() ?? leaf();
    const others = Array.from({ length: count - 1 }, () => picks.pop()! % 4 === 0 ? "1.5" : leaf());
    operands.push(write(...others, last));
  }
  return operands[0];
}

function relaxedOperations(words: Uint32Array, names: string[]): string[] {
  const text = disassemble(words);
  return names.filter((name) => {
    const id = new RegExp(`(%\\w+) = (?:OpExtInst \\S+ \\S+ )?${name} `).exec(text)![1];
    return text.includes(`OpDecorate ${id} RelaxedPrecision`);
  });
}

testWith({ ...CHROMIUM, ...SPIRV_TOOLS }, "random expressions are relaxed where ANGLE's are", async () => {
  const choices = fc.tuple(
    fc.shuffledSubarray(OPERATIONS, { minLength: 2, maxLength: 5 }),
    fc.array(fc.nat(999), { minLength: 30, maxLength: 30 }),
    fc.constantFrom("lowp", "mediump", "highp"),
  );
  const cases = (await fc.sample(choices, { seed: 6, numRuns: 300 })).map(([operations, picks, result]) => ({
    names: operations.map(([name]) => name),
    stage: "fragment" as const,
    code: `#version 300 es
      precision highp float;
      struct S { mediump float m; highp float h; };
      uniform lowp float l; uniform mediump float m; uniform highp float h; uniform lowp vec2 lv; uniform highp vec2 hv;
      uniform mediump int mi; uniform highp int hi; uniform bool flag; uniform S s; uniform lowp sampler2D image;
      mediump float narrow(highp float x) { return x; }
      out ${result} float result;
      void main() { result = ${randomExpression(operations, picks)}; }`,
  }));
  const results = await runAngle(cases, true);
  const differences = cases.flatMap(({ code, names }, i) => {
    const ours = relaxedOperations(compile(code, { path: "a.frag", target: "spirv" }).code!, names);
    const theirs = relaxedOperations(new Uint32Array(results[i].words!), names);
    return ours.join() === theirs.join() ? [] : [`${code.split("\n").slice(-2).join("")}: ${ours} against ${theirs}`];
  });
  assert.deepEqual(differences, []);
});
