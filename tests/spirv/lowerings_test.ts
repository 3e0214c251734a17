import assert from "node:assert/strict";
import { compile } from "../../mod.ts";
import * as ir from "../../src/ir/mod.ts";
import { lowerBufferViews } from "../../src/lower/buffer-views.ts";
import { lowerPointerParameters } from "../../src/lower/pointer-parameters.ts";
import { PROGRAMS } from "../programs/mod.ts";
import { testWith } from "../support/tools.ts";
import { judgeOnVulkan, VULKAN } from "../support/vulkan-judge.ts";
import { kernel, lines, read, refusal, writeModule } from "./support.ts";

const ALL = { removes: () => true, inlinesLets: true };

const signatures = ({ functions }: ir.Module) =>
  functions.map(({ name, parameters }) =>
    `${name}(${parameters.map(({ name, type }) => `${name}: ${type.name}`).join(", ")})`
  );

/** Whatever a function names must come before it and be in its `uses`, and a caller must have its callees' effects. */
function assertConsistent(module: ir.Module) {
  const known = new Set<ir.Global>(module.globals);
  for (const func of module.functions) {
    const visit = (node: ir.Expression): void => {
      const named = node.kind === "call" ? node.callee : node.kind === "name" ? node.declaration : undefined;
      if (named?.uses !== undefined) {
        assert(known.has(named) && func.uses.includes(named), `${named.name} in ${func.name}`);
      }
      if (node.kind === "call") assert.equal(node.callee.effects & ~func.effects & ~ir.Effect.Runtime, 0, func.name);
      ir.forEachOperand(node, visit);
    };
    ir.forEachStatement(func.body, (statement) => ir.forEachExpression(statement, visit));
    known.add(func);
  }
  for (const { function: func, globals } of module.entryPoints) {
    const variables = [...ir.reachableFrom([func])].filter(({ kind }) => kind === "var");
    assert(known.has(func));
    assert.deepEqual(new Set(variables), new Set(globals.filter(({ kind }) => kind === "var")));
  }
}

Deno.test("a module with nothing to lower is given back", () => {
  const { module, reporter } = read(kernel("var x = f(1);", "fn f(x: i32) -> i32 { return x; }"));
  assert.equal(lowerPointerParameters(module, reporter, ALL), module);
  assert.equal(lowerBufferViews(module, reporter), module);
});

Deno.test("a function is copied for each variable and path, and takes the indices", () => {
  const { module, reporter } = read(kernel(
    "var a: array<f32, 2>; var b: array<f32, 2>; own(&a[0]); own(&b[1]); f(&x[0], t); f(&x[1], t); f(&y, t);",
    `var<private> x: array<f32, 2>; var<private> y: f32; @group(0) @binding(0) var t: texture_2d<f32>;
     fn own(p: ptr<function, f32>) {} fn f(p: ptr<private, f32>, t: texture_2d<f32>) { *p = 1; }`,
  ));
  assert.deepEqual(signatures(lowerPointerParameters(module, reporter, ALL)).sort(), [
    "f()",
    "f(p_index: i32)",
    "main()",
    "own(p: ptr<function, array<f32, 2>, read_write>, p_index: i32)",
  ]);
  const texturesOnly = lowerPointerParameters(module, reporter, { removes: ({ kind }) => kind === "texture" });
  assert(signatures(texturesOnly).includes("f(p: ptr<private, f32, read_write>)"));
});

for (const program of PROGRAMS) {
  testWith(VULKAN, `${program.id} keeps its values with every buffer as words`, () => {
    const { module: original, reporter } = read(program.source);
    const isPlainMemory = ({ type }: ir.Declaration) =>
      ["uniform", "storage", "workgroup"].includes(type.space!) && !(type.element!.traits & ir.Trait.HasAtomic);
    const module = lowerBufferViews(lowerPointerParameters(original, reporter, ALL), reporter, isPlainMemory);
    assertConsistent(module);
    assert.equal(judgeOnVulkan(writeModule(module), program), undefined);
  });
}

Deno.test("a pointer passes down 20,000 calls and 20,000 lets", () => {
  const pointer = "p: ptr<storage, u32, read_write>";
  const chain = lines(20_000, (i) => `fn f${i + 1}(${pointer}) { f${i}(p); }`);
  const lets = lines(20_000, (i) => `let p${i + 1} = p${i};`);
  const buffer = "@group(0) @binding(0) var<storage, read_write> x: array<u32>;";
  const source = kernel(`let p0 = &x[1]; ${lets} f20000(p20000);`, `${buffer} fn f0(${pointer}) { *p = 1; } ${chain}`);
  assert.deepEqual(compile(source, { target: "spirv" }).diagnostics, []);
});

Deno.test("copies that multiply are stopped at a limit", () => {
  const level = (i: number) =>
    `struct S${i + 1} { a: S${i}, b: S${i} } fn f${i + 1}(p: ptr<storage, S${i + 1}>) { f${i}(&p.a); f${i}(&p.b); }`;
  const declarations = `struct S0 { a: u32 } fn f0(p: ptr<storage, S0>) {} ${lines(28, level)}`;
  assert.match(
    refusal(kernel("f28(&x);", `${declarations} @group(0) @binding(0) var<storage> x: S28;`)),
    /limit: passing/,
  );
});

Deno.test("indices that take more parameters than SPIR-V has are refused", () => {
  const callee = `fn f(${lines(100, (i) => `p${i}: ptr<function, i32>,`)}) {}`;
  const source = kernel(`var a: array<array<i32, 2>, 2>; f(${"&a[0][1],".repeat(100)});`, callee);
  assert.match(refusal(source), /^1: limit: with the indices of its pointers/);
});
