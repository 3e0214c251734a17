import assert from "node:assert/strict";
import * as fc from "fast-check";
import { assertLinks, assertRefused } from "./expect.ts";
import { linkFiles } from "./link.ts";

const defines = { ON: true, OFF: false };

function assertGives(source: string, expected: string): void {
  assertLinks({ "main.wgsl": source }, expected, { defines });
}

Deno.test("the first branch that holds is kept", () => {
  const source = "@if(A) const x = 1; @elif(B && !C) const x = 2; @elif(B || C) const x = 3; @else const x = 4;";
  for (const [A, B, C, x] of [[1, 1, 0, 1], [0, 1, 0, 2], [0, 1, 1, 3], [0, 0, 0, 4]]) {
    assertLinks({ "main.wesl": source }, `const x = ${x};`, { defines: { A: `${A}`, B: `${B === 1}`, C: C === 1 } });
  }
});

Deno.test("a condition takes its whole node, and no more", () => {
  assertGives("@workgroup_size(1)@compute@if(ON)fn f() {}", "@workgroup_size(1) @compute fn f() {}");
  assertGives("@workgroup_size(1) @if(OFF) @compute public fn f() {} const x = 1;", "const x = 1;");
  assertGives("struct S { @if(OFF) a: array<f32, 2>, @else b: u32, @size(8) @if(OFF) c: u32 }", "struct S { b: u32, }");
  assertGives("@if(OFF) struct S { a: u32 }; @else struct S { b: u32 };", "struct S { b: u32 }");
  assertGives("fn f(@if(OFF) a: u32, b: u32, @if(OFF) c: u32) {}", "fn f(b: u32,) {}");
  assertGives("fn f() { @if(OFF) if true {} else if false {} else {} @else { } }", "fn f() { {} }");
  assertGives("fn f() { var x = 0; @if(OFF) for (;;) {} @else (x)++; }", "fn f() { var x = 0; (x)++; }");
  assertGives("fn f() { // note\n @if(OFF) discard; return; }", "fn f() { return; }");
  assertGives(
    "fn f() { loop { @if(OFF) continuing {} @else continuing { @if(OFF) break if false; @else break if true; } } }",
    "fn f() { loop { continuing { break if true; } } }",
  );
  assertGives("@if(OFF) import a::{b, c}; @if(ON) const ON = 1;", "const ON = 1;");
});

Deno.test("a flag must be given, even where it cannot matter", () => {
  const refused = (source: string, given = {}) =>
    assertRefused({ "main.wesl": source }, "unknown-flag", { defines: { ...defines, ...given } });
  refused("@if(ON || »FOG) const x = 1; @if(FOG) const y = 1;");
  refused("@if(OFF) fn f() { @if(»toString) return; }");
  assert.equal(refused("@if(»SHADOW) const x = 1;", { SHADOWS: true }).help, "did you mean 'SHADOWS'?");
  assert.match(refused("@if(»LEVEL) const x = 1;", { LEVEL: "3" }).message, /true or false/);
});

Deno.test("misplaced and malformed conditions are refused", () => {
  const cases = {
    "fn f() »@if(ON) {}": "misplaced-attribute",
    "fn f() -> »@if(ON) u32 { return 1; }": "misplaced-attribute",
    "const x = max(»@if(ON) 1, 2);": "misplaced-attribute",
    "fn f() { if true {} »@if(ON) else {} }": "misplaced-attribute",
    "fn f() { »@if(ON) }": "misplaced-attribute",
    "@if(ON) const x = 1; const y = 1; »@else const z = 1;": "misplaced-attribute",
    "@if(ON) const x = 1; @else const y = 1; »@elif(ON) const z = 1;": "misplaced-attribute",
    "»@if(ON) @if(ON) const x = 1;": "duplicate-attribute",
    "@if(»1 < 2) const x = 1;": "invalid-attribute",
    "fn f() { @if(OFF) _ = 1 »discard; }": "syntax",
    "@if »const x = 1;": "syntax",
    "@if(OFF) fn f() { (»} const x = 1;": "syntax",
  };
  for (const [source, code] of Object.entries(cases)) assertRefused({ "main.wesl": source }, code, { defines });
});

Deno.test("a long condition does not recurse", () => {
  assertGives(`@if(${"ON && ".repeat(50_000)}ON) const x = 1;`, "const x = 1;");
});

Deno.test("damaged sources get errors, never a fault of the compiler", () => {
  const words = `@if ( ON ) import package :: { a :: f as g , a :: * } ; @ ! wildcardable ; diagnostic ( off ,
    wildcard_shadow ) ; @if ( ! OFF ) public struct S { @if ( OFF ) x : u32 , @else y : array < package :: a :: T , 2 > }
    @elif ( ON ) const c = 1 ; private fn h ( @if ( ON ) p : T ) { @if ( ON ) { g ( ) ; } @else super :: a :: f ( ) ; }`
    .split(/\s+/);
  const link = (words: string[]) =>
    linkFiles({ "main.wesl": words.join(" ").replaceAll("@ ", "@"), "a.wesl": "fn f() {} alias T = u32;" }, {
      defines,
    });
  assert.deepEqual(link(words).diagnostics, []);
  const edit = fc.tuple(
    fc.nat(words.length),
    fc.oneof(fc.nat(3), fc.nat(words.length)),
    fc.subarray(words, { maxLength: 2 }),
  );
  fc.assert(
    fc.property(fc.array(edit, { maxLength: 3 }), (edits) => {
      const { diagnostics } = link(edits.reduce((text, [at, count, put]) => text.toSpliced(at, count, ...put), words));
      for (const { code, line, column, help } of diagnostics) {
        assert(code !== "internal" && line > 0 && column > 0, help);
      }
    }),
    { seed: 5, numRuns: 3000 },
  );
});
