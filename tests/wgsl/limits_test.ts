import assert from "node:assert/strict";
import { analyze, check, type Target } from "../../mod.ts";
import { TARGETS } from "../../src/targets.ts";
import { LIMITS } from "../../src/text/limits.ts";

const times = (count, each, separator = "\n") => Array.from({ length: count }, (_, i) => each(i)).join(separator);
const OUT = "@group(0) @binding(0) var<storage, read_write> out: u32;\n";
const main = (body) => `${OUT}@compute @workgroup_size(1) fn main() { ${body} }\n`;

/** Each makes a shader that is at its limit for this count, and past it for one more. */
const BOUNDED = {
  "a chain of operators": [LIMITS.expressionDepth, (n) => main(`out = out${" + out".repeat(n)};`)],
  "parentheses": [LIMITS.expressionDepth - 1, (n) => main(`out = ${"(".repeat(n)}out${")".repeat(n)};`)],
  "calls in arguments": [LIMITS.expressionDepth - 1, (n) => main(`out = ${"abs(".repeat(n)}out${")".repeat(n)};`)],
  "blocks": [LIMITS.statementDepth - 1, (n) => main(`${"if out > 0 {".repeat(n)} out++; ${"}".repeat(n)}`)],
  "else if": [LIMITS.statementDepth - 2, (n) => main(`if out > 0 {}${" else if out > 1 { out++; }".repeat(n)}`)],
  "nested structs": [
    LIMITS.compositeDepth,
    (n) => times(n, (i) => `struct S${i + 1} { m: S${i} }`) + `alias S0 = u32;` + main(`var s: S${n}; _ = s;`),
  ],
  "members": [
    LIMITS.structMembers,
    (n) => `struct S { ${times(n, (i) => `m${i}: u32,`)} }` + main("var s: S; out = s.m9;"),
  ],
  "cases": [
    LIMITS.caseSelectors - 1,
    (n) => main(`switch out { ${times(n, (i) => `case ${i} { out = 1; }`)} default {} }`),
  ],
  "parameters": [
    LIMITS.parameters,
    (n) => `fn f(${times(n, (i) => `p${i}: u32,`)}) {}` + main(`f(${"out,".repeat(n)});`),
  ],
  "elements": [LIMITS.constructorElements, (n) => main(`out = array(${"1u,".repeat(n)})[out];`)],
  "array counts": [LIMITS.arrayElements, (n) => main(`var a: array<u32, ${n}>; out = a[out];`)],
};

const LONG = 20_000;
const FLAT = {
  "chained calls": times(LONG, (i) => `fn f${i}() { f${i + 1}(); }`) + `fn f${LONG}() { workgroupBarrier(); out++; }` +
    main("f0();"),
  "chained pointer parameters": times(LONG, (i) => `fn f${i}(p: ptr<storage, u32, read_write>) { f${i + 1}(p); }`) +
    `fn f${LONG}(p: ptr<storage, u32, read_write>) { *p = 1; }` + main("f0(&out);"),
  "constants in reverse order": times(LONG, (i) => `const c${i} = c${i + 1} + 1;`) + `const c${LONG} = 0;` +
    main("out = c0;"),
  "overrides in reverse order": times(LONG, (i) => `override c${i} = c${i + 1} + 1;`) + `override c${LONG} = 0u;` +
    main("out = c0;"),
  "locals": main(
    `var v0 = out; ${times(LONG, (i) => `var v${i + 1} = v${i}; if v${i} > 1 { v${i}++; }`)} workgroupBarrier();`,
  ),
  "pointer lets": `fn f(p: ptr<function, u32>) {}` +
    main(`var v = out; let p0 = &v; ${times(LONG, (i) => `let p${i + 1} = p${i}; f(p${i});`)}`),
  "structs": times(LONG, (i) => `struct S${i} { a: u32, b: vec3f }`) + main(""),
  "a huge zero value": main("const zeros = array<array<u32, 60000>, 10000>(); out = zeros[out][out];"),
  "constants that share their parts":
    `const a0 = array(0, 1); ${times(27, (i) => `const a${i + 1} = array(a${i}, a${i});`)}` +
    main(`let all = a27; out = u32(all${"[out]".repeat(28)});`),
};

/** A target may refuse what it cannot hold, but it may not fail. */
function assertAcceptedEverywhere(source) {
  const { shader, diagnostics } = analyze(source);
  assert.deepEqual(diagnostics, []);
  for (const target of Object.keys(TARGETS) as Target[]) {
    const faults = shader.write(target).diagnostics.filter(({ code }) => code !== "limit" && code !== "unsupported");
    assert.deepEqual(faults, [], target);
  }
}

for (const [name, [limit, make]] of Object.entries(BOUNDED)) {
  Deno.test(`at the limit: ${name}`, () => assertAcceptedEverywhere(make(limit)));

  Deno.test(`past the limit: ${name}`, () => {
    assert.deepEqual(check(make(limit + 1)).diagnostics.map(({ code }) => code), ["limit"]);
  });
}

for (const [name, source] of Object.entries(FLAT)) {
  Deno.test(`long input is not nesting: ${name}`, () => assertAcceptedEverywhere(source));
}

Deno.test("far past a limit there is still just an error", () => {
  for (const unit of ["(", "-", "a[", "f(", "array<", "a.", "a + "]) {
    const { diagnostics } = check(`fn f() { let a = ${unit.repeat(200_000)}a; }`);
    assert(["limit", "syntax", "mixed-operators"].includes(diagnostics[0].code), unit);
  }
  assert.equal(check(`fn f() ${"{".repeat(200_000)}`).diagnostics[0].code, "limit");
  assert.equal(check(" ".repeat(LIMITS.sourceLength + 1)).diagnostics[0].code, "limit");
});

Deno.test("a flood of errors stops", () => {
  const { diagnostics } = check(times(5000, (i) => `const a${i} = b${i};`));
  assert.equal(diagnostics.length, LIMITS.diagnostics + 1);
  assert.equal(diagnostics.at(-1).code, "limit");
});
